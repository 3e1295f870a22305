"""Signing in and out, and the director's page of PINs."""

import asyncio
import re

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tablectl.model.refusal import Refusal
from tablectl.rules.floor.moves import check_table
from tablectl.runtime.web_control import WebControl
from tablectl.web.access import DIRECTOR, dealer
from tablectl.web.box.system import link
from tablectl.web.forms import Form
from tablectl.web.guards import COOKIE, access, anyone, director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router
from tablectl.web.sign_ins import LIFETIME_SECONDS

router = Router()


@router.page("/sign-in", anyone)
def sign_in_page(request: Request) -> Page:
    wanted = request.query_params.get("next", "")
    at_table = re.fullmatch(r"/dealer(?:/([0-9]{1,3}))?", wanted)
    night = night_access(request).night
    only_table = next(iter(night.tables)) if night and len(night.tables) == 1 else ""
    table = (at_table and at_table[1]) or only_table
    return Page("sign_in.html", next=wanted, dealing=bool(at_table), table=table, is_box=link(request).is_box)


@router.action("/sign-in", anyone, limit=4096)
async def sign_in(request: Request, form: Form) -> Response:
    table = form.optional_number("table")
    role, guesser = (
        DIRECTOR if table is None else dealer(table),
        request.client.host if request.client else "",
    )
    token = await asyncio.to_thread(
        access(request).sign_in, role, form.text("pin"), guesser, token_of(request)
    )
    if token is None:
        raise Refusal("wrong_pin", "That is not the PIN.")
    wanted = form.optional("next")
    desk = wanted if re.fullmatch(r"/desk(/[\w.-]+)*", wanted) else "/desk"
    return signed(Done(go=desk if table is None else f"/dealer/{table}"), token)


@router.action("/sign-out", anyone)
async def sign_out(request: Request, form: Form) -> Response:
    await asyncio.to_thread(access(request).sign_ins.end, token_of(request))
    return signed(Done("Signed out", go="/"), "")


@router.page("/desk/access", director_only)
def access_page(request: Request) -> Page:
    web_control: WebControl = request.app.state.web_control
    night, url = night_access(request).night, web_control.url()
    # A table with a box of its own is not among them, so there may be none.
    numbers = range(1, max(night.tables if night else (), default=1) + 1)
    tables = {number: access(request).has_pin(dealer(number)) for number in numbers}
    code = segno.make_qr(url).svg_data_uri(light="white") if url and web_control.is_open() else ""
    return Page("access.html", url=url, is_open=web_control.is_open(), code=code, tables=tables)


@router.action("/desk/access/dealer", director_only)
async def renew_dealer(request: Request, form: Form) -> Done:
    check_table(table := form.number("table"))
    pin = await asyncio.to_thread(access(request).renew, dealer(table))
    return Done(html=render(request, Page("new_pin.html", whose=f"Table {table}", pin=pin)))


@router.action("/desk/access/director", director_only, limit=4096)
async def change_director_pin(request: Request, form: Form) -> Response:
    old, new = form.text("present_pin"), form.text("new_pin")
    if new != form.text("new_pin_again"):
        raise Refusal("bad_pin", "The two new PINs differ, so nothing was changed. Type them again.")
    token = await asyncio.to_thread(access(request).change_director_pin, old, new, token_of(request))
    return signed(Done("PIN changed. Other phones at the desk are signed out.", go="/desk/access"), token)


@router.action("/desk/access/room", director_only)
async def open_to_room(request: Request, form: Form) -> Done:
    web_control: WebControl = request.app.state.web_control
    await asyncio.to_thread(web_control.set_open, form.flag("open"))
    return Done("Open to the room" if web_control.is_open() else "Closed to the room")


def token_of(request: Request) -> str:
    return request.cookies.get(COOKIE, "")


def signed(done: Done, token: str) -> Response:
    response = JSONResponse(done._asdict())
    response.set_cookie(COOKIE, token, max_age=LIFETIME_SECONDS * bool(token), httponly=True, samesite="lax")
    return response
