"""What a table tells the floor after any change."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablectl.rules.blackjack.contest import Shoe
from tablectl.rules.context import RuleContext
from tablectl.rules.link.messages import Report, TableSnapshot
from tablectl.rules.table.state import Table


def tell_floor(old: Table, new: Table, reports: Sequence[Report], context: RuleContext) -> Table:
    context.events += reports
    if (now := snapshot(new)) != snapshot(old) or not new.outbox.has_sent:
        reports = [*reports, now]
    return replace(new, outbox=new.outbox.add(reports)) if reports else new


def snapshot(table: Table) -> TableSnapshot:
    """As of the last hand that ended, so that the floor hears nothing of a hand until it is over."""
    state, contest = table.state, table.state.contest
    playing = state.playing
    began = playing | (contest.playoff.stacks if contest and contest.playoff else {})
    return TableSnapshot(
        seats={n: replace(s, stack=began[n]) if n in began else s for n, s in sorted(state.seats.items())},
        playing=bool(playing),
        tracking=state.tracking,
        hand_number=state.hand_number,
        orbit=(state.orbit.button, state.orbit.small, state.orbit.big) if state.orbit else None,
        shared_hand=state.shared_hand,
        rounds_closed=state.rounds_closed,
        colour_ups=state.colour_ups,
        contest=contest and replace(contest, hand=None, shoe=Shoe()),
        last_order=table.last_order,
    )
