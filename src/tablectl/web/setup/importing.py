"""Importing players or levels. Nothing changes before the director has seen a preview."""

import re
from typing import Annotated, NamedTuple

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from tablectl.commands import Desk, Force, Register
from tablectl.formats.imports import LARGEST_IMPORT, Player, as_levels, read_players, read_structure
from tablectl.formats.imports.source import MOST_ROWS
from tablectl.night import Night, step
from tablectl.refusal import Refusal
from tablectl.web.bridge import bridge, direct
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router
from tablectl.web.setup.rules import LEVELS
from tablectl.web.setup.sheet import Sheet

router = Router()

# The file, and the form around it.
_LIMIT = LARGEST_IMPORT + 4096


class Line(NamedTuple):
    player: Player
    # Why they would be left out, and whether the director may overrule that.
    problem: str = ""
    policy: bool = False


async def _given(form: Form) -> tuple[bytes, str]:
    upload, pasted = await form.upload("file"), form.data.get("text")
    text = pasted if isinstance(pasted, str) and pasted.strip() else ""
    if upload and not text:
        return upload[1], upload[0]
    if text and not upload:
        return text.encode(errors="replace"), "The pasted text"
    raise Refusal("missing", "Either choose a file or paste the text, and not both.")


def _registration(player: Player) -> Register:
    numbered = re.fullmatch("[0-9]{1,18}", player.ticket)
    return Register(player.name, int(player.ticket) if numbered else None, player.phone)


def _numbered_first(players: list[Player]) -> list[Player]:
    """So that the next free ticket is never one that a later line holds."""
    return sorted(players, key=lambda player: _registration(player).ticket is None)


def _rehearse(night: Night, players: list[Player]) -> list[Line]:
    lines, seen = [], set()
    for player in _numbered_first(players):
        line, command = Line(player), _registration(player)
        try:
            if player.name.casefold() in seen:
                raise Refusal("duplicate", "Listed twice. If this is someone else, add an initial.")
            try:
                night = step(night, Desk(command)).night
            except Refusal as refusal:
                line = Line(player, refusal.message, refusal.policy)
                night = step(night, Desk(Force(command))).night
            seen.add(player.name.casefold())
        except Refusal as refusal:
            line = Line(player, refusal.message)
        lines.append(line)
    return lines


@router.page("/desk/setup/import/players", director_only)
def players_page(request: Request) -> Page:
    return Page("setup/import.html", kind="players", event=bridge(request).house().title)


@router.page("/desk/setup/import/levels", director_only)
def levels_page(request: Request) -> Page:
    return Page("setup/import.html", kind="levels", event=bridge(request).house().title)


@router.action("/desk/setup/import/levels", director_only, _LIMIT)
async def preview_levels(request: Request, form: Form) -> Done:
    sheet = Sheet(LEVELS, bridge(request).house())
    sheet.show(LEVELS[0], as_levels(await run_in_threadpool(read_structure, *await _given(form))))
    # For its errors, such as a level that these chips cannot pay.
    sheet.house()
    return Done(html=render(request, Page("setup/levels_preview.html", sheet=sheet)))


@router.action("/desk/setup/import/players", director_only, _LIMIT)
async def preview_players(request: Request, form: Form) -> Done:
    players = await run_in_threadpool(read_players, *await _given(form))
    if (night := bridge(request).night) is None:
        raise Refusal("no_house", "Create the event first.")
    lines = await run_in_threadpool(_rehearse, night, players)
    page = Page(
        "setup/players_preview.html",
        good=[line.player for line in lines if not line.problem],
        bad=[line for line in lines if line.problem],
        renumbered=sum(bool(each.ticket) and _registration(each).ticket is None for each in players),
        players=msgspec.json.encode(
            [line.player for line in lines if line.policy or not line.problem]
        ).decode(),
    )
    return Done(html=render(request, page))


@router.action("/desk/setup/register", director_only, _LIMIT)
async def register(request: Request, form: Form) -> Done:
    try:
        listed = Annotated[list[Player], msgspec.Meta(max_length=MOST_ROWS)]
        players = msgspec.json.decode(form.text("players"), type=listed)
    except msgspec.DecodeError:
        raise Refusal("bad_form", "That list did not arrive whole. Preview it again.") from None
    bad = []
    # One at a time, so that a table's keys never wait behind the whole list.
    for player in players:
        try:
            await direct(request, form, _registration(player))
        except Refusal as refusal:
            bad.append(Line(player, refusal.message))
    page = Page("setup/players_added.html", added=len(players) - len(bad), bad=bad)
    return Done(html=render(request, page))
