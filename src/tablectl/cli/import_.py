"""`tablectl import`: preview how a list of players or a blind structure is read."""

import json
from typing import Any, BinaryIO

import click

from tablectl.files.imports import (
    LARGEST_IMPORT,
    Period,
    Questions,
    Reading,
    players_reading,
    structure_reading,
    taken_players,
)
from tablectl.model.amounts import as_number, say
from tablectl.model.names import likeness
from tablectl.model.refusal import SetupError


@click.command("import")
@click.argument("kind", type=click.Choice(["players", "structure"], case_sensitive=False))
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print what was read as JSON.")
@click.option("--take", multiple=True, type=int, metavar="LINE", help="Take this line. May be repeated.")
@click.option("--skip", multiple=True, type=int, metavar="LINE", help="Leave this line out. May be repeated.")
@click.option("--column", multiple=True, metavar="WHAT=COLUMN", help="Such as name=2, or ante=none.")
@click.option("--unit", metavar="UNIT", help="Of the lengths: minutes, hours, seconds, or starts.")
@click.option("--every", metavar="MINUTES", help="The length of each level that gives none.")
@click.option("--sheet", metavar="TITLE", help="The sheet of a workbook.")
@click.option("--encoding", metavar="NAME", help="Of a file that is not Unicode, such as cp1250.")
def import_(
    kind: str,
    file: BinaryIO,
    as_json: bool,
    take: tuple[int, ...],
    skip: tuple[int, ...],
    column: tuple[str, ...],
    **options: str | None,
) -> None:
    """Show how a list of players or a blind structure is read. FILE may be - for standard input."""
    data, origin = file.read(LARGEST_IMPORT + 1), getattr(file, "name", "The input")
    answers = {key: value for key, value in options.items() if value}
    questions = Questions(origin, answers | dict(each.partition("=")[::2] for each in column))
    reading: Reading[Any] = (players_reading if kind == "players" else structure_reading)(data, questions)
    _check_all_used(reading, {*take, *skip})
    reading = reading.ticked(take, skip)
    taken: list[Any] = taken_players(reading) if kind == "players" else reading.settled()
    found: list[object]
    if kind == "players":
        found = [{"name": each.name} | ({"ticket": each.ticket} if each.ticket else {}) for each in taken]
        lines = [f"{each.ticket:>6}  {each.name}  {each.phone}".rstrip() for each in taken]
    else:
        found, lines = [_json(each) for each in taken], [_line(each) for each in taken]
    click.echo(json.dumps(found) if as_json else "\n".join(lines))
    for note in _notes(reading, kind):
        click.echo(note, err=as_json)


def _check_all_used(reading: Reading[Any], numbers: set[int]) -> None:
    questions = reading.questions
    if questions.open:
        return
    if unused := sorted({*questions.answers} - {each.key for each in questions.asked}):
        flags = ", ".join(each.flag.strip(" =") for each in questions.asked) or "only --take and --skip"
        raise SetupError(f'{questions.origin} has no "{unused[0]}" to choose. It takes {flags}.')
    if missing := numbers - {line.number for line in reading.lines}:
        raise SetupError(f"{questions.origin} has nothing on line {min(missing)}. Check the number.")


def _notes(reading: Reading[Any], kind: str) -> list[str]:
    notes = ["The big blind pays the ante."] if reading.big_blind_ante else []
    seen: dict[str, int] = {}
    for line in reading.lines:
        if line.reason:
            notes.append(f'Left out, line {line.number}, "{line.text[:60]}": {line.reason}')
        elif kind == "players":
            if (key := likeness(str(line.value))) in seen:
                notes.append(f"Line {line.number} has a name like that on line {seen[key]}.")
            seen.setdefault(key, line.number)
    for each in reading.questions.asked:
        if each.key == "encoding" and not each.given and len({*each.options.values()}) > 1:
            others = ", ".join(name for name in each.options if name != each.found)
            notes.append(f"Read as {each.found}. If accents are wrong, give --encoding one of {others}.")
    return notes


def _json(period: Period) -> dict[str, float]:
    if period.is_break:
        return {"minutes": period.minutes, "break": True}
    stakes = {"small": period.small, "big": period.big, "ante": period.ante}
    return {"minutes": period.minutes} | {name: as_number(amount) for name, amount in stakes.items()}


def _line(period: Period) -> str:
    stakes = f"{say(period.small)}/{say(period.big)}" + (f", ante {say(period.ante)}" if period.ante else "")
    return f"{period.minutes:>4} min  {'Break' if period.is_break else stakes}"
