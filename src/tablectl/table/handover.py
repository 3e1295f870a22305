"""A table set up afresh from the floor's record of it, when its box is replaced or dropped."""

from msgspec.structs import replace

from tablectl.commands import Tracking
from tablectl.copying import private_copy
from tablectl.link.messages import LedgerLine
from tablectl.link.terms import Terms
from tablectl.link.wire import Handover
from tablectl.poker.positions import Positions
from tablectl.referee import Referee
from tablectl.table.state import Felt, Table
from tablectl.table.telling import tell_floor


def take_over(number: int, handover: Handover, terms: Terms, tracking: Tracking, referee: Referee) -> Table:
    was, tracks_bets = handover.standing, tracking in ("bets", "cards")
    # Until play begins, even a table with no box knows its stacks.
    unplayed = not was.hand_number and terms.clock.status == "waiting"
    felt = Felt(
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
        colour_ups=was.colour_ups if was.seats else len(terms.colour_ups),
        rounds_closed=was.rounds_closed if was.seats or number in terms.reseating else terms.rounds_closed,
        shared_hand=was.shared_hand,
        miscount=0 if unplayed else None,
    )
    lines = []
    if spare := handover.chips - sum(seat.stack for seat in felt.seats.values()):
        if all(each.counted for each in was.seats.values()):
            lines.append(LedgerLine(-spare, "lost-box"))
        else:
            felt.loose = spare
    table = Table(
        number,
        terms,
        felt,
        echo="Taken over as of the last hand that the floor heard of" * bool(was.hand_number),
    )
    return tell_floor(table, table, lines, referee)
