"""What happened, as the journal keeps it for audit. No event holds a hidden card."""

from typing import Literal

from msgspec import Struct

from tablectl.model.blinds import Blinds
from tablectl.model.records import HandRecord, Line


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    pass


class HandStarted(Event, frozen=True, tag="handstarted"):
    number: int
    game: str
    button: int
    blinds: Blinds
    stacks: dict[int, int]


class HandRecorded(Event, frozen=True, tag="handrecorded"):
    """Once the next hand starts, nothing more can change it. An undo of that start makes it come again."""

    record: HandRecord


class Supplied(Event, frozen=True, tag="supplied"):
    """Actions that the box took from its readers (A5)."""

    hand: int
    lines: tuple[Line, ...]


class Paid(Event, frozen=True, tag="paid"):
    seat: int
    amount: int
    pot: int


class HandEnded(Event, frozen=True, tag="handended"):
    ending: Literal["paid", "misdeal", "abandoned"]


class Ruling(Event, frozen=True, tag="ruling"):
    """The director's word, on the record (S31)."""

    text: str
    by: str
    reason: str = ""
    # Set if it can be undone.
    id: str = ""


class Undone(Event, frozen=True, tag="undone"):
    what: str
    # The id of the ruling that went with it, if any.
    ruling: str = ""
