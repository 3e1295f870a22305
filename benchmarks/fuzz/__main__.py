"""`python -m benchmarks.fuzz [NAME...]`, for a longer run or another seed."""

import click

from benchmarks.fuzz.run import CASES, measure
from benchmarks.fuzz.targets import TARGETS


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--cases", default=CASES, help="Spoilt inputs for each parser.")
@click.option("--seed", default=1)
def main(names: tuple[str, ...], cases: int, seed: int) -> None:
    figures = measure(names or TARGETS, cases, seed)
    click.echo("\n".join(map(str, figures)))
    raise SystemExit(0 if all(figure.met for figure in figures) else 1)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.fuzz")
