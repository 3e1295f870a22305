"""A player's best hand: how strong it is, what the dealer calls it, and which five cards make it."""

from collections.abc import Callable, Sequence
from itertools import combinations

from msgspec import Struct

from tablectl.cards import high
from tablectl.cards.card import RANKS, Card
from tablectl.cards.high import strength

__all__ = ["Ranked", "best", "strength"]


class Ranked(Struct, frozen=True):
    """Under one ranking the greater `strength` wins. `five` is in the order that it is shown."""

    strength: int
    name: str
    five: tuple[Card, ...]


_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_ONE = dict(zip(RANKS, _WORDS.split(), strict=True))
_MANY = {rank: word + ("es" if word == "six" else "s") for rank, word in _ONE.items()}

# For each category: its name, and how many cards it takes of each rank, best first.
_HIGH_HANDS = {
    high.HIGH_CARD: ("High card, {one}", (1, 1, 1, 1, 1)),
    high.PAIR: ("Pair of {many}", (2, 1, 1, 1)),
    high.TWO_PAIR: ("Two pair, {many} and {second}", (2, 2, 1)),
    high.TRIPS: ("Three of a kind, {many}", (3, 1, 1)),
    high.STRAIGHT: ("Straight, {one} high", (1, 1, 1, 1, 1)),
    high.FLUSH: ("Flush, {one} high", (1, 1, 1, 1, 1)),
    high.FULL_HOUSE: ("Full house, {many} full of {second}", (3, 2)),
    high.QUADS: ("Four of a kind, {many}", (4, 1)),
    high.STRAIGHT_FLUSH: ("Straight flush, {one} high", (1, 1, 1, 1, 1)),
}
_DOWNWARDS = RANKS[::-1] + "A"


def best(
    ranking: str, hole: Sequence[Card], board: Sequence[Card], from_hole: int | None = None
) -> Ranked | None:
    """The best hand from known cards, or None if no hand qualifies under `ranking`.

    `from_hole` is how many hole cards must play, as two do in Omaha. Otherwise any five of up to seven play.
    """
    measure, describe = _RANKINGS[ranking]
    if from_hole is None:
        # The board goes first so that, of two equal cards, the one that everybody shares is shown.
        return describe((*board, *hole))
    shared = list(combinations(board, 5 - from_hole))
    choices = (common + own for own in combinations(hole, from_hole) for common in shared)
    return describe(max(choices, key=measure))


def _describe_high(cards: Sequence[Card]) -> Ranked:
    value = strength(cards)
    category, ranks, kickers = high.parts(value)
    if category in (high.STRAIGHT, high.STRAIGHT_FLUSH):
        ranks = _DOWNWARDS[_DOWNWARDS.index(ranks) :][:5]
    if category in (high.FLUSH, high.STRAIGHT_FLUSH):
        suits = [card[1] for card in cards]
        suit = max(suits, key=suits.count)
        cards = [card for card in cards if card[1] == suit]
    ranks += kickers

    name, counts = _HIGH_HANDS[category]
    if category == high.STRAIGHT_FLUSH and ranks[0] == "A":
        name = "Royal flush"
    five: list[Card] = []
    for rank, count in zip(ranks, counts, strict=True):
        five += [card for card in cards if card[0] == rank][:count]
    name = name.format(one=_ONE[ranks[0]], many=_MANY[ranks[0]], second=_MANY[ranks[1]])
    return Ranked(value, name, tuple(five))


# A ranking is a bare measure, to choose among many hands, and a description of the one chosen.
_RANKINGS: dict[str, tuple[Callable[[Sequence[Card]], int], Callable[[Sequence[Card]], Ranked | None]]] = {
    "high": (strength, _describe_high),
}
