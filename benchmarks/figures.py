"""What a benchmark returns, and what they all share."""

import math
import resource
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

FRAME_MS = 1000 / 60


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return self.at_most is None or self.value <= self.at_most

    def __str__(self) -> str:
        places = 0 if isinstance(self.value, int) else 2 if self.unit == "x" else 1
        line = f"{self.what:<52}{self.value:>10,.{places}f} {self.unit:<4}"
        if self.at_most is None:
            return line.rstrip()
        return f"{line} target {round(self.at_most, 1):g} or less: {'met' if self.met else 'MISSED'}"


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def latencies(what: str, seconds: Sequence[float], p99_ms: float | None = None) -> list[Figure]:
    return [
        Figure(f"{what}, p50 of {len(seconds):,}", 1000 * percentile(seconds, 50), "ms"),
        Figure(f"{what}, p99", 1000 * percentile(seconds, 99), "ms", p99_ms),
    ]


def peak_mib() -> float:
    """The most memory that this process has had resident."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


@contextmanager
def folder_on_disk() -> Iterator[Path]:
    """Not in the system's temporary folder, which is often memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as folder:
        yield Path(folder)


def report(figures: Sequence[Figure]) -> NoReturn:
    print("\n".join(map(str, figures)))
    raise SystemExit(0 if all(figure.met for figure in figures) else 1)
