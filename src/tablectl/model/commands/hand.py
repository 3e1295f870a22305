"""Commands for the hand in play."""

from typing import Literal

from tablectl.model.card import Card, Scan
from tablectl.model.commands.base import HandCommand, Who
from tablectl.model.records import Half

# Where an antenna lies: under a seat, or one of these.
Place = int | Literal["board", "board2", "muck"]
Move = Literal["fold", "check", "call", "bet", "allin"]


class Scans(HandCommand, frozen=True, tag="scans"):
    """Cards in the order they left the shoe, burns included."""

    scans: tuple[Scan, ...]


class Sense(HandCommand, frozen=True, tag="sense"):
    """A card has come to the antenna of a seat, the board or the muck; or has `gone` from the board's."""

    place: Place
    scan: Scan
    gone: bool = False


class Unscan(HandCommand, frozen=True, tag="unscan"):
    pass


class Hole(HandCommand, frozen=True, tag="hole"):
    who: Who
    cards: tuple[Card, ...]


class UpCards(HandCommand, frozen=True, tag="upcards"):
    """All of one player's up cards so far. Their down cards stay as the box believed."""

    who: Who
    cards: tuple[Card, ...]


class Board(HandCommand, frozen=True, tag="board"):
    cards: tuple[Card, ...]
    second: bool = False


class Straddle(HandCommand, frozen=True, tag="straddle"):
    who: Who


class Chop(HandCommand, frozen=True, tag="chop"):
    pass


class RunTwice(HandCommand, frozen=True, tag="runtwice"):
    pass


class Open(HandCommand, frozen=True, tag="open"):
    who: Who


class Draw(HandCommand, frozen=True, tag="draw"):
    count: int
    seat: int | None = None


class Pass(HandCommand, frozen=True, tag="pass"):
    pass


class Roll(HandCommand, frozen=True, tag="roll"):
    """One card for each live player, from the button's left; or none, if they are not keyed."""

    cards: tuple[Card, ...] = ()


class Declare(HandCommand, frozen=True, tag="declare"):
    way: Literal["high", "low", "both"]
    seat: int | None = None


class Act(HandCommand, frozen=True, tag="act"):
    """`seat` must be the one to act, unless `jump` first folds or checks the players before it."""

    move: Move
    amount: int | None = None
    seat: int | None = None
    jump: bool = False
    # From the keys, where the chips are already on the felt: more than the rules allow counts as the most.
    trim: bool = False


class Rest(HandCommand, frozen=True, tag="rest"):
    """Everyone still facing the bet folds, or the street is checked round.

    `held` marks the end of a long press, which shares one undo with the press that began it.
    """

    move: Literal["fold", "check"]
    held: bool = False


class Push(HandCommand, frozen=True, tag="push"):
    chips: tuple[int, ...]
    seat: int | None = None


class OutOfTurn(HandCommand, frozen=True, tag="outofturn"):
    who: Who
    move: Move
    amount: int | None = None
    # Said, with no chips put in.
    spoken: bool = False


class ShotClock(HandCommand, frozen=True, tag="shotclock"):
    pass


class Kill(HandCommand, frozen=True, tag="kill"):
    who: Who


class Folded(HandCommand, frozen=True, tag="folded"):
    """A fold that the muck missed, so that the box has been calling for that player."""

    who: Who


class Misdeal(HandCommand, frozen=True, tag="misdeal"):
    pass


class Premature(HandCommand, frozen=True, tag="premature"):
    pass


class Exposed(HandCommand, frozen=True, tag="exposed"):
    who: Who
    nth: int | None = None
    # D18, where the player may choose.
    keep: bool = False


class MissedScan(HandCommand, frozen=True, tag="missedscan"):
    """The dealer knows that the scans are out of step, but not where: the hand is in doubt."""


class Abandon(HandCommand, frozen=True, tag="abandon"):
    pass


class Show(HandCommand, frozen=True, tag="show"):
    """`who` is None for every live hand."""

    who: Who | None = None
    cards: tuple[Card, ...] = ()


class Muck(HandCommand, frozen=True, tag="muck"):
    who: Who


class Winner(HandCommand, frozen=True, tag="winner"):
    who: tuple[Who, ...]
    half: Half = ""


class Pay(HandCommand, frozen=True, tag="pay"):
    """The tabled cards on the screen match the felt, or the last fold at the muck was a fold."""


class LookAtFolded(HandCommand, frozen=True, tag="lookatfolded"):
    """L14. It only records the ruling: the cards are never in any view."""
