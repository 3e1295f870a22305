"""The one list of what needs the director now."""

from collections.abc import Iterable, Iterator

from tablectl.model.desk_views import URGENCY, NeedView
from tablectl.model.houses.settings import House
from tablectl.rules import clock as clocks
from tablectl.rules import timetable
from tablectl.rules.floor import bounty_view, hand_for_hand, results
from tablectl.rules.floor.state import Floor


def needs(floor: Floor, house: House, now: int, formats_own: Iterable[NeedView]) -> tuple[NeedView, ...]:
    calls = [
        NeedView(
            kind="call",
            text=f"Table {number} calls the floor{': ' * bool(call.reason)}{call.reason.removesuffix('.')}.",
            table=number,
            may_overrule=call.refused is not None and call == record.calls[-1],
        )
        for number, record in sorted(floor.tables.items())
        for call in {each.reason: each for each in record.calls}.values()
    ]
    calls += [NeedView(kind="conflict", text=text, table=table) for table, text in floor.conflicts]
    calls += bounty_view.needs(floor, house)
    if results.is_over(floor, house):
        return tuple(calls)
    found = (
        *calls,
        *_players(floor, house, now),
        *_seating(floor),
        *_the_clock(floor, house, now),
        *formats_own,
    )
    return tuple(sorted(found, key=lambda need: URGENCY[need.kind]))


def _players(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    clock = clocks.read(floor.directives.clock, house.levels, now)
    expelled = {each.player for each in floor.decisions.sanctions if each.penalty == "expulsion"}
    for table, record in sorted(floor.tables.items()):
        for number, each in record.snapshot.seats.items():
            name = floor.name(each.player)
            who = f"{name} (table {table}, seat {number})"
            if each.player in expelled:
                yield NeedView(kind="expel", text=f"{who} is expelled. Put them out.", table=table, name=name)
            elif floor.entrants[each.player].deciding:
                yield NeedView(
                    kind="deciding", text=f"{who} has no chips: re-buy, or out?", table=table, name=name
                )
            elif clocks.is_overdue(house, clock, each.away_since, reserved=each.reserved):
                why = (
                    "has not come" if each.reserved else f"has been away over {house.absence.minutes} minutes"
                )
                official = floor.directives.officials.get(table)
                tell = (
                    f" Tell {floor.name(official)}, the table's official."
                    if official and official in floor.roster
                    else ""
                )
                yield NeedView(kind="overdue", text=f"{who} {why}.{tell}", table=table, name=name)


def _seating(floor: Floor) -> Iterator[NeedView]:
    for move in floor.directives.moves.values():
        if move.in_transit and move.source:
            name = floor.name(move.player)
            text = f"{name} is on the way from table {move.source} to table {move.table}, seat {move.seat}."
            yield NeedView(kind="arrive", text=text, table=move.table, name=name)
    if floor.directives.hand_for_hand and hand_for_hand.by_hand(floor):
        yield NeedView(
            kind="shared-hand", text="Hand for hand: when every table has finished, call the next hand."
        )


def _the_clock(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    directives, schedule = floor.directives, house.schedule
    clock = clocks.read(directives.clock, house.levels, now)
    if schedule.start and not directives.daytime.trusted:
        yield NeedView(
            kind="set-time", text="The box does not know the time, so deadlines only warn. Set it."
        )
    elif timetable.has_passed(directives.daytime, schedule, "curfew", now):
        yield NeedView(
            kind="curfew", text=f"It is past {schedule.curfew}. Count the stacks and finish the event."
        )
    if clock.status == "waiting" and floor.entrants and not house.features.contests:
        late = directives.daytime.trusted and timetable.has_passed(directives.daytime, schedule, "start", now)
        if late or directives.rounds_closed:
            yield NeedView(kind="start", text="It is time to start the clock.")
