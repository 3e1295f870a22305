"""Giving a command to the floor, or to the table that it is for."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.copying import private_copy
from tablectl.floor import director, moves
from tablectl.link.wire import Order, Orderable
from tablectl.names import visible
from tablectl.night.exchange import exchange
from tablectl.night.state import Night
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.table import step as tables

MOST_ORDERS = 100


def give(night: Night, command: commands.Command, number: int, referee: Referee) -> Night:
    """`number` is the table that a table command goes to, and that a seat number is at."""
    if isinstance(command, commands.TableCommand) and not _is_for_the_roster(night, command, referee):
        moves.check_table(number)
        if number in night.boxes:
            return send_order(night, number, command, referee)
        table = tables.step(night.table_numbered(number), command, referee)
        return exchange(night.with_table(table), referee, [number])
    if isinstance(command, commands.FloorCommand | commands.Rename):
        if night.joined:
            raise Refusal("director_only", "In a room that is done at the desk. FLOOR calls the director.")
        if isinstance(command, commands.MovePlayer) and isinstance(command.who, int):
            if (player := moves.plan(night.floor).get(number, {}).get(command.who)) is None:
                raise Refusal("no_such_player", f"Seat {command.who} at table {number} is empty.")
            command = replace(command, who=night.floor.name(player))
        floor = private_copy(night.floor)
        director.direct(floor, command, referee)
        if floor.terms == night.floor.terms and referee.house is night.house:
            floor.terms = night.floor.terms
        return exchange(replace(night, floor=floor, house=referee.house), referee)
    if isinstance(command, commands.Force):
        return _force(night, command, number, referee)
    raise Refusal("cannot_force", "Only a command for a table or for the floor can be given that way.")


def _is_for_the_roster(night: Night, command: commands.Command, referee: Referee) -> bool:
    """M7: a table renames a player of its own, and the floor anyone else."""
    if not isinstance(command, commands.Rename) or isinstance(command.who, int) or night.joined:
        return False
    seated = any(
        seat.name == command.who for table in night.tables.values() for seat in table.felt.seats.values()
    )
    return bool(referee.by) or not seated


def send_order(
    night: Night, number: int, command: commands.TableCommand, referee: Referee, undoes: int = 0
) -> Night:
    box = night.boxes[number]
    if not referee.by or not isinstance(command, Orderable):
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
    standing, who = night.floor.tables[number].standing, getattr(command, "who", None)
    order = Order(
        number=box.orders.last + 1,
        command=command,
        by=referee.by,
        overruling=referee.reason if referee.forced else None,
        undoes=undoes,
        hand_number=standing.hand_number,
        purchases=next(
            (len(each.purchases) for n, each in standing.seats.items() if who in (each.name, n)), 0
        ),
    )
    referee.echo = (
        f"Sent to table {number}{', which will take it once it is back' * (number in referee.cut_off)}"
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
    move = floor.terms.moves.get(player)
    if isinstance(command, commands.Arrive):
        return move.table if move else otherwise
    if move and move.traveller and not isinstance(command, commands.Rename):
        raise Refusal(
            "moving", f"{who} is on the way to table {move.table}. Confirm that they have sat down."
        )
    return floor.entrants[player].table


def _force(night: Night, command: commands.Force, number: int, referee: Referee) -> Night:
    """S31."""
    referee.forced, referee.reason, referee.overruled = True, visible(command.reason), []
    keys = night.table_numbered(number).keys
    night = give(night, command.command, number, referee)
    overruled = list(dict.fromkeys(referee.overruled))
    if number in night.boxes and isinstance(command.command, commands.TableCommand):
        # The box reports the ruling, once it knows what was overruled.
        return night
    referee.rule(" ".join([f"{referee.echo}.", *overruled]), visible(command.by))
    if table := night.tables.get(number):
        if table.steps and table.steps[-1].key > keys:
            table = replace(table, steps=(*table.steps[:-1], replace(table.steps[-1], ruling=referee.ruling)))
        night = night.with_table(
            replace(table, announcement=f"Ruling: {referee.echo}") if overruled else table
        )
    return night
