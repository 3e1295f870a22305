"""Hands that might be the room's best (K8, D5). The floor keeps the score."""

from tablectl.model import commands
from tablectl.model.card import DECK, JOKER, UNKNOWN
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules.link.messages import HighHand
from tablectl.rules.poker import judging, piles, seen
from tablectl.rules.poker.hand import Hand, Player
from tablectl.rules.ranking.best_hand import Ranked, best
from tablectl.rules.table.state import Change


def report(change: Change, hand: Hand, shown: list[Player]) -> None:
    if change.context.house.high_hand.bonus:
        found = [(player, _at_showdown(hand, player)) for player in shown]
    elif change.context.house.features.side_games:
        found = [(player, _for_jackpot(hand, player)) for player in shown]
    else:
        return
    change.facts += [
        _fact(change, change.state.seats[player.seat], rank, called=False)
        for player, rank in found
        if rank and change.state.holds(player.seat, player.name)
    ]


def call(change: Change, command: commands.CallHighHand) -> None:
    state, house, cards = change.state, change.context.house, command.cards
    seat = state.seats[state.seat_of(command.who)]
    if len(cards) != 5 or not set(cards) <= {*DECK, *[JOKER] * house.games.joker}:
        raise Refusal(
            "wrong_card_count", "Give the five cards that make the hand, all from this house's deck."
        )
    piles.check_no_repeat(cards)
    if not house.high_hand.bonus and state.hand and set(cards) == set(seen.board(state.hand)):
        change.context.disallow("plays_the_board", "That is the board. At least one hole card must play.")
    rank = best("high", cards, (), None, house.games.double_ace_flush)
    assert rank
    change.facts.append(_fact(change, seat, rank, called=True))
    change.context.echo = f"{seat.name} showed {rank.name.lower()}"


def _fact(change: Change, seat: Seat, rank: Ranked, *, called: bool) -> HighHand:
    closed, now = change.state.rounds_closed, change.context.now
    return HighHand(seat.player, rank.strength, rank.name, rank.five, called, closed, now)


def _at_showdown(hand: Hand, player: Player) -> Ranked | None:
    if not hand.called or hand.game.ranking != "high":
        return None
    ranks = [judging.ranked(hand, player, half) for half in hand.game.halves if half != "low"]
    return max(filter(None, ranks), key=lambda rank: rank.strength, default=None)


def _for_jackpot(hand: Hand, player: Player) -> Ranked | None:
    board = seen.board(hand)
    if not hand.game.is_holdem or not board or UNKNOWN in board:
        return None
    rank = judging.rank(hand, "high", hand.held(player), board)
    shared = judging.rank(hand, "high", (), board) if len(board) == 5 else None
    return None if rank and shared and rank.strength <= shared.strength else rank
