"""Whether antennas that miss cards, and read others that are not there, can get the wrong player paid."""

from typing import NamedTuple

import click

from benchmarks.bare_table import SHOE
from benchmarks.figures import Figure, report
from benchmarks.led_hands import BOARD_AND_MUCK, HOLDEM, play, recorded
from tablectl.files.table_settings import Role


class Trial(NamedTuple):
    places: tuple[Role, ...]
    noise: float
    proves: bool
    hands: int


TRIALS = {
    "blind-5": Trial(BOARD_AND_MUCK, 0.05, False, 100_000),
    "proof-5": Trial(SHOE, 0.05, True, 100_000),
    "blind-1": Trial(BOARD_AND_MUCK, 0.01, False, 10_000),
    "proof-1": Trial(SHOE, 0.01, True, 10_000),
}


def measure_trial(name: str, count: int | None = None, first: int = 0) -> list[Figure]:
    trial = TRIALS[name]
    style = {"noise": trial.noise, "proves": trial.proves, "untidy": True}
    hands = list(play(recorded(HOLDEM), count or trial.hands, trial.places, first, **style))
    if wrong := [str(number) for number, hand in enumerate(hands, first) if hand.paid_wrongly]:
        click.echo(f"  {name} paid the wrong player in deal {', '.join(wrong)}. --first repeats one.")

    def tally(what: str, field: str, at_most: int | None = None) -> Figure:
        return Figure(f"{name}: {what}", sum(getattr(hand, field) for hand in hands), "", at_most)

    return [
        tally(f"bad scans in {len(hands):,} hands", "bad_scans"),
        tally("hands that paid the wrong player", "paid_wrongly", 0),
        tally("hands in which the box asked", "asked"),
        tally("hands with betting to take back", "repaired"),
        tally("hands that ended with a wrong stack", "wrong_stacks"),
        tally("hands given up", "given_up", 0),
    ]


def measure() -> list[Figure]:
    if not HOLDEM.is_file():
        click.echo(f"  Not measured: there is no {HOLDEM}.")
        return []
    return [figure for name in TRIALS for figure in measure_trial(name)]


@click.command()
@click.argument("trial", type=click.Choice(list(TRIALS)))
@click.option("--hands", type=click.IntRange(min=1), help="How many to deal.")
@click.option("--first", type=click.IntRange(min=0), default=0, help="The number of the first deal.")
def main(trial: str, hands: int | None, first: int) -> None:
    if not HOLDEM.is_file():
        raise click.ClickException(f"There is no {HOLDEM}, which has the hands to deal.")
    report(measure_trial(trial, hands, first))


if __name__ == "__main__":
    main()
