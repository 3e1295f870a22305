"""A floor's side of a room: it records what its tables' boxes report."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablectl.model.copying import private_copy
from tablectl.model.events import Event
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import remote_reports, reports
from tablectl.rules.floor.state import Floor, TableRecord
from tablectl.rules.link.channel import Outbox
from tablectl.rules.link.directives import Correction
from tablectl.rules.link.messages import Requested
from tablectl.rules.link.wire import Handover, Order, RecoveryState, TableMessage
from tablectl.rules.night import requests
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.finishing import with_results
from tablectl.rules.night.state import Night, RemoteTable, Room
from tablectl.rules.table.handover import take_over

# How long an arrival waits to hear of its release. The box that released it may be gone for good.
LONGEST_WAIT = 60_000
# The directives that only the director changes. The moves come back with the tables' own reports.
_RECOVERED = (
    "chip", "finished", "colour_ups", "rounds_closed", "reseating", "scored", "officials", "hand_for_hand",
    "shared_hand", "timed_out", "certificates", "corrections",
)  # fmt: skip


def begin_run(night: Night, run: str) -> Night:
    """`run` is new each time that the floor starts. The first also names the night."""
    room = night.room or Room(run)
    clock = night.floor.directives.clock
    return replace(night, room=replace(room, run=run, clock_taken_up=clock))


def restarted(night: Night) -> Night:
    if night.room is None:
        return night
    boxes = {number: RemoteTable(box.journal, box.orders) for number, box in night.boxes.items()}
    return replace(
        night,
        room=Room(
            night.room.night, "", night.room.revision, night.room.revision, None, boxes, night.room.dropped
        ),
    )


def revised(before: Night, after: Night) -> Night:
    if after.room is None or (
        after.floor.directives is before.floor.directives and after.house is before.house
    ):
        return after
    return replace(after, room=replace(after.room, revision=max(after.room.revision + 1, after.now)))


def handover(night: Night, number: int) -> Handover:
    record = night.floor.tables.get(number) or TableRecord()
    return Handover(record.snapshot, record.chips, night.boxes[number].orders.acknowledged)


def drop_box(night: Night, number: int, context: RuleContext) -> Night:
    if night.room is None or number not in night.boxes:
        raise Refusal("no_box", f"Table {number} has no box of its own.")
    floor = private_copy(night.floor)
    floor.tables[number].heard, floor.tables[number].aliases = 0, {}
    table = take_over(number, handover(night, number), floor.directives, "clock", context)
    boxes = {each: box for each, box in night.boxes.items() if each != number}
    room = replace(night.room, boxes=boxes, dropped=(*night.room.dropped, night.boxes[number].journal))
    context.echo = f"Table {number} is worked from the desk, until it has a box again"
    return exchange(replace(night, floor=floor, room=room).with_table(table), context, [number])


def is_retired(night: Night, journal: str) -> bool:
    return night.room is not None and journal in night.room.dropped


def take(night: Night, table_messages: Mapping[int, TableMessage]) -> tuple[Night, list[Event]]:
    """The latest from each of several tables. The floor is copied once for them all, if it changes."""
    assert night.room
    before, run = night, night.room.run
    for table_message in table_messages.values():
        if table_message.recall and (table_message.night, table_message.run) == (
            before.room and before.room.night,
            run,
        ):
            night = _recover(night, table_message.recall, table_message.revision)
    assert night.room
    context, floor = night.context(), night.floor
    boxes, tables, dropped = dict(night.boxes), dict(night.tables), night.room.dropped
    for number, table_message in table_messages.items():
        if table_message.journal in dropped:
            continue
        box = boxes.get(number)
        known = table_message.night == night.room.night and table_message.run == run
        news = known and table_message.reports and table_message.reports[-1][0] > _heard(floor, number)
        if floor is night.floor and (news or box is None or box.journal != table_message.journal):
            floor = private_copy(floor)
        if box is None or box.journal != table_message.journal:
            dropped += (box.journal,) if box else ()
            box = _admit(floor, number, box, table_message, night.room.night)
            tables.pop(number, None)
        boxes[number] = _hear(floor, number, box, table_message, context) if known else box
    room = replace(night.room, boxes=boxes, dropped=dropped)
    if floor is night.floor:
        night = replace(night, room=room)
    else:
        reports.after_hearing(floor, context)
        if floor.directives == night.floor.directives:
            floor.directives = night.floor.directives
        night = replace(night, floor=floor, tables=tables, room=room)
    if night.floor is not before.floor:
        night = exchange(night, context)
    return revised(before, with_results(before, night, context)), context.events


def _heard(floor: Floor, number: int) -> int:
    return floor.tables[number].heard if number in floor.tables else 0


def _admit(
    floor: Floor, number: int, old: RemoteTable | None, table_message: TableMessage, night: str
) -> RemoteTable:
    record = floor.tables.setdefault(number, TableRecord())
    record.heard, record.aliases = 0, {}
    if table_message.night == night and record.snapshot.seats:
        reports.flag(
            floor, number, f"Table {number} got its box after the backup was made. Check its players."
        )
    return RemoteTable(table_message.journal, orders=old.orders if old else Outbox())


def _hear(
    floor: Floor, number: int, box: RemoteTable, table_message: TableMessage, context: RuleContext
) -> RemoteTable:
    orders = box.orders.acknowledge(table_message.obeyed)
    if table_message.obeyed > orders.last:
        # This floor was restored from before the last of its own orders.
        orders = Outbox(table_message.obeyed)
    box = replace(box, heard_at=context.now, faults=table_message.faults[:8], orders=orders)
    if table_message.after > _heard(floor, number):
        return box
    for serial, report in table_message.reports:
        if serial <= _heard(floor, number):
            continue
        if remote_reports.must_wait(floor, number, report, context.boxed):
            since = context.now if box.waiting_since is None else box.waiting_since
            if context.now - since < LONGEST_WAIT:
                return replace(box, waiting_since=since)
            reports.flag(floor, number, f"A player came to table {number} from one that has not said so.")
        if isinstance(report, Requested):
            requests.carry_out(floor, number, report, context)
        if command := remote_reports.hear(floor, number, serial, report, context):
            box = replace(box, orders=box.orders.add([Order(box.orders.last + 1, command, "floor")]))
    return replace(box, caught_up=True, waiting_since=None)


def _recover(night: Night, recall: RecoveryState, revision: int) -> Night:
    """A box that played on while the floor was off knows the time, and perhaps newer directives."""
    assert night.room
    room, directives, house = night.room, night.floor.directives, night.house
    untouched, newer = directives.clock == room.clock_taken_up, revision > room.recalled
    now = recall.now if recall.now > night.now + 500 else night.now
    if now > night.now:
        # Time that passed while the floor was off. It counts only if a box's clock ran on.
        directives = replace(
            directives, clock=replace(directives.clock, at=directives.clock.at + now - night.now)
        )
        opened = directives.daytime.opened - now + night.now
        directives = replace(
            directives,
            daytime=directives.daytime.changed(night.now, opened if directives.daytime.trusted else None),
        )
    if newer:
        house, directives = (
            recall.house,
            replace(directives, **{name: getattr(recall.directives, name) for name in _RECOVERED}),
        )
    if untouched and (newer or (recall.timed and revision == room.recalled)):
        clock = recall.directives.clock
        if not recall.timed and clock.status == "running":
            clock = replace(clocks.read(clock, house.levels, recall.now), status="paused")
        directives = replace(directives, clock=clock)
    if recall.timed and recall.directives.daytime.trusted and not directives.daytime.trusted:
        directives = replace(directives, daytime=recall.directives.daytime)
    room = replace(
        room,
        recalled=max(room.recalled, revision),
        revision=max(room.revision, revision),
        clock_taken_up=directives.clock if untouched else None,
    )
    floor = (
        night.floor if directives == night.floor.directives else replace(night.floor, directives=directives)
    )
    if (
        last_move := max((move.id for move in recall.directives.moves.values()), default=0)
    ) > floor.moves_made:
        floor = replace(floor, moves_made=last_move)
    if newer and (renames := recall.directives.renames[len(directives.renames) :]):
        renamed = {p: replace(floor.roster[p], name=name) for p, name in renames if p in floor.roster}
        floor = replace(
            floor,
            roster=floor.roster | renamed,
            directives=replace(directives, renames=recall.directives.renames),
        )
    if lost := directives.corrections[len(night.floor.directives.corrections) :]:
        floor = _with_recalled(floor, lost)
    return replace(night, house=house if newer else night.house, floor=floor, now=now, room=room)


def _with_recalled(floor: Floor, lost: tuple[Correction, ...]) -> Floor:
    """A box has only what a correction did to the chips. What it did to the money was the floor's alone."""
    floor = replace(floor, recalled=[*floor.recalled, *lost])
    for player in (each.player for each in lost if each.player in floor.entrants):
        text = f"Something was corrected for {floor.name(player)} after the backup was made."
        reports.flag(floor, floor.entrants[player].table, f"{text} If History lacks it, correct it again.")
    return floor
