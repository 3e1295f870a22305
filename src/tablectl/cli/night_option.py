"""`--night`: choosing one of a data folder's nights, as a person would name it."""

import re
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import click

from tablectl.model.names import likeness, visible
from tablectl.model.refusal import SetupError
from tablectl.storage.journal import Journal, JournalReader
from tablectl.storage.nights import Listed, all_nights

night_option = click.option(
    "--night",
    metavar="WHICH",
    help="A night's date, title or number; `last` for the latest that is over; `list` to see them all.",
)

_LONGEST = 200


def journal_of(data: Path, typed: str | None) -> JournalReader:
    """Tonight's, if nothing was typed. Raises `SetupError`."""
    if typed is None:
        return Journal.read(data)
    listed, unread = all_nights(data)
    missing = [f"{name} could not be read." for name in unread]
    if not listed:
        raise SetupError(
            " ".join([f"There is no night in {data}. Check the name of the data folder.", *missing])
        )
    typed = visible(typed[:_LONGEST])
    if typed.casefold() == "list":
        click.echo("\n".join([*_lines(listed), *missing]))
        raise click.exceptions.Exit
    found = _matching(typed.casefold(), listed)
    found = [each for each in found if not each.other_copy] or found
    if len(found) != 1:
        trouble = f'More than one night matches "{typed}".' if found else f'No night matches "{typed}".'
        raise SetupError(
            "\n".join([f"{trouble} Give --night one of these numbers:", *_lines(found or listed), *missing])
        )
    if (path := found[0].path) is None:
        raise SetupError(
            "Only that night's results are on this box. See --report season, or All nights at the desk."
        )
    return Journal.read_file(path)


def _lines(listed: list[Listed]) -> list[str]:
    return [
        f"{n.number:4}  {n.result.date}  {visible(n.result.title)}  ({', '.join(n.notes).lower()})"
        for n in listed
    ]


def _matching(typed: str, listed: list[Listed]) -> list[Listed]:
    if number := re.fullmatch(r"(?:night ?)?(?:#|no\.? ?)?([0-9]{1,3})", typed):
        return [each for each in listed if each.number == int(number[1])]
    if titled := [each for each in listed if likeness(each.result.title) == likeness(typed)]:
        return titled
    if typed in ("tonight", "current"):
        return [each for each in listed if each.is_tonight]
    if typed in ("last", "last night", "previous"):
        return [
            each for each in listed if (each.result.finished or not each.is_tonight) and not each.other_copy
        ][-1:]
    if (days := {"today": 0, "yesterday": 1}.get(typed)) is not None:
        typed = (date.today() - timedelta(days)).isoformat()
    if filed := [each for each in listed if each.path and Path(typed).stem == each.path.stem]:
        return filed
    # A date in figures stays whole, so that 2026-03-04 is never the third of April.
    words = re.findall(r"[0-9]+(?:[-/.][0-9]+)+|[\w'’]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", typed))
    words = [word for word in words if word not in ("the", "of", "on")]
    return [each for each in listed if words and all(_describes(word, each) for word in words)]


def _describes(word: str, night: Listed) -> bool:
    """Whether it is a part of the night's date, or begins a word of its title."""
    if any(
        likeness(each).startswith(likeness(word))
        for each in night.result.title.split()
        if not word[0].isdigit()
    ):
        return True
    if word in re.findall("[0-9]+", night.result.title):
        return True
    with suppress(ValueError):
        day = date.fromisoformat(night.result.date)
        y, m, d = day.year, day.month, day.day
        if not word[0].isdigit():
            return len(word) >= 3 and any(n.startswith(word) for n in f"{day:%B %A}".lower().split())
        # Either of the day and the month may come first. If that fits two nights, both are listed.
        orders = [(d, m), (m, d)]
        ways = [(d,), (y,), (y * 10000 + m * 100 + d,), (y, m), (y, m, d), *orders]
        ways += [(*order, year) for order in orders for year in (y, y % 100)]
        return tuple(map(int, re.split("[-/.]", word))) in ways
    return False
