"""What a table remembers of its last showdowns, so that a wrong winner can be corrected later."""

from tablectl.model.records import HandRecord, PaidPot
from tablectl.rules.poker.hand import Hand
from tablectl.rules.poker.reawarding import with_payments
from tablectl.rules.table.knockouts import last_pots
from tablectl.rules.table.state import Change, Claimant, Showdown, TableState

HANDS_KEPT = 10


def remember(change: Change, hand: Hand) -> None:
    """As the hand ends, before anyone leaves. A mucked hand counts, since that key may have slipped."""
    state = change.state
    claimants = {
        player.seat: Claimant(seat.player, seat.name, len(seat.bought("rebuy")))
        for player in hand.players
        if not player.folded or player.last_action == "muck"
        for seat in [state.seats[player.seat]]
    }
    recorded = {each.number for each in change.history()}
    state.showdowns = [each for each in state.showdowns if each.number in recorded]
    if hand.stage == "paid" and hand.pots and len(claimants) > 1:
        halves = hand.game.halves if hand.game.halves[0] else ()
        pots = tuple(PaidPot(p.amount, tuple(sorted(claimants.keys() & p.seats)), halves) for p in hand.pots)
        shared = state.shared_hand if state.hand_was_shared else None
        now, all_in = change.context.now, last_pots(change, hand)
        state.showdowns.append(Showdown(hand.number, now, claimants, pots, shared, last_pots=all_in))


def corrected(state: TableState, records: tuple[HandRecord, ...]) -> tuple[HandRecord, ...]:
    """Corrections are kept in the state and not in the records, so that undo takes them back."""
    payments = {each.number: each.payments for each in state.showdowns if each.payments}
    if not payments:
        return records
    return tuple(with_payments(r, payments[r.number]) if r.number in payments else r for r in records)


def note_returns(state: TableState) -> None:
    """Whoever is playing again is no longer out, even at another table. A re-entry is a different stack."""
    for showdown in state.showdowns:
        for claimant in showdown.claimants.values():
            if (
                claimant.left
                and (seat := state.seats.get(state.find(claimant.player) or 0))
                and not seat.deciding
                and seat.reentries == claimant.left.seat.reentries
            ):
                claimant.left = None
