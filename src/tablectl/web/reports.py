"""The director's reports, backup and restore. Reading and writing them is kept off the owner's thread."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.formats import backup, reports
from tablectl.formats.reports.as_csv import as_csv
from tablectl.formats.reports.as_html import as_articles, style
from tablectl.formats.reports.papers import Papers
from tablectl.formats.reports.tables import Report
from tablectl.formats.room_files import Account
from tablectl.live.paperwork import Paperwork
from tablectl.refusal import Refusal
from tablectl.web.bridge import bridge
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

T = TypeVar("T")
EVERY_REPORT = "all"
_FORM_OVERHEAD = 4096

router = Router()


@router.page("/desk/reports", director_only)
def index(request: Request) -> Page:
    """It opens with no night too, since that is when a backup is restored."""
    night = bridge(request).night
    return Page("reports/index.html", kinds=reports.available(Papers(night, "")) if night else {})


@router.file("/desk/reports/report.css", director_only)
async def stylesheet(request: Request) -> Response:
    return Response(style(), media_type="text/css")


@router.file("/desk/reports/{name}.csv", director_only)
async def spreadsheet(request: Request) -> Response:
    name = request.path_params["name"]

    def write(work: Paperwork) -> Response:
        papers = work.papers()
        return _download(as_csv(_chosen(name, papers)), papers, f"-{name}.csv", "text/csv")

    return await _from_the_papers(request, write)


@router.file("/desk/reports/{name}", director_only)
async def printable(request: Request) -> Response:
    name = request.path_params["name"]
    articles = await _from_the_papers(request, lambda work: as_articles(_chosen(name, work.papers())))
    title = reports.KINDS[name].title if name in reports.KINDS else "Reports"
    return HTMLResponse(
        render(request, Page("reports/report.html", name=name, title=title, articles=Markup(articles)))
    )


@router.file("/desk/backup", director_only)
async def back_up(request: Request) -> Response:
    network = bridge(request).hatch.network
    accounts = network.host.roster.for_backup() if network else {}
    return await _from_the_papers(
        request,
        lambda work: _download(work.backup(accounts), work.papers(), "-backup.json", "application/json"),
    )


@router.action("/desk/restore", director_only, limit=backup.LARGEST + _FORM_OVERHEAD)
async def restore(request: Request, form: Form) -> Done:
    upload = await form.upload("backup")
    if upload is None:
        raise Refusal("missing", "Choose the backup file first.")
    found = await run_in_threadpool(backup.decode, upload[1])
    await bridge(request).ask(lambda keeper: keeper.restore(found))
    return await _restored(request, found.accounts)


@router.action("/desk/resume", director_only)
async def resume(request: Request, form: Form) -> Done:
    await bridge(request).ask(lambda keeper: keeper.resume())
    return await _restored(request, {})


async def _restored(request: Request, accounts: dict[str, Account]) -> Done:
    source = bridge(request)
    view, night, network = source.view(), source.night, source.hatch.network
    paused = " The clock is paused." * (view.clock.status == "paused" and not view.event.finished)
    boxes = {f"table/{table}": Account(0) for table in (night.boxes if night else ())} | accounts
    invited = await run_in_threadpool(network.host.roster.invite_missing, boxes) if network else []
    if invited:
        return Done(f"{view.event.title} is restored.{paused} Give each box its new code.", go="/desk/boxes")
    return Done(f"{view.event.title} is restored.{paused}", go="/desk")


async def _from_the_papers(request: Request, make: Callable[[Paperwork], T]) -> T:
    work = await bridge(request).ask(lambda keeper: keeper.session.paperwork())
    if work is None:
        raise Refusal("no_house", "No event has been created yet.")
    return await run_in_threadpool(make, work)


def _chosen(name: str, papers: Papers) -> list[Report]:
    names = list(reports.available(papers))
    if name not in (*names, EVERY_REPORT):
        raise Refusal("no_such_report", f"This night has no such report. It has: {', '.join(names)}.")
    return [reports.report(each, papers) for each in names if name in (each, EVERY_REPORT)]


def _download(data: bytes, papers: Papers, ending: str, media_type: str) -> Response:
    plain = unicodedata.normalize("NFKD", f"{papers.house.title} {papers.date}").encode("ascii", "ignore")
    stem = "-".join(re.findall("[a-z0-9]+", plain.decode().lower().replace("'", "")))
    headers = {"content-disposition": f'attachment; filename="{stem}{ending}"'}
    return Response(data, headers=headers, media_type=media_type)
