"""How far apart the walls' clocks are, with the boxes' own clocks minutes apart and 200 ms of jitter."""

import random

from benchmarks.figures import Figure, percentile
from tablectl.files.house_file import load_house
from tablectl.model import commands
from tablectl.rules import clock as clocks
from tests.support.sim.broker import NetworkFaults
from tests.support.sim.network import Computer, Network

TABLES = 12
SEEDS = 5
SECONDS = 300
LOOKS_A_SECOND = 10


def measure() -> list[Figure]:
    spreads = [spread for seed in range(SEEDS) for spread in _watch(seed)]
    return [
        Figure(f"widest gap between walls, p50 of {len(spreads):,}", percentile(spreads, 50), "ms"),
        Figure("widest gap between walls, worst", max(spreads), "ms", 250),
    ]


def _watch(seed: int) -> list[float]:
    network, rng = Network(load_house("charity"), None, seed, NetworkFaults(jitter=0.2)), random.Random(seed)
    for number in range(1, TABLES + 1):
        network.switch_on(f"table/{number}")
    network.wait(5)
    spreads: list[float] = []
    for second in range(SECONDS):
        if second % 20 == 0:
            floor = network.floor
            floor.runner.keep_time(idle=False)
            order = commands.Pause() if second % 40 else commands.Resume() if second else commands.Start()
            floor.runner.submit(commands.Desk(commands.Force(order)))
            floor.turn()
        for _ in range(LOOKS_A_SECOND):
            network.wait(rng.uniform(0, 2 / LOOKS_A_SECOND))
            shown = [_time_left(computer) for computer in network.on.values()]
            spreads.append(max(shown) - min(shown))
    return spreads


def _time_left(computer: Computer) -> int:
    """As the drawing thread works it out."""
    night, now = computer.night, int((computer.clock() - computer.runner.zero) * 1000)
    return clocks.read(night.table.directives.clock, night.house.levels, now).left or 0
