"""How many keys a hand takes: recorded hands, dealt through the shoe and keyed on the real keypad.

The files are in `../shared/phh`, or give one: `python -m benchmarks.key_presses --file FILE`.
"""

from pathlib import Path
from statistics import mean
from typing import Any

import click

from benchmarks.bare_table import SHOE, BareTable, bare_table
from benchmarks.figures import Figure, percentile, report
from benchmarks.keyed_hand import KeyedHand, NotKeyed, set_table
from benchmarks.led_hands import FOLDER, HOLDEM, MUCK, play, recorded
from tablectl.files.phh.files import read_entries
from tablectl.files.phh.history import read_history
from tablectl.model.amounts import UNIT
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal, SetupError

# What each file is called here, and the most that its mean may be while the keys lead.
FILES = (("hold'em", HOLDEM.name, 14), ("mixed games", "wsop-2023.phhs", None))
# While the cards lead: the antennas, whether the dealer is untidy, and the most for the mean and the p95.
TABLES = (
    ("shoe and muck", MUCK, False, 7, 17),
    ("shoe and muck, untidy", MUCK, True, None, None),
    ("shoe only", SHOE, False, 11.5, None),
)


def presses(at: BareTable, fields: dict[str, Any], *, shortcuts: bool) -> int:
    """Raises `NotKeyed` unless the box ends with the stacks that are recorded."""
    history = read_history(fields)
    set_table(at, history)
    count = KeyedHand(at, history, shortcuts=shortcuts).play()
    if "finishing_stacks" not in fields:
        raise NotKeyed("It has no finishing_stacks to check against.")
    stacks = [seat.stack / UNIT for seat in at.table.seats]
    # Some records split an odd chip in half.
    slack = history.chip / UNIT / 2
    if any(abs(one - other) > slack for one, other in zip(stacks, fields["finishing_stacks"], strict=True)):
        raise NotKeyed(f"The box ends with {stacks}, and the record with {fields['finishing_stacks']}.")
    return count


def measure_file(what: str, file: Path, most: float | None = None) -> list[Figure]:
    entries = list(read_entries(file))
    counts: list[tuple[int, int]] = []
    with bare_table() as at:
        for entry in entries:
            try:
                counts.append(
                    (presses(at, entry.fields, shortcuts=True), presses(at, entry.fields, shortcuts=False))
                )
            except (NotKeyed, Refusal, SetupError, ValueError) as error:
                click.echo(f"  {file.name}, hand {entry.name or 1}: {entry.error or error}")
                at.press(Key.SEAT, Key.UNDO)
    failed = Figure(f"{what}: hands that did not match", len(entries) - len(counts), "", 0)
    if not counts:
        return [failed]
    practised, plain = zip(*counts, strict=True)
    return [
        Figure(f"{what}: mean of {len(counts):,} hands", mean(practised), "keys", most),
        Figure(f"{what}: p95", percentile(practised, 95), "keys"),
        Figure(f"{what}: mean, with no shortcuts", mean(plain), "keys"),
        Figure(f"{what}: p95, with no shortcuts", percentile(plain, 95), "keys"),
        failed,
    ]


def measure_led(file: Path) -> list[Figure]:
    figures, hands = [], recorded(file)
    for what, places, untidy, most, most_p95 in TABLES:
        played = list(play(hands, len(hands), places, untidy=untidy))
        counts = [each.presses for each in played]
        unmatched = sum(each.given_up or each.paid_wrongly or each.wrong_stacks for each in played)
        figures += [
            Figure(f"{what}: mean of {len(counts):,} hands", mean(counts), "keys", most),
            Figure(f"{what}: p95", percentile(counts, 95), "keys", most_p95),
            Figure(f"{what}: hands that did not match", unmatched, "", 0),
        ]
    return figures


def measure() -> list[Figure]:
    figures = measure_led(HOLDEM) if HOLDEM.is_file() else []
    for what, name, most in FILES:
        if (FOLDER / name).is_file():
            figures += measure_file(f"keys lead, {what}", FOLDER / name, most)
        else:
            click.echo(f"  Not measured: there is no {FOLDER / name}.")
            click.echo("  Use python -m benchmarks.key_presses --file FILE.")
    return figures


@click.command()
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(file: Path | None) -> None:
    try:
        figures = measure_file(file.stem, file) if file else measure()
    except SetupError as error:
        raise click.ClickException(str(error)) from None
    report(figures)


if __name__ == "__main__":
    main()
