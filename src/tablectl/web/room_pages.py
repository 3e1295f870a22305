"""The pages that anyone may see: the players' page, and a clock for a spare TV."""

from starlette.requests import Request

from tablectl.web.guards import anyone
from tablectl.web.rendering import Page
from tablectl.web.routing import Router

router = Router()


@router.page("/", anyone)
def players(request: Request) -> Page:
    return Page("players.html")


@router.page("/clock", anyone)
def clock(request: Request) -> Page:
    return Page("clock.html")
