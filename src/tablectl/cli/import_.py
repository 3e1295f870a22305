"""`tablectl import`: what an organiser's file is read as."""

import json
from typing import BinaryIO

import click

from tablectl.amounts import as_number, say
from tablectl.formats.imports import LARGEST_IMPORT, Period, read_players, read_structure


@click.command("import")
@click.argument("kind", type=click.Choice(["players", "structure"], case_sensitive=False))
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print what was read as JSON.")
def import_(kind: str, file: BinaryIO, as_json: bool) -> None:
    """Show how a list of players or a blind structure is read. FILE may be - for standard input."""
    data, origin = file.read(LARGEST_IMPORT + 1), getattr(file, "name", "The input")
    found: list[object]
    if kind == "players":
        players = read_players(data, origin)
        found = [{"name": each.name} | ({"ticket": each.ticket} if each.ticket else {}) for each in players]
        lines = [f"{each.ticket:>6}  {each.name}  {each.phone}".rstrip() for each in players]
    else:
        periods = read_structure(data, origin)
        found, lines = [_json(each) for each in periods], [_line(each) for each in periods]
    click.echo(json.dumps(found) if as_json else "\n".join(lines))


def _json(period: Period) -> dict[str, float]:
    if period.is_break:
        return {"minutes": period.minutes, "break": True}
    stakes = {"small": period.small, "big": period.big, "ante": period.ante}
    return {"minutes": period.minutes} | {name: as_number(amount) for name, amount in stakes.items()}


def _line(period: Period) -> str:
    stakes = f"{say(period.small)}/{say(period.big)}" + (f", ante {say(period.ante)}" if period.ante else "")
    return f"{period.minutes:>4} min  {'Break' if period.is_break else stakes}"
