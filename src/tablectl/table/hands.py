"""A table's side of a poker hand: following its stacks, and who is out when it ends."""

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands
from tablectl.link.messages import Busted, LedgerLine
from tablectl.poker.hand import Hand
from tablectl.poker.play import no_hand, play
from tablectl.refusal import Refusal
from tablectl.table import high_hands, side_games
from tablectl.table.lineup import misdealt
from tablectl.table.state import Change, Felt


def track(change: Change, command: commands.Track) -> None:
    change.felt.tracking = command.level
    if not change.felt.in_play:
        lose_track(change.felt)
    change.referee.echo = f"Tracking {command.level} from the next hand"


def confirm_showdowns(change: Change, command: commands.ConfirmShowdowns) -> None:
    change.felt = confirming(change.felt, command.on)


def confirming(felt: Felt, on: bool) -> Felt:
    """Turning it off waits for the next hand, since this one may be waiting for OK."""
    hand = replace(felt.hand, confirm=True) if felt.hand and on else felt.hand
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
        reason = "rake" if change.referee.house.format == "cash" else "odd chips"
        change.facts.append(LedgerLine(felt.booked - hand.removed, reason, by_rule=True))
        felt.booked = hand.removed
    if not hand.in_play:
        lose_track(felt)
        _count_shown_hands(change, hand)
        bust(change, {player.seat: player.started_with for player in hand.players if not player.stack})


def bust(change: Change, started_with: dict[int, int]) -> None:
    """Outside a tournament a player with no chips keeps their seat, and is dealt out until they buy more."""
    if started_with and change.referee.house.format == "tournament":
        leave(change, started_with)


def leave(change: Change, started_with: dict[int, int]) -> None:
    stacks = {change.felt.seats.pop(number).name: chips for number, chips in started_with.items()}
    for name in stacks:
        side_games.drop(change.felt, name)
    change.facts.append(Busted(stacks, change.referee.now))


def check_ready(change: Change) -> None:
    felt, referee = change.felt, change.referee
    if felt.in_play:
        raise Refusal("hand_in_play", "A hand is in play. Finish it first, or call a misdeal, or abandon it.")
    if felt.tracking == "clock":
        raise Refusal(
            "not_tracked", "This table tracks only the clock. Track the button or more to start hands."
        )
    if len(felt.seats) < 2:
        raise Refusal("too_few_players", "A hand needs two players. Seat another first.")
    if not misdealt(felt) and clocks.read(change.terms.clock, referee.house.levels, referee.now).on_break:
        referee.object("on_break", "No hand starts during a break. Wait for it to end, or move the clock on.")


def lose_track(felt: Felt) -> None:
    if not felt.tracks_bets:
        for seat in felt.seats.values():
            seat.counted = False


def _count_shown_hands(change: Change, hand: Hand) -> None:
    """The box never scores from cards that it merely knows, and scores each shown hand once."""
    felt = change.felt
    fresh = [player for player in hand.live if player.shown and player.seat not in felt.counted_shown]
    if hand.stage == "paid" and fresh:
        felt.counted_shown += [player.seat for player in fresh]
        high_hands.report(change, hand, fresh)
        side_games.score(change, hand, fresh)
