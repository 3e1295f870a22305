"""Which stacks the box can be sure of, at a table where it does not follow the bets."""

from tablectl.model.seat import Seat
from tablectl.rules.table.state import Change, TableState
from tablectl.rules.timetable import MINUTE

# About two hands: for so long, a stack that was bought or counted has hardly changed.
_FRESH = 5 * MINUTE
# A game with no clock gives no sign of having begun.
_FRESH_BEFORE_PLAY = 30 * MINUTE


def lose_track(state: TableState) -> None:
    """Chips may change hands unseen from here on."""
    if not state.tracks_bets:
        doubt_every_stack(state)


def doubt_every_stack(state: TableState) -> None:
    for seat in state.seats.values():
        seat.counted = seat.recount = False


def start_tracking(change: Change) -> None:
    for seat in change.state.seats.values():
        seat.counted, seat.recount = is_fresh(change, seat.known_at), False


def is_fresh(change: Change, since: int | None) -> bool:
    """Whether there has been little or no play since then."""
    if since is None:
        return False
    clock, age = change.clock, change.context.now - since
    if clock.status != "waiting":
        return min(age, clock.played) <= _FRESH
    features = change.context.house.features
    return features.rising_blinds or features.rounds or age <= _FRESH_BEFORE_PLAY


def lose_chips(state: TableState, loser: Seat) -> None:
    """On the dealer's word they have lost it all, though to whom nobody has said. So no count stands."""
    state.loose += loser.stack
    for seat in state.seats.values() if loser.stack else ():
        if seat is not loser:
            seat.recount, seat.counted, seat.known_at = seat.counted or seat.recount, False, None


def settle(change: Change) -> None:
    """After a count or a bust. Counts that add up have the lost chips in them already."""
    state = change.state
    if state.loose == state.miscount and all(each.counted or each.recount for each in state.seats.values()):
        for seat in state.seats.values():
            if seat.recount:
                seat.counted, seat.recount, seat.known_at = True, False, change.context.now
    if state.loose and state.seats and all(each.counted for each in state.seats.values()):
        change.ledger(-state.loose, "loose-counted", correction=True)
        state.loose = 0
