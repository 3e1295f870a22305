"""A table box's side of a room: it applies what the floor sends."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.events import Event, HandRecorded, Ruling
from tablectl.model.records import HandRecord
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.messages import Arrived, Busted, OrderRefused, Report
from tablectl.rules.link.wire import FloorMessage, Order
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.routing import give
from tablectl.rules.night.state import Joined, Night
from tablectl.rules.table.handover import take_over
from tablectl.rules.table.state import Table, TableState
from tablectl.rules.table.step import history

# For the floor, while a box is cut off. They are saved with its state, which must stay small.
MOST_HANDS_HELD = 60
_FOR_ONE_HAND = (
    commands.CountStack
    | commands.CountTable
    | commands.SetButton
    | commands.DrawButton
    | commands.HandCommand
)


def join(floor_message: FloorMessage, number: int | None) -> Night:
    """The message must have the directives and the house. With no table `number`, it is only a wall."""
    directives, house, handover = floor_message.directives, floor_message.house, floor_message.handover
    assert directives and house
    context, table = RuleContext(house, floor_message.now), Table(1, directives, TableState(tracking="clock"))
    if handover and number:
        tracking = handover.snapshot.tracking
        table = take_over(number, handover, directives, "cards" if tracking == "clock" else tracking, context)
    joined = Joined(
        floor_message.night,
        floor_message.journal,
        floor_message.run,
        floor_message.revision,
        watching=not number,
    )
    joined = replace(joined, obeyed=handover.obeyed if handover else 0)
    night = Night(
        house, Floor(directives), {table.number: table}, table.number, floor_message.now, joined=joined
    )
    return exchange(night, context)


def take(night: Night, floor_message: FloorMessage) -> tuple[Night, list[Event]]:
    """The same night, if the floor's message holds nothing new."""
    assert night.joined
    context, joined = night.context(), night.joined
    if (
        floor_message.directives
        and floor_message.house
        and (floor_message.run != joined.run or floor_message.revision > joined.revision)
    ):
        joined = replace(joined, run=floor_message.run, revision=floor_message.revision)
        house = context.house = night.house if floor_message.house == night.house else floor_message.house
        night = exchange(
            replace(night, house=house, floor=Floor(floor_message.directives), joined=joined), context
        )
    for order in floor_message.orders:
        if (
            night.joined
            and order.number == night.joined.obeyed + 1
            and not _waits(order, night, floor_message)
        ):
            night = _obey(night, order, context.events)
    assert night.joined
    if floor_message.calls != night.joined.calls:
        night = replace(night, joined=replace(night.joined, calls=floor_message.calls))
    return night, context.events


def unheard(joined: Joined, heard: int) -> tuple[tuple[int, Report], ...]:
    reports: list[tuple[int, Report]] = []
    for each in reversed(joined.told):
        if each[0] <= heard:
            break
        reports.append(each)
    if joined.snapshot and joined.snapshot[0] > heard:
        reports.append(joined.snapshot)
    return tuple(sorted(reports, key=lambda each: each[0]))


def pass_on(before: Night, night: Night, events: list[Event]) -> Night:
    """The room's record of rulings and hands is the floor's."""
    reports: list[Report] = [event for event in events if isinstance(event, Ruling)]
    reports += map(HandRecorded, _changed_hands(before.table, night.table, events))
    if not reports:
        return night
    night = _report(night, reports)
    held = _hands_held(night)
    return without_hands(night, held[-MOST_HANDS_HELD - 1]) if len(held) > MOST_HANDS_HELD else night


def without_hands(night: Night, heard: int) -> Night:
    """Drops the hands up to that report. No money hangs on them, so a restored floor can do without."""
    if not night.joined or not any(number <= heard for number in _hands_held(night)):
        return night
    told = (each for each in night.joined.told if each[0] > heard or not isinstance(each[1], HandRecorded))
    return replace(night, joined=replace(night.joined, told=tuple(told)))


def _hands_held(night: Night) -> list[int]:
    return [n for n, report in night.joined.told if isinstance(report, HandRecorded)] if night.joined else []


def _changed_hands(before: Table, after: Table, events: list[Event]) -> list[HandRecord]:
    """Each goes as it ends, since a night's last hand has no next one."""
    if before.state is after.state:
        return []
    was, now = _just_ended(before), _just_ended(after)
    hands = [each.record for each in events if isinstance(each, HandRecorded)]
    hands = [each for each in hands if each not in (was, now)]
    if now and now != was:
        hands.append(now)
    if was and not now and after.state.hand_number <= was.number and after.state.in_hand:
        # Its end was undone. Until it ends again it counts for as little as a misdeal.
        hands.append(replace(was, ending="misdeal", payments=()))
    return hands


def _just_ended(table: Table) -> HandRecord | None:
    hand = table.state.hand
    return history(table)[-1] if hand and hand.stage in ("paid", "abandoned") else None


def _waits(order: Order, night: Night, floor_message: FloorMessage) -> bool:
    """The desk has taken the cash, so a re-buy waits out the hand, unless a ruling on it is next."""
    state, command = night.table.state, order.command
    return (
        isinstance(command, commands.Rebuy)
        and any(n in state.playing and command.who in (n, seat.name) for n, seat in state.seats.items())
        and not any(isinstance(each.command, commands.HandCommand) for each in floor_message.orders)
    )


def _obey(night: Night, order: Order, events: list[Event]) -> Night:
    assert night.joined
    context, table, refused = night.context(), night.table, ""
    context.by, context.order, command = order.by, order.number, order.command
    try:
        _check_still_meant(order, table)
        forced = command if order.overruling is None else commands.Force(command, order.by, order.overruling)
        night = pass_on(night, give(night, forced, table.number, context), context.events)
        night = night.with_table(replace(night.table, echo=f"From the desk: {context.echo}"))
        events += context.events
    except Refusal as refusal:
        refused = "" if _is_done_already(command, table, night.joined) else refusal.message
    assert night.joined
    joined = replace(night.joined, obeyed=order.number)
    night = replace(night, joined=joined)
    return _report(night, [OrderRefused(order.number, refused)]) if refused else night


def _check_still_meant(order: Order, table: Table) -> None:
    command, state = order.command, table.state
    if order.undoes and order.undoes != table.last_order:
        raise Refusal("table_moved_on", "It has keyed more since, so undo that at the table.")
    if isinstance(command, _FOR_ONE_HAND) and order.hand_number != state.hand_number:
        raise Refusal("table_moved_on", "It has dealt another hand since.")
    if isinstance(command, commands.Rebuy | commands.Out | commands.CountStack):
        for number, seat in state.seats.items():
            if command.who in (seat.name, number) and len(seat.purchases) != order.purchases:
                raise Refusal("table_moved_on", f"{seat.name} has re-bought there since.")


def _is_done_already(command: commands.Command, table: Table, joined: Joined | None) -> bool:
    """The dealer keyed the same thing while the order was on its way. No money hangs on these."""
    seats = {seat.name: seat for seat in table.state.seats.values()}
    told = joined.told if joined else ()
    match command:
        case commands.Arrive(name):
            return name in seats or any(isinstance(r, Arrived) and name in (None, r.name) for _, r in told)
        case commands.Out(str(name)):
            left = (each.seat.name for _, r in told if isinstance(r, Busted) for each in r.seats)
            return name not in seats and name in left
        case commands.Away(str(name)) | commands.Back(str(name)):
            return name in seats and seats[name].away == isinstance(command, commands.Away)
    return False


def _report(night: Night, reports: list[Report]) -> Night:
    table = night.table
    return exchange(night.with_table(replace(table, outbox=table.outbox.add(reports))), night.context())
