"""Putting cards into a pile on better authority than the order of scans."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablectl.cards.card import UNKNOWN, Card, Scan
from tablectl.poker.hand import Hand


def key(hand: Hand, pile: int, faces: Sequence[Card], fixed: int) -> None:
    """Scans can no longer change the first `fixed` of them. The rest of the pile becomes unknown."""
    cards = hand.cards
    _drop_hidden(hand, set(faces) - {UNKNOWN}, pile)
    cards.piles[pile] = [*faces, *[UNKNOWN] * (len(cards.piles[pile]) - len(faces))]
    cards.keyed[pile] = fixed


def _drop_hidden(hand: Hand, faces: set[Card], into: int) -> None:
    """A refusal here would let the keys probe for a hidden card, so the belief gives way in silence."""
    cards = hand.cards

    def without(scans: Sequence[Scan]) -> list[Scan]:
        return [Scan(UNKNOWN) if each.card in faces else each for each in scans]

    cards.piles = {pile: [UNKNOWN if c in faces else c for c in held] for pile, held in cards.piles.items()}
    cards.waiting = without(cards.waiting)
    cards.placed = [replace(deal, scans=tuple(without(deal.scans))) for deal in cards.placed]
    cards.sensed = [
        (pile, UNKNOWN if card in faces and pile != into else card) for pile, card in cards.sensed
    ]
