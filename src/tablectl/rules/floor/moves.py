"""The seating plan, and the floor's side of a move (S27)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import Move, MoveReason, PlayerInTransit
from tablectl.rules.link.messages import Released

MOST_TABLES = 200
# Table: seat: player.
Plan = dict[int, dict[int, PlayerId]]


def plan(floor: Floor) -> Plan:
    """Where everyone will sit once the moves under way are done. Empty tables are left out."""
    moving, found = floor.directives.moves, Plan()
    for table, record in sorted(floor.tables.items()):
        if seats := {
            n: each.player for n, each in record.snapshot.seats.items() if each.player not in moving
        }:
            found[table] = seats
    for move in moving.values():
        found.setdefault(move.table, {})[move.seat] = move.player
    return found


def places(floor: Floor) -> dict[PlayerId, tuple[int, int]]:
    """The plan by player: each one's table and seat."""
    return {player: (table, seat) for table, seats in plan(floor).items() for seat, player in seats.items()}


def free_seats(seats: dict[int, PlayerId], count: int) -> list[int]:
    return [seat for seat in range(1, count + 1) if seat not in seats]


def lock_seat(floor: Floor, command: commands.LockSeat, context: RuleContext) -> None:
    player = floor.still_playing(command.name)
    floor.decisions.locked = [each for each in floor.decisions.locked if each != player] + [
        player
    ] * command.on
    context.echo = f"{command.name}'s seat is {'locked' if command.on else 'no longer locked'}"


def move_player(floor: Floor, command: commands.MovePlayer, context: RuleContext) -> None:
    name = str(command.who)
    player = floor.still_playing(name)
    if floor.entrants[player].deciding:
        raise Refusal("deciding", f"{name} has no chips. Take their re-buy, or put them out, first.")
    if player in floor.decisions.locked:
        context.disallow("seat_locked", f"{name}'s seat is locked. Unlock it first.")
    check_free(floor, plan(floor), command.table, command.seat, context.house.seats)
    moved = send(floor, player, command.table, command.seat, context)
    context.echo = f"{name} {'moves to' if moved else 'stays at'} table {command.table}, seat {command.seat}"


def send(floor: Floor, player: PlayerId, table: int, seat: int, context: RuleContext) -> bool:
    """False if they have yet to get up from that very seat."""
    check_may_redirect(floor, player, table, context)
    there = floor.tables[table].snapshot.seats.get(seat) if table in floor.tables else None
    if there and there.player == player:
        cancel(floor, player)
        return False
    order(floor, player, table, seat, "director")
    return True


def order(
    floor: Floor,
    player: PlayerId,
    table: int,
    seat: int,
    why: MoveReason,
    in_transit: PlayerInTransit | None = None,
) -> None:
    """A move that is under way keeps its id and changes its destination."""
    moves = dict(floor.directives.moves)
    if old := moves.pop(player, None):
        moves[player] = replace(old, table=table, seat=seat, why=why if old.source else old.why)
    else:
        floor.moves_made += 1
        source = None if in_transit else floor.entrants[player].table
        moves[player] = Move(
            floor.moves_made, player, floor.name(player), table, seat, source, in_transit, why
        )
    floor.directives = replace(floor.directives, moves=moves)


def released(floor: Floor, report: Released) -> None:
    """The floor may have changed where they are going since the table last heard."""
    move, known = report.move, floor.directives.moves.get(report.move.player)
    if known and known.source == move.source and known.in_transit is None:
        move = replace(known, in_transit=move.in_transit)
    floor.moves_made = max(floor.moves_made, move.id)
    floor.directives = replace(floor.directives, moves=floor.directives.moves | {move.player: move})


def forget(floor: Floor, player: PlayerId) -> None:
    moves = dict(floor.directives.moves)
    if moves.pop(player, None):
        floor.directives = replace(floor.directives, moves=moves)


def cancel(floor: Floor, player: PlayerId) -> None:
    """Too late once their table has released them."""
    if (move := floor.directives.moves.get(player)) and move.in_transit is None:
        forget(floor, player)


def check_may_redirect(floor: Floor, player: PlayerId, table: int | None, context: RuleContext) -> None:
    """A box may already have seated them, and be unable to say so. Its own seats it can sort out."""
    move = floor.directives.moves.get(player)
    if move and move.in_transit and move.table in context.boxed and move.table != table:
        raise Refusal(
            "moving",
            f"{floor.name(player)} is on the way to table {move.table}. Have its dealer confirm that first.",
        )


def reroute(floor: Floor, size: int) -> None:
    """An undo, or a dealer who had not heard, has left someone in a promised seat. The newcomer gives way."""
    for move in floor.directives.moves.values():
        there = floor.tables[move.table].snapshot.seats.get(move.seat) if move.table in floor.tables else None
        if there and there.player not in floor.directives.moves:
            seating = plan(floor)
            nearest = (move.table, *seating, *range(1, MOST_TABLES + 1))
            free = ((each, seat) for each in nearest for seat in free_seats(seating.get(each, {}), size))
            order(floor, move.player, *next(free), move.why)


def check_table(number: int) -> None:
    if not 1 <= number <= MOST_TABLES:
        raise Refusal("no_such_table", f"Tables are numbered from 1 to {MOST_TABLES}.")


def check_free(floor: Floor, seating: Plan, table: int, seat: int, count: int) -> None:
    check_table(table)
    seats = seating.get(table, {})
    if seat not in (free := free_seats(seats, count)):
        why = f"{floor.name(seats[seat])} has that seat." if seat in seats else f"The seats are 1 to {count}."
        others = f"Free at table {table}: {', '.join(map(str, free))}." if free else f"Table {table} is full."
        raise Refusal("seat_taken" if seat in seats or not free else "no_such_seat", f"{why} {others}")
