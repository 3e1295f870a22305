"""A dealer's page: the 32 keys and their prompts, for one table."""

import secrets

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.floor.moves import check_table
from tablectl.formats.keymap_file import load_keymap
from tablectl.keypad.keys import Key
from tablectl.refusal import Refusal
from tablectl.web.bridge import bridge
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, dealer_only, role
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
        "dealer.html", view=pad.view(), pad=pad.screen(), rows=ROWS, hold=HOLD_SECONDS, run=_run(request)
    )


@router.action("/dealer/{table:int}/keys", dealer_only, limit=8192)
async def keys(request: Request, form: Form) -> Done:
    pad, sender, first = _pad(request), form.text("sender"), form.number("first")
    strokes = [_stroke(each) for each in form.all("stroke")]
    if bridge(request).night is None:
        raise Refusal("no_house", "The director has not created the event yet.")
    old_page = form.optional("run") not in ("", _run(request))
    taken = await bridge(request).ask(
        lambda keeper: pad.press(keeper, sender, first, strokes, old_page=old_page)
    )
    return Done("" if taken else "stop")


def _run(request: Request) -> str:
    """Tells this run of the server from the one before a restart."""
    state = request.app.state
    state.keypad_run = getattr(state, "keypad_run", "") or secrets.token_hex(8)
    return str(state.keypad_run)


def _stroke(words: str) -> Stroke:
    """`press BET`, `hold FOLD` or `type [x]`."""
    if words in STROKES:
        return STROKES[words]
    if words == f"type [{words[6:7]}]":
        return Stroke(None, words[6:7])
    raise Refusal("bad_key", "That is not one of the keypad's keys. Reload the page.")


def _pad(request: Request) -> TouchPad:
    check_table(table := request.path_params["table"])
    hatch, state = bridge(request).hatch, request.app.state
    if hatch.latest.night and table in hatch.latest.night.boxes:
        raise Refusal("has_a_box", f"Table {table} has a box of its own. Use the keypad there.")
    # A question that was left open belongs to its own night.
    if getattr(state, "pads_zero", None) != hatch.latest.zero:
        state.pads_zero, state.pads = hatch.latest.zero, {}
    pads: dict[int, TouchPad] = state.pads
    if table not in pads:
        pads[table] = TouchPad(hatch, table)
    return pads[table]
