"""A table's side of a hand: starting one, following its stacks, and who is out when it ends."""

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands
from tablectl.blinds import Blinds
from tablectl.houses.settings import House
from tablectl.link.messages import Busted, Terms
from tablectl.poker import positions as moving
from tablectl.poker import start
from tablectl.poker.games import GAMES
from tablectl.poker.hand import Hand
from tablectl.poker.play import no_hand, play
from tablectl.poker.positions import Positions
from tablectl.refusal import Refusal
from tablectl.table.state import Change, Felt


def track(change: Change, command: commands.Track) -> None:
    change.felt.tracking = command.level
    if not change.felt.in_play:
        _lose_track(change.felt)
    change.referee.echo = f"Tracking {command.level} from the next hand"


def confirm_showdowns(change: Change, command: commands.ConfirmShowdowns) -> None:
    change.felt = confirming(change.felt, command.on)


def confirming(felt: Felt, on: bool) -> Felt:
    """Turning it off waits for the next hand, since this one may be waiting for OK."""
    hand = replace(felt.hand, confirm=True) if felt.hand and on else felt.hand
    return replace(felt, confirm=on, hand=hand)


def new_hand(change: Change, command: commands.NewHand) -> None:
    felt, referee = change.felt, change.referee
    _check_ready(change)
    game = GAMES.get(command.game or "holdem")
    if game is None:
        raise Refusal("no_such_game", f"That is not a game here. The games are: {', '.join(GAMES)}.")
    redeal, positions = misdealt(felt), next_positions(felt)
    assert positions
    blinds = next_blinds(felt, change.terms, referee.house, referee.now)
    seats = {number: felt.seats[number] for number in next_players(felt)}
    if all(seat.away for seat in seats.values()):
        raise Refusal("all_away", "Every player is away. Mark someone as back first.")

    felt.hand_number += not redeal
    felt.hand, felt.positions, felt.next_button = None, positions, None
    felt.no_small_blind = positions.small not in seats or not blinds.small
    for seat in seats.values():
        seat.dealt_in = True
    referee.echo = f"Hand {felt.hand_number}"
    if not felt.tracks_bets:
        _lose_track(felt)
        return
    stacks = {number: (seat.name, seat.stack) for number, seat in seats.items()}
    felt.hand = hand = start.new_hand(felt.hand_number, game, stacks, positions, blinds, change.terms.chip)
    hand.scanning, hand.confirm = felt.tracking == "cards", felt.confirm
    start.begin(hand, start.usual_posts(hand), referee, [number for number in seats if seats[number].away])
    follow(change, hand)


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


def follow(change: Change, hand: Hand) -> None:
    """After any change to a hand that was in play."""
    felt = change.felt
    for player in hand.players:
        felt.seats[player.seat].stack = player.stack
        if hand.stage == "abandoned":
            felt.seats[player.seat].counted = False
    if not hand.in_play:
        _lose_track(felt)
        bust(change, {player.seat: player.started_with for player in hand.players if not player.stack})


def bust(change: Change, started_with: dict[int, int]) -> None:
    if started_with:
        stacks = {change.felt.seats.pop(number).name: chips for number, chips in started_with.items()}
        change.facts.append(Busted(stacks, change.referee.now))


def misdealt(felt: Felt) -> Hand | None:
    """S18: the hand whose button, players and level the next one repeats."""
    return felt.hand if felt.hand and felt.hand.stage == "misdeal" else None


def next_players(felt: Felt) -> list[int]:
    if hand := misdealt(felt):
        same = [number for number, seat in felt.seats.items() if hand.find(seat.name)]
        if len(same) > 1:
            return same
    return list(felt.seats)


def next_positions(felt: Felt) -> Positions | None:
    seats, last = next_players(felt), felt.positions
    if len(seats) < 2:
        return None
    if felt.next_button or last is None:
        return moving.from_button(seats, felt.next_button or min(seats))
    if hand := misdealt(felt):
        unchanged = set(seats) == {player.seat for player in hand.players}
        return last if unchanged else moving.from_button(seats, last.button)
    return moving.following(seats, last)


def next_blinds(felt: Felt, terms: Terms, house: House, now: int) -> Blinds:
    if hand := misdealt(felt):
        return hand.blinds
    return clocks.blinds(clocks.read(terms.clock, house.levels, now), house)


def _check_ready(change: Change) -> None:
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


def _lose_track(felt: Felt) -> None:
    if not felt.tracks_bets:
        for seat in felt.seats.values():
            seat.counted = False
