"""Seasons: the standings and players' pages that anyone may see, and what the director does with them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from anyascii import anyascii
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.files import people
from tablectl.files.reports import season as season_report
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.reports.as_html import as_articles
from tablectl.files.reports.tables import Report
from tablectl.files.standings import Standings
from tablectl.model.folding import search_words
from tablectl.model.refusal import Refusal
from tablectl.storage import nights, seasons
from tablectl.storage.nights import Nights
from tablectl.storage.seasons import Seasons
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, director_only
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import no_such_night, past_nights
from tablectl.web.rank_plot import plot
from tablectl.web.rendering import Page, render, templates
from tablectl.web.routing import Done, Router

T = TypeVar("T")
PAGE = 50
# A phone's plot has no room for more. The export has one for every player, so it takes fewer.
_MOST_DOTS, _MOST_DOTS_EXPORTED = 100, 25

router = Router()


class Box(NamedTuple):
    folder: Path
    nights: Nights
    filed: Seasons

    @property
    def current(self) -> str:
        """Tonight's season, or else the one last played in."""
        own = [each for each in self.nights.listed if each.in_a_league]
        latest = sorted(own, key=lambda each: each.is_tonight)[-1:]
        return self.filed.nights[latest[0].result.id] if latest else ""

    def standings(self, season: str) -> Standings:
        return Standings(self.nights.season(self.filed, season, people.read(self.folder)))


async def on_the_box(request: Request, job: Callable[[Box], T]) -> T:
    """Off the state thread, and off the one that serves the other pages."""
    documents = await night_access(request).ask(lambda runner: runner.session.documents())
    past = past_nights(request)

    def run() -> T:
        found = documents.nights() if documents else nights.all_nights(past.data)
        return job(Box(past.data, found, seasons.read(past.data, found.of_leagues)))

    return await past.run(run)


async def _change(request: Request, job: Callable[[Seasons, Box], T]) -> T:
    def run(box: Box) -> T:
        with seasons.changing(box.folder, box.nights.of_leagues) as filed:
            return job(filed, box)

    return await on_the_box(request, run)


@router.file("/season", anyone)
@router.file("/season/{season}", anyone)
async def show(request: Request) -> Response:
    typed, asked = request.query_params.get("find", "")[:80], request.query_params.get("page", "")

    def page(box: Box) -> Page:
        if not (season := request.path_params.get("season") or box.current):
            raise Refusal("no_season", "No league night has been played on this box yet.")
        standings, wanted = box.standings(season), search_words(typed)[0]
        found = [each for each in standings.players if not wanted or _matches(each.name, wanted)]
        pages = max(1, -(-len(found) // PAGE))
        number = min(int(asked), pages) if re.fullmatch("[1-9][0-9]{0,5}", asked) else 1
        return Page(
            "seasons/season.html",
            standings=standings,
            players=found[(number - 1) * PAGE : number * PAGE],
            page=number,
            pages=pages,
            typed=typed,
            statistics=_offers_statistics(request),
            record=box.filed.get(season),
            others={id_: each for id_, each in reversed(box.filed.seasons.items()) if id_ != season},
            keys={each.result.id: each.key for each in box.nights.listed if not each.other_copy},
        )

    return HTMLResponse(render(request, await on_the_box(request, page)))


def _offers_statistics(request: Request) -> bool:
    night = night_access(request).night
    return director_only(request) or bool(night and night.house.wall.statistics)


def _matches(name: str, wanted: tuple[str, ...] | list[str]) -> bool:
    words = [word for spelt in search_words(name) for word in spelt]
    return all(any(word.startswith(start) for word in words) for start in wanted)


@router.file("/player/{person}", anyone)
async def player(request: Request) -> Response:
    """In the season asked for, or else in the latest that they played in."""

    def page(box: Box) -> Page:
        person = request.path_params["person"]
        person = who.id if (who := people.read(box.folder).shown(person)) else person
        every = map(box.standings, reversed(box.filed.seasons))
        if not (theirs := {each.season.id: each for each in every if person in each.by_id}):
            raise Refusal("no_results", "That player has no league points in any season.")
        standings = theirs.get(request.query_params.get("season", "")) or next(iter(theirs.values()))
        return Page(
            "seasons/player.html",
            standings=standings,
            player=standings.by_id[person],
            statistics=_offers_statistics(request),
            plot=plot(standings.ranks_by_night([person], _MOST_DOTS)[person]),
            others=[each for each in theirs.values() if each is not standings],
        )

    return HTMLResponse(render(request, await on_the_box(request, page)))


@router.file("/desk/seasons", director_only)
async def index(request: Request) -> Response:
    def page(box: Box) -> Page:
        dates: dict[str, dict[str, str]] = {season: {} for season in reversed(box.filed.seasons)}
        for night in box.nights.of_leagues:
            dates[box.filed.nights[night.id]].setdefault(night.id, night.date)
        listed = [(season, box.filed.get(season).name, sorted(own.values())) for season, own in dates.items()]
        return Page("seasons/index.html", seasons=listed)

    return HTMLResponse(render(request, await on_the_box(request, page)))


@router.action("/desk/seasons", director_only)
async def create(request: Request, form: Form) -> Done:
    await _change(request, lambda filed, _: filed.create(form.optional("name")))
    return Done("The season is created. Pick it when you create its first night", go="/desk/seasons")


@router.action("/desk/seasons/{season}", director_only)
async def edit(request: Request, form: Form) -> Done:
    season, best = request.path_params["season"], form.optional_number("best_nights")
    if best is not None and not 0 <= best <= seasons.MOST_NIGHTS:
        raise Refusal("bad_number", f"Give 0 to {seasons.MOST_NIGHTS:,} best nights, or leave it empty.")

    def change(filed: Seasons, _: Box) -> None:
        filed.rename(season, form.optional("name"))
        filed.get(season).best_nights = best

    await _change(request, change)
    return Done("The season is saved", go=f"/season/{season}")


@router.action("/desk/seasons/{season}/remove", director_only)
async def remove(request: Request, form: Form) -> Done:
    season, into = request.path_params["season"], form.optional("into")

    def change(filed: Seasons, box: Box) -> None:
        if not into and any(filed.nights[each.id] == season for each in box.nights.of_leagues):
            raise Refusal("has_nights", "This season has nights. Pick the season that they go to.")
        filed.remove(season, into)

    await _change(request, change)
    return Done("The two seasons are one" if into else "The season is removed", go="/desk/seasons")


@router.action("/desk/nights/{key}/move", director_only)
async def move_night(request: Request, form: Form) -> Done:
    key = request.path_params["key"]

    def change(filed: Seasons, box: Box) -> str:
        night = next(
            (each.result for each in box.nights.listed if each.key == key and each.in_a_league), None
        )
        if night is None:
            raise no_such_night()
        season = filed.create(name) if (name := form.optional("new_season")) else form.text("season")
        filed.file(night.id, night.title, season)
        return f"The night of {night.date} is in {filed.get(season).name}"

    return Done(await _change(request, change), go=f"/desk/nights/{key}")


@router.file("/desk/seasons/{season}/print", director_only)
async def printable(request: Request) -> Response:
    season = request.path_params["season"]
    articles = await on_the_box(request, lambda box: as_articles([_report(box.standings(season))]))
    return HTMLResponse(render(request, Page("seasons/print.html", season=season, articles=Markup(articles))))


@router.file("/desk/seasons/{season}/standings.csv", director_only)
async def spreadsheet(request: Request) -> Response:
    def write(box: Box) -> Response:
        standings = box.standings(request.path_params["season"])
        return _download(as_csv([_report(standings)]), standings, "csv")

    return await on_the_box(request, write)


@router.file("/desk/seasons/{season}/standings.html", director_only)
async def export(request: Request) -> Response:
    def write(box: Box) -> Response:
        standings = box.standings(request.path_params["season"])
        ranks = standings.ranks_by_night(standings.by_id, _MOST_DOTS_EXPORTED)
        page = templates.get_template("seasons/export.html").render(
            standings=standings,
            plots={person: plot(each) for person, each in ranks.items()},
            style=(Path(__file__).parent / "static" / "season.css").read_text("utf-8"),
        )
        return _download(page.encode(), standings, "html")

    return await on_the_box(request, write)


def _report(standings: Standings) -> Report:
    latest = standings.nights[-1:]
    return Report(
        title="Season table",
        event=standings.season.name,
        date=latest[0].date if latest else "",
        licence="",
        state="The last night is not finished" * any(not each.finished for each in latest),
        currency=standings.currency,
        sections=season_report.sections(standings, "Standings", in_one_table=True),
    )


def _download(data: bytes, standings: Standings, kind: str) -> Response:
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(standings.season.name).lower())) or "season"
    headers = {"content-disposition": f'attachment; filename="{stem}.{kind}"'}
    return Response(data, headers=headers, media_type=f"text/{kind}")
