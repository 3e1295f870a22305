"""Networked nights on simulated time, while the broker, the floor, the boxes and their links fail."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from tablectl.formats.house_file import load_house
from tablectl.sim.stormy_night import MISHAPS, StormyNight

# The house, how many play, and how many seeds.
NIGHTS = (("charity", 120, 20), ("charity", 30, 40), ("league", 24, 20), ("dealers-choice", 21, 10))


def measure() -> list[Figure]:
    nights = [(house, players, seed) for house, players, seeds in NIGHTS for seed in range(seeds)]
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        befell = sum(pool.map(_play, nights), Counter[str]())
    return [
        Figure("nights", len(nights), ""),
        *(Figure(f"failures: {mishap}", befell[mishap], "") for mishap in (*MISHAPS, "mid-move")),
        Figure("nights that failed the audit", befell["audit"], "", 0),
    ]


def _play(which: tuple[str, int, int]) -> Counter[str]:
    house, players, seed = which
    with TemporaryDirectory() as folder:
        night = StormyNight(load_house(house), players, Path(folder), seed)
        with closing(night.network):
            try:
                night.play()
            except AssertionError as fault:
                print(f"  {house}, {players} players, seed {seed}: {fault}")
                night.befell["audit"] += 1
    return night.befell
