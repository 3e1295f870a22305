"""All-in odds: each seat's share of a pot that they all contest, from public cards alone."""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb

from tablectl.model.card import Card
from tablectl.model.views import RaceView
from tablectl.rules.ranking.best_hand import measure
from tablectl.ui.screens.scene import Odds

# Up to this many ways for the cards to fall are all counted; beyond it, this many are drawn at random.
# A flop leaves about a thousand.
DEALS = 5000
Deal = tuple[tuple[Card, ...], ...]


@lru_cache(maxsize=1)
def odds(race: RaceView) -> Odds | None:
    """None if the deck cannot finish every hand, since the game will then change."""
    return next(filter(None, working(race)), None)


def working(race: RaceView) -> Iterator[Odds | None]:
    """Yields None after each hand measured, so that the caller can pause or give up, and last the odds."""
    shares = {seat: 0.0 for seat, _ in race.hands}
    rankings = [ranking for ranking in (race.ranking, race.low) if ranking]
    boards, exact = race.boards or ((),), True
    # Each board always takes its own part of the pot, so they can be counted one at a time.
    for board in boards:
        needs = (*(race.hand_size - len(cards) for _, cards in race.hands), race.board_size - len(board))
        if sum(needs) > len(race.unseen):
            return
        ways = _ways(len(race.unseen), needs)
        exact = exact and ways <= DEALS
        weight = 1 / (min(ways, DEALS) * len(boards))
        for *drawn, rest in (_every if ways <= DEALS else _sampled)(race.unseen, needs):
            halves = []
            for ranking in rankings:
                made = {}
                for (seat, cards), more in zip(race.hands, drawn, strict=True):
                    value = measure(
                        ranking, cards + more, board + rest, race.from_hole, race.double_ace_flush
                    )
                    if value is not None:
                        made[seat] = value
                    yield None
                if made:
                    top = max(made.values())
                    halves.append([seat for seat, value in made.items() if value == top])
            for winners in halves:
                for seat in winners:
                    shares[seat] += weight / (len(halves) * len(winners))
    yield Odds(shares=shares, exact=exact)


def _ways(cards: int, needs: tuple[int, ...]) -> int:
    return comb(cards, needs[0]) * _ways(cards - needs[0], needs[1:]) if needs else 1


def _every(cards: tuple[Card, ...], needs: tuple[int, ...]) -> Iterator[Deal]:
    for first in combinations(cards, needs[0]):
        if len(needs) == 1:
            yield (first,)
        else:
            for rest in _every(tuple(card for card in cards if card not in first), needs[1:]):
                yield (first, *rest)


def _sampled(cards: tuple[Card, ...], needs: tuple[int, ...]) -> Iterator[Deal]:
    # Seeded, so that a race shows the same figures after an undo or a restart.
    chance = random.Random(0)
    for _ in range(DEALS):
        drawn = chance.sample(cards, sum(needs))
        yield tuple(tuple(drawn.pop() for _ in range(need)) for need in needs)
