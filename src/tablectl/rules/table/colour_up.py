"""Taking the smallest chip off one table (S29, C8, L10)."""

from tablectl.model.amounts import round_down, round_up, say
from tablectl.rules.link.directives import ColouredUp
from tablectl.rules.random_draws import drawn
from tablectl.rules.table.state import Change


def colour_up(change: Change, colour: ColouredUp, only: int | None = None) -> None:
    """A stack that the box has not followed is rounded on the felt alone. `only` is one seat."""
    state, rules = change.state, change.context.house.chips
    stacks = {number: seat.stack for number, seat in state.seats.items() if seat.counted and seat.stack}
    stacks = {number: chips for number, chips in stacks.items() if only in (None, number)}
    if rules.colour_up == "race":
        rounded = _race(stacks, colour, change.number)
    elif rules.colour_up == "round-up":
        rounded = {
            n: round_up(round_up(chips, rules.round_up_to or 1), colour.new) for n, chips in stacks.items()
        }
    else:
        rounded = {n: _forfeit_one(chips, colour) for n, chips in stacks.items()}
    moved, shrank = [], sum(rounded.values()) < sum(stacks.values())
    for number, chips in sorted(rounded.items()):
        seat = state.seats[number]
        if difference := chips - seat.stack:
            # What one player loses in a race another mostly wins, so only the table's loss has left play.
            removed = shrank if rules.colour_up == "race" else difference < 0
            change.ledger(difference, "colour-up", seat, by_rule=removed)
            moved.append(f"{seat.name} {'+' * (difference > 0)}{say(difference)}")
        seat.stack = chips
    state.news = [f"The {say(colour.old)}s are off{': ' * bool(moved)}{', '.join(moved)}"]


def _forfeit_one(chips: int, colour: ColouredUp) -> int:
    kept = round_down(chips, colour.new)
    return kept if kept and chips - kept <= colour.old else round_up(chips, colour.new)


def _race(stacks: dict[int, int], colour: ColouredUp, table: int) -> dict[int, int]:
    """A card for each odd chip. The best cards win the new chips, and half a new chip or more makes one."""
    odd = {number: chips % colour.new for number, chips in stacks.items()}
    cards = [(number, card) for number, chips in odd.items() for card in range(-(-chips // colour.old))]
    best_first = dict.fromkeys(number for number, _ in drawn(cards, colour.seed, f"race {table}"))
    winners = list(best_first)[: (sum(odd.values()) + colour.new // 2) // colour.new]
    return {n: max(colour.new, chips - odd[n] + colour.new * (n in winners)) for n, chips in stacks.items()}
