"""A dealer's seat whose shoe now and then misses a card, or reads one that was not dealt."""

import random

from tablectl.model.card import DECK, Card
from tablectl.runtime.session import Session
from tablectl.sim.felt import Layout
from tablectl.sim.seat import DealerSeat, Watcher


class NoisySeat(DealerSeat):
    """`noise` is the chance for each card pulled, shared equally between the two faults.

    A stray is a card still in the stub, which is the worst kind: the box has no ground to refuse it.
    """

    def __init__(self, session: Session, house: str, seed: int, watcher: Watcher, noise: float) -> None:
        super().__init__(session, house, seed, watcher)
        self._noise = noise
        self._rng = random.Random(f"noise {seed}")
        self._pulled: set[Card] = set()
        self.pulls = self.dropped = self.strays = 0

    def scan(self, *cards: Card) -> None:
        for card in cards:
            self.pulls += 1
            self._pulled.add(card)
            luck = self._rng.random()
            if luck < self._noise / 2:
                self.dropped += 1
            elif luck < self._noise:
                self.strays += 1
                stray = self._rng.choice([other for other in DECK if other not in self._pulled])
                super().scan(*self._rng.sample([card, stray], 2))
            else:
                super().scan(card)

    def lay(self, layout: Layout) -> None:
        if not layout:
            self._pulled.clear()
        super().lay(layout)
