"""What a table and the floor tell each other. No message holds a card that is not public."""

from typing import Literal

from msgspec import Struct

from tablectl.cards.card import Card
from tablectl.clock import Clock
from tablectl.events import Event


class Entered(Event, frozen=True):
    name: str
    chips: int = 0


class Withdrew(Event, frozen=True):
    """Seated by mistake, and never dealt in."""

    name: str


class Renamed(Event, frozen=True):
    name: str
    new_name: str


class Busted(Event, frozen=True):
    """Everyone who went out together, with the stacks that they began the hand with (S26)."""

    stacks: dict[str, int]
    # Busts rank by when they happened, not by when the floor hears of them.
    at: int


class LedgerLine(Event, frozen=True):
    """S1: chips entering play, or leaving it if negative."""

    chips: int
    reason: str
    name: str = ""
    # Taken out of play by a rule, as against a count being put right.
    by_rule: bool = False


class Standing(Event, frozen=True):
    """The table between hands. It replaces the last one, so it is never retracted."""

    stacks: dict[str, int]
    playing: bool
    uncounted: tuple[str, ...] = ()


class FloorCalled(Event, frozen=True):
    reason: str


class Cash(Event, frozen=True):
    """Money that a player handed over; or, for a cash-out, was handed."""

    name: str
    kind: Literal["buy-in", "rebuy", "cash-out", "jackpot"]
    amount: int


class Bounty(Event, frozen=True):
    """K5-K7. `debt` is the part of `amount` that the payer's stack could not cover."""

    game: str
    payer: str
    payee: str
    amount: int
    debt: int = 0


class HighHand(Event, frozen=True):
    """A hand that was shown, and might be the room's best (K8, D5)."""

    name: str
    strength: int
    hand_name: str
    five: tuple[Card, ...]
    # On the player's word, as against seen by the box.
    called: bool = False


Fact = Entered | Withdrew | Renamed | Busted | LedgerLine | FloorCalled | Cash | Bounty | HighHand


class Retraction(Event, frozen=True):
    """An undo. It carries the fact whole, so that the floor need keep no history to take it back."""

    fact: Fact


Report = Fact | Standing | Retraction


class Terms(Struct, frozen=True):
    """All that a table needs from the floor to decide alone."""

    clock: Clock
    chip: int
    finished: bool = False
