"""What a table tells the floor after any change."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablectl.blackjack.contest import Shoe
from tablectl.link.messages import Report, Standing
from tablectl.referee import Referee
from tablectl.table.state import Felt, Table


def tell_floor(old: Table, new: Table, reports: Sequence[Report], referee: Referee) -> Table:
    referee.events += reports
    if (now := standing(new.felt)) != standing(old.felt) or not new.outbox.has_sent:
        reports = [*reports, now]
    return replace(new, outbox=new.outbox.add(reports)) if reports else new


def standing(felt: Felt) -> Standing:
    """As of the last hand that ended, so that the floor hears nothing of a hand until it is over."""
    contest = felt.contest
    began = felt.playing | (contest.playoff.stacks if contest and contest.playoff else {})
    return Standing(
        seats={n: replace(s, stack=began[n]) if n in began else s for n, s in sorted(felt.seats.items())},
        playing=bool(felt.playing),
        tracking=felt.tracking,
        hand_number=felt.hand_number,
        orbit=(felt.orbit.button, felt.orbit.small, felt.orbit.big) if felt.orbit else None,
        shared_hand=felt.shared_hand,
        rounds_closed=felt.rounds_closed,
        colour_ups=felt.colour_ups,
        contest=contest and replace(contest, hand=None, shoe=Shoe()),
    )
