"""The order of a new pack, and cards in plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tablectl.files.deck_file import Deck
from tablectl.model.card import JOKER, Card

_UP = "A23456789TJQK"
NEW_PACK: tuple[Card, ...] = tuple(
    rank + suit for suit in "sdch" for rank in (_UP if suit in "sd" else reversed(_UP))
)
_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"s": "spades", "d": "diamonds", "c": "clubs", "h": "hearts"}


def spoken(card: Card) -> str:
    return card if card == JOKER else f"{_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"


def listed(cards: Iterable[Card]) -> str:
    """In words while they are few enough to read so."""
    counts = Counter(cards)
    names = {card: spoken(card) if len(counts) <= 6 else card for card in counts}
    return ", ".join(names[card] + (f" x{count}" if count > 1 else "") for card, count in counts.items())


def briefly(cards: Sequence[Card]) -> str:
    """For the rest of an enrolment, which may be hundreds of cards."""
    return listed(cards) if len(cards) <= 6 else f"the {spoken(cards[0])} and {len(cards) - 1} more"


def faces_of(deck: Deck) -> list[Card]:
    """Every card of the whole deck, in the order of enrolment."""
    jokers = max(deck.jokers, sum(entry.card == JOKER for entry in deck.cards))
    return [*NEW_PACK * deck.packs, *[JOKER] * jokers]


def not_enrolled(deck: Deck) -> list[Card]:
    return list((Counter(faces_of(deck)) - Counter(entry.card for entry in deck.cards)).elements())
