"""How five cards rank, high or low, with or without the joker.

Five cards are worth what their ranks are, and whether they are all of one suit. Each rank has a prime, so
that a product names the ranks in any order, and each product's strength is worked out when first met.
Values are laid out as in `high`, and a low's strength is its value turned upside down.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from tablectl.model.card import DECK, JOKER, RANKS, SUITS, Card
from tablectl.rules.ranking import high

# Below every strength, and not 0, so that a table can tell it from an entry that is missing.
NO_HAND = -1

_RANK_PRIME = dict(zip(RANKS, (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41), strict=True))
_JOKER_PRIME = 43
_ANY_SUIT = 0b1111
_PRIME = {card: _RANK_PRIME[card[0]] for card in DECK} | {JOKER: _JOKER_PRIME}
_SUIT = {card: 1 << SUITS.index(card[1]) for card in DECK} | {JOKER: _ANY_SUIT}


class Scale:
    """One way to rank five cards. `order` is its ranks, lowest first."""

    def __init__(
        self,
        order: str,
        *,
        low: bool = False,
        straights_and_flushes: bool = True,
        eight_or_better: bool = False,
        flush_beats_full_house: bool = False,
        double_ace_flush: bool = False,
    ) -> None:
        self.order = order
        self.low = low
        self._bit = {rank: 1 << place for place, rank in enumerate(order)}
        self._ace = self._bit["A"]
        self._flushes = straights_and_flushes
        self._double_ace_flush = double_ace_flush
        self._full_house = high.SHORT_DECK_FULL_HOUSE if flush_beats_full_house else high.FULL_HOUSE
        self._too_high = self._bit["9"] << 13 if eight_or_better else high.ABOVE_ALL
        # Each straight's ranks, and its top rank.
        self._straights: dict[int, int] = {}
        if straights_and_flushes:
            self._straights = {0b11111 << place: 0b10000 << place for place in range(len(order) - 4)}
            # Only in a high hand does the ace play at both ends.
            if not low:
                self._straights[self._ace | 0b1111] = 0b1000
        # By product, so neither outgrows the 7,995 sets of five ranks, counting the joker as a rank.
        self._mixed: dict[int, int] = {}
        self._suited: dict[int, int] = {}
        self._ranks = cache(self._factorise)

    def strengths(self, hole: Sequence[Card], board: Sequence[Card], from_hole: int | None) -> list[int]:
        """Of every five cards that may play, numbered as in `choice`. NO_HAND where they do not qualify."""
        mixed, suited, learn = self._mixed, self._suited, self._learn
        if from_hole is not None:
            shared = _board_groups(tuple(board), 5 - from_hole)
            return [
                (suited if own_suit & suit else mixed).get(own * common)
                or learn(own, common, own_suit & suit)
                for own, own_suit in _groups(hole, from_hole)
                for common, suit in shared
            ]
        cards = (*board, *hole)
        if self._flushes and _five_of_a_suit(cards):
            return [
                (suited if suit else mixed).get(five) or learn(five, 1, suit)
                for five, suit in _groups(cards, 5)
            ]
        return [
            mixed.get(a * b * c * d * e) or learn(a * b, c * d * e, 0)
            for a, b, c, d, e in combinations([_PRIME[card] for card in cards], 5)
        ]

    def parts(self, strength: int) -> tuple[int, str, str]:
        """A strength's category, the ranks that make it (a straight's top rank) and its kickers."""
        value = high.ABOVE_ALL - strength if self.low else strength
        return value >> 26 << 26, spelled(value >> 13, self.order), spelled(value, self.order)

    def showing(self, cards: Sequence[Card]) -> int:
        """The strength of fewer than five cards, which make no straight or flush."""
        ranks = [self._bit[card[0]] for card in cards if card != JOKER]
        hands = [[*ranks, wild] for wild in self._bit.values()] if JOKER in cards else [ranks]
        values = [self._value(hand, suited=False) for hand in hands]
        return high.ABOVE_ALL - min(values) if self.low else max(values)

    def _learn(self, some: int, rest: int, suit: int) -> int:
        """Works out the strength of a product not seen before, from the ranks of its two factors."""
        ranks = self._ranks(some) + self._ranks(rest)
        if len(ranks) == 5:
            value = self._value(ranks, self._flushes and suit != 0)
        else:
            value = self._wild_low(ranks) if self.low else self._wild_high(ranks, suit != 0)
        if self.low:
            value = high.ABOVE_ALL - value if value < self._too_high else NO_HAND
        (self._suited if suit else self._mixed)[some * rest] = value
        return value

    def _factorise(self, product: int) -> list[int]:
        """Its ranks, leaving out the joker."""
        ranks = []
        for rank, prime in _RANK_PRIME.items():
            while not product % prime:
                product //= prime
                ranks.append(self._bit[rank])
        return ranks

    def _wild_low(self, four: list[int]) -> int:
        # The joker takes the lowest new rank that makes no straight, in a suit that makes no flush.
        held = sum(set(four))
        wild = 1
        while wild & held or wild | held in self._straights:
            wild <<= 1
        return self._value([*four, wild], suited=False)

    def _wild_high(self, four: list[int], suited: bool) -> int:
        held = sum(set(four))
        if not suited:
            wilds = {wild for wild in self._bit.values() if wild & held or wild | held in self._straights}
            return max(self._value([*four, wild], suited=False) for wild in wilds)
        value = max(self._value([*four, wild], suited=True) for wild in self._bit.values() if not wild & held)
        if self._double_ace_flush and held & self._ace:
            return max(value, high.DOUBLE_ACE_FLUSH | self._ace << 13 | held ^ self._ace)
        return value

    def _value(self, ranks: list[int], suited: bool) -> int:
        once = twice = thrice = four_times = 0
        for rank in ranks:
            if not once & rank:
                once |= rank
            elif not twice & rank:
                twice |= rank
            elif not thrice & rank:
                thrice |= rank
            elif not four_times:
                four_times = rank
            else:
                return high.FIVE_OF_A_KIND | rank << 13
        if not twice:
            if top := self._straights.get(once):
                return (high.STRAIGHT_FLUSH if suited else high.STRAIGHT) | top << 13
            return (high.FLUSH if suited else high.HIGH_CARD) | once << 13
        if not thrice:
            return (high.PAIR if twice.bit_count() == 1 else high.TWO_PAIR) | twice << 13 | once ^ twice
        if four_times:
            return high.QUADS | thrice << 13 | once ^ thrice
        return (high.TRIPS if twice == thrice else self._full_house) | thrice << 13 | once ^ thrice


def choice(
    hole: Sequence[Card], board: Sequence[Card], from_hole: int | None, number: int
) -> tuple[Card, ...]:
    """One of the ways to play five cards."""
    # The board goes first so that, of two equal cards, the one that everybody shares is shown.
    if from_hole is None:
        return list(combinations((*board, *hole), 5))[number]
    shared = list(combinations(board, 5 - from_hole))
    own, common = divmod(number, len(shared))
    return shared[common] + list(combinations(hole, from_hole))[own]


def spelled(ranks: int, order: str) -> str:
    """The ranks in the lowest 13 bits of a mask, highest first."""
    ranks &= 0x1FFF
    letters = ""
    while ranks:
        top = ranks.bit_length() - 1
        letters += order[top]
        ranks ^= 1 << top
    return letters


def _groups(cards: Iterable[Card], size: int) -> list[tuple[int, int]]:
    """For each way to take `size` cards, its product, and the suit that they all share or 0."""
    # Omaha's two sizes are most of the calls, and are quicker written out.
    if size == 2:
        return [(_PRIME[a] * _PRIME[b], _SUIT[a] & _SUIT[b]) for a, b in combinations(cards, 2)]
    if size == 3:
        return [
            (_PRIME[a] * _PRIME[b] * _PRIME[c], _SUIT[a] & _SUIT[b] & _SUIT[c])
            for a, b, c in combinations(cards, 3)
        ]
    groups = []
    for group in combinations(cards, size):
        product, suit = 1, _ANY_SUIT
        for card in group:
            product *= _PRIME[card]
            suit &= _SUIT[card]
        groups.append((product, suit))
    return groups


# Every player in turn is measured against the same board or two.
_board_groups = lru_cache(maxsize=4)(_groups)


def _five_of_a_suit(cards: Sequence[Card]) -> bool:
    # No letter of a rank, or of "joker", is a suit's.
    letters = "".join(cards)
    return max(map(letters.count, SUITS)) + (JOKER in cards) >= 5
