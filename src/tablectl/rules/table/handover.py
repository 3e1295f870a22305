"""A table set up afresh from the floor's record of it, when its box is replaced or dropped."""

from msgspec.structs import replace

from tablectl.model.commands import Tracking
from tablectl.model.copying import private_copy
from tablectl.rules.context import RuleContext
from tablectl.rules.link.directives import FloorDirectives
from tablectl.rules.link.messages import LedgerLine
from tablectl.rules.link.wire import Handover
from tablectl.rules.poker.positions import Positions
from tablectl.rules.table.reporting import tell_floor
from tablectl.rules.table.state import Table, TableState


def take_over(
    number: int, handover: Handover, directives: FloorDirectives, tracking: Tracking, context: RuleContext
) -> Table:
    was, tracks_bets = handover.snapshot, tracking in ("bets", "cards")
    # Until play begins, even a table with no box knows its stacks.
    unplayed = not was.hand_number and directives.clock.status == "waiting"
    state = TableState(
        seats={
            number: replace(each, counted=tracks_bets and (each.counted or unplayed), dealt_in=not unplayed)
            for number, each in was.seats.items()
        },
        tracking=tracking,
        confirm=True,
        hand_number=was.hand_number,
        orbit=Positions(*was.orbit) if was.orbit else None,
        button=was.orbit[0] if was.orbit else None,
        contest=was.contest and private_copy(was.contest),
        colour_ups=was.colour_ups if was.seats else len(directives.colour_ups),
        rounds_closed=was.rounds_closed
        if was.seats or number in directives.reseating
        else directives.rounds_closed,
        shared_hand=was.shared_hand,
        corrections=len(directives.corrections),
        miscount=0 if unplayed else None,
    )
    lines = []
    if spare := handover.chips - sum(seat.stack for seat in state.seats.values()):
        if all(each.counted for each in was.seats.values()):
            lines.append(LedgerLine(-spare, "lost-box"))
        else:
            state.loose = spare
    table = Table(
        number,
        directives,
        state,
        echo="Taken over as of the last hand that the floor heard of" * bool(was.hand_number),
    )
    return tell_floor(table, table, lines, context)
