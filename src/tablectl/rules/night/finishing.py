"""Keeping a finished night's results, and saying who gains or loses if they must change (M2)."""

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import results
from tablectl.rules.formats import format_of
from tablectl.rules.night.state import Night


def with_results(before: Night, after: Night, context: RuleContext) -> Night:
    floor, house, kept = after.floor, after.house, before.floor.results
    if (floor is before.floor and house is before.house) or after.joined:
        return after
    if not results.is_over(floor, house):
        return replace(after, floor=replace(floor, results=None)) if floor.results else after
    if kept and results.depends_on(floor, house) == results.depends_on(before.floor, before.house):
        return after
    now = results.work_out(floor, house, format_of(house).ranks)
    if kept:
        was, new = ({each.player: each.prize for each in each_time.places} for each_time in (kept, now))
        changes = [
            f"{floor.name(player)} from {say(was.get(player, 0))} to {say(prize)}"
            for player, prize in new.items()
            if prize != was.get(player, 0)
        ]
        if changes:
            context.ask("prizes_change", f"This changes the final prizes: {'; '.join(changes)}.")
    return replace(after, floor=replace(floor, results=now))
