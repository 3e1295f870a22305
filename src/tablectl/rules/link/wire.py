"""The two messages that pass between a floor and a box, over a network that may lose, repeat or delay them.

Each says all that the other side still lacks, so any one that gets through makes up for all before it.
"""

from msgspec import Struct

from tablectl.model import commands as c
from tablectl.model.club_wall import USUAL_THEME
from tablectl.model.houses.settings import House
from tablectl.model.ledger_views import LedgerView
from tablectl.model.season_views import SeasonView
from tablectl.model.story_views import StoryView
from tablectl.model.views import ClockView, EventView, TableView
from tablectl.rules.link.broadcast import BroadcastOrder, BroadcastReport
from tablectl.rules.link.directives import FloorDirectives
from tablectl.rules.link.messages import Report, TableSnapshot

# Of the topics and the public feed, which other programs read.
VERSION = 1
# Of the messages between a floor and its boxes, which must all run the same tablectl.
BOX_VERSION = 2

# What the desk may have a box do. None of them can carry, or turn up, a hidden card.
Orderable = (
    c.SeatPlayer | c.Unseat | c.Rename | c.Away | c.Back | c.Out | c.CountStack | c.Adjust | c.Rebuy
    | c.Arrive | c.SetButton | c.DrawButton | c.Track | c.PostBlind | c.SitOut | c.SetGame | c.CallHighHand
    | c.StartSideGame | c.StopSideGame | c.EndRound | c.Misdeal | c.Abandon | c.Kill | c.SetStage | c.Queue
    | c.StopQualifier | c.Undo | c.CountTable | c.Reidentify | c.Tip
)  # fmt: skip


class Order(Struct, frozen=True, omit_defaults=True):
    number: int
    command: Orderable
    by: str = ""
    # S31: the reason, if house policy is overruled.
    overruling: str | None = None
    # For an `Undo`: the order that it takes back, which must still be the table's last key.
    undoes: int = 0
    # How the table stood as far as the desk knew, since an order can be long on its way.
    hand_number: int = 0
    purchases: int = 0


class RecoveryState(Struct, frozen=True):
    """What a box remembers, for a floor that has restarted or been restored."""

    directives: FloorDirectives
    house: House
    now: int
    # The box has been on ever since it last had the floor's time, so its clock has lost none.
    timed: bool


class TableMessage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """From a box: once a second, and whenever it has news."""

    version: int
    # The box's own monotonic milliseconds, which the answer gives back.
    asked: int
    # Reports are numbered within a journal, or a replacement's would look like repeats.
    journal: str
    night: str = ""
    run: str = ""
    revision: int = -1
    # Every report above `after` that still matters. A gap is a snapshot that a later one replaced.
    after: int = 0
    reports: tuple[tuple[int, Report], ...] = ()
    obeyed: int = 0
    recall: RecoveryState | None = None
    faults: tuple[str, ...] = ()
    broadcast: BroadcastReport | None = None


class Handover(Struct, frozen=True):
    """For a box that does not have this night: its table as of the last hand that the floor heard of."""

    snapshot: TableSnapshot
    chips: int
    obeyed: int


class FloorMessage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """From the floor: in answer to each of a box's messages, and whenever it has news."""

    version: int
    journal: str
    night: str
    # Changes each time that the floor starts.
    run: str
    # The last table message's `asked`, how long ago that came, and the floor's time now.
    asked: int
    held: int
    now: int
    # The highest report that is on the floor's disk.
    heard: int = 0
    # Another box has taken this table over, so this one's journal will never be heard again.
    retired: bool = False
    revision: int = 0
    # Left out when the box has them, and until the floor has caught up with it.
    directives: FloorDirectives | None = None
    house: House | None = None
    handover: Handover | None = None
    orders: tuple[Order, ...] = ()
    calls: tuple[str, ...] = ()
    # For the dealer, while it is kept out of the public feed (T14).
    ledger: LedgerView | None = None
    broadcast: BroadcastOrder | None = None
    # The latest erasures of people, each as JSON, for a box to make in its copies of past nights.
    erasures: tuple[str, ...] = ()


class TableFeed(Struct, frozen=True, kw_only=True):
    """The public feed of one table."""

    version: int
    table: TableView


class Feed(Struct, frozen=True, kw_only=True):
    """The public feed of the whole event."""

    version: int
    night: str
    # Goes up with each one.
    now: int
    event: EventView
    clock: ClockView
    season: SeasonView | None = None
    story: StoryView | None = None
    theme: str = USUAL_THEME
    message: str = ""
    # As `now` counts, so that a box that is cut off still takes the message down.
    message_ends: int = 0
