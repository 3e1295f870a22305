"""Networked nights, while the broker, the floor, the boxes and their links fail."""

import itertools
import multiprocessing
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.figures import Figure, report
from benchmarks.mixed_houses import house_for
from tablectl.runtime.room import tls
from tablectl.sim.processes.child import Child
from tablectl.sim.processes.room import ProcessRoom
from tablectl.web.app import MODULES
from tests.support.sim import storm
from tests.support.sim.stormy_night import StormyNight

NIGHTS = 200
_MIXED = ("mixed-tournament", 14)
# Each seed's house, and how many play.
_IN_TURN = (
    *(_MIXED, _MIXED, ("bounty-night", 14), _MIXED, _MIXED, ("charity", 30)),
    *(_MIXED, _MIXED, ("league", 24), _MIXED, _MIXED, ("dealers-choice", 21)),
    *(_MIXED, _MIXED, ("blackjack", 20)),
)
_PRELOADED = [
    "tests.support.sim.storm",
    "tablectl.runtime.room.connection",
    "tablectl.web.uvicorn_server",
    *(f"tablectl.web.{name}" for name in ("app", *MODULES)),
]
_FAILED = "nights that failed the audit"


def measure() -> list[Figure]:
    return [*_run(_play, 0, NIGHTS), *_run(_play_in_processes, 0, NIGHTS)]


def _run(
    play: Callable[[int, Path], Counter[str]], first: int, nights: int, seconds: float = 1e9
) -> list[Figure]:
    tally, end = Counter[str](), time.monotonic() + seconds
    for seed in itertools.takewhile(lambda _: time.monotonic() < end, range(first, first + nights)):
        with TemporaryDirectory() as folder:
            try:
                tally += play(seed, Path(folder))
            except Exception:
                click.echo(f"  --nights 1 --seed {seed}: {traceback.format_exc(-2)}")
                tally[_FAILED] += 1
        tally["nights"] += 1
        click.echo(f"  {tally['nights']} nights so far, and {tally[_FAILED]} failed", err=True)
    where = "on simulated time" if play is _play else "in real processes, with TLS"
    return [
        Figure(f"nights {where}", tally["nights"], ""),
        *(Figure(what, tally[what], "") for what in sorted(tally) if what not in ("nights", _FAILED)),
        Figure(_FAILED, tally[_FAILED], "", 0),
    ]


def _play(seed: int, folder: Path) -> Counter[str]:
    name, players = _IN_TURN[seed % len(_IN_TURN)]
    house = house_for(name, seed)
    night = StormyNight(house, players, folder, seed, mends=house.features.plays_to_one and seed % 2 == 1)
    with closing(night.network):
        night.play()
    return night.befell


def _play_in_processes(seed: int, folder: Path) -> Counter[str]:
    name, players = _IN_TURN[seed % len(_IN_TURN)]
    # With no plain port, so that whatever gets through has come by TLS.
    tls.choose(folder, tls=True)
    # Most of a restart's time would otherwise go on imports.
    Child.context = multiprocessing.get_context("forkserver")
    multiprocessing.set_forkserver_preload(_PRELOADED)
    house = house_for(name, seed)
    with closing(ProcessRoom(house, players, folder, seed)) as room:
        return storm.play_through_a_storm(room, seed, every=4, led=house.features.plays_to_one)


@click.command()
@click.option("--nights", type=click.IntRange(1), default=NIGHTS, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, help="That of the first night.")
@click.option("--seconds", type=click.FloatRange(0), default=1e9, help="Begin no night after this long.")
@click.option("--real", is_flag=True, help="In real processes, over Mosquitto with TLS.")
def main(nights: int, seed: int, seconds: float, real: bool) -> None:
    report(_run(_play_in_processes if real else _play, seed, nights, seconds))


if __name__ == "__main__":
    main()
