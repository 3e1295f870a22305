"""`python -m benchmarks.power_cuts`, for another seed."""

import click

from benchmarks.figures import report
from benchmarks.power_cuts.run import measure


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    report(measure(seed))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.power_cuts")
