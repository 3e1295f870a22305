"""Who has the best hand for each half of a pot (S15, D17). Only cards that are face up are ever judged."""

from collections.abc import Sequence
from functools import lru_cache

from tablectl.model.card import UNKNOWN, Card
from tablectl.model.records import Half
from tablectl.rules.poker import seen
from tablectl.rules.poker.hand import BOARD, BOARD2, Hand, Player
from tablectl.rules.ranking.best_hand import Ranked, best

# Every view of a showdown asks for the same few hands again.
_best = lru_cache(maxsize=64)(best)


def can_judge(hand: Hand, player: Player) -> bool:
    if not player.shown or hand.stage not in ("showdown", "paid"):
        return False
    cards = seen.ever_face_up(hand, player)
    if len(cards) < hand.game.hand_size() or UNKNOWN in cards:
        return False
    return all(seen.whole_board(hand, pile) is not None for pile in hand.boards)


def ranked(hand: Hand, player: Player, half: Half = "") -> Ranked | None:
    """None if it cannot be judged yet, or is no qualifying low."""
    if not can_judge(hand, player):
        return None
    ranking = hand.game.low if half == "low" else hand.game.ranking
    return rank(hand, ranking, hand.held(player), seen.board(hand, BOARD2 if half == "board2" else BOARD))


def rank(hand: Hand, ranking: str, hole: Sequence[Card], board: Sequence[Card]) -> Ranked | None:
    game = hand.game
    return _best(ranking, tuple(hole), tuple(board), game.from_hole, game.double_ace_flush)


def winners(hand: Hand, contenders: list[Player]) -> dict[Half, list[int]]:
    """The seats that take each half. A half that nobody can claim is left out, and so joins the other."""
    strengths = {
        half: {p.seat: found.strength for p in contenders if (found := ranked(hand, p, half))}
        for half in hand.game.halves
    }
    if all(player.declared for player in contenders) and (claims := _valid_claims(contenders, strengths)):
        strengths = claims
    return {
        half: [seat for seat, strength in by_seat.items() if strength == max(by_seat.values())]
        for half, by_seat in strengths.items()
        if by_seat
    }


def low_winners(hand: Hand, contenders: list[Player], half: Half) -> list[int]:
    """Of one board of a hi-lo game that is run twice. Otherwise nobody."""
    if not (hand.twice_from and hand.game.low):
        return []
    board = seen.board(hand, BOARD2 if half == "board2" else BOARD)
    lows = {
        p.seat: low.strength for p in contenders if (low := rank(hand, hand.game.low, hand.held(p), board))
    }
    return [seat for seat, strength in lows.items() if strength == max(lows.values())]


def _valid_claims(
    contenders: list[Player], strengths: dict[Half, dict[int, int]]
) -> dict[Half, dict[int, int]]:
    """The declarations that win each half (D17). If empty, the cards alone decide."""
    said = {player.seat: player.declared for player in contenders}
    claims = {
        half: {seat: strength for seat, strength in by_seat.items() if said[seat] in (half, "both")}
        for half, by_seat in strengths.items()
    }

    def scoops(seat: int) -> bool:
        return all(
            seat in by_seat
            and all(by_seat[seat] > rival for other, rival in by_seat.items() if other != seat)
            for by_seat in claims.values()
        )

    failed = {seat for seat in said if said[seat] == "both" and not scoops(seat)}
    valid = {half: {s: v for s, v in by_seat.items() if s not in failed} for half, by_seat in claims.items()}
    return {half: by_seat for half, by_seat in valid.items() if by_seat}
