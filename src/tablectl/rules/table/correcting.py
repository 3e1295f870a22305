"""A table's part in the floor's corrections: its stacks, its allowances and its ledger follow (M3, M5)."""

from tablectl.model.money import MoneyEntry
from tablectl.rules.link.directives import Correction
from tablectl.rules.link.messages import Counted
from tablectl.rules.table import busts, counting, side_games
from tablectl.rules.table.state import Change, Step, Table


def due(table: Table) -> list[Correction]:
    """One for a seat waits until its player's hand, or playoff, has ended."""
    state, directives = table.state, table.directives
    if not directives.corrections:
        return []
    busy = state.playing | (state.contest.playoff.stacks if state.contest and state.contest.playoff else {})
    seats = (seat for number, seat in state.seats.items() if number not in busy)
    for_table = [
        each for each in directives.corrections[state.corrections :] if each.for_table == table.number
    ]
    return for_table + [each for seat in seats for each in directives.corrections_for(seat)]


def follow(change: Change, corrections: list[Correction]) -> None:
    state = change.state
    state.corrections = len(change.directives.corrections)
    for correction in corrections:
        if correction.for_table:
            state.miscount = None if state.miscount is None else state.miscount - correction.chips
            if correction.stack == "uncounted":
                counting.doubt_every_stack(state)
        elif number := state.find(correction.player):
            state.seats[number].corrections = state.corrections
            if correction.left_table == change.number:
                _take_out(change, number, correction)
            elif correction.left_table is None and correction.applies_to(state.seats[number]):
                _correct_seat(change, number, correction)


def still_undoable(table: Table, corrections: list[Correction]) -> tuple[Step, ...]:
    """A dealer who undid an entry that the desk has corrected would take it back twice."""
    if any(each.left_table == table.number for each in corrections):
        return ()
    players, steps = {each.player for each in corrections if each.chips}, table.steps
    for index, step in enumerate(table.steps, 1):
        if any(isinstance(fact, MoneyEntry | Counted) and fact.player in players for fact in step.facts):
            steps = table.steps[index:]
    return steps


def _correct_seat(change: Change, number: int, correction: Correction) -> None:
    was = change.state.seats[number]
    seat = change.state.seats[number] = correction.applied_to(was)
    sold = correction.chips if correction.stack in ("follows", "stays") else 0
    if sold:
        change.ledger(sold, "corrected", seat)
    if miscounted := seat.stack - was.stack - sold:
        change.ledger(miscounted, "count", seat, correction=True)
    if seat.deciding and seat.stack:
        busts.decide(change, number, stays=True)
    elif was.stack and not seat.stack and change.context.house.features.plays_to_one:
        # They had no chips but those, so they rank as having lost the others just then.
        deciding = [number] * (not busts.why_no_rebuy(change, seat))
        ago = change.context.now - correction.at if sold else 0
        busts.leave(change, {number: was.stack}, deciding=deciding, ago=ago)


def _take_out(change: Change, number: int, correction: Correction) -> None:
    state = change.state
    seat = state.seats.pop(number)
    change.ledger(-correction.chips, "corrected", seat)
    side_games.drop(state, number)
    if seat.stack != correction.chips:
        # What they won or lost here is in the other stacks.
        change.ledger(correction.chips - seat.stack, "count", seat, correction=True)
        counting.doubt_every_stack(state)
