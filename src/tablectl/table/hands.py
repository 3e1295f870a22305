"""A table's side of a poker hand: following its stacks, and who is out when it ends."""

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands, timetable
from tablectl.houses.settings import House
from tablectl.link.messages import ChipReason, Warned
from tablectl.link.terms import Terms
from tablectl.poker.hand import Hand
from tablectl.poker.play import no_hand, play
from tablectl.refusal import Refusal
from tablectl.table import busts, counting, high_hands, side_games
from tablectl.table.lineup import misdealt
from tablectl.table.state import Change, Felt


def track(change: Change, command: commands.Track) -> None:
    felt, tracked = change.felt, change.felt.tracks_bets
    felt.tracking = command.level
    if felt.tracks_bets and not tracked and not felt.playing:
        counting.start_tracking(change)
    elif not felt.playing:
        counting.lose_track(felt)
    change.referee.echo = f"Tracking {command.level} from the next hand"


def confirm_showdowns(change: Change, command: commands.ConfirmShowdowns) -> None:
    change.felt = confirming(change.felt, command.on)


def confirming(felt: Felt, on: bool) -> Felt:
    """Turning it off waits for the next hand, since this one may be waiting for OK."""
    hand = replace(felt.hand, confirm=True) if felt.hand and on else felt.hand
    if felt.contest and felt.contest.hand and on:
        felt = replace(felt, contest=replace(felt.contest, hand=replace(felt.contest.hand, confirm=True)))
    return replace(felt, confirm=on, hand=hand)


def in_hand(change: Change, command: commands.HandCommand) -> None:
    felt, hand = change.felt, change.felt.hand
    if not felt.in_play and not felt.tracks_bets:
        raise Refusal(
            "not_tracked", f"This table tracks only the {felt.tracking}. Track bets or cards to key that."
        )
    if hand is None:
        raise no_hand()
    was_in_play = hand.in_play
    if was_in_play and isinstance(command, commands.OutOfTurn) and _only_warned(change, hand, command):
        return
    play(hand, command, change.referee)
    if was_in_play:
        follow(change, hand)
    else:
        _count_shown_hands(change, hand)


def follow(change: Change, hand: Hand) -> None:
    """After any change to a hand that was in play."""
    felt = change.felt
    for player in hand.players:
        felt.seats[player.seat].stack = player.stack
        if hand.stage == "abandoned":
            felt.seats[player.seat].counted = False
    if hand.removed != felt.booked:
        reason: ChipReason = "rake" if change.referee.house.format == "cash" else "odd-chips"
        change.ledger(felt.booked - hand.removed, reason, by_rule=True)
        felt.booked = hand.removed
    if not hand.in_play:
        counting.lose_track(felt)
        _count_shown_hands(change, hand)
        broke = {player.seat: player.started_with for player in hand.players if not player.stack}
        busts.bust(change, broke, in_hand=True)


def check_ready(change: Change) -> None:
    felt, referee = change.felt, change.referee
    if felt.playing:
        raise Refusal("hand_in_play", "A hand is in play. Finish it first, or call a misdeal, or abandon it.")
    if felt.tracking == "clock":
        raise Refusal(
            "not_tracked", "This table tracks only the clock. Track the button or more to start hands."
        )
    if len(felt.seats) < 2:
        raise Refusal("too_few_players", "A hand needs two players. Seat another first.")
    if misdealt(felt):
        return
    if held := why_no_hand(felt, change.number, change.terms, referee.house, referee.now):
        referee.object(*held)
    timetable.enforce(
        change.terms.daytime,
        "curfew",
        referee,
        "curfew",
        "No hand starts after {}. The director finishes the event.",
    )


def why_no_hand(felt: Felt, table: int, terms: Terms, house: House, now: int) -> tuple[str, str] | None:
    """A refusal's code and message, if the floor is holding this table."""
    clock = clocks.read(terms.clock, house.levels, now)
    if clock.on_break:
        return (
            "on_break",
            "No hand starts during a break. Wait for it to end. Only the director can end it early.",
        )
    if clocks.time_is_up(clock, house):
        return "time_is_up", "Time is up. Count every stack, so that the round can close."
    if terms.hand_for_hand and felt.shared_hand == terms.shared_hand:
        return "hand_for_hand", "Hand for hand: wait until every table has finished."
    if any(move.why == "final" and move.table == table for move in terms.moves.values()):
        return "redrawing", "The final table is being seated. Confirm each player as they sit down."
    return None


def _only_warned(change: Change, hand: Hand, command: commands.OutOfTurn) -> bool:
    """L9: where only chips bind, words out of turn earn a warning."""
    referee = change.referee
    if referee.house.betting.out_of_turn == "binds" or command.move == "fold":
        return False
    if not command.spoken and command.move != "check":
        return False
    player = hand.live_player(command.who)
    change.facts.append(Warned(change.felt.seats[player.seat].player, "Spoke out of turn", referee.now))
    referee.echo = f"{player.name} is warned for speaking out of turn. It does not bind"
    return True


def _count_shown_hands(change: Change, hand: Hand) -> None:
    """The box never scores from cards that it merely knows, and scores each shown hand once."""
    felt = change.felt
    fresh = [player for player in hand.live if player.shown and player.seat not in felt.counted_shown]
    if hand.stage == "paid" and fresh:
        felt.counted_shown += [player.seat for player in fresh]
        high_hands.report(change, hand, fresh)
        side_games.score(change, hand, fresh)
