"""The one vocabulary. A key, a scan and a line of a script all become one of these.

Amounts are in hundredths (see `amounts`), and cards are as in `cards.card`.
"""

from typing import Literal

from msgspec import Struct

from tablectl.cards.card import Card, Scan
from tablectl.records import Half

# A seat at this table, or a player's name.
Who = int | str
Tracking = Literal["clock", "button", "bets", "cards"]
# Where an antenna lies: under a seat, or one of these.
Place = int | Literal["board", "board2", "muck"]
SideGameName = Literal["nit", "stupid", "seven-deuce", "high-hand"]
Move = Literal["fold", "check", "call", "bet", "allin"]


class Command(Struct, frozen=True, tag_field="do", tag=str.lower, omit_defaults=True):
    pass


class FloorCommand(Command, frozen=True):
    """For the whole event."""


class TableCommand(Command, frozen=True):
    """For one table. Each is one step of its undo, except `Scans`, `Sense` and `Undo`."""


class HandCommand(TableCommand, frozen=True):
    """For the hand in play."""


class Wait(Command, frozen=True):
    milliseconds: int


class SelectTable(Command, frozen=True):
    number: int


class Force(Command, frozen=True):
    """S31: overrule house policy, and record the ruling."""

    command: Command
    by: str = "director"
    reason: str = ""


class Start(FloorCommand, frozen=True):
    pass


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


class Track(TableCommand, frozen=True):
    level: Tracking


class ConfirmShowdowns(TableCommand, frozen=True):
    """Whether a showdown waits for `Pay`. A live table always does."""

    on: bool


class SeatPlayer(TableCommand, frozen=True):
    seat: int
    name: str
    chips: int | None = None


class Unseat(TableCommand, frozen=True):
    """Seated by mistake: as if they had never entered. Only before they are dealt in."""

    who: Who


class Rename(TableCommand, frozen=True):
    who: Who
    name: str


class Away(TableCommand, frozen=True):
    who: Who


class Back(TableCommand, frozen=True):
    who: Who


class Out(TableCommand, frozen=True):
    who: Who


class CountStack(TableCommand, frozen=True):
    who: Who
    chips: int


class Adjust(TableCommand, frozen=True):
    giver: Who
    taker: Who
    chips: int


class SetButton(TableCommand, frozen=True):
    seat: int


class CallFloor(TableCommand, frozen=True):
    reason: str = ""


class Undo(TableCommand, frozen=True):
    pass


class Rebuy(TableCommand, frozen=True):
    who: Who
    chips: int | None = None


class PostBlind(TableCommand, frozen=True):
    """S6: pay the missed blinds at the next hand, rather than wait for the big blind."""

    who: Who


class SitOut(TableCommand, frozen=True):
    """D19: for the next hand alone."""

    who: Who


class StartSideGame(TableCommand, frozen=True):
    """For those named, or else for everyone seated. Given again, it adds players."""

    game: SideGameName
    amount: int
    who: tuple[Who, ...] = ()


class EndRound(TableCommand, frozen=True):
    """The director ends a round of the nit or stupid game: `charge` pays as its loser, or else it is void."""

    game: SideGameName
    charge: Who | None = None


class StopSideGame(TableCommand, frozen=True):
    game: SideGameName


class CallHighHand(TableCommand, frozen=True):
    """Five cards that were shown, but that the box did not see."""

    who: Who
    cards: tuple[Card, ...]


class SetGame(TableCommand, frozen=True):
    """What a hand is when no game is called."""

    game: str
    joker: bool = False


class NewHand(TableCommand, frozen=True):
    game: str | None = None
    joker: bool = False
    # For a bomb pot: what each posts, and who takes part if not everyone.
    amount: int | None = None
    who: tuple[Who, ...] = ()


class Scans(HandCommand, frozen=True):
    """Cards in the order they left the shoe, burns included."""

    scans: tuple[Scan, ...]


class Sense(HandCommand, frozen=True):
    """A card has come to the antenna of a seat, the board or the muck; or has `gone` from the board's."""

    place: Place
    scan: Scan
    gone: bool = False


class Unscan(HandCommand, frozen=True):
    pass


class Hole(HandCommand, frozen=True):
    who: Who
    cards: tuple[Card, ...]


class UpCards(HandCommand, frozen=True):
    """All of one player's up cards so far. Their down cards stay as the box believed."""

    who: Who
    cards: tuple[Card, ...]


class Board(HandCommand, frozen=True):
    cards: tuple[Card, ...]
    second: bool = False


class Straddle(HandCommand, frozen=True):
    who: Who


class Open(HandCommand, frozen=True):
    who: Who


class Draw(HandCommand, frozen=True):
    count: int
    seat: int | None = None


class Pass(HandCommand, frozen=True):
    pass


class Roll(HandCommand, frozen=True):
    """One card for each live player, from the button's left; or none, if they are not keyed."""

    cards: tuple[Card, ...] = ()


class Declare(HandCommand, frozen=True):
    way: Literal["high", "low", "both"]
    seat: int | None = None


class Act(HandCommand, frozen=True):
    """`seat` must be the one to act, unless `jump` first folds or checks the players before it."""

    move: Move
    amount: int | None = None
    seat: int | None = None
    jump: bool = False


class Rest(HandCommand, frozen=True):
    """Everyone still facing the bet folds, or the street is checked round.

    `held` marks the end of a long press, which shares one undo with the press that began it.
    """

    move: Literal["fold", "check"]
    held: bool = False


class Push(HandCommand, frozen=True):
    chips: tuple[int, ...]
    seat: int | None = None


class OutOfTurn(HandCommand, frozen=True):
    who: Who
    move: Move
    amount: int | None = None


class ShotClock(HandCommand, frozen=True):
    pass


class Kill(HandCommand, frozen=True):
    who: Who


class Misdeal(HandCommand, frozen=True):
    pass


class Premature(HandCommand, frozen=True):
    pass


class Exposed(HandCommand, frozen=True):
    who: Who
    nth: int | None = None
    # D18, where the player may choose.
    keep: bool = False


class MissedScan(HandCommand, frozen=True):
    """The dealer knows that the scans are out of step, but not where: the hand is in doubt."""


class Abandon(HandCommand, frozen=True):
    pass


class Show(HandCommand, frozen=True):
    """`who` is None for every live hand."""

    who: Who | None = None
    cards: tuple[Card, ...] = ()


class Muck(HandCommand, frozen=True):
    who: Who


class Winner(HandCommand, frozen=True):
    who: tuple[Who, ...]
    half: Half = ""


class Pay(HandCommand, frozen=True):
    """The tabled cards on the screen match the felt."""
