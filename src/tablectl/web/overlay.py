"""The overlay for a stream: a transparent page that anyone may see."""

from functools import lru_cache

from markupsafe import Markup
from starlette.requests import Request

from tablectl.ui.overlay import OverlayFrame, overlay_frame
from tablectl.web.guards import anyone
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, templates
from tablectl.web.routing import Router

router = Router()


def overlay_page(frame: OverlayFrame | None) -> Page:
    """With no frame the page is clear, since an error's words would go out on air."""
    return Page("overlay.html", drawn=_drawn(frame) if frame else "")


@router.page("/overlay", anyone)
@router.page("/overlay/{table:int}", anyone)
def overlay(request: Request) -> Page:
    source, number = night_access(request), request.path_params.get("table")
    if not source.night or (number is not None and number not in source.night.tables):
        return overlay_page(None)
    return overlay_page(overlay_frame(source.view(number)))


# Most changes to a night, such as the clock's ticks and other tables' keys, leave a frame as it was.
@lru_cache(maxsize=8)
def _drawn(frame: OverlayFrame) -> Markup:
    return Markup(templates.get_template("overlay_frame.html").render(frame=frame))
