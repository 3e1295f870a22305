"""Importing players or levels. Nothing changes before the director has seen a preview."""

import secrets
from itertools import groupby
from typing import Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from tablectl.files.imports import (
    LARGEST_IMPORT,
    Line,
    Period,
    Questions,
    Reading,
    as_levels,
    players_reading,
    structure_reading,
)
from tablectl.files.imports.source import MOST_ROWS
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.night import Night
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import direct, night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router
from tablectl.web.setup.catalogue import SETTINGS
from tablectl.web.setup.import_review import Ticked, has_number, registration, reviewed
from tablectl.web.setup.rules import LEVELS
from tablectl.web.setup.settings_form import SettingsForm

router = Router()

# The file, and the form around it.
_LIMIT = LARGEST_IMPORT + 64 * 1024
_ANTE_FROM = SETTINGS["betting.ante_from"]


async def _given(form: Form) -> tuple[bytes, Questions]:
    answers = {
        key.removeprefix("answer:"): form.optional(key)
        for key in form.data
        if key.startswith("answer:") and form.flag(key)
    }
    upload, pasted = await form.upload("file"), form.data.get("text")
    text = pasted if isinstance(pasted, str) and pasted.strip() else ""
    if upload and not text:
        return upload[1], Questions(upload[0], answers)
    if text and not upload:
        return text.encode(errors="replace"), Questions("The pasted text", answers)
    raise Refusal("missing", "Either choose a file or paste the text, and not both.")


def _night(request: Request) -> Night:
    if (night := night_access(request).night) is None:
        raise Refusal("no_house", "Create the event first.")
    return night


def _preview(request: Request, template: str, questions: Questions, **values: object) -> Done:
    # A new id makes the page replace the last preview, where it would keep its ticks and edits.
    page = Page(template, questions=questions, stamp=secrets.token_hex(4), **values)
    return Done(html=render(request, page))


@router.page("/desk/setup/import/players", director_only)
def players_page(request: Request) -> Page:
    return Page("setup/import.html", kind="players", event=night_access(request).house().title)


@router.page("/desk/setup/import/levels", director_only)
def levels_page(request: Request) -> Page:
    return Page("setup/import.html", kind="levels", event=night_access(request).house().title)


@router.action("/desk/setup/import/levels", director_only, _LIMIT)
async def preview_levels(request: Request, form: Form) -> Done:
    house = night_access(request).house()
    as_read = await run_in_threadpool(structure_reading, *await _given(form))
    ticks = {line.number: form.optional(f"line:{line.number}") for line in as_read.lines}
    take, skip = ({number for number, tick in ticks.items() if tick == word} for word in ("take", "skip"))
    reading = as_read.ticked(take, skip)
    ante_from = _who_antes(reading, house)
    waiting = reading.questions.open or any(line.doubtful for line in reading.lines)
    settings_form = None if waiting else _levels_form(house, reading.lines, ante_from)
    rows = list(zip(as_read.lines, reading.lines, strict=True))
    values = {"rows": rows, "settings_form": settings_form, "level_lines": _level_lines(reading.lines)}
    return _preview(request, "setup/levels_preview.html", reading.questions, **values)


def _level_lines(lines: list[Line[Period]]) -> str:
    """Where in the file each row of the form comes from. One line may hold several."""
    numbers = (line.number for line in lines if not line.reason and not (line.value and line.value.is_break))
    return " ".join(f"{number}.{n}" for number, same in groupby(numbers) for n, _ in enumerate(same))


def _who_antes(reading: Reading[Period], house: House) -> str:
    antes = [line.value for line in reading.lines if line.value and line.value.ante and not line.reason]
    if not antes or not house.betting.blinds:
        return house.betting.ante_from
    # Antes as large as the blinds are mostly the big blind's, and small ones mostly everyone's.
    likely = "big-blind" if any(2 * each.ante >= each.big > 0 for each in antes) else "everyone"
    found = "big-blind" if reading.big_blind_ante else likely if likely == house.betting.ante_from else ""
    return reading.questions.ask("ante_from", "Who pays the ante?", dict(_ANTE_FROM.choices), found)


def _levels_form(house: House, lines: list[Line[Period]], ante_from: str) -> SettingsForm:
    settings_form = SettingsForm(LEVELS, house)
    # A line that was ticked but could not be read gets a row to fill in.
    periods = [line.value or Period(0) for line in lines if not line.reason]
    settings_form.show(LEVELS[0], as_levels(periods))
    lengths = LEVELS[0].columns[0].path
    settings_form.typed[lengths] = [minutes or "?" for minutes in settings_form.typed[lengths]]
    settings_form.show(_ANTE_FROM, ante_from)
    # Called only to collect errors, such as a level that these chips cannot pay.
    settings_form.house()
    return settings_form


@router.action("/desk/setup/import/players", director_only, _LIMIT)
async def preview_players(request: Request, form: Form) -> Done:
    reading = await run_in_threadpool(players_reading, *await _given(form))
    lines, twins = await run_in_threadpool(reviewed, _night(request), reading.lines)
    players = [line.value for line in lines if line.value and not line.reason]
    renumbered = sum(bool(each.ticket) and not has_number(each) for each in players)
    values = {"rows": list(enumerate(lines)), "twins": twins, "renumbered": renumbered}
    return _preview(request, "setup/players_preview.html", reading.questions, **values)


@router.action("/desk/setup/register", director_only, _LIMIT)
async def register(request: Request, form: Form) -> Done:
    try:
        listed = Annotated[list[Ticked], msgspec.Meta(max_length=MOST_ROWS)]
        rows = msgspec.json.decode(form.text("players"), type=listed)
    except msgspec.DecodeError:
        raise Refusal("bad_form", "That list did not arrive whole. Preview it again.") from None
    command = await run_in_threadpool(registration, _night(request), rows, form.flag("overrule"))
    await direct(request, form, command)
    return Done(html=render(request, Page("setup/players_added.html", added=len(rows))))
