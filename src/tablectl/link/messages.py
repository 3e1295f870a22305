"""What a table and the floor tell each other. No message holds a card that is not public."""

from msgspec import Struct

from tablectl.clock import Clock
from tablectl.events import Event


class Entered(Event, frozen=True):
    name: str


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


class FloorCalled(Event, frozen=True):
    reason: str


Fact = Entered | Withdrew | Renamed | Busted | LedgerLine | FloorCalled


class Retraction(Event, frozen=True):
    """An undo. It carries the fact whole, so that the floor need keep no history to take it back."""

    fact: Fact


Report = Fact | Standing | Retraction


class Terms(Struct, frozen=True):
    """All that a table needs from the floor to decide alone."""

    clock: Clock
    chip: int
    finished: bool = False
