"""The real cards, where they really lie. It knows no game's rules, and nothing of the box."""

import random
from collections.abc import Iterable, Sequence

from tablectl.model.card import DECK, Card

# The cards at each place that may have an antenna, by that antenna's role, in the order that they came.
Layout = dict[str, tuple[Card, ...]]


class Felt:
    """One hand's cards, from the shuffle on."""

    def __init__(self, rng: random.Random, seats: Iterable[int] = (), deck: Sequence[Card] = DECK) -> None:
        self._rng = rng
        self._stub = rng.sample(deck, len(deck))
        # Of those still in, in the order that they are dealt to.
        self.hands: dict[int, list[Card]] = {seat: [] for seat in seats}
        self.board: list[Card] = []
        self.board2: list[Card] = []
        # Burns and discards. `burns` are those of them that stud shuffles back in.
        self.muck: list[Card] = []
        self.burns: list[Card] = []

    def deal(self, pile: list[Card]) -> Card:
        pile.append(self._stub.pop())
        return pile[-1]

    @property
    def left(self) -> int:
        return len(self._stub)

    def shuffle_in(self, cards: Sequence[Card]) -> None:
        """Shuffles these cards from the muck back into the stub."""
        self._stub += cards
        self.muck[:] = [card for card in self.muck if card not in self._stub]
        self._rng.shuffle(self._stub)

    def discard(self, seat: int, cards: Sequence[Card]) -> None:
        self.muck += cards
        self.hands[seat][:] = [card for card in self.hands[seat] if card not in cards]

    def fold(self, seat: int) -> None:
        self.muck += self.hands.pop(seat)

    def layout(self) -> Layout:
        hands = {f"seat {seat}": tuple(cards) for seat, cards in self.hands.items()}
        return hands | {"board": tuple(self.board), "board2": tuple(self.board2), "muck": tuple(self.muck)}
