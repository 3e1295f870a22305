"""Keeping the tables level, breaking them, and drawing the final table (S27, L12)."""

from typing import Literal, NamedTuple

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import moves
from tablectl.rules.floor.moves import Plan, free_seats
from tablectl.rules.floor.state import Floor
from tablectl.rules.poker.positions import clockwise
from tablectl.rules.random_draws import drawn


class Advice(NamedTuple):
    """For a `balance`, `player` or `seat` is None where that table's blinds are not tracked."""

    kind: Literal["balance", "break", "final"]
    source: int
    table: int = 0
    player: PlayerId | None = None
    seat: int | None = None


def advice(floor: Floor, house: House) -> Advice | None:
    seating = moves.plan(floor)
    # Before play the tables are still filling.
    if (
        not house.features.plays_to_one
        or floor.directives.finished
        or floor.directives.decided
        or len(seating) < 2
        or not floor.has_begun
    ):
        return None
    players = sum(map(len, seating.values()))
    locked = {table for table, seats in seating.items() if set(seats.values()) & set(floor.decisions.locked)}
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
    player = next((each for each in _by_big_blind(floor, seating, source) if _may_move(floor, each)), None)
    return Advice("balance", source, table, player, _seat_for(floor, seating, table, house, 0))


def balance(floor: Floor, command: commands.Balance, context: RuleContext) -> None:
    house, seating = context.house, moves.plan(floor)
    due = advice(floor, house)
    if due is None:
        raise Refusal("balanced", "The tables are level, and none can break. Move a player by name instead.")
    player = floor.find(command.name) if command.name else due.player
    for moving in floor.directives.moves:
        if due.kind != "balance" or moving == player:
            moves.check_may_redirect(floor, moving, None, context)
    if due.kind == "final":
        _redraw(floor, seating, due.table, command.seed, house)
        context.echo = f"The final table is drawn, at table {due.table}"
    elif due.kind == "break":
        _break(floor, seating, due.source, command.seed, house)
        context.echo = f"Table {due.source} breaks"
    else:
        free = free_seats(seating[due.table], house.seats)
        seat = command.seat or due.seat or (free[0] if len(free) == 1 else None)
        if player not in seating[due.source].values() or not player or not _may_move(floor, player):
            raise Refusal("who_moves", f"Ask table {due.source} who has the next big blind, and name them.")
        if seat not in free or not seat:
            choices = ", ".join(map(str, free))
            raise Refusal(
                "which_seat", f"Ask table {due.table} which empty seat gets the big blind first: {choices}."
            )
        moves.order(floor, player, due.table, seat, "balance")
        context.echo = f"{floor.name(player)} moves from table {due.source} to table {due.table}, seat {seat}"


def _may_move(floor: Floor, player: PlayerId) -> bool:
    return player not in floor.decisions.locked and not floor.entrants[player].deciding


def _last_big_blind(floor: Floor, table: int) -> int | None:
    snapshot = floor.tables[table].snapshot if table in floor.tables else None
    if snapshot is None or snapshot.tracking == "clock":
        return None
    # Before its first hand any seat is as good as another.
    return snapshot.orbit[2] if snapshot.orbit else 0


def _by_big_blind(floor: Floor, seating: Plan, table: int) -> list[PlayerId]:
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
    for player in drawn(seating.pop(source).values(), seed, "break", floor.name):
        name = floor.name(player)
        table = min(drawn(seating, seed, f"table {name}"), key=lambda each: len(seating[each]))
        seat = drawn(free_seats(seating[table], house.seats), seed, f"seat {name}")[0]
        if house.moves.seat == "same-position" and by_blind:
            seat = _seat_for(floor, seating, table, house, by_blind.index(player)) or seat
        seating[table][seat] = player
        moves.order(floor, player, table, seat, "break")


def _redraw(floor: Floor, seating: Plan, table: int, seed: int, house: House) -> None:
    staying = {seat: player for seat, player in seating[table].items() if player in floor.decisions.locked}
    players = [each for seats in seating.values() for each in seats.values() if each not in staying.values()]
    seats = free_seats(staying, house.seats)[: len(players)]
    for player, seat in zip(drawn(players, seed, "final", floor.name), seats, strict=True):
        moves.order(floor, player, table, seat, "final")
