"""The delayed overlay, which a table's own box serves itself, and the director's page for it."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from tablectl.runtime.broadcast import tables
from tablectl.runtime.broadcast.tables import Broadcasts
from tablectl.ui.overlay import overlay_frame
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, director_only
from tablectl.web.night_access import night_access
from tablectl.web.overlay import overlay_page
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router

router = Router()


def _broadcasts(request: Request) -> Broadcasts:
    return night_access(request).gateway.broadcasts


@router.page("/broadcast/{key}", anyone)
def delayed_overlay(request: Request) -> Page | Response:
    broadcasts = _broadcasts(request)
    if (table := broadcasts.table_at(request.path_params["key"])) is None:
        # With no words, since it may be on air.
        return PlainTextResponse("", 404)
    if not (released := broadcasts.shown(table)):
        return overlay_page(None)
    shown, odds = released
    frame = overlay_frame(
        shown.view, shown.hole, odds.shares if odds else {}, exact=bool(odds and odds.exact)
    )
    return overlay_page(frame, cached=False)


@router.page("/desk/broadcast", director_only)
def switches(request: Request) -> Page:
    night, control = night_access(request).night, request.app.state.web_control
    return Page(
        "broadcast.html",
        broadcasts=_broadcasts(request),
        numbers=sorted({*night.tables, *night.boxes}) if night else [],
        boxed=set(night.boxes) if night else set(),
        view_of=night_access(request).view,
        url=control.url(),
        is_open=control.is_open(),
        limits=tables,
    )


@router.action("/desk/broadcast/start", director_only)
async def start(request: Request, form: Form) -> Done:
    table, minutes = form.number("table"), form.number("minutes")
    await night_access(request).ask(lambda runner: runner.broadcasts.start(table, minutes))
    return Done(f"Table {table}: hole cards {minutes} minutes late")


@router.action("/desk/broadcast/stop", director_only)
async def stop(request: Request, form: Form) -> Done:
    table = form.number("table")
    await night_access(request).ask(lambda runner: runner.broadcasts.stop(table))
    return Done(f"Table {table}: broadcast off")


@router.action("/desk/broadcast/renew", director_only)
async def renew(request: Request, form: Form) -> Done:
    table = form.number("table")
    await night_access(request).ask(lambda runner: runner.broadcasts.renew(table))
    return Done("There is a new address")


@router.action("/desk/broadcast/close-hand", director_only)
async def close_hand(request: Request, form: Form) -> Done:
    table = form.number("table")
    await night_access(request).ask(lambda runner: runner.broadcasts.close_hand(table))
    return Done("The last hand is closed")
