"""What happened, as the journal keeps it for audit. No event holds a hidden card."""

from typing import Literal

from msgspec import Struct

from tablectl.blinds import Blinds
from tablectl.records import HandRecord


class Event(Struct, frozen=True, tag_field="event", tag=str.lower, omit_defaults=True):
    pass


class HandStarted(Event, frozen=True):
    number: int
    game: str
    button: int
    blinds: Blinds
    stacks: dict[int, int]


class HandRecorded(Event, frozen=True):
    """Once the next hand starts, nothing more can change it. An undo of that start makes it come again."""

    record: HandRecord


class Paid(Event, frozen=True):
    seat: int
    amount: int
    pot: int


class HandEnded(Event, frozen=True):
    ending: Literal["paid", "misdeal", "abandoned"]


class Ruling(Event, frozen=True):
    """The director's word, on the record (S31)."""

    text: str
    by: str
    reason: str = ""
    # Set if it can be undone.
    id: str = ""


class Undone(Event, frozen=True):
    what: str
    # The id of the ruling that went with it, if any.
    ruling: str = ""
