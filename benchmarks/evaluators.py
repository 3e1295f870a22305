"""Ranking hands, beside PokerKit and treys on the same cards."""

import random
import runpy
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any

from benchmarks.figures import FRAME_MS, Figure, percentile
from tablectl.model.card import DECK, JOKER, Card
from tablectl.rules.ranking import best_hand

SEATS = 7
Hands = list[list[Card]]


def measure() -> list[Figure]:
    return [*_double_board(), *_seven_cards(), *_joker(), *_in_bulk()]


def _seconds(work: Callable[..., object], *arguments: Any) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def _deal(seed: int, boards: int) -> tuple[Hands, Hands]:
    cards = iter(random.Random(seed).sample(DECK, len(DECK)))
    holes = [[next(cards) for _ in range(4)] for _ in range(SEATS)]
    return holes, [[next(cards) for _ in range(5)] for _ in range(boards)]


def _winners(hands: Sequence[Any]) -> list[int]:
    top = max(hands)
    return [seat for seat, hand in enumerate(hands) if hand == top]


def _double_board() -> list[Figure]:
    # Imported here, so that the fresh processes of `_joker` do not wait for it.
    import pokerkit

    ours, theirs = [], []
    for seed in range(200):
        holes, boards = _deal(seed, boards=2)
        parsed = [[tuple(pokerkit.Card.parse("".join(cards))) for cards in some] for some in (holes, boards)]
        began = time.perf_counter()
        won = [_winners([best_hand.best("high", h, board, 2).strength for h in holes]) for board in boards]
        between = time.perf_counter()
        expected = [
            _winners([pokerkit.OmahaHoldemHand.from_game(h, b) for h in parsed[0]]) for b in parsed[1]
        ]
        theirs.append(1000 * (time.perf_counter() - between))
        ours.append(1000 * (between - began))
        if won != expected:
            raise RuntimeError(f"PokerKit names other winners in deal {seed}.")
    return [
        Figure("Double-board showdown, PokerKit", median(theirs), "ms"),
        Figure("Double-board showdown", 1000 * median(ours), "µs", 1000 * median(theirs) / 20),
        Figure("Double-board showdown, first 30 deals", 1000 * median(ours[:30]), "µs"),
    ]


def _seven_cards() -> list[Figure]:
    import treys

    rng = random.Random(7)
    evaluate = treys.Evaluator().evaluate
    hands = [(cards[:2], cards[2:]) for cards in (rng.sample(DECK, 7) for _ in range(5000))]
    parsed = [[[treys.Card.new(card) for card in cards] for cards in hand] for hand in hands]
    ours, theirs = [], []
    for _ in range(5):
        ours.append(_seconds(lambda: [best_hand.measure("high", hole, board) for hole, board in hands]))
        theirs.append(_seconds(lambda: [evaluate(hole, board) for hole, board in parsed]))
    each = 1e6 / len(hands)
    return [
        Figure("Seven cards, treys", median(theirs) * each, "µs"),
        Figure("Seven cards", median(ours) * each, "µs", median(theirs) * each),
    ]


def _joker_showdown(seed: int) -> float:
    holes, (board,) = _deal(seed, boards=1)
    board[0] = JOKER
    halves = "high", "ace-to-six-8"
    return 1000 * _seconds(
        lambda: [best_hand.best(half, hole, board, 2) for half in halves for hole in holes]
    )


def _first_use(seed: int) -> tuple[float, float]:
    """In milliseconds: setting up every ranking, and a joker showdown while the tables are empty."""
    return 1000 * _seconds(runpy.run_path, best_hand.__file__), _joker_showdown(seed)


def _joker() -> list[Figure]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        set_up, first = zip(*fresh.map(_first_use, range(20)), strict=True)
    later = [_joker_showdown(seed) for seed in range(500)]
    return [
        Figure("Joker showdown, first use, worst of 20", max(first), "ms", FRAME_MS),
        Figure("Joker showdown, p99 of 500 in a row", percentile(later, 99), "ms", FRAME_MS),
        Figure("Set-up and first use, worst of 20", max(map(sum, zip(set_up, first, strict=True))), "ms", 50),
    ]


def _in_bulk() -> list[Figure]:
    deals = [_deal(seed, boards=1) for seed in range(1000)]

    def run() -> None:
        for holes, (board,) in deals:
            for hole in holes:
                best_hand.measure("high", hole, board, 2)

    return [Figure("Omaha hand, in bulk", median(_seconds(run) for _ in range(5)) * 1e3 / SEATS, "µs")]
