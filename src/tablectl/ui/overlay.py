"""What a stream's overlay shows of a table, already in words. The web app draws it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

from msgspec import Struct

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView, SpotView
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.records import Half
from tablectl.model.views import EventView, PublicView, SeatView, TableView
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import words
from tablectl.ui.screens.scene import Odds

# A card that is face down or was not read, and the place of one that is still to come.
BACK, PLACE = "back", ""
# `resting` had no part in the end of the last hand, and is listed once its result has been seen.
State = Literal["playing", "acting", "all-in", "won", "folded", "absent", "resting"]
# The most letters that fit under a name.
_LINE = 28
_EARLY, _LATE = ("UTG", "+1", "+2", "+3", "+4"), ("LJ", "HJ", "CO")


class Cards(Struct, frozen=True, kw_only=True):
    """A board, a poker hand, or one of a player's blackjack hands."""

    cards: tuple[Card, ...]
    # Those that play no part in a winning hand.
    dimmed: tuple[Card, ...] = ()
    label: str = ""
    note: str = ""
    acting: bool = False


class Player(Struct, frozen=True, kw_only=True):
    seat: int
    name: str
    state: State
    stack: str = ""
    position: str = ""
    action: str = ""
    chance: str = ""
    hands: tuple[Cards, ...] = ()


class OverlayFrame(Struct, frozen=True, kw_only=True):
    title: str
    facts: tuple[str, ...]
    hand_number: int
    in_hand: bool
    game: str
    stakes: str
    # Such as `Pot` and its amount, or who has won and how much.
    headline: str = ""
    figure: str = ""
    side_pots: tuple[str, ...] = ()
    boards: tuple[Cards, ...] = ()
    players: tuple[Player, ...] = ()


def overlay_frame(
    view: PublicView,
    hole: Mapping[int, tuple[Card, ...]] = MappingProxyType({}),
    odds: Mapping[int, float] = MappingProxyType({}),
    *,
    exact: bool = False,
) -> OverlayFrame:
    """By seat: `hole` is drawn in place of card backs, and `odds` are shares of the pot, from 0 to 1."""
    table, event, game = view.table, view.event, view.table.blackjack
    if game:
        players = tuple(_blackjack_player(seat, table, game, event) for seat in table.seats)
    else:
        positions, chances = _positions(table), Odds(shares=dict(odds), exact=exact)
        players = tuple(
            _poker_player(seat, table, event, hole.get(seat.seat, ()), positions.get(seat.seat, ""), chances)
            for seat in table.seats
        )
    headline, figure = _headline(view)
    pots = table.pots if table.in_hand and figure and len(table.pots) > 1 else ()
    return OverlayFrame(
        title=event.title,
        facts=_facts(view),
        hand_number=table.hand_number,
        in_hand=table.in_hand,
        game=phrases.stage(game)
        if game
        else table.game or (table.next_game.title if table.next_game else ""),
        stakes=_stakes(table),
        headline=headline,
        figure=figure,
        side_pots=tuple(f"{'Side' if n else 'Main'} {say(pot.amount)}" for n, pot in enumerate(pots)),
        boards=_dealers_hand(table, game) if game else _boards(table),
        players=players,
    )


def _facts(view: PublicView) -> tuple[str, ...]:
    table, event, features = view.table, view.event, view.event.features
    if event.finished:
        return ()
    hand = f"Hand {table.hand_number}" if table.hand_number else ""
    facts = (
        f"Table {table.number}" if len(set(event.tables.values())) > 1 else "",
        f"Round {event.round} of {event.rounds}" if event.round else "",
        f"Level {view.clock.level}" if features.rising_blinds else "",
        phrases.hand(table.blackjack) if table.blackjack and table.in_hand else hand,
        f"{event.players_left} of {event.entrants} left" if features.plays_to_one and event.entrants else "",
    )
    return tuple(filter(None, facts))


def _stakes(table: TableView) -> str:
    if table.blackjack:
        return f"Minimum {say(phrases.minimum(table, table.blackjack))}"
    return words.joined(words.blinds(table.blinds), words.ante(table.blinds))


def _headline(view: PublicView) -> tuple[str, str]:
    table, event = view.table, view.event
    shows_pot = event.show_pot and words.counts_chips(table)
    if event.finished:
        first = [each.name for each in event.places if each.place == 1]
        return f"{first[0]} wins the event" if len(first) == 1 else "Finished", ""
    if table.phase == "break":
        return "On a break", ""
    if game := table.blackjack:
        return "Elimination hand" * (game.elimination_hand and table.in_hand), ""
    if table.in_hand:
        return ("Pot", say(table.pot)) if shows_pot else (words.street(table), "")
    if any(seat.action == "chop" for seat in table.seats):
        return "The blinds chop", ""
    winners = [seat for seat in table.seats if seat.won]
    if len(winners) == 1:
        return f"{winners[0].name} wins", say(winners[0].won) if shows_pot else ""
    return f"{len(winners)} winners" if winners else "", ""


def _positions(table: TableView) -> dict[int, str]:
    """Of the hand in play or just ended. The button and the small blind may be dead, on empty seats."""
    names = {}
    if (big := table.big_blind_seat) is not None:
        marked = (table.button, table.small_blind_seat, big)
        dealt = [s.seat for s in table.seats if s.status != "waiting" and s.seat not in marked]
        dealt.sort(key=lambda seat: (seat - big) % table.seat_count)
        late = min(len(_LATE), len(dealt) - 1) if len(dealt) > 1 else len(dealt)
        order = _EARLY[: len(dealt) - late] + _LATE[len(_LATE) - late :]
        names = dict(zip(dealt, order, strict=False))
    marks = ((table.small_blind_seat, "SB"), (table.button, "D"), (big, "BB"))
    return names | {seat: mark for seat, mark in marks if seat is not None}


def _stack(seat: SeatView, table: TableView, event: EventView) -> str:
    if seat.status == "out":
        return "Left" if seat.left else "Out"
    if seat.status == "all-in" and table.in_hand:
        return "All in"
    return words.stack(seat) if event.show_stacks and words.counts_chips(table) else ""


def _state(seat: SeatView, table: TableView) -> State:
    if not table.in_hand:
        return "won" if seat.won else "resting" if seat.status in ("waiting", "folded") else "playing"
    if seat.status in ("waiting", "out"):
        return "absent"
    if table.points_at(seat.seat):
        return "acting"
    return "folded" if seat.status == "folded" else "all-in" if seat.status == "all-in" else "playing"


def _poker_player(
    seat: SeatView, table: TableView, event: EventView, hole: tuple[Card, ...], position: str, odds: Odds
) -> Player:
    state = _state(seat, table)
    cards = _faces((*hole, *(BACK,) * (seat.face_down - len(hole)), *seat.face_up))
    if state in ("resting", "absent") or (not table.in_hand and set(cards) <= {BACK}):
        cards = ()
    winning = {card for award in table.awards for card in award.five}
    return Player(
        seat=seat.seat,
        name=seat.name,
        state=state,
        stack=_stack(seat, table, event),
        position=position if seat.status != "waiting" else "",
        action=_action(seat, table, event),
        chance=words.chance(odds, seat.seat) if seat.seat in odds.shares and table.in_hand else "",
        hands=(Cards(cards=cards, dimmed=_losing(cards, winning, table)),) if cards else (),
    )


def _action(seat: SeatView, table: TableView, event: EventView) -> str:
    # With two boards a player has two hands, and naming one would mislead.
    kind = "" if "board2" in table.halves else seat.hand_name.partition(",")[0]
    if not table.in_hand:
        if not seat.won:
            return "" if seat.status == "folded" else kind
        if halves := {award.half for award in table.awards if award.seat == seat.seat and award.half}:
            kind = "Scoop" if len(halves) > 1 else _half(halves.pop(), table)
        won = f"+{say(seat.won)}" if event.show_pot and words.counts_chips(table) else "Wins"
        return _both(kind, won) if len(_stack(seat, table, event) + kind + won) <= _LINE else won
    if seat.status == "folded":
        return "Fold"
    declared = seat.declared.capitalize()
    if table.turn and table.points_at(seat.seat):
        owed = table.turn.to_call if table.phase == "betting" else 0
        if table.turn.bringing_in:
            return f"Bring-in {say(owed)}"
        task = {"drawing": "To draw", "declaring": "To declare"}.get(table.phase, "To act")
        return _both(declared, f"{say(owed)} to call" if owed else task)
    if kind or table.phase not in ("betting", "drawing"):
        return _both(declared, kind)
    # The plate already says which blind it is, and that they are all in.
    said = seat.action in ("small-blind", "big-blind") or seat.status == "all-in"
    bet = say(seat.bet) if seat.bet and words.counts_chips(table) else ""
    return _both(declared, bet if said and table.phase == "betting" else f"{seat.did} {bet}".strip())


def _boards(table: TableView) -> tuple[Cards, ...]:
    if not words.any_read(table.board + table.board2):
        return ()
    two = "board2" in table.halves
    boards: list[Cards] = []
    both: tuple[tuple[Half, tuple[Card, ...]], ...] = (("board", table.board), ("board2", table.board2))
    for half, dealt in both[: 1 + two]:
        winning = {card for award in table.awards if not two or award.half == half for card in award.five}
        cards = _faces(dealt) + (PLACE,) * (table.board_size - len(dealt))
        label = _half(half, table) * two
        boards.append(Cards(cards=cards, dimmed=_losing(cards, winning, table), label=label))
    return tuple(boards)


def _half(half: Half, table: TableView) -> str:
    name = words.HALVES[half].capitalize()
    return name if table.shared_cards is None else name.replace("Board", "Run")


def _blackjack_player(seat: SeatView, table: TableView, game: BlackjackView, event: EventView) -> Player:
    spots = [spot for spot in game.spots if spot.seat == seat.seat and spot.name in ("", seat.name)]
    insured = [each for each in game.insurance if each.seat == seat.seat and spots]
    nets = [spot.net or 0 for spot in spots] + [each.net or 0 for each in insured]
    state: State = "acting" if table.points_at(seat.seat) else "playing"
    action = "To bet" if state == "acting" and table.phase == "wagering" else ""
    if spots and table.in_hand:
        action = _both(f"Bet {say(sum(spot.bet for spot in spots))}", "Insured" * bool(insured))
    elif spots:
        state, action = "won" if sum(nets) > 0 else state, words.signed(sum(nets)) if any(nets) else "Push"
    return Player(
        seat=seat.seat,
        name=seat.name,
        state=state,
        stack=_stack(seat, table, event),
        position="D" * (seat.seat == table.button),
        action=action,
        hands=tuple(_spot(spot, len(spots) > 1) for spot in spots if words.any_read(spot.cards)),
    )


def _spot(spot: SpotView, split: bool) -> Cards:
    says = "Doubled" if spot.doubled and spot.says in ("", "Stands") else spot.says
    cards = _faces(spot.cards) + (BACK,) * spot.face_down
    return Cards(cards=cards, label=phrases.total(spot), note=says, acting=spot.acting and split)


def _dealers_hand(table: TableView, game: BlackjackView) -> tuple[Cards, ...]:
    if not words.any_read(table.board):
        return ()
    total = "" if game.dealer_total is None or game.hole_face_down else str(game.dealer_total)
    says = {"Dealer busts": "Bust", "Blackjack": "Blackjack"}.get(game.dealer_says, "")
    cards = _faces(table.board) + (BACK,) * game.hole_face_down
    return (Cards(cards=cards, label=f"Dealer {total}".strip(), note=says),)


def _faces(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(BACK if card == UNKNOWN else card for card in cards)


def _losing(cards: tuple[Card, ...], winning: set[Card], table: TableView) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in winning) if winning and not table.in_hand else ()


def _both(first: str, second: str) -> str:
    return " · ".join(filter(None, (first, second)))
