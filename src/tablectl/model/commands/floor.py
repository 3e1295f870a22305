"""Commands for the whole event."""

from typing import Literal

from tablectl.model.card import Card
from tablectl.model.commands.base import FloorCommand, Who
from tablectl.model.houses.settings import House, Penalty
from tablectl.model.money import PurchaseKind


class Start(FloorCommand, frozen=True, tag="start"):
    seed: int = 0


class Pause(FloorCommand, frozen=True, tag="pause"):
    pass


class Resume(FloorCommand, frozen=True, tag="resume"):
    pass


class SetLevel(FloorCommand, frozen=True, tag="setlevel"):
    number: int


class SetTimeLeft(FloorCommand, frozen=True, tag="settimeleft"):
    """Of this level or break. Zero ends it."""

    milliseconds: int


class SetBlinds(FloorCommand, frozen=True, tag="setblinds"):
    small: int
    big: int
    ante: int = 0


class SetChip(FloorCommand, frozen=True, tag="setchip"):
    chip: int


class Finish(FloorCommand, frozen=True, tag="finish"):
    pass


class CountCashBox(FloorCommand, frozen=True, tag="cashbox"):
    amount: int


class AnswerCall(FloorCommand, frozen=True, tag="answercall"):
    """The director has come to this table."""

    table: int | None = None


class SetTime(FloorCommand, frozen=True, tag="settime"):
    """`days` is how long after the event's day today is. Without it, the nearest such time to the start."""

    milliseconds: int
    days: int | None = None


class Amend(FloorCommand, frozen=True, tag="amend"):
    """The house's rules or levels, changed in the course of the night."""

    house: House


class Register(FloorCommand, frozen=True, tag="register"):
    name: str
    ticket: int | None = None
    phone: str = ""
    bought_by: str = ""


class RegisterList(FloorCommand, frozen=True, tag="registerlist"):
    """An imported list: every sale or none, with one undo."""

    sales: tuple[Register, ...]


class Transfer(FloorCommand, frozen=True, tag="transfer"):
    name: str
    new_name: str
    phone: str = ""


class Unregister(FloorCommand, frozen=True, tag="unregister"):
    """A ticket that was entered by mistake."""

    name: str


class CallOff(FloorCommand, frozen=True, tag="calloff"):
    """C1. Empty puts the event back on."""

    why: Literal["", "cancelled", "postponed"]


class SettleTicket(FloorCommand, frozen=True, tag="settleticket"):
    name: str
    fate: Literal["refunded", "carried"]


class PlanTables(FloorCommand, frozen=True, tag="plantables"):
    """How many tables the seat draw spreads over. 0 works it out from the tickets."""

    count: int


class CheckIn(FloorCommand, frozen=True, tag="checkin"):
    """By name or ticket number. The seat is drawn unless it is given, and a new name buys a ticket."""

    who: str | int
    table: int | None = None
    seat: int | None = None
    chips: int | None = None
    reserve: bool = False
    seed: int = 0


class CheckInAll(FloorCommand, frozen=True, tag="checkinall"):
    """Draws a seat for every ticket holder who has none."""

    reserve: bool = False
    seed: int = 0


class Reenter(FloorCommand, frozen=True, tag="reenter"):
    """T2. By name or ticket number. The seat is drawn unless it is given."""

    who: str | int
    table: int | None = None
    seat: int | None = None
    seed: int = 0


class PutBack(FloorCommand, frozen=True, tag="putback"):
    """M4: a bust is void. `chips` replaces the stack that they had."""

    who: Who
    chips: int | None = None
    reason: str = ""


class LockSeat(FloorCommand, frozen=True, tag="lockseat"):
    name: str
    on: bool = True


class MovePlayer(FloorCommand, frozen=True, tag="moveplayer"):
    who: Who
    table: int
    seat: int


class Balance(FloorCommand, frozen=True, tag="balance"):
    """Do what S27 asks for next. Where a table is not tracked, say who moves, or to which seat."""

    name: str | None = None
    seat: int | None = None
    seed: int = 0


class HandForHand(FloorCommand, frozen=True, tag="handforhand"):
    step: Literal["on", "next", "off"]


class ColourUp(FloorCommand, frozen=True, tag="colourup"):
    seed: int = 0


class CloseRound(FloorCommand, frozen=True, tag="closeround"):
    seed: int = 0


class PlaceBust(FloorCommand, frozen=True, tag="placebust"):
    """A bust that was reported late: `name` went out just before `other`, or in a tie with them."""

    name: str
    other: str
    tie: bool = False
    reason: str = ""
    # Instead, each was entered under the other's name.
    swap: bool = False


class NameTakers(FloorCommand, frozen=True, tag="nametakers"):
    """T3: who knocked a player out, in place of anyone named before. The first gets an odd cent."""

    who: Who
    by: tuple[Who, ...]
    # Which time, for one who has entered again. 0 is the latest that is unclaimed, or else the latest.
    nth: int = 0
    reason: str = ""


class Warn(FloorCommand, frozen=True, tag="warn"):
    """With no penalty given, the next on the house's ladder."""

    name: str
    reason: str = ""
    penalty: Penalty | None = None


class AgreeDeal(FloorCommand, frozen=True, tag="agreedeal"):
    """S30. It ends the event. `amounts` is for a split of the players' own making."""

    method: Literal["icm", "chips", "agreed"]
    amounts: dict[str, int] = {}


class DismissConflicts(FloorCommand, frozen=True, tag="dismissconflicts"):
    """The director has dealt with what this table did while it was cut off."""

    table: int


class VoidEntry(FloorCommand, frozen=True, tag="voidentry"):
    """M1: a money entry or a count, by its number in the history."""

    entry: int
    reason: str = ""
    # A count that was made since the entry is left as it is.
    count_stands: bool = False


class CorrectEntry(FloorCommand, frozen=True, tag="correctentry"):
    """M1: it was really for another amount, or really another player's."""

    entry: int
    amount: int | None = None
    name: str = ""
    reason: str = ""
    count_stands: bool = False


class VoidLatest(FloorCommand, frozen=True, tag="voidlatest"):
    """M3, M8: a player's latest purchase of a kind, or their best high hand."""

    what: PurchaseKind | Literal["highhand", "tip", "reentry"]
    who: Who


class CorrectLatest(FloorCommand, frozen=True, tag="correctlatest"):
    """M5. `buyin` is their latest buy-in or top-up."""

    what: Literal["buyin", "cashout"]
    who: Who
    amount: int


class VoidHighHand(FloorCommand, frozen=True, tag="voidhighhand"):
    """M8. With `really`, the hand stands as that player's."""

    name: str
    cards: tuple[Card, ...]
    round: int = 1
    really: str = ""
    reason: str = ""


class VoidCheckIn(FloorCommand, frozen=True, tag="voidcheckin"):
    """They never played. All that they bought at the table is void too."""

    name: str
    reason: str = ""


class Reopen(FloorCommand, frozen=True, tag="reopen"):
    """M6: takes back a finish, a deal, or the close of a cash game."""

    reason: str = ""


class CorrectStack(FloorCommand, frozen=True, tag="correctstack"):
    """A stack that was not counted by hand: at the end of that round, or with 0, at a cash game's close."""

    name: str
    round: int
    chips: int
    reason: str = ""
