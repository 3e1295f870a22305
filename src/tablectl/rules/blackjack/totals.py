"""What cards add up to."""

from collections.abc import Sequence

from tablectl.model.card import DECK, UNKNOWN, Card

VALUES = {card: 1 if card[0] == "A" else int(card[0]) if card[0].isdigit() else 10 for card in DECK}
_BLACKJACKS = frozenset(
    (one, other) for one in DECK for other in DECK if {VALUES[one], VALUES[other]} == {1, 10}
)


def total(cards: Sequence[Card]) -> int | None:
    """With one ace as eleven, if that does not bust. None if any card was not read."""
    if UNKNOWN in cards:
        return None
    hard = sum(VALUES[card] for card in cards)
    return hard + 10 if hard <= 11 and any(card[0] == "A" for card in cards) else hard


def is_soft(cards: Sequence[Card]) -> bool:
    return UNKNOWN not in cards and total(cards) != sum(VALUES[card] for card in cards)


def is_blackjack(cards: Sequence[Card]) -> bool:
    """Takes the same time whatever the cards are, since it is used to peek at the hole card."""
    return tuple(cards) in _BLACKJACKS
