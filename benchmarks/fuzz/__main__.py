"""`python -m benchmarks.fuzz [NAME...]`, for a longer run or another seed."""

import click

from benchmarks.figures import report
from benchmarks.fuzz.run import CASES, measure
from benchmarks.fuzz.targets import TARGETS


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--cases", default=CASES, help="Spoilt inputs for each parser.")
@click.option("--seed", default=1)
def main(names: tuple[str, ...], cases: int, seed: int) -> None:
    figures = measure(names or TARGETS, cases, seed)
    report(figures)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.fuzz")
