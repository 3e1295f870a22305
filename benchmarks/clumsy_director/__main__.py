"""Fewer nights, or one seed again."""

import click

from benchmarks.clumsy_director.run import NIGHTS, measure
from benchmarks.figures import report


@click.command()
@click.option("--nights", type=click.IntRange(1), default=NIGHTS, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, help="That of the first night.")
@click.option("--seconds", type=click.FloatRange(0), help="Begin no night after this long.")
def main(nights: int, seed: int, seconds: float | None) -> None:
    report(measure(nights, seed, seconds))


if __name__ == "__main__":
    main()
