"""Giving a command to the floor, or to the table that it is for."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.names import visible
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import director, moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.formats import format_of
from tablectl.rules.link.wire import Order, Orderable
from tablectl.rules.night.exchange import exchange
from tablectl.rules.night.state import Night
from tablectl.rules.table import step as tables

MOST_ORDERS = 100
_BY_SEAT = commands.PutBack | commands.VoidLatest | commands.CorrectLatest


def give(night: Night, command: commands.Command, number: int, context: RuleContext) -> Night:
    """`number` is the table that a table command goes to, and that a seat number is at."""
    if isinstance(command, commands.TableCommand) and not _is_for_the_roster(night, command, context):
        moves.check_table(number)
        if number in night.boxes:
            return send_order(night, number, command, context)
        table = tables.step(
            night.table_numbered(number), command, context, format_of(night.house).table_rules
        )
        return exchange(night.with_table(table), context, [number])
    if isinstance(command, commands.FloorCommand | commands.Rename):
        if night.joined:
            raise Refusal("director_only", "In a room that is done at the desk. FLOOR calls the director.")
        if isinstance(command, commands.MovePlayer) and isinstance(command.who, int):
            if (player := moves.plan(night.floor).get(number, {}).get(command.who)) is None:
                raise Refusal("no_such_player", f"Seat {command.who} at table {number} is empty.")
            command = replace(command, who=night.floor.name(player))
        elif isinstance(command, commands.NameTakers):
            who, *by = (
                each if isinstance(each, str) else _name_at(night.floor, number, each, has_left=not index)
                for index, each in enumerate((command.who, *command.by))
            )
            command = replace(command, who=who, by=tuple(by))
        elif isinstance(command, _BY_SEAT) and isinstance(command.who, int):
            has_left = isinstance(command, commands.PutBack) or command.what == "cashout"
            command = replace(command, who=_name_at(night.floor, number, command.who, has_left=has_left))
        floor = private_copy(night.floor)
        director.direct(floor, command, context, format_of(night.house).floor_rules)
        if floor.directives == night.floor.directives and context.house is night.house:
            floor.directives = night.floor.directives
        return exchange(replace(night, floor=floor, house=context.house), context)
    if isinstance(command, commands.Force):
        return _force(night, command, number, context)
    raise Refusal("cannot_force", "Only a command for a table or for the floor can be given that way.")


def _name_at(floor: Floor, table: int, seat: int, *, has_left: bool) -> str:
    """Whoever is in that seat, or else the last to leave it. With `has_left`, the other way round."""
    left = [
        (bust.turn, player)
        for player, each in floor.entrants.items()
        if (bust := each.bust) and bust.had and (bust.table, bust.had.number) == (table, seat)
    ]
    last, seated = max(left)[1] if left else None, moves.plan(floor).get(table, {}).get(seat)
    if (player := last or seated if has_left else seated or last) is None:
        raise Refusal("no_such_player", f"Nobody has had seat {seat} at table {table}. Give the name.")
    return floor.name(player)


def _is_for_the_roster(night: Night, command: commands.Command, context: RuleContext) -> bool:
    """M7: a table renames a player of its own, and the floor anyone else."""
    if not isinstance(command, commands.Rename) or isinstance(command.who, int) or night.joined:
        return False
    seated = any(
        seat.name == command.who for table in night.tables.values() for seat in table.state.seats.values()
    )
    return bool(context.by) or not seated


def send_order(
    night: Night, number: int, command: commands.TableCommand, context: RuleContext, undoes: int = 0
) -> Night:
    box = night.boxes[number]
    if not context.by or not isinstance(command, Orderable):
        raise Refusal("has_a_box", f"Table {number} has a box of its own. Key that there.")
    if not box.caught_up:
        raise Refusal(
            "table_cut_off", f"Table {number}'s box has not been heard since the floor started. Key it there."
        )
    if len(box.orders.pending) >= MOST_ORDERS:
        raise Refusal(
            "table_cut_off", f"Table {number}'s box has {MOST_ORDERS} things waiting for it. Key it there."
        )
    if not undoes and any(each.command == command for each in box.orders.pending):
        raise Refusal("already_sent", f"That is already on its way to table {number}.")
    snapshot, who = night.floor.tables[number].snapshot, getattr(command, "who", None)
    order = Order(
        number=box.orders.last + 1,
        command=command,
        by=context.by,
        overruling=context.reason if context.forced else None,
        undoes=undoes,
        hand_number=snapshot.hand_number,
        purchases=next(
            (len(each.purchases) for n, each in snapshot.seats.items() if who in (each.name, n)), 0
        ),
    )
    context.echo = (
        f"Sent to table {number}{', which will take it once it is back' * (number in context.cut_off)}"
    )
    return night.with_box(number, replace(box, orders=box.orders.add([order])))


def table_for(night: Night, command: commands.Command, otherwise: int) -> int:
    """A seat number is at the given table, but a name finds its player anywhere."""
    if isinstance(command, commands.Force):
        return table_for(night, command.command, otherwise)
    floor = night.floor
    if not isinstance(command, commands.TableCommand) or isinstance(command, commands.HandCommand):
        return otherwise
    who = getattr(command, "who", None)
    if isinstance(command, commands.Arrive | commands.Adjust):
        who = command.name if isinstance(command, commands.Arrive) else command.giver
    if not isinstance(who, str) or (player := floor.find(who)) is None or player not in floor.entrants:
        return otherwise
    move = floor.directives.moves.get(player)
    if isinstance(command, commands.Arrive):
        return move.table if move else otherwise
    if move and move.in_transit and not isinstance(command, commands.Rename):
        raise Refusal(
            "moving", f"{who} is on the way to table {move.table}. Confirm that they have sat down."
        )
    return floor.entrants[player].table


@contextmanager
def ruling(command: commands.Force, context: RuleContext, *, recorded: bool = True) -> Iterator[None]:
    """House policy refuses nothing inside it, and what was overruled goes on the record (S31)."""
    context.forced, context.reason, context.overruled = True, visible(command.reason), []
    yield
    if recorded:
        context.rule(" ".join([f"{context.echo}.", *dict.fromkeys(context.overruled)]), visible(command.by))


def _force(night: Night, command: commands.Force, number: int, context: RuleContext) -> Night:
    keys = night.table_numbered(number).keys
    # A box reports the ruling itself, once it knows what was overruled.
    for_a_box = number in night.boxes and isinstance(command.command, commands.TableCommand)
    with ruling(command, context, recorded=not for_a_box):
        night = give(night, command.command, number, context)
    if not for_a_box and (table := night.tables.get(number)):
        if table.steps and table.steps[-1].key > keys:
            table = replace(table, steps=(*table.steps[:-1], replace(table.steps[-1], ruling=context.ruling)))
        night = night.with_table(
            replace(table, announcement=f"Ruling: {context.echo}") if context.overruled else table
        )
    return night
