"""`tablectl stats`: how each player has played, from hand histories or a night."""

import json
from collections.abc import Iterator
from pathlib import Path

import click
from click.core import ParameterSource

from tablectl.cli.night_option import journal_of, night_option
from tablectl.cli.options import data_option
from tablectl.files.phh.counting import count_hand
from tablectl.files.phh.outcomes import Failed, each_hand
from tablectl.files.statistics import Figures, of_records, summed
from tablectl.model.amounts import as_number, say
from tablectl.model.refusal import SetupError
from tablectl.storage.hands import recorded_hands


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@data_option
@night_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each player.")
@click.pass_context
def stats(
    context: click.Context, files: tuple[str, ...], data: Path, night: str | None, as_json: bool
) -> None:
    """Print each player's statistics, from PHH files (.phh, .phhs) or else from a night.

    A hand that cannot be played is named and left out, and the exit status is 1.
    """
    if files and (night or context.get_parameter_source("data") is not ParameterSource.DEFAULT):
        raise SetupError("Give either hand histories, or --data and --night, but not both.")
    failed: list[Failed] = []
    players = (
        summed(_in_files(files, failed)) if files else of_records(recorded_hands(journal_of(data, night)))
    )
    if as_json:
        for name, each in players.items():
            click.echo(json.dumps({"name": name, **each._asdict(), "net": as_number(each.net)}))
    else:
        click.echo(_table(players) if players else "No poker hand has been played to its end.")
    if failed:
        click.echo(f"Hands or files left out: {len(failed):,}.", err=True)
        raise click.exceptions.Exit(1)


def _in_files(files: tuple[str, ...], failed: list[Failed]) -> Iterator[tuple[str, Figures]]:
    for file in files:
        for outcome in each_hand(Path(file), lambda _, entry: count_hand(entry)):
            if isinstance(outcome, Failed):
                failed.append(outcome)
                click.echo(f"FAILED {outcome.error}", err=True)
            else:
                yield from outcome


def _table(players: dict[str, Figures]) -> str:
    rows = [("Player", "Hands", "VPIP", "PFR", "Showdowns", "Net")]
    for name, each in players.items():
        counts = (f"{count:,} {each.share(count):>4}" for count in (each.vpip, each.pfr, each.showdowns))
        shown = "".join(letter if letter.isprintable() else " " for letter in name)
        rows.append((shown, f"{each.hands:,}", next(counts), next(counts), next(counts), _signed(each.net)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    return "\n".join([*lines, "", "VPIP: called or raised before the flop. PFR: raised before the flop."])


def _signed(net: int) -> str:
    return "+" * (net > 0) + say(net)
