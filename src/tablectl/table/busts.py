"""Losing the last chip, and leaving the table (S26, C4, L11)."""

from tablectl import clock as clocks
from tablectl.link.messages import Busted, Decided, Withdrew
from tablectl.table import side_games
from tablectl.table.state import Change, Seat


def bust(change: Change, started_with: dict[int, int], *, in_hand: bool = False) -> None:
    """Outside a tournament a player with no chips keeps their seat, and is dealt out until they buy more."""
    seats = change.felt.seats
    fresh = {number: chips for number, chips in started_with.items() if not seats[number].deciding}
    if fresh and change.referee.house.format == "tournament":
        deciding = [n for n in fresh if not seats[n].reserved and not why_no_rebuy(change, seats[n])]
        leave(change, fresh, deciding=deciding, in_hand=in_hand)


def leave(
    change: Change,
    started_with: dict[int, int],
    *,
    deciding: list[int] | None = None,
    in_hand: bool = False,
    ago: int = 0,
) -> None:
    felt, terms = change.felt, change.terms
    seats = {number: felt.seats[number] for number in started_with}
    for number, seat in seats.items():
        if deciding and number in deciding:
            seat.deciding, seat.stack = True, 0
        else:
            _clear_seat(change, number)
    change.facts += [Withdrew(seat.name) for seat in seats.values() if seat.reserved]
    if stacks := {seat.name: started_with[number] for number, seat in seats.items() if not seat.reserved}:
        shared = felt.shared_hand if felt.hand_was_shared else None
        if not in_hand:
            shared = terms.shared_hand if terms.hand_for_hand and not felt.tracks_bets else None
        undecided = tuple(seat.name for seat in seats.values() if seat.deciding)
        change.facts.append(Busted(stacks, change.referee.now - ago, undecided, shared))


def decide(change: Change, number: int, *, stays: bool) -> None:
    seat = change.felt.seats[number]
    seat.deciding = False
    change.facts.append(Decided(seat.name, stays))
    if not stays:
        _clear_seat(change, number)


def let_lapse(change: Change, *, every_one: bool = False) -> None:
    """Those who can no longer re-buy are out."""
    for number, seat in list(change.felt.seats.items()):
        if seat.deciding and (every_one or why_no_rebuy(change, seat)):
            decide(change, number, stays=False)


def why_no_rebuy(change: Change, seat: Seat) -> tuple[str, str] | None:
    """A refusal's code and message."""
    house = change.referee.house
    if not house.rebuys.chips:
        return "no_rebuys", "This house has no re-buys."
    if change.terms.finished or clocks.until_rebuys_close(change.clock, house) == 0:
        return "rebuys_closed", "Re-buys have closed."
    if 0 < house.rebuys.most <= seat.rebuys:
        each = " in a round" if house.format == "rounds" else ""
        return "no_rebuys_left", f"{seat.name} has had {seat.rebuys}, which is the most{each}."
    return None


def _clear_seat(change: Change, number: int) -> None:
    seat = change.felt.seats.pop(number)
    side_games.drop(change.felt, seat.name)
    if change.referee.house.rebuys.chips and not seat.reserved:
        change.felt.gone[number] = Seat(seat.name, 0, dealt_in=seat.dealt_in, rebuys=seat.rebuys)
