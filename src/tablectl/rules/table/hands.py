"""A table's side of a poker hand: following its stacks, and who is out when it ends."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules import timetable
from tablectl.rules.link.directives import FloorDirectives
from tablectl.rules.link.messages import ChipReason, Warned
from tablectl.rules.poker.hand import Hand
from tablectl.rules.poker.play import no_hand, play
from tablectl.rules.table import busts, counting, high_hands, knockouts, showdowns, side_games
from tablectl.rules.table.lineup import misdealt
from tablectl.rules.table.state import Change, TableState


def track(change: Change, command: commands.Track) -> None:
    state, tracked = change.state, change.state.tracks_bets
    state.tracking = command.level
    if state.tracks_bets and not tracked and not state.in_hand:
        counting.start_tracking(change)
    elif not state.in_hand:
        counting.lose_track(state)
    change.context.echo = f"Tracking {command.level} from the next hand"


def confirm_showdowns(change: Change, command: commands.ConfirmShowdowns) -> None:
    change.state = confirming(change.state, command.on)


def confirming(state: TableState, on: bool) -> TableState:
    """Turning it off waits for the next hand, since this one may be waiting for OK."""
    hand = replace(state.hand, confirm=True) if state.hand and on else state.hand
    if state.contest and state.contest.hand and on:
        state = replace(state, contest=replace(state.contest, hand=replace(state.contest.hand, confirm=True)))
    return replace(state, confirm=on, hand=hand)


def in_hand(change: Change, command: commands.HandCommand) -> None:
    state, hand = change.state, change.state.hand
    if not state.in_play and not state.tracks_bets:
        raise Refusal(
            "not_tracked", f"This table tracks only the {state.tracking}. Track bets or cards to key that."
        )
    if hand is None:
        raise no_hand()
    was_in_play = hand.in_play
    if was_in_play and isinstance(command, commands.OutOfTurn) and _only_warned(change, hand, command):
        return
    play(hand, command, change.context)
    if was_in_play:
        follow(change, hand)
    else:
        _count_shown_hands(change, hand)


def follow(change: Change, hand: Hand) -> None:
    """After any change to a hand that was in play."""
    state = change.state
    for player in hand.players:
        state.seats[player.seat].stack = player.stack
        if hand.stage == "abandoned":
            state.seats[player.seat].counted = False
    if hand.removed != state.booked:
        reason: ChipReason = "rake" if change.context.house.features.ledger else "odd-chips"
        change.ledger(state.booked - hand.removed, reason, by_rule=True)
        state.booked = hand.removed
    if not hand.in_play:
        counting.lose_track(state)
        showdowns.remember(change, hand)
        _count_shown_hands(change, hand)
        # By the seat's stack, since a side game may just have paid one who lost the pot.
        broke = {
            each.seat: each.started_with
            for each in hand.players
            if not (each.stack or state.seats[each.seat].stack)
        }
        credits = knockouts.by_the_pots(change, hand)
        busts.bust(change, broke, in_hand=True)
        change.facts += credits


def check_ready(change: Change) -> None:
    state, context = change.state, change.context
    if state.in_hand:
        raise Refusal("hand_in_play", "A hand is in play. Finish it first, or call a misdeal, or abandon it.")
    if state.tracking == "clock":
        raise Refusal(
            "not_tracked", "This table tracks only the clock. Track the button or more to start hands."
        )
    if len(state.seats) < 2:
        raise Refusal("too_few_players", "A hand needs two players. Seat another first.")
    if misdealt(state):
        return
    if held := why_no_hand(state, change.number, change.directives, context.house, context.now):
        context.disallow(*held)
    timetable.enforce(
        change.directives.daytime,
        "curfew",
        context,
        "curfew",
        "No hand starts after {}. The director finishes the event.",
    )


def why_no_hand(
    state: TableState, table: int, directives: FloorDirectives, house: House, now: int
) -> tuple[str, str] | None:
    """A refusal's code and message, if the floor is holding this table."""
    clock = clocks.read(directives.clock, house.levels, now)
    if directives.decided:
        return "finished", "Everyone who is left has won a seat, so the event is finished."
    if clock.on_break:
        return (
            "on_break",
            "No hand starts during a break. Wait for it to end. Only the director can end it early.",
        )
    if clocks.time_is_up(clock, house):
        return "time_is_up", "Time is up. Count every stack, so that the round can close."
    if directives.hand_for_hand and state.shared_hand == directives.shared_hand:
        return "hand_for_hand", "Hand for hand: wait until every table has finished."
    if any(move.why == "final" and move.table == table for move in directives.moves.values()):
        return "redrawing", "The final table is being seated. Confirm each player as they sit down."
    return None


def _only_warned(change: Change, hand: Hand, command: commands.OutOfTurn) -> bool:
    """L9: where only chips bind, words out of turn earn a warning."""
    context = change.context
    if context.house.betting.out_of_turn == "binds" or command.move == "fold":
        return False
    if not command.spoken and command.move != "check":
        return False
    player = hand.live_player(command.who)
    change.facts.append(Warned(change.state.seats[player.seat].player, "Spoke out of turn", context.now))
    context.echo = f"{player.name} is warned for speaking out of turn. It does not bind"
    return True


def _count_shown_hands(change: Change, hand: Hand) -> None:
    """The box never scores from cards that it merely knows, and scores each shown hand once."""
    state = change.state
    fresh = [player for player in hand.live if player.shown and player.seat not in state.counted_shown]
    if hand.stage == "paid" and fresh:
        state.counted_shown += [player.seat for player in fresh]
        high_hands.report(change, hand, fresh)
        side_games.score(change, hand, fresh)
