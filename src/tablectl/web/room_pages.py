"""The pages that anyone may see: the players' page, and a clock for a spare TV."""

from starlette.requests import Request

from tablectl.files.reports import structure
from tablectl.files.reports.as_html import column_kinds, shown
from tablectl.web.guards import anyone
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Router

router = Router()


@router.page("/", anyone)
def players(request: Request) -> Page:
    night = night_access(request).night
    return Page(
        "players.html",
        season=night_access(request).gateway.latest.season,
        hands=night_access(request).gateway.replay_worker.replays.newest[:3],
        structure=structure.sections(night.house) if night else (),
        statistics=bool(night and night.house.wall.statistics and not night.house.features.contests),
        levels=structure.LEVELS,
        column_kinds=column_kinds,
        shown=shown,
    )


@router.page("/clock", anyone)
def clock(request: Request) -> Page:
    return Page("clock.html")
