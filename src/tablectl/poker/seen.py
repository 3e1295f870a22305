"""Which cards are face up on the felt. Views, verdicts and the checks on keyed cards read only these."""

from tablectl.cards.card import UNKNOWN, Card
from tablectl.poker import dealing
from tablectl.poker.hand import BOARD, Hand, Player


def board(hand: Hand) -> list[Card]:
    """Up to the last deal of which any card is known."""
    cards = list(hand.cards.piles[BOARD])
    if dealing.has_surplus(hand):
        # Off the screen at once, though `unscan` can still bring them back.
        for pile, index in dealing.unchecked_slots(hand):
            if pile == BOARD:
                cards[index] = UNKNOWN
    known = max((index + 1 for index, card in enumerate(cards) if card != UNKNOWN), default=0)
    return cards[: min(size for size in board_sizes(hand) if size >= known)]


def board_sizes(hand: Hand) -> list[int]:
    return [hand.game.board_size(street) for street in range(len(hand.game.streets))]


def whole_board(hand: Hand) -> list[Card] | None:
    cards = board(hand)
    return cards if len(cards) == hand.game.board_size() and UNKNOWN not in cards else None


def face_up(hand: Hand, player: Player) -> list[Card]:
    return hand.cards.piles[player.seat] if player.shown else []


def public_cards(hand: Hand, *, apart_from: int | None = None) -> set[Card]:
    piles = {player.seat: face_up(hand, player) for player in hand.players} | {BOARD: board(hand)}
    return {card for pile, cards in piles.items() if pile != apart_from for card in cards} - {UNKNOWN}
