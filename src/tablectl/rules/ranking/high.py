"""The strength of a high hand, as one integer.

A set of ranks is a 13-bit mask, deuce lowest. Two sets of equal size compare as their masks do, so a
strength is the category, the ranks that make it and the kickers, side by side. No tables are built.
"""

from collections.abc import Iterable

from tablectl.model.card import DECK, RANKS, SUITS, Card

(
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    TRIPS,
    STRAIGHT,
    SHORT_DECK_FULL_HOUSE,
    FLUSH,
    DOUBLE_ACE_FLUSH,
    FULL_HOUSE,
    QUADS,
    STRAIGHT_FLUSH,
    FIVE_OF_A_KIND,
    ABOVE_ALL,
) = (category << 26 for category in range(13))

_ALL_RANKS = 0x1FFF
_BIT = {card: 1 << RANKS.index(card[0]) + 13 * SUITS.index(card[1]) for card in DECK}


def strength(cards: Iterable[Card]) -> int:
    """Of the best five among five to seven different, known cards, with no joker. The greater wins."""
    held = 0
    for card in cards:
        held |= _BIT[card]
    c, d, h, s = suits = held & _ALL_RANKS, held >> 13 & _ALL_RANKS, held >> 26 & _ALL_RANKS, held >> 39

    # Seven cards cannot hold a flush or a straight as well as a full house or quads, so these may go first.
    for suit in suits:
        if suit.bit_count() >= 5:
            top = _straight(suit)
            return STRAIGHT_FLUSH | top << 13 if top else FLUSH | _highest(suit, 5) << 13
    ranks = c | d | h | s
    if top := _straight(ranks):
        return STRAIGHT | top << 13

    twice = c & d | h & s | (c | d) & (h | s)
    if not twice:
        return HIGH_CARD | _highest(ranks, 5) << 13
    thrice = c & d & (h | s) | h & s & (c | d)
    if not thrice:
        if twice.bit_count() == 1:
            return PAIR | twice << 13 | _highest(ranks ^ twice, 3)
        pairs = _highest(twice, 2)
        return TWO_PAIR | pairs << 13 | _highest(ranks ^ pairs, 1)
    if quads := c & d & h & s:
        return QUADS | quads << 13 | _highest(ranks ^ quads, 1)
    trips = _highest(thrice, 1)
    if twice != trips:
        return FULL_HOUSE | trips << 13 | _highest(twice ^ trips, 1)
    return TRIPS | trips << 13 | _highest(ranks ^ trips, 2)


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _straight(ranks: int) -> int:
    """The top rank of the best straight, or 0."""
    # The ace is repeated below the deuce, which moves every rank up one place.
    ranks = ranks << 1 | ranks >> 12
    runs = ranks & ranks >> 1
    runs &= runs >> 2 & ranks >> 4
    return runs and 4 << runs.bit_length()
