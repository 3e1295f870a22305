"""Shares the seeds out among the cores, and adds up what they found."""

import os
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import takewhile

import click

from benchmarks.bare_table import Crash
from benchmarks.clumsy_dealer.accounting import Unaccounted
from benchmarks.clumsy_dealer.sitting import Outcome, sit
from benchmarks.clumsy_dealer.way_out import DeadEnd
from benchmarks.figures import Figure
from benchmarks.mixed_houses import IN_TURN, MIXES, PRESETS, house_for

HANDS = 300_000
HANDS_A_SEED = 100
HOUSES = (*PRESETS, *MIXES)
FAULTS = (Crash.kind, DeadEnd.kind, Unaccounted.kind)
_PROGRESS_EVERY = 10


def house_of(seed: int) -> str:
    return IN_TURN[seed % len(IN_TURN)]


def games() -> list[str]:
    """Each house with each game that it plays, as the tally names them."""
    houses = {name: house_for(name, 0) for name in HOUSES}
    return [
        f"{name}: {game}"
        for name, house in houses.items()
        for game in (["blackjack"] if house.features.contests else house.games.allowed)
    ]


def measure(hands: int = HANDS, processes: int | None = None, seconds: float = 1e9) -> list[Figure]:
    seeds, end = range(-(-hands // HANDS_A_SEED)), time.monotonic() + seconds
    with ProcessPoolExecutor(processes or os.cpu_count()) as pool:
        done = zip(seeds, pool.map(sitting, seeds), strict=True)
        tally = add_up(takewhile(lambda _: time.monotonic() < end, done))
        pool.shutdown(cancel_futures=True)
    never = [game for game in games() if not tally[game]]
    return [
        *figures_of(tally),
        Figure("games never dealt", len(never), "", 0 if tally["hands"] >= HANDS else None),
    ]


def sitting(seed: int) -> Outcome:
    return sit(house_of(seed), seed, HANDS_A_SEED)


def add_up(outcomes: Iterable[tuple[int, Outcome]]) -> Counter[str]:
    tally = Counter[str]()
    for seed, outcome in outcomes:
        tally += outcome.tally
        if outcome.fault:
            click.echo(f"  python -m benchmarks.clumsy_dealer --seed {seed}   ({house_of(seed)})")
            click.echo(f"  {outcome.fault}")
        if (seed + 1) % _PROGRESS_EVERY == 0:
            click.echo(f"  {tally['hands']:,} hands so far", err=True)
    return tally


def figures_of(tally: Counter[str]) -> list[Figure]:
    by_house = {
        house: sum(n for what, n in tally.items() if what.startswith(f"{house}:")) for house in HOUSES
    }
    rest = sorted(what for what in tally if ":" not in what and what not in ("hands", *FAULTS))
    return [
        Figure("hands", tally["hands"], ""),
        *(Figure(f"hands: {house}", hands, "") for house, hands in by_house.items() if hands),
        *(Figure(what, tally[what], "") for what in rest),
        *(Figure(kind, tally[kind], "", 0) for kind in FAULTS),
    ]
