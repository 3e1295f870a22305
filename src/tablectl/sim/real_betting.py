"""The betting as it really went, and the keys that the box still needs while the cards lead."""

from collections.abc import Callable, Collection
from itertools import takewhile
from typing import Literal, NamedTuple, Protocol

from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tablectl.model.views import PublicView, TableView
from tablectl.sim import key_sequences
from tablectl.ui.keypad.display import PadView

# SEAT and a number are two presses, so they save one only from here.
WORTH_A_JUMP = 3
_MOST_STEPS = 80


class Stuck(SetupError):
    pass


def stuck(said: str) -> Stuck:
    return Stuck(f"The simulated dealer cannot go on, because the box said: {said}")


class Keypad(Protocol):
    @property
    def view(self) -> PublicView: ...
    @property
    def pad(self) -> PadView: ...
    def press(self, *keys: Key) -> None: ...
    def hold(self, key: Key) -> None: ...


class Turn(NamedTuple):
    """What a glance at the screen tells. No two turns of one hand are alike."""

    street: str
    seat: int
    bet: int
    owes: bool


class Action(NamedTuple):
    turn: Turn
    move: Literal["fold", "check", "call", "bet"]
    amount: int = 0

    @property
    def is_idle(self) -> bool:
        """Whether it is what a jump past that seat means."""
        return self.move == ("fold" if self.turn.owes else "check")


def turn_shown(table: TableView) -> Turn | None:
    if table.phase != "betting" or table.turn is None:
        return None
    bet = next(seat.bet for seat in table.seats if seat.seat == table.turn.seat)
    return Turn(table.street, table.turn.seat, bet, table.turn.to_call > 0)


class RealBetting:
    """The dealer looks at the screen only on turning to the keys, and then only at whose turn it is."""

    def __init__(self, at: Keypad, holding: Collection[int]) -> None:
        """`holding` is kept up by the caller: the seats that still have cards on the felt."""
        self._at, self._holding = at, holding
        self.actions: list[Action] = []
        # How many of them the dealer has keyed, or seen that the box has.
        self.keyed = 0
        self.repairs = self.questions = 0

    def key_through(self, *moves: str) -> None:
        """Keys the last action with one of these moves, and whatever the box lacks before it."""
        count = max((n for n, each in enumerate(self.actions, 1) if each.move in moves), default=0)
        later = {each.turn for each in self.actions[count:]}

        def is_done(table: TableView) -> bool:
            passed = self.bets_are_keyed and turn_shown(table) in later
            return self.keyed >= count or passed or not table.in_hand

        self.key_until(is_done)

    def reach(self, turn: Turn) -> None:
        self.key_until(lambda table: turn_shown(table) == turn)

    def end_hand(self) -> None:
        """Everyone else has folded. If a fold waits for OK, it gets one with no look at whose it is."""
        self.key_through("bet")
        if self._at.view.table.fold_waits:
            self._at.press(Key.OK)
        self.key_until(lambda table: not table.in_hand)

    def key_until(self, done: Callable[[TableView], bool]) -> None:
        for _ in range(_MOST_STEPS):
            table = self._at.view.table
            if done(table):
                return
            if not table.in_hand:
                break
            self._step(table)
        raise stuck(self._at.view.table.prompt)

    @property
    def bets_are_keyed(self) -> bool:
        return all(each.move != "bet" for each in self.actions[self.keyed :])

    def undo(self) -> None:
        self.repairs += 1
        self._press(Key.UNDO)

    def bring_back(self) -> None:
        """Undoes until the box has everyone in who really is."""
        while not set(self._holding) <= set(self._at.view.table.live):
            self.undo()

    def had_folded(self, seat: int) -> None:
        """A6."""
        self.repairs += 1
        self._press(Key.FIX, Key.FOLD, key_sequences.seat(seat))

    def _step(self, table: TableView) -> None:
        turn, actions = turn_shown(table), self.actions
        # The box cannot rightly be past a bet that nobody has keyed.
        bets = (n for n, each in enumerate(actions) if each.move == "bet" and n >= self.keyed)
        reachable = actions[: next(bets, len(actions)) + 1]
        if (index := next((n for n, each in enumerate(reachable) if each.turn == turn), None)) is not None:
            self._key_from(index, table)
        elif turn and self.bets_are_keyed and (turn.seat, "fold") in ((a.turn.seat, a.move) for a in actions):
            self.had_folded(turn.seat)
        else:
            self.undo()

    def _key_from(self, index: int, table: TableView) -> None:
        rest = list(takewhile(lambda each: each.turn.street == table.street, self.actions[index:]))
        idle = list(takewhile(lambda each: each.is_idle, rest))
        moves = {each.move for each in idle}
        # Where the muck folds, a jump would ask about each seat that it has not seen.
        plain = not table.muck_folds or moves == {"check"}
        if plain and len(rest) == len(idle) == self._yet_to_act(table) > 1 and len(moves) == 1:
            self._at.hold(Key(idle[0].move.upper()))
            self.keyed = max(self.keyed, index + len(idle))
            return
        if plain and WORTH_A_JUMP <= len(idle) < len(rest):
            index += len(idle)
            self._press(*key_sequences.pick(self.actions[index].turn.seat))
        if self._press(*self._keys(self.actions[index], table)):
            self.keyed = max(self.keyed, index + 1)

    def _yet_to_act(self, table: TableView) -> int:
        top = max(seat.bet for seat in table.seats)
        live = [seat for seat in table.seats if seat.status == "live"]
        return sum(seat.bet < top if top else not seat.action for seat in live)

    def _keys(self, action: Action, table: TableView) -> list[Key]:
        if action.move != "bet":
            return [Key(action.move.upper())]
        assert table.turn
        player = next(seat for seat in table.seats if seat.seat == action.turn.seat)
        if action.amount >= player.bet + player.stack:
            return [Key.ALL_IN]
        if action.amount == table.turn.min_raise_to:
            return [Key.BET]
        typed = (*key_sequences.amount(action.amount, self._at.view.event.smallest_chip), Key.BET)
        return list(next((size.keys for size in self._at.pad.sizes if size.amount == action.amount), typed))

    def _press(self, *keys: Key) -> bool:
        """False if the box asked who is left, and had it wrong."""
        at = self._at
        at.press(*keys)
        if "the only one with cards?" in at.pad.text:
            self.questions += 1
            if not set(self._holding) <= set(at.view.table.live):
                at.press(Key.UNDO)
                self.bring_back()
                return False
        if any(choice.key is Key.OK for choice in at.pad.choices):
            at.press(Key.OK)
        if error := at.pad.error:
            raise stuck(error)
        return True
