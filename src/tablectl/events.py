"""What happened, as the journal keeps it for audit. No event holds a hidden card."""

from typing import Literal

from msgspec import Struct

from tablectl.blinds import Blinds


class Event(Struct, frozen=True, tag_field="event", tag=str.lower, omit_defaults=True):
    pass


class HandStarted(Event, frozen=True):
    number: int
    game: str
    button: int
    blinds: Blinds
    stacks: dict[int, int]


class Acted(Event, frozen=True):
    seat: int
    did: str
    # Their total for the street.
    bet: int


class Paid(Event, frozen=True):
    seat: int
    amount: int
    pot: int


class HandEnded(Event, frozen=True):
    ending: Literal["paid", "misdeal", "abandoned"]


class Ruling(Event, frozen=True):
    """S31."""

    text: str
    by: str
    reason: str = ""


class Undone(Event, frozen=True):
    what: str
