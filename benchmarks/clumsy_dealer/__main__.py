"""Fewer hands, or one seed again."""

import click

from benchmarks.clumsy_dealer.run import HANDS, HANDS_A_SEED, add_up, figures_of, measure, sitting
from benchmarks.figures import report


@click.command()
@click.option("--hands", type=click.IntRange(1), default=HANDS, show_default=True)
@click.option("--seed", type=click.IntRange(0), help=f"Only the {HANDS_A_SEED} hands of this seed.")
@click.option("--processes", type=click.IntRange(1), help="One for each core, if not given.")
@click.option("--seconds", type=click.FloatRange(0), default=1e9, help="Stop after this long.")
def main(hands: int, seed: int | None, processes: int | None, seconds: float) -> None:
    figures = (
        measure(hands, processes, seconds) if seed is None else figures_of(add_up([(seed, sitting(seed))]))
    )
    report(figures)


if __name__ == "__main__":
    main()
