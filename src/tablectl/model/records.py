"""A hand as the whole table saw it, for settling arguments and for export. It holds no hidden card."""

from typing import Literal

from msgspec import Struct

from tablectl.model.blinds import Blinds
from tablectl.model.card import Card
from tablectl.model.players import PlayerId

# Which half of a split pot. Empty for a whole one.
Half = Literal["", "high", "low", "board", "board2"]
ActionCode = Literal[
    "", "ante", "small-blind", "big-blind", "straddle", "post", "dead-money", "bring-in",
    "fold", "check", "call", "bet", "raise", "away", "dead-hand",
    "draw", "high", "low", "both", "show", "muck", "chop",
]  # fmt: skip
# A way in which a hand departs from the plain game of its name.
Departure = Literal[
    "joker", "spread-limit", "declaration", "ace-to-six-low", "common-card", "no-bring-in",
    "exposed-card-kept", "chips-taken-out", "ruling", "run-twice", "chop",
]  # fmt: skip

# The codes are stored, and these labels never are, so a label can be reworded freely.
ACTION_LABELS: dict[ActionCode, str] = {
    "": "", "ante": "Ante", "small-blind": "Small blind", "big-blind": "Big blind",
    "straddle": "Straddle", "post": "Post", "dead-money": "Dead money", "bring-in": "Bring-in",
    "fold": "Fold", "check": "Check", "call": "Call", "bet": "Bet",
    "raise": "Raise", "away": "Away", "dead-hand": "Dead hand", "draw": "Draw",
    "high": "High", "low": "Low", "both": "Both", "show": "Show",
    "muck": "Muck", "chop": "Chop",
}  # fmt: skip
DEPARTURE_LABELS: dict[Departure, str] = {
    "joker": "joker", "spread-limit": "spread limit", "declaration": "declaration",
    "ace-to-six-low": "ace-to-six low", "common-card": "common card", "no-bring-in": "no bring-in",
    "exposed-card-kept": "exposed card kept", "chips-taken-out": "chips taken out", "ruling": "ruling",
    "run-twice": "run twice", "chop": "chopped blinds",
}  # fmt: skip
_HALF_LABELS = {"high": "high", "low": "low", "board": "first board", "board2": "second board"}


def pot_title(number: int | None, half: Half) -> str:
    """`number` is 0 for the main pot, and None for a hand's only pot."""
    pot = "Pot" if number is None else f"Side pot {number}" if number else "Main pot"
    return f"{pot}, {_HALF_LABELS[half]}" if half else pot


class Line(Struct, frozen=True, array_like=True):
    """`amount` is what was posted, the total for the street, or how many cards were drawn."""

    street: int
    seat: int
    action: ActionCode
    amount: int = 0
    # By the box, from what a reader saw, and not by a key.
    supplied: bool = False

    @property
    def did(self) -> str:
        """The action's label. Show it, but compare `action`."""
        return ACTION_LABELS[self.action]


class PlayerRecord(Struct, frozen=True):
    seat: int
    name: str
    started_with: int
    ended_with: int
    # As many as they were dealt, in order, with `??` for each that was never face up.
    cards: tuple[Card, ...]
    # The name may be corrected afterwards.
    player: PlayerId | None = None
    # If they showed: their hand as it lay before, with any rolled cards in the order rolled.
    up: tuple[Card, ...] = ()


class Payment(Struct, frozen=True):
    seat: int
    amount: int
    # 0 for the main pot, and None for a hand's only pot.
    pot_number: int | None
    half: Half
    hand_name: str = ""

    @property
    def pot(self) -> str:
        return pot_title(self.pot_number, self.half)


class PaidPot(Struct, frozen=True, array_like=True):
    amount: int
    # Those who reached the showdown with a claim to it.
    seats: tuple[int, ...]
    # Empty unless the game splits its pots.
    halves: tuple[Half, ...] = ()


class HandRecord(Struct, frozen=True, omit_defaults=True):
    table: int
    number: int
    # The name that the game is called by, such as `stud8`, and its title as this house plays it.
    game: str
    title: str
    streets: tuple[str, ...]
    blinds: Blinds
    chip: int
    button: int
    # From the button's left.
    players: tuple[PlayerRecord, ...]
    boards: tuple[tuple[Card, ...], ...]
    lines: tuple[Line, ...]
    payments: tuple[Payment, ...]
    ending: Literal["paid", "misdeal", "abandoned"]
    departures: tuple[Departure, ...] = ()

    @property
    def pot(self) -> int:
        """What was paid out, which is after any rake."""
        return sum(each.amount for each in self.payments)

    def winners(self, pot: int, half: Half) -> tuple[int, ...]:
        """The seats that were paid it. A half that nobody claimed went with the other."""
        paid = [each for each in self.payments if (each.pot_number or 0) == pot]
        return tuple(sorted({each.seat for each in [p for p in paid if half and p.half == half] or paid}))
