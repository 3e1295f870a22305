"""Statistics for tonight, a season and a person. They are the director's until a house publishes them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.files import people
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.reports.as_html import as_articles, style
from tablectl.files.reports.statistics import section
from tablectl.files.reports.tables import Chips, Money, Report, Section
from tablectl.files.season import SeasonNight
from tablectl.files.statistics import Figures, of_records, summed, total
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.night import Night
from tablectl.rules.table.step import history
from tablectl.storage.documents import NightDocuments
from tablectl.storage.hands import Counted, count_archive
from tablectl.storage.nights import IN_A_ROOM, Listed
from tablectl.web.guards import anyone, director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Router
from tablectl.web.seasons import Box, on_the_box

router = Router()


class Played(NamedTuple):
    night: SeasonNight
    house: House
    players: dict[str, Figures]


class Reader:
    """The nights that one visitor may see, and what to say of the rest."""

    def __init__(self, request: Request, tonight: tuple[Night | None, NightDocuments | None]) -> None:
        self._state, self._tonight, self._director = request.app.state, tonight, director_only(request)
        self._unpublished = self._unread = 0

    def read(self, listed: Iterable[Listed]) -> list[Played]:
        found = []
        for each in listed:
            if each.other_copy or each.state == IN_A_ROOM:
                continue
            counted = self._count(each)
            if counted is None:
                self._unread += 1
            elif self._director or counted.house.wall.statistics:
                found.append(Played(each.result, *counted))
            else:
                self._unpublished += 1
        if not found and not self._director:
            raise Refusal("not_published", "The director has not published these statistics.")
        return found

    def net(self, nights: list[Played]) -> type[Chips] | None:
        """Whatever keeps stacks or a cash game's results off the wall keeps them from the players here."""
        houses = [each.house for each in nights]
        if not self._director and not all(
            h.wall.results if h.features.ledger else h.wall.stacks for h in houses
        ):
            return None
        return Money if any(each.features.ledger for each in houses) else Chips

    def report(self, about: str, nights: list[Played], sections: list[Section]) -> Report:
        dates = [each.night.date for each in nights]
        left_out = {"not published": self._unpublished, "whose hands are not on this box": self._unread}
        return Report(
            title="Statistics",
            event=about,
            date=" to ".join(dict.fromkeys(dates[:1] + dates[-1:])) or "No nights",
            licence="",
            state="; ".join(f"Without {n} night{'s' * (n > 1)} {why}" for why, n in left_out.items() if n),
            currency=nights[-1].house.currency if nights else "",
            sections=sections,
        )

    def _count(self, listed: Listed) -> Counted | None:
        night, documents = self._tonight
        try:
            if not (listed.is_tonight and night and documents):
                return count_archive(listed.path) if listed.path else None
            # Counted once for each hand that ends, however many phones ask.
            ended = [history(table) for table in night.tables.values()]
            key = listed.journal, night.floor.roster, night.floor.tables, ended
            if getattr(self._state, "statistics", [None])[0] != key:
                self._state.statistics = key, of_records(documents.report_data().hands)
            return Counted(night.house, self._state.statistics[1])
        except (OSError, SetupError):
            return None


@router.file("/statistics/report.css", anyone)
async def stylesheet(request: Request) -> Response:
    return Response(style(), media_type="text/css")


@router.file("/statistics", anyone)
async def tonight(request: Request) -> Response:
    def report(box: Box, reader: Reader) -> Report:
        if not (nights := reader.read(each for each in box.nights.listed if each.is_tonight)):
            raise Refusal("no_house", "No event has been created yet.")
        players = section("By player", "Player", nights[0].players.items(), reader.net(nights))
        return reader.report(nights[0].house.title, nights, [players])

    return await _answer(request, report, "/", "Tonight")


@router.file("/season/{season}/statistics", anyone)
async def season(request: Request) -> Response:
    wanted = request.path_params["season"]

    def report(box: Box, reader: Reader) -> Report:
        name, register = box.filed.get(wanted).name, people.read(box.folder)
        own = (each for each in box.nights.listed if each.in_a_league and not each.dropped)
        nights = reader.read(each for each in own if box.filed.nights[each.result.id] == wanted)
        played = [
            (register.who(each.night.id, name), figures)
            for each in nights
            for name, figures in each.players.items()
        ]
        names = {who.id: who.name for who, _ in played}
        rows = ((names[id_], each) for id_, each in summed((who.id, each) for who, each in played).items())
        return reader.report(name, nights, [section("By player", "Player", rows, reader.net(nights))])

    return await _answer(request, report, f"/season/{wanted}", "Season")


@router.file("/player/{person}/statistics", anyone)
async def person(request: Request) -> Response:
    def report(box: Box, reader: Reader) -> Report:
        register, wanted, name = people.read(box.folder), request.path_params["person"], ""
        wanted = who.id if (who := register.shown(wanted)) else wanted
        nights = []
        for each in reader.read(box.nights.listed):
            own = {
                n: figures
                for n, figures in each.players.items()
                if register.who(each.night.id, n).id == wanted
            }
            if own:
                nights.append(each._replace(players=own))
                name = register.who(each.night.id, next(iter(own))).name
        if not nights:
            raise Refusal("no_hands", "This box has no tracked hand of that player's to show.")
        sections = []
        # A tournament's chips cannot be added to money.
        for title, cash in ("Tournaments", False), ("Cash games", True):
            if same := [each for each in reversed(nights) if each.house.features.ledger == cash]:
                rows = [(each.night.date, total(each.players.values())) for each in same]
                sections.append(section(title, "Night", rows, reader.net(same), total(f for _, f in rows)))
        # The columns are explained once, under the last table.
        sections[:-1] = [replace(each, note="") for each in sections[:-1]]
        return reader.report(name, nights, sections)

    folder = "/desk/people" if director_only(request) else "/player"
    return await _answer(request, report, f"{folder}/{request.path_params['person']}", "Player")


async def _answer(request: Request, make: Callable[[Box, Reader], Report], back: str, to: str) -> Response:
    now = await night_access(request).ask(lambda runner: (runner.session.night, runner.session.documents()))
    reader = Reader(request, now)

    def write(box: Box) -> Response | Page:
        report = make(box, reader)
        if "csv" not in request.query_params:
            return Page("statistics.html", articles=Markup(as_articles([report])), back=back, to=to)
        headers = {"content-disposition": 'attachment; filename="statistics.csv"'}
        return Response(as_csv([report]), headers=headers, media_type="text/csv")

    written = await on_the_box(request, write)
    return written if isinstance(written, Response) else HTMLResponse(render(request, written))
