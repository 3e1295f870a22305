"""Basic strategy: six decks, the dealer stands on soft 17, double after split, and late surrender."""

from collections.abc import Collection, Sequence
from typing import Literal

from tablectl.model.card import Card
from tablectl.model.commands import PlayMove
from tablectl.rules.blackjack.totals import VALUES, is_soft, total

Decision = PlayMove | Literal["hit"]

_ACE = 11
# Each gives the up cards against which to do it, by the value of the pair or by the hand's total.
_SPLIT = {
    1: range(2, 12), 2: range(2, 8), 3: range(2, 8), 4: range(5, 7), 6: range(2, 7), 7: range(2, 8),
    8: range(2, 12), 9: (2, 3, 4, 5, 6, 8, 9),
}  # fmt: skip
_SURRENDER = {15: (10,), 16: (9, 10, _ACE)}
_DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT = {
    13: range(5, 7), 14: range(5, 7), 15: range(4, 7), 16: range(4, 7), 17: range(3, 7), 18: range(3, 7),
}  # fmt: skip


def basic_strategy(cards: Sequence[Card], up_card: Card, may: Collection[PlayMove]) -> Decision:
    """The best move. `may` is what this hand is allowed besides a hit."""
    points, soft = total(cards), is_soft(cards)
    assert points is not None
    up = _ACE if VALUES[up_card] == 1 else VALUES[up_card]
    if "split" in may and up in _SPLIT.get(VALUES[cards[0]], ()):
        return "split"
    if "surrender" in may and not soft and up in _SURRENDER.get(points, ()):
        return "surrender"
    if "double" in may and up in (_DOUBLE_SOFT if soft else _DOUBLE_HARD).get(points, ()):
        return "double"
    if soft:
        return "stand" if points >= (19 if up >= 9 else 18) else "hit"
    return "stand" if points >= (17 if up >= 7 else 12 if up >= 4 else 13) else "hit"
