"""What the dealer calls a hand, and the order in which its cards are laid out."""

from collections.abc import Sequence

from tablectl.model.card import JOKER, RANKS, Card
from tablectl.rules.ranking import high
from tablectl.rules.ranking.scale import Scale

_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_ONE = dict(zip(RANKS, _WORDS.split(), strict=True))
_MANY = {rank: word + ("es" if word == "six" else "s") for rank, word in _ONE.items()}

_FULL_HOUSE = ("Full house, {many} full of {second}", (3, 2))
# For each category: its name, and how many cards it takes of each rank, best first.
_HANDS = {
    high.HIGH_CARD: ("High card, {one}", (1, 1, 1, 1, 1)),
    high.PAIR: ("Pair of {many}", (2, 1, 1, 1)),
    high.TWO_PAIR: ("Two pair, {many} and {second}", (2, 2, 1)),
    high.TRIPS: ("Three of a kind, {many}", (3, 1, 1)),
    high.STRAIGHT: ("Straight, {one} high", (1, 1, 1, 1, 1)),
    high.SHORT_DECK_FULL_HOUSE: _FULL_HOUSE,
    high.FLUSH: ("Flush, {one} high", (1, 1, 1, 1, 1)),
    high.DOUBLE_ACE_FLUSH: ("Flush, double-ace high", (2, 1, 1, 1)),
    high.FULL_HOUSE: _FULL_HOUSE,
    high.QUADS: ("Four of a kind, {many}", (4, 1)),
    high.STRAIGHT_FLUSH: ("Straight flush, {one} high", (1, 1, 1, 1, 1)),
    high.FIVE_OF_A_KIND: ("Five of a kind, {many}", (5,)),
}
_BADUGIS = {1: "One-card {}", 2: "Two-card {}", 3: "Three-card {}", 4: "{} badugi"}


def describe(scale: Scale, strength: int, five: Sequence[Card]) -> tuple[str, tuple[Card, ...]]:
    category, ranks, kickers = scale.parts(strength)
    if category in (high.STRAIGHT, high.STRAIGHT_FLUSH):
        downwards = scale.order[::-1] + "A"
        ranks = downwards[downwards.index(ranks) :][:5]
    ranks += kickers

    name, counts = _HANDS[category]
    if category == high.STRAIGHT_FLUSH and ranks[0] == "A":
        name = "Royal flush"
    elif category == high.HIGH_CARD and scale.low:
        name = f"{_read_out(ranks)} low"
    else:
        name = name.format(one=_ONE[ranks[0]], many=_MANY[ranks[0]], second=_MANY.get(ranks[1:2]))
    return name, _laid_out(five, "".join(rank * count for rank, count in zip(ranks, counts, strict=True)))


def describe_badugi(ranks: str, cards: Sequence[Card]) -> tuple[str, tuple[Card, ...]]:
    return _BADUGIS[len(ranks)].format(_read_out(ranks)), _laid_out(cards, ranks)


def _read_out(ranks: str) -> str:
    return "-".join(ranks).replace("T", "10")


def _laid_out(cards: Sequence[Card], ranks: str) -> tuple[Card, ...]:
    """One card for each of `ranks`, with the joker in the place of the one that is missing."""
    places = [JOKER] * len(ranks)
    for card in cards:
        if card != JOKER:
            places[places.index(JOKER, ranks.index(card[0]))] = card
    return tuple(places)
