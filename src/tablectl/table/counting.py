"""Which stacks the box can vouch for, at a table where it does not follow the bets."""

from tablectl.seat import Seat
from tablectl.table.state import Change, Felt
from tablectl.timetable import MINUTE

# About two hands: for so long, a stack that was bought or counted has hardly changed.
_FRESH = 5 * MINUTE
# A game with no clock gives no sign of having begun.
_FRESH_BEFORE_PLAY = 30 * MINUTE


def lose_track(felt: Felt) -> None:
    """Chips may change hands unseen from here on."""
    if not felt.tracks_bets:
        for seat in felt.seats.values():
            seat.counted = seat.recount = False


def start_tracking(change: Change) -> None:
    for seat in change.felt.seats.values():
        seat.counted, seat.recount = is_fresh(change, seat.known_at), False


def is_fresh(change: Change, since: int | None) -> bool:
    """Whether there has been little or no play since then."""
    if since is None:
        return False
    clock, age = change.clock, change.referee.now - since
    if clock.status != "waiting":
        return min(age, clock.played) <= _FRESH
    return change.referee.house.format in ("tournament", "rounds") or age <= _FRESH_BEFORE_PLAY


def lose_chips(felt: Felt, loser: Seat) -> None:
    """On the dealer's word they have lost it all, though to whom nobody has said. So no count stands."""
    felt.loose += loser.stack
    for seat in felt.seats.values() if loser.stack else ():
        if seat is not loser:
            seat.recount, seat.counted, seat.known_at = seat.counted or seat.recount, False, None


def settle(change: Change) -> None:
    """After a count or a bust. Counts that add up have the lost chips in them already."""
    felt = change.felt
    if felt.loose == felt.miscount and all(each.counted or each.recount for each in felt.seats.values()):
        for seat in felt.seats.values():
            if seat.recount:
                seat.counted, seat.recount, seat.known_at = True, False, change.referee.now
    if felt.loose and felt.seats and all(each.counted for each in felt.seats.values()):
        change.ledger(-felt.loose, "loose-counted", correction=True)
        felt.loose = 0
