"""Hands that might be the room's best (K8, D5). The floor keeps the score."""

from tablectl import commands
from tablectl.cards.card import DECK, JOKER, UNKNOWN
from tablectl.cards.ranking import Ranked, best
from tablectl.link.messages import HighHand
from tablectl.poker import judging, piles, seen
from tablectl.poker.hand import Hand, Player
from tablectl.refusal import Refusal
from tablectl.table.state import Change


def report(change: Change, hand: Hand, shown: list[Player]) -> None:
    if change.referee.house.high_hand.bonus:
        found = [(player, _at_showdown(hand, player)) for player in shown]
    elif change.referee.house.format == "cash":
        found = [(player, _for_jackpot(hand, player)) for player in shown]
    else:
        return
    felt = change.felt
    change.facts += [
        HighHand(felt.seats[p.seat].player, rank.strength, rank.name, rank.five, False, felt.rounds_closed)
        for p, rank in found
        if rank and felt.holds(p.seat, p.name)
    ]


def call(change: Change, command: commands.CallHighHand) -> None:
    felt, house, cards = change.felt, change.referee.house, command.cards
    seat = felt.seats[felt.seat_of(command.who)]
    if len(cards) != 5 or not set(cards) <= {*DECK, *[JOKER] * house.games.joker}:
        raise Refusal(
            "wrong_card_count", "Give the five cards that make the hand, all from this house's deck."
        )
    piles.check_no_repeat(cards)
    if not house.high_hand.bonus and felt.hand and set(cards) == set(seen.board(felt.hand)):
        change.referee.object("plays_the_board", "That is the board. At least one hole card must play.")
    rank = best("high", cards, (), None, house.games.double_ace_flush)
    assert rank
    change.facts.append(HighHand(seat.player, rank.strength, rank.name, rank.five, True, felt.rounds_closed))
    change.referee.echo = f"{seat.name} showed {rank.name.lower()}"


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
