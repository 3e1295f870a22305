"""A hand as the whole table saw it, for settling arguments and for export. It holds no hidden card."""

from typing import Literal

from msgspec import Struct

from tablectl.model.blinds import Blinds
from tablectl.model.card import Card

# Which half of a split pot. Empty for a whole one.
Half = Literal["", "high", "low", "board", "board2"]
Did = Literal[
    "", "Ante", "Small blind", "Big blind", "Straddle", "Post", "Dead money", "Bring-in",
    "Fold", "Check", "Call", "Bet", "Raise", "Away", "Dead hand",
    "Draw", "High", "Low", "Both", "Show", "Muck",
]  # fmt: skip


class Line(Struct, frozen=True, array_like=True):
    """`amount` is what was posted, the total for the street, or how many cards were drawn."""

    street: int
    seat: int
    did: Did
    amount: int = 0


class PlayerRecord(Struct, frozen=True):
    seat: int
    name: str
    started_with: int
    ended_with: int
    # As many as they were dealt, in order, with `??` for each that was never face up.
    cards: tuple[Card, ...]


class Payment(Struct, frozen=True):
    seat: int
    amount: int
    pot: str
    hand_name: str = ""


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
    # How it departs from the plain game of that name, in a word or two each: `joker`, `rake`, `ruling`.
    departures: tuple[str, ...] = ()
