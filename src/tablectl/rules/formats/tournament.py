"""A tournament: players are knocked out until one has every chip."""

from collections.abc import Iterator

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.floor import (
    balancing,
    chips,
    hand_for_hand,
    moves,
    pool,
    results,
    satellite,
)
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats.base import TABLE_RULES, Format
from tablectl.rules.link.messages import Credited
from tablectl.rules.table import busts, counting, knockouts
from tablectl.rules.table.state import Change


def _out(change: Change, command: commands.Out) -> None:
    number, seat = busts.leaving(change, command)
    by = knockouts.named(change, command.by)
    if by and seat.reserved:
        raise Refusal("away", f"{seat.name} never arrived, so nobody knocked them out. Name no one.")
    takers = [change.state.seats[who].name if isinstance(who, int) else who for who in command.by]
    _leave(change, number, command)
    if by:
        change.facts.append(Credited(seat.player, by))
        change.context.echo += f", to {' and '.join(takers)}"


def _leave(change: Change, number: int, command: commands.Out) -> None:
    seat = change.state.seats[number]
    directives = change.directives
    if directives.decided and not (directives.hand_for_hand or command.next_out or command.ago):
        raise Refusal(
            "finished", f"{seat.name} has won a seat. If they went out earlier, enter that as a late bust."
        )
    if seat.deciding:
        busts.decide(change, number, stays=False)
        return
    if took_chips := change.state.tracks_bets or seat.away:
        change.ledger(-seat.stack, "out", seat, by_rule=True)
    else:
        counting.lose_chips(change.state, seat)
    busts.leave(
        change,
        {number: 0},
        took_chips=took_chips,
        ago=command.ago,
        next_out=command.next_out,
        tie=command.tie,
    )
    counting.settle(change)


def _needs(floor: Floor, house: House, now: int) -> Iterator[NeedView]:
    directives = floor.directives
    if due := balancing.advice(floor, house):
        yield _advice(floor, house, due)
    if not directives.hand_for_hand and hand_for_hand.on_the_bubble(floor, house):
        prize = "no seat" if pool.seats(floor, house) == len(results.still_in(floor)) - 1 else "nothing"
        yield NeedView(kind="bubble", text=f"The next player out wins {prize}. Play hand for hand.")
    if floor.has_begun and satellite.everyone_has_a_seat(floor, house) and not directives.hand_for_hand:
        yield NeedView(kind="seats", text="The takings now buy a seat for everyone who is left.")
    if directives.clock.status != "waiting" and not chips.needed_until(floor, house, now):
        yield NeedView(
            kind="colour-up", text=f"No level needs the {say(directives.chip)}s any more. Colour them up."
        )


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


FORMAT = Format(table_rules=TABLE_RULES | {commands.Out: _out}, ranks=results.by_lasting, needs=_needs)
