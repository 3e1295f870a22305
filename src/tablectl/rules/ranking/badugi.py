"""Badugi: the most cards of different rank and suit, and then the lowest, with aces low."""

from collections.abc import Sequence
from itertools import combinations

from tablectl.model.card import ACES_LOW, DECK, JOKER, SUITS, Card
from tablectl.rules.ranking.scale import spelled

_ALL_RANKS = 0x1FFF
_BITS = {card: 1 << ACES_LOW.index(card[0]) | 1 << 13 + SUITS.index(card[1]) for card in DECK} | {JOKER: 0}


def best(cards: Sequence[Card]) -> tuple[int, tuple[Card, ...]]:
    """The strength, and the cards that play."""
    for size in (4, 3, 2):
        strength, playing = max((_strength(group), group) for group in combinations(cards, size))
        if strength:
            return strength, playing
    return max((_strength((card,)), (card,)) for card in cards)


def ranks(strength: int) -> str:
    """Those that play, highest first."""
    return spelled(~strength, ACES_LOW)


def _strength(cards: Sequence[Card]) -> int:
    """0 if two of them share a rank or a suit."""
    held = 0
    for card in cards:
        if held & _BITS[card]:
            return 0
        held |= _BITS[card]
    if JOKER in cards:
        # The lowest rank that is free. A suit always is.
        held |= held + 1
    return len(cards) << 13 | ~held & _ALL_RANKS
