"""The overlay for a stream: a transparent page that anyone may see, and the desk's page about it."""

from functools import lru_cache

from markupsafe import Markup
from msgspec.structs import replace
from starlette.requests import Request

from tablectl.files import link_json
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView, TableView
from tablectl.rules.link.wire import TableFeed
from tablectl.runtime.web_control import WebControl
from tablectl.ui.overlay import OverlayFrame, overlay_frame
from tablectl.web.guards import anyone, director_only
from tablectl.web.night_access import NightAccess, night_access
from tablectl.web.rendering import Page, templates
from tablectl.web.routing import Router

router = Router()


def overlay_page(frame: OverlayFrame | None, *, cached: bool = True) -> Page:
    """With no frame it is clear, since an error would go out on air. Never cache a frame with hole cards."""
    draw = _drawn if cached else _drawn.__wrapped__
    return Page("overlay.html", drawn=draw(frame) if frame else "")


@router.page("/overlay", anyone)
@router.page("/overlay/{table:int}", anyone)
def overlay(request: Request) -> Page:
    source = night_access(request)
    if not (view := _view(source, request.path_params.get("table"))):
        return overlay_page(None)
    if odds := source.gateway.odds.of(view.table):
        return overlay_page(overlay_frame(view, odds=odds.shares, exact=odds.exact))
    return overlay_page(overlay_frame(view))


@router.page("/desk/overlay", director_only)
def instructions(request: Request) -> Page:
    web_control: WebControl = request.app.state.web_control
    source = night_access(request)
    night = source.night
    return Page(
        "desk/overlay.html",
        url=web_control.url(),
        is_open=web_control.is_open(),
        has_table=source.gateway.has_table,
        tables=sorted({*night.tables, *night.boxes}) if night else [],
    )


def _view(source: NightAccess, number: int | None) -> PublicView | None:
    """With no number, of this box's table. A floor that has none gives the first that has players."""
    night, gateway = source.night, source.gateway
    if night is None:
        return None
    if number is None:
        in_play = () if gateway.has_table else source.view().event.tables.values()
        number = min(in_play, default=night.current)
    if number not in night.boxes:
        return source.view(number) if number in night.tables else None
    if not gateway.network or number in night.context().cut_off:
        return None
    table = _from_feed(gateway.network.host.table_feed(number, gateway.on_change))
    return replace(source.view(), table=table) if table else None


@lru_cache(maxsize=8)
def _from_feed(payload: bytes) -> TableView | None:
    try:
        return link_json.decode(payload, TableFeed).table
    except Refusal:
        return None


# Most changes to a night, such as the clock's ticks and other tables' keys, leave a frame as it was.
@lru_cache(maxsize=8)
def _drawn(frame: OverlayFrame) -> Markup:
    return Markup(templates.get_template("overlay_frame.html").render(frame=frame))
