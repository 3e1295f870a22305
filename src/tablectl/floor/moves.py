"""Seats: the draw at check-in, and the floor's side of a move (S27)."""

from typing import Literal

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands
from tablectl.blackjack import certificates
from tablectl.floor import tickets
from tablectl.floor.state import Floor
from tablectl.link.messages import Arrived, Released
from tablectl.link.terms import Move, Traveller
from tablectl.lots import drawn
from tablectl.referee import Referee
from tablectl.refusal import Refusal

MOST_TABLES = 200
# Table: seat: name.
Plan = dict[int, dict[int, str]]


def plan(floor: Floor) -> Plan:
    """Where everyone will sit once the moves under way are done. Empty tables are left out."""
    moving = {move.name for move in floor.terms.moves}
    found: Plan = {}
    for table, record in sorted(floor.tables.items()):
        if seats := {each.seat: each.name for each in record.standing.sitters if each.name not in moving}:
            found[table] = seats
    for move in floor.terms.moves:
        found.setdefault(move.table, {})[move.seat] = move.name
    return found


def free_seats(seats: dict[int, str], count: int) -> list[int]:
    return [seat for seat in range(1, count + 1) if seat not in seats]


def plan_tables(floor: Floor, command: commands.PlanTables, referee: Referee) -> None:
    check_table(command.count or 1)
    floor.books.tables_planned = command.count
    referee.echo = (
        f"The draw uses {command.count or 'as many'} tables{'' if command.count else ' as it needs'}"
    )


def check_in(floor: Floor, command: commands.CheckIn, referee: Referee) -> None:
    house, name = referee.house, tickets.holder(floor, command.who)
    clock = clocks.read(floor.terms.clock, house.levels, referee.now)
    late = clock.status != "waiting" and not command.reserve
    stack = clocks.starting_stack(house, clock, late=late) if command.chips is None else command.chips
    if house.format == "blackjack" and floor.is_grand(house):
        certificates.check_holder(floor.terms.certificates, name, referee)
        stack = command.chips or certificates.grand_stack(floor.terms.certificates, name, house.blackjack)
    if stack <= 0 or (command.reserve and house.format != "tournament"):
        raise Refusal("bad_amount", "A player needs chips to sit down, and only a tournament reserves seats.")
    if house.format == "cash":
        referee.check_buy_in(stack, house.cash.least_buy_in, floor.terms.chip)
    tickets.check_may_sit(floor, name, stack, referee)
    seating = plan(floor)
    table = command.table or _draw_table(floor, seating, name, command.seed, referee)
    free = drawn(free_seats(seating.get(table, {}), house.seats), command.seed, f"seat {name}")
    seat = command.seat or next(iter(free), 0)
    _check_free(seating, table, seat, house.seats)
    tickets.enter(floor, name, table)
    order(floor, name, table, seat, "entry", Traveller(stack, reserved=command.reserve))
    referee.echo = f"{name}: table {table}, seat {seat}"


def lock_seat(floor: Floor, command: commands.LockSeat, referee: Referee) -> None:
    floor.player(command.name)
    floor.books.locked = [name for name in floor.books.locked if name != command.name] + [
        command.name
    ] * command.on
    referee.echo = f"{command.name}'s seat is {'locked' if command.on else 'no longer locked'}"


def move_player(floor: Floor, command: commands.MovePlayer, referee: Referee) -> None:
    name = command.who
    assert isinstance(name, str)
    if floor.player(name).deciding:
        raise Refusal("deciding", f"{name} has no chips. Take their re-buy, or put them out, first.")
    if name in floor.books.locked:
        referee.object("seat_locked", f"{name}'s seat is locked. Unlock it first.")
    _check_free(plan(floor), command.table, command.seat, referee.house.seats)
    check_may_redirect(floor, name, command.table, referee)
    sitter = floor.sitters.get(name)
    if sitter and (floor.entrants[name].table, sitter.seat) == (command.table, command.seat):
        cancel(floor, name)
        referee.echo = f"{name} stays at table {command.table}, seat {command.seat}"
        return
    order(floor, name, command.table, command.seat, "director")
    referee.echo = f"{name} moves to table {command.table}, seat {command.seat}"


def order(
    floor: Floor,
    name: str,
    table: int,
    seat: int,
    why: Literal["entry", "director", "balance", "break", "final"],
    traveller: Traveller | None = None,
) -> None:
    """A move that is under way keeps its id and changes its destination."""
    if old := floor.move_of(name):
        move = replace(old, table=table, seat=seat, why=why if old.source else old.why)
    else:
        floor.moves_made += 1
        source = None if traveller else floor.entrants[name].table
        move = Move(floor.moves_made, name, table, seat, source, traveller, why)
    floor.terms = replace(floor.terms, moves=(*(m for m in floor.terms.moves if m.name != name), move))


def released(floor: Floor, report: Released) -> None:
    """The floor may have changed where they are going since the table last heard."""
    move, known = report.move, floor.move_of(report.move.name)
    if known and known.source == move.source and known.traveller is None:
        move = replace(known, traveller=move.traveller)
    floor.moves_made = max(floor.moves_made, move.id)
    floor.terms = replace(floor.terms, moves=tuple(move if m is known else m for m in floor.terms.moves))
    if known is None:
        floor.terms = replace(floor.terms, moves=(*floor.terms.moves, move))


def arrived(floor: Floor, table: int, report: Arrived) -> None:
    known = floor.move_of(report.name)
    if known is None and report.source is None:
        # Checked in at the desk after the backup that this floor was restored from.
        tickets.enter(floor, report.name, table)
    floor.entrants[report.name].table = table
    floor.moves_made = max(floor.moves_made, report.move)
    floor.terms = replace(floor.terms, moves=tuple(m for m in floor.terms.moves if m is not known))


def check_may_redirect(floor: Floor, name: str, table: int | None, referee: Referee) -> None:
    """A box may already have seated them, and be unable to say so. Its own seats it can sort out."""
    move = floor.move_of(name)
    if move and move.traveller and move.table in referee.boxed and move.table != table:
        raise Refusal(
            "moving", f"{name} is on the way to table {move.table}. Have its dealer confirm that first."
        )


def cancel(floor: Floor, name: str) -> None:
    """Too late once their table has released them."""
    if (move := floor.move_of(name)) and move.traveller is None:
        floor.terms = replace(floor.terms, moves=tuple(m for m in floor.terms.moves if m is not move))


def reroute(floor: Floor, table: int, size: int) -> None:
    """An undo, or a move called off, has left someone in a seat that was promised. The newcomer gives way."""
    moving = {move.name for move in floor.terms.moves}
    kept = {each.seat for each in floor.tables[table].standing.sitters if each.name not in moving}
    for move in floor.terms.moves:
        if move.table == table and move.seat in kept:
            seating = plan(floor)
            nearest = (table, *seating, *range(1, MOST_TABLES + 1))
            free = ((each, seat) for each in nearest for seat in free_seats(seating.get(each, {}), size))
            order(floor, move.name, *next(free), move.why)


def check_table(number: int) -> None:
    if not 1 <= number <= MOST_TABLES:
        raise Refusal("no_such_table", f"Tables are numbered from 1 to {MOST_TABLES}.")


def _draw_table(floor: Floor, seating: Plan, name: str, seed: int, referee: Referee) -> int:
    """Among the emptiest, so that the tables are level however few turn up."""
    size = referee.house.seats
    tables = set(seating)
    if (
        not any(record.standing.hand_number for record in floor.tables.values())
        and floor.terms.clock.status == "waiting"
    ):
        tables |= set(range(1, 1 + (floor.books.tables_planned or -(-tickets.paid_entries(floor) // size))))
    open_tables = [
        table for table in drawn(tables, seed, f"table {name}") if len(seating.get(table, ())) < size
    ]
    unused = next(table for table in range(1, MOST_TABLES + 2) if table not in tables)
    return min(open_tables, key=lambda table: len(seating.get(table, ())), default=unused)


def _check_free(seating: Plan, table: int, seat: int, count: int) -> None:
    check_table(table)
    seats = seating.get(table, {})
    if seat not in (free := free_seats(seats, count)):
        why = f"{seats[seat]} has that seat." if seat in seats else f"The seats are 1 to {count}."
        others = f"Free at table {table}: {', '.join(map(str, free))}." if free else f"Table {table} is full."
        raise Refusal("seat_taken" if seat in seats or not free else "no_such_seat", f"{why} {others}")
