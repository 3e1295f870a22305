"""A floor's side of a room: what it makes of its boxes' dispatches."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl.copying import private_copy
from tablectl.events import Event
from tablectl.floor import from_afar, reports
from tablectl.floor.state import Floor, TableRecord
from tablectl.link.channel import Outbox
from tablectl.link.wire import Dispatch, Handover, Order, Recall
from tablectl.night.exchange import exchange
from tablectl.night.finishing import with_results
from tablectl.night.state import Box, Night, Room
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table.handover import take_over

# How long an arrival waits to hear of its release. The box that released it may be gone for good.
LONGEST_WAIT = 60_000
# The terms that only the director changes. The moves come back with the tables' own reports.
_RECALLED = (
    "chip", "finished", "colour_ups", "rounds_closed", "reseating", "scored", "officials", "hand_for_hand",
    "shared_hand", "timed_out", "certificates", "corrections",
)  # fmt: skip


def begin_run(night: Night, run: str) -> Night:
    """`run` is new each time that the floor starts. The first also names the night."""
    room = night.room or Room(run)
    clock = night.floor.terms.clock
    return replace(night, room=replace(room, run=run, clock_taken_up=clock))


def restarted(night: Night) -> Night:
    if night.room is None:
        return night
    boxes = {number: Box(box.journal, box.orders) for number, box in night.boxes.items()}
    return replace(
        night,
        room=Room(
            night.room.night, "", night.room.revision, night.room.revision, None, boxes, night.room.dropped
        ),
    )


def revised(before: Night, after: Night) -> Night:
    if after.room is None or (after.floor.terms is before.floor.terms and after.house is before.house):
        return after
    return replace(after, room=replace(after.room, revision=max(after.room.revision + 1, after.now)))


def handover(night: Night, number: int) -> Handover:
    record = night.floor.tables.get(number) or TableRecord()
    return Handover(record.standing, record.chips, night.boxes[number].orders.acknowledged)


def drop_box(night: Night, number: int, referee: Referee) -> Night:
    if night.room is None or number not in night.boxes:
        raise Refusal("no_box", f"Table {number} has no box of its own.")
    floor = private_copy(night.floor)
    floor.tables[number].heard, floor.tables[number].aliases = 0, {}
    table = take_over(number, handover(night, number), floor.terms, "clock", referee)
    boxes = {each: box for each, box in night.boxes.items() if each != number}
    room = replace(night.room, boxes=boxes, dropped=(*night.room.dropped, night.boxes[number].journal))
    referee.echo = f"Table {number} is worked from the desk, until it has a box again"
    return exchange(replace(night, floor=floor, room=room).with_table(table), referee, [number])


def is_retired(night: Night, journal: str) -> bool:
    return night.room is not None and journal in night.room.dropped


def take(night: Night, dispatches: Mapping[int, Dispatch]) -> tuple[Night, list[Event]]:
    """The latest from each of several tables. The floor is copied once for them all, if it changes."""
    assert night.room
    before, run = night, night.room.run
    for dispatch in dispatches.values():
        if dispatch.recall and (dispatch.night, dispatch.run) == (before.room and before.room.night, run):
            night = _recall(night, dispatch.recall, dispatch.revision)
    assert night.room
    referee, floor = night.referee(), night.floor
    boxes, tables, dropped = dict(night.boxes), dict(night.tables), night.room.dropped
    for number, dispatch in dispatches.items():
        if dispatch.journal in dropped:
            continue
        box = boxes.get(number)
        known = dispatch.night == night.room.night and dispatch.run == run
        news = known and dispatch.reports and dispatch.reports[-1][0] > _heard(floor, number)
        if floor is night.floor and (news or box is None or box.journal != dispatch.journal):
            floor = private_copy(floor)
        if box is None or box.journal != dispatch.journal:
            dropped += (box.journal,) if box else ()
            box = _admit(floor, number, box, dispatch, night.room.night)
            tables.pop(number, None)
        boxes[number] = _hear(floor, number, box, dispatch, referee) if known else box
    room = replace(night.room, boxes=boxes, dropped=dropped)
    if floor is night.floor:
        night = replace(night, room=room)
    else:
        reports.after_hearing(floor, referee)
        if floor.terms == night.floor.terms:
            floor.terms = night.floor.terms
        night = replace(night, floor=floor, tables=tables, room=room)
    if night.floor is not before.floor:
        night = exchange(night, referee)
    return revised(before, with_results(before, night, referee)), referee.events


def _heard(floor: Floor, number: int) -> int:
    return floor.tables[number].heard if number in floor.tables else 0


def _admit(floor: Floor, number: int, old: Box | None, dispatch: Dispatch, night: str) -> Box:
    record = floor.tables.setdefault(number, TableRecord())
    record.heard, record.aliases = 0, {}
    if dispatch.night == night and record.standing.seats:
        reports.flag(
            floor, number, f"Table {number} got its box after the backup was made. Check its players."
        )
    return Box(dispatch.journal, orders=old.orders if old else Outbox())


def _hear(floor: Floor, number: int, box: Box, dispatch: Dispatch, referee: Referee) -> Box:
    orders = box.orders.acknowledge(dispatch.obeyed)
    if dispatch.obeyed > orders.last:
        # This floor was restored from before the last of its own orders.
        orders = Outbox(dispatch.obeyed)
    box = replace(box, heard_at=referee.now, faults=dispatch.faults[:8], orders=orders)
    if dispatch.after > _heard(floor, number):
        return box
    for serial, report in dispatch.reports:
        if serial <= _heard(floor, number):
            continue
        if from_afar.must_wait(floor, number, report, referee.boxed):
            since = referee.now if box.waiting_since is None else box.waiting_since
            if referee.now - since < LONGEST_WAIT:
                return replace(box, waiting_since=since)
            reports.flag(floor, number, f"A player came to table {number} from one that has not said so.")
        if command := from_afar.hear(floor, number, serial, report, referee):
            box = replace(box, orders=box.orders.add([Order(box.orders.last + 1, command, "floor")]))
    return replace(box, caught_up=True, waiting_since=None)


def _recall(night: Night, recall: Recall, revision: int) -> Night:
    """A box that played on while the floor was off knows the time, and perhaps terms that it has lost."""
    assert night.room
    room, terms, house = night.room, night.floor.terms, night.house
    untouched, newer = terms.clock == room.clock_taken_up, revision > room.recalled
    now = recall.now if recall.now > night.now + 500 else night.now
    if now > night.now:
        # Time that passed while the floor was off. Its own clock must not count it unless a box vouches.
        terms = replace(terms, clock=replace(terms.clock, at=terms.clock.at + now - night.now))
        opened = terms.daytime.opened - now + night.now
        terms = replace(
            terms, daytime=terms.daytime.changed(night.now, opened if terms.daytime.trusted else None)
        )
    if newer:
        house, terms = (
            recall.house,
            replace(terms, **{name: getattr(recall.terms, name) for name in _RECALLED}),
        )
    if untouched and (newer or (recall.timed and revision == room.recalled)):
        clock = recall.terms.clock
        if not recall.timed and clock.status == "running":
            clock = replace(clocks.read(clock, house.levels, recall.now), status="paused")
        terms = replace(terms, clock=clock)
    if recall.timed and recall.terms.daytime.trusted and not terms.daytime.trusted:
        terms = replace(terms, daytime=recall.terms.daytime)
    room = replace(
        room,
        recalled=max(room.recalled, revision),
        revision=max(room.revision, revision),
        clock_taken_up=terms.clock if untouched else None,
    )
    floor = night.floor if terms == night.floor.terms else replace(night.floor, terms=terms)
    if (last_move := max((move.id for move in recall.terms.moves.values()), default=0)) > floor.moves_made:
        floor = replace(floor, moves_made=last_move)
    if newer and (renames := recall.terms.renames[len(terms.renames) :]):
        renamed = {p: replace(floor.roster[p], name=name) for p, name in renames if p in floor.roster}
        floor = replace(
            floor, roster=floor.roster | renamed, terms=replace(terms, renames=recall.terms.renames)
        )
    if terms.rounds_closed > night.floor.terms.rounds_closed:
        floor = private_copy(floor)
        floor.high_hands = []
    return replace(night, house=house if newer else night.house, floor=floor, now=now, room=room)
