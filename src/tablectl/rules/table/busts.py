"""Losing the last chip, leaving the table, and being put back (S26, C4, L11, M4)."""

from collections.abc import Collection

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tablectl.model.seat import LeftSeat, Seat
from tablectl.rules import purchases
from tablectl.rules.link.messages import Busted, Decided, Withdrew
from tablectl.rules.table import side_games
from tablectl.rules.table.state import Change


def bust(change: Change, started_with: dict[int, int], *, in_hand: bool = False) -> None:
    """Outside a tournament a player with no chips keeps their seat, and is dealt out until they buy more."""
    seats = change.state.seats
    fresh = {number: chips for number, chips in started_with.items() if not seats[number].deciding}
    if fresh and change.context.house.features.plays_to_one:
        deciding = [n for n in fresh if not seats[n].reserved and not why_no_rebuy(change, seats[n])]
        leave(change, fresh, deciding=deciding, in_hand=in_hand)
    else:
        for number in started_with:
            seats[number].stack = 0


def leaving(change: Change, command: commands.Out) -> tuple[int, Seat]:
    """The seat that `Out` is for, if its player is free to go. Each format then does the rest."""
    number = change.state.seat_of(command.who)
    seat = change.state.seats[number]
    if number in change.state.playing:
        raise Refusal(
            "hand_in_play", f"{seat.name} was dealt into this hand. Put them out once it has ended."
        )
    if not 0 <= command.ago <= change.context.now:
        raise Refusal("bad_duration", "That is before the night began. Give a shorter time.")
    if command.by and not change.context.house.features.plays_to_one:
        raise Refusal("no_knockouts", "Nobody is knocked out by another player here. Name only who leaves.")
    change.context.echo = f"{seat.name} is {'retired, with no place' if seat.reserved else 'out'}"
    return number, seat


def leave(
    change: Change,
    ranked_by: dict[int, int],
    *,
    deciding: Collection[int] = (),
    in_hand: bool = False,
    took_chips: bool = False,
    ago: int = 0,
    next_out: str = "",
    tie: bool = False,
) -> None:
    """Those who leave together are placed by `ranked_by`, such as the stacks that a hand began with."""
    state, directives, left = change.state, change.directives, []
    for number, chips in ranked_by.items():
        seat = state.seats[number]
        if seat.reserved:
            change.facts.append(Withdrew(seat.player))
        else:
            had = replace(seat, stack=seat.stack or max(chips, 0))
            left.append(LeftSeat(number, had, took_chips and bool(seat.stack)))
            state.gone[number] = left[-1]
            for claimant in state.claims_of(seat.player):
                claimant.left = left[-1]
        if number in deciding:
            seat.deciding, seat.stack = True, 0
        else:
            _clear_seat(change, number)
    if left:
        shared = state.shared_hand if state.hand_was_shared else None
        if not in_hand:
            shared = directives.shared_hand if directives.hand_for_hand and not state.tracks_bets else None
        stacks = {each.seat.player: ranked_by[each.number] for each in left}
        undecided = tuple(each.seat.player for each in left if each.number in deciding)
        at = change.context.now - ago
        hand = state.hand_number * in_hand
        change.facts.append(Busted(stacks, at, undecided, shared, tuple(left), next_out, tie, hand=hand))
        for showdown in state.showdowns:
            if not in_hand or showdown.number != state.hand_number:
                showdown.out_since = tuple(dict.fromkeys([*showdown.out_since, *stacks]))


def decide(change: Change, number: int, *, stays: bool) -> None:
    seat = change.state.seats[number]
    seat.deciding = False
    change.facts.append(Decided(seat.player, stays))
    if stays:
        change.state.gone.pop(number, None)
    else:
        _clear_seat(change, number)


def let_lapse(change: Change, *, every_one: bool = False) -> None:
    """Those who can no longer re-buy are out."""
    for number, seat in list(change.state.seats.items()):
        if seat.deciding and (every_one or why_no_rebuy(change, seat)):
            decide(change, number, stays=False)


def why_no_rebuy(change: Change, seat: Seat) -> tuple[str, str] | None:
    """A refusal's code and message."""
    if change.directives.finished:
        return "rebuys_closed", "Re-buys have closed."
    return purchases.KINDS["rebuy"].why_not(change.context.house, change.clock, seat)


def bring_back_chips(change: Change, seat: Seat, *, took_chips: bool) -> None:
    """Chips that were lost are still in play, so putting them back in front of a player makes no new ones."""
    state = change.state
    if took_chips:
        change.ledger(seat.stack, "put-back", seat, by_rule=True)
        return
    uncounted = min(state.loose, seat.stack)
    state.loose -= uncounted
    if seat.stack > uncounted:
        # Other stacks have them too, until the table is counted.
        change.ledger(seat.stack - uncounted, "put-back", seat, correction=True)
        seat.counted = False


def _clear_seat(change: Change, number: int) -> None:
    del change.state.seats[number]
    side_games.drop(change.state, number)
