"""Networked nights, while the broker, the floor, the boxes and their links fail."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from tablectl.files.house_file import load_house
from tablectl.sim.processes.room import ProcessRoom
from tests.support.sim import storm
from tests.support.sim.stormy_night import MISHAPS, StormyNight

# The house, how many play, and how many seeds.
NIGHTS = (
    ("charity", 120, 20),
    ("charity", 30, 40),
    ("league", 24, 20),
    ("dealers-choice", 21, 10),
    ("blackjack", 20, 10),
)
REAL_SEEDS = 3


def measure() -> list[Figure]:
    nights = [(house, players, seed) for house, players, seeds in NIGHTS for seed in range(seeds)]
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        failures = sum(pool.map(_play, nights), Counter[str]())
    real = sum(map(_play_in_processes, range(REAL_SEEDS)), Counter[str]())
    return [
        Figure("nights", len(nights), ""),
        *(Figure(f"failures: {mishap}", failures[mishap], "") for mishap in (*MISHAPS, "mid-move")),
        Figure("nights that failed the audit", failures["audit"], "", 0),
        Figure("nights of 120 in real processes", REAL_SEEDS, ""),
        *(Figure(f"failures: {mishap}", real[mishap], "") for mishap in storm.MISHAPS),
        Figure("nights that failed the audit", real["audit"], "", 0),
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
                night.failures["audit"] += 1
    return night.failures


def _play_in_processes(seed: int) -> Counter[str]:
    with (
        TemporaryDirectory() as folder,
        closing(ProcessRoom(load_house("charity"), 120, Path(folder), seed)) as room,
    ):
        try:
            return storm.play_through_a_storm(room, seed, every=12)
        except AssertionError as fault:
            print(f"  real processes, seed {seed}: {fault}")
            return Counter(["audit"])
