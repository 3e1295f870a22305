"""One recorded hand, dealt through the shoe and keyed on the real keypad. Player `pN` sits in seat N."""

from collections import deque
from itertools import takewhile
from typing import Literal, cast

from benchmarks.bare_table import BareTable
from tablectl.files.phh.history import Action, History
from tablectl.model import commands
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.houses.settings import Betting, Chips, GameName, Games, House, Level
from tablectl.model.keys import Key
from tablectl.model.views import SeatView
from tablectl.rules.poker.games import GAMES
from tablectl.sim import key_sequences
from tablectl.sim.real_betting import WORTH_A_JUMP
from tablectl.ui.keypad.card_entry import is_keying_cards


class NotKeyed(Exception):
    pass


def set_table(at: BareTable, history: History, lead: Literal["cards", "keys"] = "keys") -> None:
    """The hand's stakes, stacks and button, none of which a dealer keys from one hand to the next."""
    game = GAMES[history.game]
    small = history.bring_in if game.is_stud else min(history.blinds[:2])
    level = Level(minutes=0, small=small, big=history.min_bet, ante=max(history.antes))
    house = House(
        title="Recorded",
        levels=(level,),
        chips=Chips(smallest=history.chip),
        betting=Betting(ante_from="everyone" if len(set(history.antes)) == 1 else "big-blind"),
        games=Games(allowed=(cast(GameName, history.game),)),
    )
    at.box.runner.open_house(house)
    players = len(history.stacks)
    for seat in range(1, players + 1):
        at.box.submit(commands.SeatPlayer(seat, f"p{seat}"))
    if game.has_blinds and not small:
        _leave_the_small_blind_dead(at, players)
    else:
        at.box.submit(commands.SetButton(players))
    at.box.submit(commands.Track("cards"))
    at.box.submit(commands.Lead(lead))
    for seat, stack in enumerate(history.stacks, 1):
        if stack is None:
            raise NotKeyed("A stack is not known.")
        at.box.submit(commands.CountStack(f"p{seat}", stack))
    at.box.submit(commands.Start())


def _leave_the_small_blind_dead(at: BareTable, players: int) -> None:
    """Sets up a dead small blind as it arose: the last hand's big blind went out."""
    at.box.submit(commands.SeatPlayer(players + 1, "Gone"))
    at.box.submit(commands.SetButton(players - 1))
    at.box.submit(commands.Track("button"))
    at.box.submit(commands.NewHand())
    at.box.submit(commands.Out("Gone"))


class KeyedHand:
    """Without `shortcuts` every action has its own key. With them, held keys, jumps and 00 SHOW are used."""

    def __init__(self, at: BareTable, history: History, *, shortcuts: bool) -> None:
        self._at, self._shortcuts, self._chip = at, shortcuts, history.chip
        self._game = GAMES[history.game]
        self._due = deque(action for _, action in history.actions if action)
        recorded = {card for action in self._due for card in action.cards}
        # For the burns, and for cards that the record did not see.
        self._spare = [card for card in self._game.deck if card not in recorded]
        self._held: dict[int, list[Card]] = {seat: [] for seat in range(1, len(history.stacks) + 1)}
        self._begun = False

    def play(self) -> int:
        """Returns the presses, from DEAL to the paid pot."""
        at, before = self._at, self._at.presses
        self._press(Key.DEAL)
        while self._due and at.table.in_hand:
            action = self._due[0]
            if action.verb in ("dh", "db"):
                self._deal()
            elif action.verb == "sd":
                self._draw()
            elif action.verb in ("show", "muck"):
                self._show_down()
            else:
                self._bet()
        if at.table.phase == "confirm":
            self._press(Key.OK)
        if at.table.in_hand:
            raise NotKeyed(f"The record has ended, but the box says: {at.table.prompt}")
        return at.presses - before

    def _press(self, *keys: Key) -> None:
        for key in keys:
            self._at.press(key)
            self._check()

    def _check(self) -> None:
        if error := self._at.pad.error:
            raise NotKeyed(error)

    def _scan(self, *cards: Card) -> None:
        for card in cards:
            self._at.scan(card)
            self._check()

    def _run(self, *verbs: str) -> list[Action]:
        return list(takewhile(lambda action: action.verb in verbs, self._due))

    def _drop(self, count: int) -> None:
        for _ in range(count):
            self._due.popleft()

    def _deal(self) -> None:
        """One street: a burn, and then a card at a time round the table. A draw's cards are not read."""
        deals: dict[int, list[Card]] = {}
        while self._due and self._due[0].verb in ("dh", "db") and self._due[0].player not in deals:
            action = self._due.popleft()
            deals[action.player] = [self._spare.pop() if card == UNKNOWN else card for card in action.cards]
            self._held.get(action.player, []).extend(deals[action.player])
        if self._begun and self._game.swaps_cards:
            return
        if self._begun:
            self._scan(self._spare.pop())
        self._begun = True
        for cards in zip(*deals.values(), strict=True):
            self._scan(*cards)

    def _draw(self) -> None:
        action = self._due.popleft()
        held = self._held[action.player]
        for card in sorted(action.cards, key=lambda card: card == UNKNOWN):
            held.remove(held[-1] if card == UNKNOWN else card)
        self._press(*[Key(str(len(action.cards)))] * bool(action.cards), Key.DRAW)

    def _seat(self, number: int) -> SeatView:
        return next(seat for seat in self._at.table.seats if seat.seat == number)

    def _bet(self) -> None:
        table, street = self._at.table, self._run("f", "cc", "cbr", "pb")
        if table.phase != "betting":
            # S9 does not ask the last player with chips to check.
            return self._drop(1)
        assert table.turn
        if table.turn.seat != street[0].player:
            raise NotKeyed(f"The record has p{street[0].player} to act, but the box says: {table.prompt}")
        top = self._seat(table.turn.seat).bet + table.turn.to_call
        owed = {seat.seat: top - seat.bet for seat in table.seats}
        idle = list(takewhile(lambda each: each.verb == ("f" if owed[each.player] else "cc"), street))
        jump: list[Key] = []
        if self._shortcuts and len(idle) == len(street) > 1 and len({each.verb for each in idle}) == 1:
            self._at.hold(Key.FOLD if idle[0].verb == "f" else Key.CHECK)
            self._check()
            return self._drop(len(idle))
        if self._shortcuts and WORTH_A_JUMP <= len(idle) < len(street):
            self._drop(len(idle))
            jump = key_sequences.pick(self._due[0].player)
        action = self._due.popleft()
        self._press(*jump, *self._keys(action, owed[action.player], jumped=bool(jump)))
        if self._at.pad.choices:
            # It is their last chip.
            self._press(Key.OK)
        return None

    def _keys(self, action: Action, owed: int, *, jumped: bool) -> list[Key]:
        turn, player = self._at.table.turn, self._seat(action.player)
        assert turn
        if action.verb == "f":
            return [Key.FOLD]
        if action.verb != "cbr":
            return [Key.CALL if owed else Key.CHECK]
        if action.amount == player.bet + player.stack:
            return [Key.ALL_IN]
        if action.amount == turn.min_raise_to or self._game.limit == "fixed":
            return [Key.BET]
        if action.amount == turn.max_raise_to and not jumped:
            return [Key.MAX]
        return [*key_sequences.amount(action.amount, self._chip), Key.BET]

    def _show_down(self) -> None:
        table, turns = self._at.table, self._run("show", "muck")
        shown = {action.player for action in turns if action.verb == "show"}
        if (
            self._shortcuts
            and len(table.to_show) > 2
            and shown >= set(table.to_show)
            and not self._game.swaps_cards
        ):
            self._press(Key.D00, Key.SHOW)
            return self._drop(len(turns))
        action = self._due.popleft()
        if action.player not in table.to_show:
            return None
        pick = key_sequences.pick(action.player) * (table.to_show[0] != action.player)
        self._press(*pick, Key.SHOW if action.verb == "show" else Key.FOLD)
        if is_keying_cards(self._at.pad):
            # The box cannot follow a draw, so the hand is passed over the reader.
            self._scan(*(action.cards or self._held[action.player]))
            self._press(Key.OK)
        return None
