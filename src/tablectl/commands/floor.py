"""Commands for the whole event."""

from typing import Literal

from tablectl.commands.base import FloorCommand, Who
from tablectl.houses.settings import House, Penalty


class Start(FloorCommand, frozen=True):
    seed: int = 0


class Pause(FloorCommand, frozen=True):
    pass


class Resume(FloorCommand, frozen=True):
    pass


class SetLevel(FloorCommand, frozen=True):
    number: int


class SetTimeLeft(FloorCommand, frozen=True):
    """Of this level or break. Zero ends it."""

    milliseconds: int


class SetBlinds(FloorCommand, frozen=True):
    small: int
    big: int
    ante: int = 0


class SetChip(FloorCommand, frozen=True):
    chip: int


class Finish(FloorCommand, frozen=True):
    pass


class AnswerCall(FloorCommand, frozen=True):
    """The director has come to this table."""

    table: int | None = None


class SetTime(FloorCommand, frozen=True):
    """`days` is how long after the event's day today is. Without it, the nearest such time to the start."""

    milliseconds: int
    days: int | None = None


class Amend(FloorCommand, frozen=True):
    """The house's rules or levels, changed in the course of the night."""

    house: House


class Register(FloorCommand, frozen=True):
    name: str
    ticket: int | None = None
    phone: str = ""
    bought_by: str = ""


class RegisterList(FloorCommand, frozen=True):
    """An imported list: every sale or none, with one undo."""

    sales: tuple[Register, ...]


class Transfer(FloorCommand, frozen=True):
    name: str
    new_name: str
    phone: str = ""


class Unregister(FloorCommand, frozen=True):
    """A ticket that was entered by mistake."""

    name: str


class CallOff(FloorCommand, frozen=True):
    """C1. Empty puts the event back on."""

    why: Literal["", "cancelled", "postponed"]


class SettleTicket(FloorCommand, frozen=True):
    name: str
    fate: Literal["refunded", "carried"]


class PlanTables(FloorCommand, frozen=True):
    """How many tables the seat draw spreads over. 0 works it out from the tickets."""

    count: int


class CheckIn(FloorCommand, frozen=True):
    """By name or ticket number. The seat is drawn unless it is given, and a new name buys a ticket."""

    who: str | int
    table: int | None = None
    seat: int | None = None
    chips: int | None = None
    reserve: bool = False
    seed: int = 0


class CheckInAll(FloorCommand, frozen=True):
    """Draws a seat for every ticket holder who has none."""

    reserve: bool = False
    seed: int = 0


class PutBack(FloorCommand, frozen=True):
    """M4: a bust is void. `chips` replaces the stack that they had."""

    name: str
    chips: int | None = None


class LockSeat(FloorCommand, frozen=True):
    name: str
    on: bool = True


class MovePlayer(FloorCommand, frozen=True):
    who: Who
    table: int
    seat: int


class Balance(FloorCommand, frozen=True):
    """Do what S27 asks for next. Where a table is not tracked, say who moves, or to which seat."""

    name: str | None = None
    seat: int | None = None
    seed: int = 0


class HandForHand(FloorCommand, frozen=True):
    step: Literal["on", "next", "off"]


class ColourUp(FloorCommand, frozen=True):
    seed: int = 0


class CloseRound(FloorCommand, frozen=True):
    seed: int = 0


class PlaceBust(FloorCommand, frozen=True):
    """A bust that was reported late: `name` went out just before `other`, or in a tie with them."""

    name: str
    other: str
    tie: bool = False


class Warn(FloorCommand, frozen=True):
    """With no penalty given, the next on the house's ladder."""

    name: str
    reason: str = ""
    penalty: Penalty | None = None


class AgreeDeal(FloorCommand, frozen=True):
    """S30. It ends the event. `amounts` is for a split of the players' own making."""

    method: Literal["icm", "chips", "agreed"]
    amounts: dict[str, int] = {}


class DismissConflicts(FloorCommand, frozen=True):
    """The director has dealt with what this table did while it was cut off."""

    table: int
