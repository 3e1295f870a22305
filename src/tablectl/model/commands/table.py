"""Commands for one table, between hands or during them."""

from typing import Literal

from msgspec import Struct

from tablectl.model.card import Card
from tablectl.model.commands.base import TableCommand, Tracking, Who
from tablectl.model.money import PurchaseKind
from tablectl.model.players import PlayerId
from tablectl.model.records import Half

SideGameName = Literal["nit", "stupid", "seven-deuce", "high-hand"]


class Track(TableCommand, frozen=True, tag="track"):
    level: Tracking


class ConfirmShowdowns(TableCommand, frozen=True, tag="confirmshowdowns"):
    """Whether a showdown waits for `Pay`. A live table always does."""

    on: bool


class CloseHand(TableCommand, frozen=True, tag="closehand"):
    """Gives up undoing the last hand, as the next deal would, so that its cards may be named."""


class Lead(TableCommand, frozen=True, tag="lead"):
    """With `cards`, the box supplies the actions that its readers have seen."""

    by: Literal["cards", "keys"]


class Antennas(TableCommand, frozen=True, tag="antennas"):
    """A live table says that it has real readers, which can miss a card, and whether one is at the muck."""

    muck: bool


class SeatPlayer(TableCommand, frozen=True, tag="seatplayer"):
    seat: int
    name: str
    chips: int | None = None
    # L11: they have not arrived.
    reserve: bool = False


class Unseat(TableCommand, frozen=True, tag="unseat"):
    """Seated by mistake: as if they had never entered. Only before they are dealt in."""

    who: Who


class Rename(TableCommand, frozen=True, tag="rename"):
    who: Who
    name: str


class Reidentify(TableCommand, frozen=True, tag="reidentify"):
    """From the floor, to a table that seated someone while cut off under an id that is not theirs."""

    player: PlayerId
    new_player: PlayerId
    name: str


class Away(TableCommand, frozen=True, tag="away"):
    who: Who


class Back(TableCommand, frozen=True, tag="back"):
    who: Who


class Out(TableCommand, frozen=True, tag="out"):
    who: Who
    # How long ago, in milliseconds, if it is reported late.
    ago: int = 0
    # Or who went out next, or in a `tie`. It is for a table with its own box, where `PlaceBust` cannot wait.
    next_out: str = ""
    tie: bool = False
    # T3: who took their last chips.
    by: tuple[Who, ...] = ()


class CountStack(TableCommand, frozen=True, tag="countstack"):
    who: Who
    chips: int


class CountTable(TableCommand, frozen=True, tag="counttable"):
    """A count sheet, between hands. Those in `began` went out in one hand, begun with these stacks (S26)."""

    counts: dict[str, int] = {}
    began: dict[str, int] = {}


class Tip(TableCommand, frozen=True, tag="tip"):
    who: Who
    chips: int


class Adjust(TableCommand, frozen=True, tag="adjust"):
    giver: Who
    taker: Who
    chips: int


class RightWinner(Struct, frozen=True, omit_defaults=True):
    # By the seats that they had in that hand. Several share it.
    who: tuple[Who, ...]
    # 0 is the main pot. None is every pot that they were in.
    pot: int | None = None
    half: Half = ""


class CorrectWinner(TableCommand, frozen=True, tag="correctwinner"):
    """A hand was paid to the wrong player. With no `hand`, it is the latest showdown."""

    winners: tuple[RightWinner, ...]
    hand: int | None = None


class SetButton(TableCommand, frozen=True, tag="setbutton"):
    seat: int


class CallFloor(TableCommand, frozen=True, tag="callfloor"):
    reason: str = ""
    # What house policy has just refused, for the director to overrule from the desk.
    refused: TableCommand | None = None


class Undo(TableCommand, frozen=True, tag="undo"):
    # Only if that brings back the hand which the last key ended.
    reopen: bool = False


class Rebuy(TableCommand, frozen=True, tag="rebuy"):
    """A seated player buys chips. `chips` is for a cash game, where they say how many."""

    who: Who
    chips: int | None = None
    kind: PurchaseKind = "rebuy"


class PostBlind(TableCommand, frozen=True, tag="postblind"):
    """S6: pay the missed blinds at the next hand, rather than wait for the big blind."""

    who: Who


class SitOut(TableCommand, frozen=True, tag="sitout"):
    """D19: for the next hand alone."""

    who: Who


class StartSideGame(TableCommand, frozen=True, tag="startsidegame"):
    """For those named, or else for everyone seated. Given again, it adds players."""

    game: SideGameName
    amount: int
    who: tuple[Who, ...] = ()


class EndRound(TableCommand, frozen=True, tag="endround"):
    """The director ends a round of the nit or stupid game: `charge` pays as its loser, or else it is void."""

    game: SideGameName
    charge: Who | None = None


class StopSideGame(TableCommand, frozen=True, tag="stopsidegame"):
    game: SideGameName


class CallHighHand(TableCommand, frozen=True, tag="callhighhand"):
    """Five cards that were shown, but that the box did not see."""

    who: Who
    cards: tuple[Card, ...]


class SetGame(TableCommand, frozen=True, tag="setgame"):
    """What a hand is when no game is called."""

    game: str
    joker: bool = False


class NewHand(TableCommand, frozen=True, tag="newhand"):
    game: str | None = None
    joker: bool = False
    # For a bomb pot: what each posts, and who takes part if not everyone.
    amount: int | None = None
    who: tuple[Who, ...] = ()


class Arrive(TableCommand, frozen=True, tag="arrive"):
    """A moved player has sat down. None is everyone who is on their way to this table."""

    name: str | None = None


class DrawButton(TableCommand, frozen=True, tag="drawbutton"):
    """L1: one card for each player in seat order, or none for the box to draw them."""

    cards: tuple[Card, ...] = ()
    seed: int = 0
