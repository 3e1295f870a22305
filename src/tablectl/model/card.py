"""A card is its two-letter name, such as `Ac` or `Td`."""

from msgspec import Struct

from tablectl.model.refusal import Refusal

Card = str

RANKS = "23456789TJQKA"
ACES_LOW = "A23456789TJQK"
SUITS = "cdhs"
JOKER = "joker"
# Dealt, but not read.
UNKNOWN = "??"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

_SPELLINGS = {card.lower(): card for card in (*DECK, JOKER, UNKNOWN)} | {f"10{s}": f"T{s}" for s in SUITS}


class Scan(Struct, frozen=True, array_like=True):
    """One card through a reader. `tag` is its UID in upper-case hex, and `deck` its deck's name, if known."""

    card: Card
    tag: str = ""
    deck: str = ""

    def __repr__(self) -> str:
        # A scan is usually a hidden card, and reprs end up in logs.
        return "Scan(...)"


def is_card(text: str) -> bool:
    return text.lower() in _SPELLINGS


def read_card(text: str) -> Card:
    if not is_card(text):
        # The text is not repeated: a slip such as `Acc` all but names a hidden card.
        raise Refusal(
            "bad_card",
            "That is not a card. Give a rank (2-9, T, J, Q, K, A) and then a suit (c, d, h, s), "
            "or ?? for a card that was not read.",
        )
    return _SPELLINGS[text.lower()]
