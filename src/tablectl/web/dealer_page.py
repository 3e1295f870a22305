"""A dealer's page: the 32 keys and their prompts, for one table."""

import secrets

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.files.keymap_file import load_keymap
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.rules.floor.moves import check_table
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, dealer_only, role
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router
from tablectl.web.touch_pad import Stroke, TouchPad

router = Router()
ROWS = load_keymap().rows
STROKES = {f"press {key}": Stroke(key) for key in Key} | {
    f"hold {key}": Stroke(key, held=True) for key in Key
}


@router.page("/dealer", anyone)
def own_table(request: Request) -> Response:
    kind, _, table = role(request).partition("-")
    return RedirectResponse(f"/dealer/{table}" if kind == "dealer" else "/sign-in?next=/dealer", 303)


@router.page("/dealer/{table:int}", dealer_only)
def keypad(request: Request) -> Page:
    pad = _pad(request)
    return Page(
        "dealer.html",
        view=pad.view(),
        pad=pad.screen(),
        rows=ROWS,
        hold=HOLD_SECONDS,
        run=_run(request),
        broadcast=night_access(request).gateway.broadcasts.notice(request.path_params["table"]),
    )


@router.action("/dealer/{table:int}/keys", dealer_only, limit=8192)
async def keys(request: Request, form: Form) -> Done:
    pad, sender, first = _pad(request), form.text("sender"), form.number("first")
    strokes = [_stroke(each) for each in form.all("stroke")]
    if night_access(request).night is None:
        raise Refusal("no_house", "The director has not created the event yet.")
    old_page = form.optional("run") not in ("", _run(request))
    taken = await night_access(request).ask(
        lambda runner: pad.press(runner, sender, first, strokes, old_page=old_page)
    )
    return Done("" if taken else "stop")


def _run(request: Request) -> str:
    """An id for this run of the server, to detect a page that was opened before a restart."""
    state = request.app.state
    state.keypad_run = getattr(state, "keypad_run", "") or secrets.token_hex(8)
    return str(state.keypad_run)


def _stroke(words: str) -> Stroke:
    """Parses `press BET`, `hold FOLD` or `type [x]`."""
    if words in STROKES:
        return STROKES[words]
    if words == f"type [{words[6:7]}]":
        return Stroke(None, words[6:7])
    raise Refusal("bad_key", "That is not one of the keypad's keys. Reload the page.")


def _pad(request: Request) -> TouchPad:
    check_table(table := request.path_params["table"])
    gateway, state = night_access(request).gateway, request.app.state
    if gateway.latest.night and table in gateway.latest.night.boxes:
        raise Refusal("has_a_box", f"Table {table} has a box of its own. Use the keypad there.")
    # A new night gets a new keypad, so that no open question carries over.
    if getattr(state, "pads_zero", None) != gateway.latest.zero:
        state.pads_zero, state.pads = gateway.latest.zero, {}
    pads: dict[int, TouchPad] = state.pads
    if table not in pads:
        pads[table] = TouchPad(gateway, table)
    return pads[table]
