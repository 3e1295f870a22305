"""A table box's side of a room: what it makes of the floor's bulletins."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.events import Event, Ruling
from tablectl.floor.state import Floor
from tablectl.link.messages import Arrived, Busted, OrderRefused, Report
from tablectl.link.wire import Bulletin, Order
from tablectl.night.exchange import exchange
from tablectl.night.routing import give
from tablectl.night.state import Joined, Night
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table.handover import take_over
from tablectl.table.state import Felt, Table

_FOR_ONE_HAND = (
    commands.CountStack
    | commands.CountTable
    | commands.SetButton
    | commands.DrawButton
    | commands.HandCommand
)


def join(bulletin: Bulletin, number: int | None) -> Night:
    """From a bulletin that has the terms and the house. With no table `number`, it only shows the wall."""
    terms, house, handover = bulletin.terms, bulletin.house, bulletin.handover
    assert terms and house
    referee, table = Referee(house, bulletin.now), Table(1, terms, Felt(tracking="clock"))
    if handover and number:
        tracking = handover.standing.tracking
        table = take_over(number, handover, terms, "cards" if tracking == "clock" else tracking, referee)
    joined = Joined(bulletin.night, bulletin.journal, bulletin.run, bulletin.revision, watching=not number)
    joined = replace(joined, obeyed=handover.obeyed if handover else 0)
    night = Night(house, Floor(terms), {table.number: table}, table.number, bulletin.now, joined=joined)
    return exchange(night, referee)


def take(night: Night, bulletin: Bulletin) -> tuple[Night, list[Event]]:
    """The same night, if the bulletin holds nothing new."""
    assert night.joined
    referee, joined = night.referee(), night.joined
    if (
        bulletin.terms
        and bulletin.house
        and (bulletin.run != joined.run or bulletin.revision > joined.revision)
    ):
        joined = replace(joined, run=bulletin.run, revision=bulletin.revision)
        house = referee.house = night.house if bulletin.house == night.house else bulletin.house
        night = exchange(replace(night, house=house, floor=Floor(bulletin.terms), joined=joined), referee)
    for order in bulletin.orders:
        if night.joined and order.number == night.joined.obeyed + 1 and not _waits(order, night, bulletin):
            night = _obey(night, order, referee.events)
    assert night.joined
    if bulletin.calls != night.joined.calls:
        night = replace(night, joined=replace(night.joined, calls=bulletin.calls))
    return night, referee.events


def unheard(joined: Joined, heard: int) -> tuple[tuple[int, Report], ...]:
    reports: list[tuple[int, Report]] = []
    for each in reversed(joined.told):
        if each[0] <= heard:
            break
        reports.append(each)
    if joined.standing and joined.standing[0] > heard:
        reports.append(joined.standing)
    return tuple(sorted(reports, key=lambda each: each[0]))


def pass_on_rulings(night: Night, events: list[Event]) -> Night:
    """The room's record of rulings is the floor's."""
    rulings = [event for event in events if isinstance(event, Ruling)]
    return _report(night, list(rulings)) if rulings else night


def _waits(order: Order, night: Night, bulletin: Bulletin) -> bool:
    """The desk has taken the cash, so a re-buy waits out the hand, unless a ruling on it is next."""
    felt, command = night.table.felt, order.command
    return (
        isinstance(command, commands.Rebuy)
        and any(n in felt.playing and command.who in (n, seat.name) for n, seat in felt.seats.items())
        and not any(isinstance(each.command, commands.HandCommand) for each in bulletin.orders)
    )


def _obey(night: Night, order: Order, events: list[Event]) -> Night:
    assert night.joined
    referee, table, refused = night.referee(), night.table, ""
    referee.by, command = order.by, order.command
    try:
        _check_still_meant(order, table, night.joined)
        forced = command if order.overruling is None else commands.Force(command, order.by, order.overruling)
        night = pass_on_rulings(give(night, forced, table.number, referee), referee.events)
        night = night.with_table(replace(night.table, echo=f"From the desk: {referee.echo}"))
        events += referee.events
    except Refusal as refusal:
        refused = "" if _is_done_already(command, table, night.joined) else refusal.message
    assert night.joined
    joined = replace(night.joined, obeyed=order.number, order_key=(order.number, night.table.keys))
    night = replace(night, joined=joined)
    return _report(night, [OrderRefused(order.number, refused)]) if refused else night


def _check_still_meant(order: Order, table: Table, joined: Joined) -> None:
    command, felt = order.command, table.felt
    if order.undoes and (not table.steps or joined.order_key != (order.undoes, table.steps[-1].key)):
        raise Refusal("table_moved_on", "It has keyed more since, so undo that at the table.")
    if isinstance(command, _FOR_ONE_HAND) and order.hand_number != felt.hand_number:
        raise Refusal("table_moved_on", "It has dealt another hand since.")
    if isinstance(command, commands.Rebuy | commands.Out | commands.CountStack):
        for number, seat in felt.seats.items():
            if command.who in (seat.name, number) and len(seat.purchases) != order.purchases:
                raise Refusal("table_moved_on", f"{seat.name} has re-bought there since.")


def _is_done_already(command: commands.Command, table: Table, joined: Joined | None) -> bool:
    """The dealer keyed the same thing while the order was on its way. No money hangs on these."""
    seats = {seat.name: seat for seat in table.felt.seats.values()}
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
    return exchange(night.with_table(replace(table, outbox=table.outbox.add(reports))), night.referee())
