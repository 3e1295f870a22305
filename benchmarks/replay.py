"""A file of hands replayed by `tablectl replay` and by PokerKit, each as a whole process.

The file is `../shared/phh/pluribus.phhs`, or the one given: `python -m benchmarks.replay --file FILE`.
"""

import subprocess
import sys
import time
from pathlib import Path

import click

from benchmarks.figures import Figure, report

HANDS = Path(__file__).resolve().parents[2] / "shared" / "phh" / "pluribus.phhs"
RUNS = 2
POKERKIT = """
import sys
from pokerkit import HandHistory
with open(sys.argv[1], "rb") as file:
    for hand in HandHistory.load_all(file):
        *_, state = hand
        print(state.stacks)
"""


def _run(*arguments: str) -> tuple[float, int]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start, len(done.stdout.splitlines())


def measure(file: Path = HANDS) -> list[Figure]:
    if not file.is_file():
        click.echo(f"  Not measured: there is no {file}. Use python -m benchmarks.replay --file FILE.")
        return []
    runs = [
        (_run("-m", "tablectl", "replay", "--json", str(file)), _run("-c", POKERKIT, str(file)))
        for _ in range(RUNS)
    ]
    (ours, hands), (theirs, their_hands) = map(min, zip(*runs, strict=True))
    assert hands == their_hands
    return [
        Figure(f"PokerKit, {hands:,} hands", 1000 * theirs, "ms"),
        Figure(f"tablectl replay, {theirs / ours:.1f} times as fast", 1000 * ours, "ms", 1000 * theirs / 5),
    ]


@click.command()
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=HANDS)
def main(file: Path) -> None:
    figures = measure(file)
    report(figures)


if __name__ == "__main__":
    main()
