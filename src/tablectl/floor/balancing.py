"""Keeping the tables level, breaking them, and drawing the final table (S27, L12)."""

from typing import Literal, NamedTuple

from tablectl import commands
from tablectl.floor import moves
from tablectl.floor.moves import Plan, free_seats
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.lots import drawn
from tablectl.poker.positions import clockwise
from tablectl.referee import Referee
from tablectl.refusal import Refusal


class Advice(NamedTuple):
    """For a `balance`, `name` or `seat` is None where that table's blinds are not tracked."""

    kind: Literal["balance", "break", "final"]
    source: int
    table: int = 0
    name: str | None = None
    seat: int | None = None


def advice(floor: Floor, house: House) -> Advice | None:
    seating = moves.plan(floor)
    # Before play the tables are still filling.
    begun = floor.terms.clock.status != "waiting" or any(
        r.standing.hand_number for r in floor.tables.values()
    )
    if house.format != "tournament" or floor.terms.finished or len(seating) < 2 or not begun:
        return None
    players = sum(map(len, seating.values()))
    locked = {table for table, seats in seating.items() if set(seats.values()) & set(floor.books.locked)}
    # The highest number breaks first, so that table 1, with the box or the cameras, lasts.
    by_breaking = sorted(seating, key=lambda table: (table in locked, -table))
    if players <= house.seats:
        return Advice("final", by_breaking[0], by_breaking[-1])
    if players <= house.seats * (len(seating) - 1):
        return Advice("break", by_breaking[0])
    source = max(seating, key=lambda table: (len(seating[table]), table))
    table = min(seating, key=lambda table: (len(seating[table]), table))
    if len(seating[source]) - len(seating[table]) < 2:
        return None
    name = next((each for each in _by_big_blind(floor, seating, source) if _may_move(floor, each)), None)
    return Advice("balance", source, table, name, _seat_for(floor, seating, table, house, 0))


def balance(floor: Floor, command: commands.Balance, referee: Referee) -> None:
    house, seating = referee.house, moves.plan(floor)
    due = advice(floor, house)
    if due is None:
        raise Refusal("balanced", "The tables are level, and none can break. Move a player by name instead.")
    for move in floor.terms.moves:
        if due.kind != "balance" or move.name == (command.name or due.name):
            moves.check_may_redirect(floor, move.name, None, referee)
    if due.kind == "final":
        _redraw(floor, seating, due.table, command.seed, house)
        referee.echo = f"The final table is drawn, at table {due.table}"
    elif due.kind == "break":
        _break(floor, seating, due.source, command.seed, house)
        referee.echo = f"Table {due.source} breaks"
    else:
        name, free = command.name or due.name, free_seats(seating[due.table], house.seats)
        seat = command.seat or due.seat or (free[0] if len(free) == 1 else None)
        if name not in seating[due.source].values() or not name or not _may_move(floor, name):
            raise Refusal("who_moves", f"Ask table {due.source} who has the next big blind, and name them.")
        if seat not in free or not seat:
            choices = ", ".join(map(str, free))
            raise Refusal(
                "which_seat", f"Ask table {due.table} which empty seat is big blind soonest: {choices}."
            )
        moves.order(floor, name, due.table, seat, "balance")
        referee.echo = f"{name} moves from table {due.source} to table {due.table}, seat {seat}"


def _may_move(floor: Floor, name: str) -> bool:
    return name not in floor.books.locked and not floor.entrants[name].deciding


def _last_big_blind(floor: Floor, table: int) -> int | None:
    standing = floor.tables[table].standing if table in floor.tables else None
    if standing is None or standing.tracking == "clock":
        return None
    # Before its first hand any seat is as good as another.
    return standing.orbit[2] if standing.orbit else 0


def _by_big_blind(floor: Floor, seating: Plan, table: int) -> list[str]:
    last = _last_big_blind(floor, table)
    return [] if last is None else [seating[table][seat] for seat in clockwise(seating[table], last)]


def _seat_for(floor: Floor, seating: Plan, table: int, house: House, from_blind: int) -> int | None:
    """The free seat that is nearest to being that many hands from the big blind."""
    last = _last_big_blind(floor, table)
    if last is None:
        return None
    free = clockwise(free_seats(seating[table], house.seats), last)
    return min(free, key=lambda seat: abs(clockwise([*seating[table], seat], last).index(seat) - from_blind))


def _break(floor: Floor, seating: Plan, source: int, seed: int, house: House) -> None:
    by_blind = _by_big_blind(floor, seating, source)
    for name in drawn(seating.pop(source).values(), seed, "break"):
        table = min(drawn(seating, seed, f"table {name}"), key=lambda each: len(seating[each]))
        seat = drawn(free_seats(seating[table], house.seats), seed, f"seat {name}")[0]
        if house.moves.seat == "same-position" and by_blind:
            seat = _seat_for(floor, seating, table, house, by_blind.index(name)) or seat
        seating[table][seat] = name
        moves.order(floor, name, table, seat, "break")


def _redraw(floor: Floor, seating: Plan, table: int, seed: int, house: House) -> None:
    staying = {seat: name for seat, name in seating[table].items() if name in floor.books.locked}
    names = [name for seats in seating.values() for name in seats.values() if name not in staying.values()]
    seats = free_seats(staying, house.seats)[: len(names)]
    for name, seat in zip(drawn(names, seed, "final"), seats, strict=True):
        moves.order(floor, name, table, seat, "final")
