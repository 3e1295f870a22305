"""Giving players their seats at the door (S27)."""

import heapq

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.money import usual_buy_in
from tablectl.model.players import PlayerId, player_id
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules import clock as clocks
from tablectl.rules.blackjack import certificates
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import entering, moves, pool, results, tickets
from tablectl.rules.floor.moves import Plan, free_seats
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import PlayerInTransit
from tablectl.rules.random_draws import drawn


def plan_tables(floor: Floor, command: commands.PlanTables, context: RuleContext) -> None:
    moves.check_table(command.count or 1)
    floor.decisions.tables_planned = command.count
    context.echo = (
        f"The draw uses {command.count or 'as many'} tables{'' if command.count else ' as it needs'}"
    )


def check_in(floor: Floor, command: commands.CheckIn, context: RuleContext) -> None:
    house, name = context.house, tickets.holder(floor, command.who)
    player = floor.find(name) or player_id(name, floor.directives.renamed)
    left = None if house.features.ledger else floor.left_seat(player)
    stack = _starting_stack(floor, name, command.reserve, context, command.chips)
    if command.chips:
        bought = (each for seat in floor.seats.values() for each in seat.purchases)
        context.ask_if_unusual(stack, usual_buy_in(bought, house.chips.stack))
    entering.check_may_sit(floor, player, name, stack, context)
    seating = moves.plan(floor)
    table = command.table or draw_table(floor, seating, name, command.seed, context)
    free = drawn(free_seats(seating.get(table, {}), house.seats), command.seed, f"seat {name}")
    seat = command.seat or next(iter(free), 0)
    moves.check_free(floor, seating, table, seat, house.seats)
    in_transit = _newcomer(player, name, stack, command.reserve, context)
    if left:
        had = replace(left.seat, stack=command.chips or left.seat.stack or stack)
        in_transit = PlayerInTransit(had, took_chips=left.took_chips)
    _enter(floor, table, seat, in_transit, context)
    context.echo = f"{name}: table {table}, seat {seat}"
    opened = seating and table not in seating and not command.table
    if opened and not floor.has_begun and (moved := _level(floor, table, command.seed, context)):
        context.echo += f". To level the tables, these join them: {floor.names(moved)}"


def check_in_all(floor: Floor, command: commands.CheckInAll, context: RuleContext) -> None:
    size, seating, seed = context.house.seats, moves.plan(floor), command.seed
    expected = [
        player for player, each in floor.roster.items() if player not in floor.entrants and not each.fate
    ]
    if not expected:
        raise Refusal("no_change", "Everyone who has a ticket has checked in.")
    entering.check_doors_open(floor, context, is_over=results.is_over(floor, context.house))
    tables = _tables_to_fill(floor, seating, size)
    unused = [table for table in range(1, moves.MOST_TABLES + 1) if table not in tables]
    short = len(expected) - sum(size - len(seating.get(table, ())) for table in tables)
    if short > len(unused) * size:
        raise Refusal("no_such_table", f"They would need more than {moves.MOST_TABLES} tables.")
    tables |= set(unused[: max(0, -(-short // size))])
    emptiest = [
        (len(seating.get(table, ())), turn, table) for turn, table in enumerate(drawn(tables, seed, ""))
    ]
    heapq.heapify(emptiest)
    for player in drawn(expected, seed, "order"):
        (players, turn, table), name = emptiest[0], floor.name(player)
        heapq.heapreplace(emptiest, (players + 1, turn, table))
        seat = drawn(free_seats(seating.setdefault(table, {}), size), seed, f"seat {name}")[0]
        seating[table][seat] = player
        stack = _starting_stack(floor, name, command.reserve, context)
        _enter(floor, table, seat, _newcomer(player, name, stack, command.reserve, context), context)
    context.echo = f"Seats drawn: {len(expected):,}"


def _starting_stack(
    floor: Floor, name: str, reserve: bool, context: RuleContext, chips: int | None = None
) -> int:
    house = context.house
    clock = clocks.read(floor.directives.clock, house.levels, context.now)
    late = clock.status != "waiting" and not reserve
    stack = clocks.starting_stack(house, clock, late=late) if chips is None else chips
    if house.features.contests and floor.is_grand(house):
        held = floor.directives.certificates_held
        certificates.check_holder(held, name, context)
        stack = chips or certificates.grand_stack(held, name, house.blackjack)
    if stack <= 0 or (reserve and not house.features.plays_to_one):
        raise Refusal("bad_amount", "A player needs chips to sit down, and only a tournament reserves seats.")
    if house.features.ledger:
        context.check_buy_in(stack, house.cash.least_buy_in, floor.directives.chip)
    return stack


def _newcomer(
    player: PlayerId, name: str, stack: int, reserve: bool, context: RuleContext
) -> PlayerInTransit:
    return PlayerInTransit(Seat(player, name, stack, reserved=reserve), by=context.by)


def _enter(floor: Floor, table: int, seat: int, in_transit: PlayerInTransit, context: RuleContext) -> None:
    player = in_transit.seat.player
    entering.enter(
        floor, player, in_transit.seat.name, table, tickets.at_todays_price(floor, player, context)
    )
    moves.order(floor, player, table, seat, "entry", in_transit)


def _tables_to_fill(floor: Floor, seating: Plan, size: int) -> set[int]:
    planned = floor.decisions.tables_planned or -(-pool.paid_entries(floor) // size)
    return set(seating) | set(() if floor.has_begun else range(1, min(planned, moves.MOST_TABLES) + 1))


def draw_table(floor: Floor, seating: Plan, name: str, seed: int, context: RuleContext) -> int:
    """Among the emptiest, so that the tables are level however few turn up."""
    size = context.house.seats
    tables = _tables_to_fill(floor, seating, size)
    open_tables = [
        table for table in drawn(tables, seed, f"table {name}") if len(seating.get(table, ())) < size
    ]
    unused = next(table for table in range(1, moves.MOST_TABLES + 2) if table not in tables)
    return min(open_tables, key=lambda table: len(seating.get(table, ())), default=unused)


def _level(floor: Floor, new: int, seed: int, context: RuleContext) -> list[PlayerId]:
    """Players who buy at the door fill each table before the next is needed. Some are drawn to join it."""
    seating, size, moved = moves.plan(floor), context.house.seats, list[PlayerId]()
    expected = sum(player not in floor.entrants and not each.fate for player, each in floor.roster.items())
    staying = {*floor.decisions.locked, *floor.directives.moves}
    while True:
        source = max(drawn(seating, seed, f"level {len(moved)}"), key=lambda table: len(seating[table]))
        free_to_go = [seat for seat, player in seating[source].items() if player not in staying]
        if len(seating[source]) - len(seating[new]) - expected < 2 or not free_to_go:
            return moved
        moved.append(seating[source].pop(drawn(free_to_go, seed, f"level {source}")[0]))
        seat = drawn(free_seats(seating[new], size), seed, "level")[0]
        seating[new][seat] = moved[-1]
        moves.order(floor, moved[-1], new, seat, "balance")
