"""Feeding inputs to a parser, under caps on time and memory, and counting what goes wrong."""

import logging
import multiprocessing
import resource
import signal
import tempfile
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

import click

from benchmarks.figures import Figure, peak_mib
from benchmarks.fuzz.costly import costly
from benchmarks.fuzz.targets import TARGETS
from tablectl.model.refusal import Refusal, SetupError

MEMORY_MIB = 512
HANG_SECONDS = 5
CASES = 1000


@dataclass
class Tally:
    cases: int = 0
    refused: int = 0
    slowest: float = 0
    peak: float = 0
    # Each kind of fault, with the first input that showed it.
    faults: dict[str, bytes] = field(default_factory=dict)


class Hang(BaseException):
    """Not an `Exception`, which the code under test may catch."""


def spoilt(name: str, cases: int, seed: int) -> Iterator[bytes]:
    target, rng = TARGETS[name], Random(f"{name} {seed}")
    seeds = target.seeds()
    for _ in range(cases):
        data = rng.choice(seeds)
        for _ in range(rng.choice((1, 1, 2, 4))):
            data = target.spoil(rng, data, seeds)
        yield data


def attempt(name: str, inputs: Iterable[bytes]) -> Tally:
    # A session turns an exception in a rule into a refusal, and only its log tells.
    tally, logged = Tally(), BufferingHandler(10**6)
    logged.setLevel(logging.ERROR)
    logging.getLogger("tablectl").addHandler(logged)
    with tempfile.TemporaryDirectory() as folder:
        for data in inputs:
            tally.cases, began = tally.cases + 1, time.process_time()
            try:
                _within_time(TARGETS[name].use, data, Path(folder))
            except (Refusal, SetupError):
                tally.refused += 1
            except (Exception, Hang) as error:
                frames = traceback.extract_tb(error.__traceback__)
                ours = [f for f in frames if "src/tablectl" in f.filename] or frames
                tally.faults.setdefault(
                    f"{type(error).__name__} at {ours[-1].filename}:{ours[-1].lineno}", data
                )
            # The link drops a message that its rules cannot take, and logging that is its refusal.
            for record in logged.buffer if name != "link messages" else ():
                tally.faults.setdefault(record.getMessage()[-300:], data)
            logged.flush()
            tally.slowest = max(tally.slowest, time.process_time() - began)
    logging.getLogger("tablectl").removeHandler(logged)
    tally.peak = peak_mib()
    return tally


def _within_time(use: Callable[[bytes, Path], object], data: bytes, folder: Path) -> None:
    def give_up(*_: object) -> None:
        raise Hang

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        use(data, folder)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _capped(name: str, cases: int, seed: int, nth_costly: int | None) -> Tally:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MIB << 20,) * 2)
    if nth_costly is None:
        return attempt(name, spoilt(name, cases, seed))
    # Compiled code does not stop for the timer.
    resource.setrlimit(resource.RLIMIT_CPU, (2 * HANG_SECONDS,) * 2)
    return attempt(name, [list(costly())[nth_costly][2]()])


def _in_child(what: str, name: str, cases: int = 1, seed: int = 0, nth_costly: int | None = None) -> Tally:
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
            tally = child.submit(_capped, name, cases, seed, nth_costly).result()
    except BrokenExecutor:
        tally = Tally(faults={"The process died": b""})
    for fault, data in tally.faults.items():
        with tempfile.NamedTemporaryFile(prefix="fuzz-", delete=False) as kept:
            kept.write(data if nth_costly is None else b"")
        click.echo(f"  FAULT in {what}: {fault} ({kept.name})")
    return tally


def measure(names: Iterable[str] = TARGETS, cases: int = CASES, seed: int = 1) -> list[Figure]:
    figures, tallies = [], []
    for name in names:
        tallies.append(tally := _in_child(name, name, cases, seed))
        dear = [
            _in_child(f"{name}, {what}", name, nth_costly=nth)
            for nth, (target, what, _) in enumerate(costly())
            if target == name
        ]
        tallies += dear
        click.echo(f"  {sum(each.cases for each in tallies):,} inputs, after {name}: {tally.refused} refused")
        figures += [
            Figure(f"{name}: slowest input", max(t.slowest for t in (tally, *dear)), "s", HANG_SECONDS),
            Figure(f"{name}: peak memory", max(t.peak for t in (tally, *dear)), "MiB", MEMORY_MIB),
        ]
    return [
        *figures,
        Figure("Inputs", sum(tally.cases for tally in tallies), ""),
        Figure("Refused whole", sum(tally.refused for tally in tallies), ""),
        Figure("Kinds of fault", sum(len(tally.faults) for tally in tallies), "", 0),
    ]
