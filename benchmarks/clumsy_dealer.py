"""100,000 hands from a clumsy dealer, at every house: no crash, no dead end, no chip unaccounted for.

Fewer: `python -m benchmarks.clumsy_dealer --hands 2000`. One sitting again: `--seed 17`.
"""

import os
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor

import click

from benchmarks.clumsy_dealer_books import Unaccounted
from benchmarks.clumsy_dealer_sitting import Outcome, sit
from benchmarks.clumsy_dealer_table import Crash
from benchmarks.clumsy_dealer_way_out import DeadEnd
from benchmarks.figures import Figure
from tablectl.formats.house_file import load_house, presets

HANDS = 100_000
HANDS_A_SEED = 100
HOUSES = sorted(name for name, _ in presets())
FAULTS = (Crash.kind, DeadEnd.kind, Unaccounted.kind)
_PROGRESS_EVERY = 100


def house_of(seed: int) -> str:
    return HOUSES[seed % len(HOUSES)]


def games() -> list[str]:
    """Each house with each game that it plays, as the tally names them."""
    houses = {name: load_house(name) for name in HOUSES}
    return [
        f"{name}: {game}"
        for name, house in houses.items()
        for game in (["blackjack"] if house.format == "blackjack" else house.games.allowed)
    ]


def measure(hands: int = HANDS, processes: int | None = None) -> list[Figure]:
    seeds = range(-(-hands // HANDS_A_SEED))
    with ProcessPoolExecutor(processes or os.cpu_count()) as pool:
        tally = _add_up(zip(seeds, pool.map(_sit, seeds), strict=True))
    never = [game for game in games() if not tally[game]]
    return [*_figures(tally), Figure("games never dealt", len(never), "", 0 if hands >= HANDS else None)]


def _sit(seed: int) -> Outcome:
    return sit(house_of(seed), seed, HANDS_A_SEED)


def _add_up(outcomes: Iterable[tuple[int, Outcome]]) -> Counter[str]:
    tally = Counter[str]()
    for seed, outcome in outcomes:
        tally += outcome.tally
        if outcome.fault:
            click.echo(f"  python -m benchmarks.clumsy_dealer --seed {seed}   ({house_of(seed)})")
            click.echo(f"  {outcome.fault}")
        if (seed + 1) % _PROGRESS_EVERY == 0:
            click.echo(f"  {tally['hands']:,} hands so far", err=True)
    return tally


def _figures(tally: Counter[str]) -> list[Figure]:
    by_house = {
        house: sum(n for what, n in tally.items() if what.startswith(f"{house}:")) for house in HOUSES
    }
    rest = sorted(what for what in tally if ":" not in what and what not in ("hands", *FAULTS))
    return [
        Figure("hands", tally["hands"], ""),
        *(Figure(f"hands: {house}", hands, "") for house, hands in by_house.items() if hands),
        *(Figure(what, tally[what], "") for what in rest),
        *(Figure(kind, tally[kind], "", 0) for kind in FAULTS),
    ]


@click.command()
@click.option("--hands", type=click.IntRange(1), default=HANDS, show_default=True)
@click.option("--seed", type=click.IntRange(0), help=f"Only the {HANDS_A_SEED} hands of this seed.")
@click.option("--processes", type=click.IntRange(1), help="One for each core, if not given.")
def main(hands: int, seed: int | None, processes: int | None) -> None:
    figures = measure(hands, processes) if seed is None else _figures(_add_up([(seed, _sit(seed))]))
    click.echo("\n".join(map(str, figures)))
    raise SystemExit(0 if all(figure.met for figure in figures) else 1)


if __name__ == "__main__":
    main()
