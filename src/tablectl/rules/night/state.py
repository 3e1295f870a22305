"""The whole state of a night: its house, its floor and its tables."""

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.commands import Tracking
from tablectl.model.houses.settings import House
from tablectl.model.money import MoneyEntry
from tablectl.model.players import PlayerId, player_id
from tablectl.model.views import EventView
from tablectl.rules.clock import Clock, new_clock
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.reentry import VoidedReentry
from tablectl.rules.floor.state import Decisions, Floor, Player
from tablectl.rules.link.channel import Outbox
from tablectl.rules.link.directives import Certificates, FloorDirectives
from tablectl.rules.link.messages import Counted, HighHand, Report, TableSnapshot
from tablectl.rules.link.wire import Order
from tablectl.rules.table.state import Table, TableState

# Milliseconds of silence. A box speaks every second.
CUT_OFF_AFTER = 5000


class DeskStep(Struct, frozen=True, omit_defaults=True):
    """One action of the director's, and what would take it back."""

    what: str
    ruling: str = ""
    decisions: Decisions | None = None
    # The lines that it changed, as they were. None for one that it made.
    roster: dict[PlayerId, Player | None] = {}
    money: dict[int, MoneyEntry | None] = {}
    renamed: tuple[PlayerId, str] | None = None
    # The directives as they were, and which of their fields the action changed.
    directives: FloorDirectives | None = None
    changed: tuple[str, ...] = ()
    house: House | None = None
    # A table, and which of its keys this was.
    key: tuple[int, int] | None = None
    checked_in: tuple[PlayerId, ...] = ()
    # Who was moved, and the table and seat that they had.
    moved: dict[PlayerId, tuple[int, int]] = {}
    # A table with a box of its own, and the number of the order that it was sent.
    order: tuple[int, int] | None = None
    # The number of an entry that was corrected, and the rest of what `replace_entry` needs to put it back.
    entry: tuple[int, MoneyEntry | Counted | None, int] | None = None
    # The high hands that it took away, and those that it put in their place.
    high_hands: tuple[tuple[HighHand, ...], tuple[HighHand, ...]] = ((), ())
    reentry: VoidedReentry | None = None
    # M2: whose history it is in.
    corrected: tuple[PlayerId, ...] | None = None


class RemoteTable(Struct, frozen=True, omit_defaults=True):
    """A table's own box, as the floor knows it."""

    journal: str
    orders: Outbox[Order] = Outbox()
    # The rest is since the floor last started.
    heard_at: int | None = None
    caught_up: bool = False
    waiting_since: int | None = None
    faults: tuple[str, ...] = ()


class Room(Struct, frozen=True, omit_defaults=True):
    """A floor's side of the network."""

    night: str
    # Empty from a restart until the link has begun a new one.
    run: str = ""
    # When the directives or the house last changed, by the night's own time.
    revision: int = 0
    # The latest revision from before this run, and the clock as it was taken up from then.
    recalled: int = 0
    clock_taken_up: Clock | None = None
    boxes: dict[int, RemoteTable] = {}
    # The journals of boxes that were replaced. A late message from one must not take its table back.
    dropped: tuple[str, ...] = ()


class Joined(Struct, frozen=True, omit_defaults=True):
    """A table box's side of it. Its night has one table, and a floor that only holds the directives."""

    night: str
    journal: str
    run: str
    revision: int
    # Every report but the snapshots is kept all night, for a floor that is restored from a backup.
    told: tuple[tuple[int, Report], ...] = ()
    snapshot: tuple[int, TableSnapshot] | None = None
    obeyed: int = 0
    calls: tuple[str, ...] = ()
    event: EventView | None = None
    # It only shows the wall, and has no table.
    watching: bool = False


class Night(Struct, frozen=True):
    house: House
    floor: Floor
    tables: dict[int, Table]
    # The table that commands are for.
    current: int = 1
    now: int = 0
    new_tables: Tracking = "cards"
    # Each gesture at the desk, with its steps, oldest first.
    desk_steps: tuple[tuple[DeskStep, ...], ...] = ()
    room: Room | None = None
    joined: Joined | None = None

    @property
    def table(self) -> Table:
        return self.table_numbered(self.current)

    @property
    def boxes(self) -> dict[int, RemoteTable]:
        return self.room.boxes if self.room else {}

    def context(self) -> RuleContext:
        boxes = self.boxes
        silent = [
            n for n, box in boxes.items() if box.heard_at is None or self.now - box.heard_at > CUT_OFF_AFTER
        ]
        return RuleContext(
            self.house,
            self.now,
            boxed=boxes,
            cut_off=silent,
            unheard=[number for number, box in self.boxes.items() if not box.caught_up],
            left_seat=self.floor.left_seat,
            table_of=self._table_of,
        )

    def _table_of(self, player: PlayerId) -> int | None:
        entrant = self.floor.entrants.get(player)
        return entrant.table if entrant and not entrant.bust else None

    def with_box(self, number: int, box: RemoteTable) -> "Night":
        assert self.room
        return replace(self, room=replace(self.room, boxes=self.room.boxes | {number: box}))

    def table_numbered(self, number: int) -> Table:
        """A new, empty one if there is none yet."""
        if number in self.tables:
            return self.tables[number]
        directives = self.floor.directives
        state = TableState(
            tracking=self.new_tables,
            colour_ups=len(directives.colour_ups),
            shared_hand=directives.shared_hand,
            corrections=len(directives.corrections),
        )
        # Only a table that the reseating has just opened has a new round to catch up with.
        state.rounds_closed = directives.rounds_closed - (number in directives.reseating)
        return Table(number, directives, state)

    def with_table(self, table: Table) -> "Night":
        return replace(self, tables=self.tables | {table.number: table})


def open_night(house: House, certificates: dict[str, tuple[int, ...]] | None = None) -> Night:
    """B18: certificates pass from each night to the next, whatever is played in between."""
    held = {player_id(name, {}): Certificates(name, places) for name, places in (certificates or {}).items()}
    floor = Floor(FloorDirectives(new_clock(house), house.chips.smallest, certificates=held))
    return Night(house, floor, {1: Table(1, floor.directives, TableState())})
