"""The director's page of boxes, and the route by which a box joins the room with its code."""

import asyncio
import time
from itertools import count
from typing import NamedTuple

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from tablectl.files import link_json
from tablectl.files.room_files import DISPLAY, Reach, read_address, read_code, table_of, title
from tablectl.model.commands import DismissConflicts, DropBox
from tablectl.model.desk_views import BoxView
from tablectl.model.refusal import Refusal
from tablectl.rules.floor.moves import MOST_TABLES, check_table
from tablectl.rules.link import wire
from tablectl.rules.night.state import CUT_OFF_AFTER
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.host import Host
from tablectl.runtime.web_control import WebControl
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, director_only
from tablectl.web.guessing import Guesses
from tablectl.web.night_access import direct, night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

router = Router()


class Row(NamedTuple):
    name: str
    title: str
    has_joined: bool
    # The code and its minutes left, while there is one.
    invitation: tuple[str, int] | None
    online: bool
    seconds_silent: int | None
    # Set while a box runs this table, even a box whose access has since been revoked.
    health: BoxView | None
    # It joined before the link had TLS, and carries on without.
    unencrypted: bool


@router.page("/desk/boxes", director_only)
def boxes(request: Request) -> Page:
    host, rows = _host(request), _rows(request)
    web_control: WebControl = request.app.state.web_control
    needs = night_access(request).desk().needs if night_access(request).night else ()
    taken = {_own_table(request), *(table_of(row.name) for row in rows)}
    return Page(
        "boxes.html",
        rows=rows,
        conflicts=[need for need in needs if need.kind == "conflict"],
        address=str(read_address(web_control.url())) if web_control.url() else "",
        is_open=web_control.is_open(),
        problem=host.problem,
        tls=bool(host.reach and host.reach.tls),
        next_table=next(number for number in count(1) if number not in taken),
        has_display=DISPLAY in host.box_list.accounts,
    )


@router.action("/desk/boxes/table", director_only)
async def add_table(request: Request, form: Form) -> Done:
    check_table(table := form.number("table"))
    if table == _own_table(request):
        raise Refusal("own_table", f"Table {table} is this computer's own. Choose another number.")
    if any(row.name == f"table/{table}" for row in _rows(request)):
        raise Refusal("has_a_box", f"Table {table} is listed already. For another box, press Replace.")
    return await _invite(request, f"table/{table}")


@router.action("/desk/boxes/wall", director_only)
async def add_wall(request: Request, form: Form) -> Done:
    taken = {row.name for row in _rows(request)}
    for number in range(1, MOST_TABLES + 1):
        if f"wall/{number}" not in taken:
            return await _invite(request, f"wall/{number}")
    raise Refusal("too_many", f"A room has {MOST_TABLES} walls at most. Revoke one first.")


@router.action("/desk/boxes/replace", director_only)
async def replace_box(request: Request, form: Form) -> Done:
    return await _invite(request, _chosen(request, form))


@router.action("/desk/boxes/revoke", director_only)
async def revoke(request: Request, form: Form) -> Done:
    name = _chosen(request, form)
    # Revoke first, or the box would reconnect and take its table again.
    await asyncio.to_thread(_host(request).revoke, name)

    def drop(runner: NightRunner) -> str:
        night, table = runner.session.night, table_of(name)
        return runner.submit(DropBox(table)) if night and table and table in night.boxes else ""

    return Done(await night_access(request).ask(drop) or f"{title(name)} is revoked")


@router.action("/desk/boxes/dealt-with", director_only)
async def dealt_with(request: Request, form: Form) -> Done:
    return Done(await direct(request, form, DismissConflicts(form.number("table"))))


@router.action("/desk/boxes/display", director_only)
async def display(request: Request, form: Form) -> Done:
    host = _host(request)
    if form.flag("revoke"):
        await asyncio.to_thread(host.revoke, DISPLAY)
        return Done("Every display is cut off", "/desk/boxes")
    password = await asyncio.to_thread(host.box_list.renew_display)
    await asyncio.to_thread(host.refresh)
    web_control: WebControl = request.app.state.web_control
    plain_port = host.listeners.plain_port if host.listeners else 0
    page = Page(
        "display_account.html",
        user=DISPLAY,
        password=password,
        floor=read_address(web_control.url()).host,
        reach=Reach(plain_port) if plain_port else host.reach,
        topics=f"{link_json.ROOT}/public/#",
    )
    return Done(html=render(request, page))


@router.action("/join", anyone, limit=1024)
async def join(request: Request, form: Form) -> Response:
    if form.number("version") != wire.BOX_VERSION:
        raise Refusal("unknown_version", "The floor runs another version. Install the same tablectl on both.")
    state, code = request.app.state, read_code(form.text("code"))
    guesses = state.join_guesses = getattr(state, "join_guesses", None) or Guesses(time.monotonic, "codes")
    guesser = request.client.host if request.client else ""
    guesses.count(guesser, b"")
    welcome = await asyncio.to_thread(_host(request).admit, code, form.text("hash"))
    guesses.forgive(guesser, b"")
    return Response(msgspec.json.encode(welcome), media_type="application/json")


async def _invite(request: Request, name: str) -> Done:
    code = await asyncio.to_thread(_host(request).invite, name)
    return Done(f"{title(name)}'s join code is {code[:3]} {code[3:]}")


def _host(request: Request) -> Host:
    if (network := night_access(request).gateway.network) is None:
        raise Refusal("no_room", "This desk runs without a network, so it can have no boxes.")
    return network.host


def _own_table(request: Request) -> int | None:
    source = night_access(request)
    return (source.night.current if source.night else 1) if source.gateway.has_table else None


def _chosen(request: Request, form: Form) -> str:
    if (name := form.text("box")) not in {row.name for row in _rows(request)}:
        raise Refusal("no_box", "That box is no longer listed.")
    return name


def _rows(request: Request) -> list[Row]:
    host, source = _host(request), night_access(request)
    health = {f"table/{each.table}": each for each in source.desk().boxes} if source.night else {}
    accounts, rows = host.box_list.accounts, []
    for name in sorted({*accounts, *health} - {DISPLAY}, key=lambda name: (name[0], len(name), name)):
        silent, has_joined = host.seconds_silent(name), name in accounts and bool(accounts[name].hash)
        online = has_joined and silent is not None and silent * 1000 < CUT_OFF_AFTER
        unencrypted = bool(
            has_joined and host.listeners and accounts[name].hash in host.listeners.plain_hashes
        )
        rows.append(
            Row(
                name,
                title(name),
                has_joined,
                host.box_list.code_for(name),
                online,
                silent,
                health.get(name),
                unencrypted,
            )
        )
    return rows
