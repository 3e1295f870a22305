"""The keys that a simulated dealer presses between hands: the game, buy-ins, side games and cash-outs."""

import random
from typing import NamedTuple

from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView
from tablectl.rules.poker.games import GAMES, Game
from tablectl.sim import key_sequences
from tablectl.ui.keypad.calling import BOMB

# Of the usual game, before the others are called: side games score only there.
_OPENING_HANDS = 6
_SHORT_EVERY = 3
_SIDE_GAMES = (Key.D1, Key.D2, Key.D3, Key.D4)
_ON_A_PAGE = 10


class Call(NamedTuple):
    name: str
    joker: bool = False

    @property
    def game(self) -> Game:
        return GAMES[self.name]


def programme(view: PublicView) -> list[Call]:
    """Every game of the house that one deck can deal to this many, and then again with the joker."""
    table = view.table
    names = [game.name for game in table.games]
    names = [name for name in names if GAMES[name].cards_needed(len(table.seats)) <= len(GAMES[name].deck)]
    opening = names[:1] * _OPENING_HANDS if view.event.features.side_games else []
    return [*map(Call, opening + names), *(Call(name, True) for name in names if table.joker_allowed)]


def dealers_call(view: PublicView, rng: random.Random) -> Call | None:
    """A random game, or None where the dealer does not choose it."""
    return rng.choice(programme(view)) if view.table.dealer_calls else None


def buy_in(view: PublicView, seat: int) -> list[Key]:
    """The keys for a seat's buy-in. Every third seat buys in short, so that all-ins happen."""
    short = [] if seat % _SHORT_EVERY else _amount(view, view.event.starting_stack // 5)
    return [*short, Key.OK]


def start_side_games(view: PublicView) -> list[Key]:
    stake = _amount(view, view.table.blinds.big)
    return [key for game in _SIDE_GAMES for key in (Key.MENU, Key.D9, game, *stake, Key.OK, Key.OK)]


def rebuys(view: PublicView) -> list[Key]:
    chips = _amount(view, view.event.starting_stack)
    broke = [player.seat for player in view.table.seats if not player.stack]
    return [key for seat in broke for key in (*key_sequences.pick(seat), *chips, Key.BUY, Key.OK)]


def cash_out(table: TableView) -> list[Key]:
    """The keys to cash out one player whom no side game needs, if two would be left."""
    tied = {
        seat for game in table.side_games if len(game.at_risk) < len(game.tokens) for seat in game.at_risk
    }
    free = [player.seat for player in table.seats if player.seat not in tied]
    return [*key_sequences.pick(free[0]), Key.OK, Key.D1, Key.OK] if free and len(table.seats) > 2 else []


def deal(view: PublicView, call: Call) -> list[Key]:
    table = view.table
    at = [game.name for game in table.games].index(call.name)
    page, place = divmod(at, _ON_A_PAGE) if len(table.games) > _ON_A_PAGE + 1 else (0, at)
    game = [Key.CARD] * call.joker + [Key.D00] * page
    game.append(Key.D00 if place == _ON_A_PAGE else key_sequences.seat(place + 1))
    if call.name == BOMB:
        game += [*_amount(view, 2 * table.blinds.big), Key.OK, Key.OK]
    if table.dealer_calls:
        return [Key.DEAL, *game]
    if table.next_game and (table.next_game.name, table.next_game.joker) == call:
        return [Key.DEAL]
    return [Key.MENU, Key.D8, *game, *[Key.DEAL] * (call.name != BOMB)]


def _amount(view: PublicView, chips: int) -> list[Key]:
    chip = view.event.smallest_chip
    return key_sequences.amount(max(chip, chips - chips % chip), chip)
