"""The one list of what needs the director now."""

from collections.abc import Iterator

from tablectl.model.amounts import say
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.rules import clock as clocks
from tablectl.rules import timetable
from tablectl.rules.floor import balancing, chips, hand_for_hand, moves, results, rounds
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats.blackjack.contest_view import contest_views


def needs(floor: Floor, house: House, now: int) -> tuple[NeedView, ...]:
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
    if results.is_over(floor, house):
        return tuple(calls)
    return *calls, *_players(floor, house, now), *_seating(floor, house), *_the_clock(floor, house, now)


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


def _seating(floor: Floor, house: House) -> Iterator[NeedView]:
    if due := balancing.advice(floor, house):
        yield _advice(floor, house, due)
    yield from _blackjack(floor, house)
    for move in floor.directives.moves.values():
        if move.in_transit and move.source:
            name = floor.name(move.player)
            text = f"{name} is on the way from table {move.source} to table {move.table}, seat {move.seat}."
            yield NeedView(kind="arrive", text=text, table=move.table, name=name)
    if not floor.directives.hand_for_hand and hand_for_hand.on_the_bubble(floor, house):
        yield NeedView(kind="bubble", text="The next player out wins nothing. Play hand for hand.")
    elif floor.directives.hand_for_hand and hand_for_hand.by_hand(floor):
        yield NeedView(
            kind="shared-hand", text="Hand for hand: when every table has finished, call the next hand."
        )


def _blackjack(floor: Floor, house: House) -> Iterator[NeedView]:
    rules, seating, tables = house.blackjack, moves.plan(floor), contest_views(floor, house)
    qualifiers = [each for each in tables if not each.final]
    if done := [each.table for each in qualifiers if each.over]:
        playing = [f"table {each.table}" for each in qualifiers if not each.over]
        text = (
            f"Table {done[0]}'s qualifier is over. The final waits for {' and '.join(playing)}."
            if playing
            else "The qualifiers are over. Draw the final table."
        )
        yield NeedView(kind="advance", text=text, table=done[0])
    for each in qualifiers:
        table, seated, waiting = each.table, len(seating.get(each.table, ())), each.waiting
        if waiting and seated < house.seats:
            text = f"Table {table} has an empty seat, and {waiting[0]} is next on its list."
            yield NeedView(kind="seat-next", text=text, table=table, name=waiting[0])
        elif len(waiting) > house.seats and rules.out_each_time == 1 and not each.begun:
            text = f"Table {table} has {len(waiting)} waiting. Consider two out at each elimination."
            yield NeedView(kind="long-list", text=text, table=table)
        elif each.begun and not (each.tracked or each.over or waiting) and seated <= rules.advance:
            text = f"Table {table} is down to {seated}. Count their chips, and advance them."
            yield NeedView(kind="stop", text=text, table=table)


def _advice(floor: Floor, house: House, due: balancing.Advice) -> NeedView:
    if due.kind == "final":
        return NeedView(kind="final", text=f"Everyone fits at table {due.table}. Draw the final table.")
    if due.kind == "break":
        return NeedView(kind="break", text=f"Table {due.source} can break.", table=due.source)
    seating = moves.plan(floor)
    name, seat = floor.name(due.player) if due.player else "", f", seat {due.seat}" if due.seat else ""
    return NeedView(
        kind="balance",
        text=f"Move {name or 'the next big blind'} from table {due.source} to table {due.table}{seat}.",
        table=due.source,
        name=name,
        to=(due.table, due.seat or 0),
        ask_names=() if name else tuple(floor.name(each) for _, each in sorted(seating[due.source].items())),
        ask_seats=() if due.seat else tuple(moves.free_seats(seating[due.table], house.seats)),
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
    if clock.status == "waiting" and floor.entrants and house.format != "blackjack":
        late = directives.daytime.trusted and timetable.has_passed(directives.daytime, schedule, "start", now)
        if late or directives.rounds_closed:
            yield NeedView(kind="start", text="It is time to start the clock.")
    if clocks.time_is_up(clock, house):
        faults = rounds.count_faults(floor, house)
        yield from (NeedView(kind="count", text=text, table=table) for table, text in faults.items())
        if not faults:
            yield NeedView(
                kind="close-round", text="Time is up. Once every stack is counted, close the round."
            )
    elif house.format == "cash":
        for table, record in sorted(floor.tables.items()):
            if record.corrections and all(each.counted for each in record.snapshot.seats.values()):
                way = "more" if record.corrections > 0 else "less"
                text = (
                    f"Table {table} counts {say(abs(record.corrections))} {way} than was bought. Count again."
                )
                yield NeedView(kind="count", text=text, table=table)
    if (
        house.format == "tournament"
        and clock.status != "waiting"
        and not chips.needed_until(floor, house, now)
    ):
        yield NeedView(
            kind="colour-up", text=f"No level needs the {say(directives.chip)}s any more. Colour them up."
        )
