"""`python -m benchmarks [NAME...]`. The exit status is 1 if any figure misses its target."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

import click

from benchmarks.figures import Figure

NAMES = (
    "key_to_screen",
    "busy_cores",
    "phones",
    "overlays",
    "long_game",
    "launch",
    "idle",
    "ten_hours",
    "driver_delay",
    "silent_reader",
    "noisy_scans",
    "evaluators",
    "replay",
    "importing",
    "correcting",
    "season_page",
    "key_presses",
    "house_edge",
    "fuzz",
    "wall_agreement",
    "big_room",
    "stormy_nights",
    "power_cuts",
    "clumsy_dealer",
    "clumsy_director",
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them."""
    figures: list[Figure] = []
    for name in names or NAMES:
        click.echo(name)
        # A fresh process each, so that one benchmark's memory is not charged to the next.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            measured = process.submit(import_module(f"benchmarks.{name}").measure).result()
        click.echo("\n".join(f"  {figure}" for figure in measured))
        figures += measured
    raise SystemExit(0 if all(figure.met for figure in figures) else 1)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
