"""The real cards, where they really lie. It knows no game's rules, and nothing of the box."""

import random
from collections.abc import Iterable, Sequence

from tablectl.cards.card import DECK, Card

# The cards at each place that may have an antenna, by that antenna's role, in the order that they came.
Layout = dict[str, tuple[Card, ...]]


class Felt:
    """One hand's cards, from the shuffle on."""

    def __init__(self, rng: random.Random, seats: Iterable[int] = (), deck: Sequence[Card] = DECK) -> None:
        self._stub = rng.sample(deck, len(deck))
        # Of those still in, in the order that they are dealt to.
        self.hands: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.board: list[Card] = []
        self.muck: list[Card] = []

    def deal(self, pile: list[Card]) -> Card:
        pile.append(self._stub.pop())
        return pile[-1]

    def fold(self, seat: int) -> None:
        self.muck += self.hands.pop(seat)

    def layout(self) -> Layout:
        hands = {f"seat {seat}": tuple(cards) for seat, cards in self.hands.items()}
        return hands | {"board": tuple(self.board), "muck": tuple(self.muck)}
