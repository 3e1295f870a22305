"""The director's reports, backup and restore. Reading and writing them is kept off the state thread."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.files import reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.reports.as_html import as_articles, style
from tablectl.files.reports.data import ReportData
from tablectl.files.reports.tables import Report
from tablectl.files.room_files import Account
from tablectl.model.refusal import Refusal
from tablectl.storage import backup, erasing, whole_box
from tablectl.storage.documents import NightDocuments, last_put_away
from tablectl.storage.journal import Journal
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import past_nights
from tablectl.web.people import finish_erasing
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

T = TypeVar("T")
EVERY_REPORT = "all"
_FORM_OVERHEAD = 4096

router = Router()


@router.page("/desk/reports", director_only)
def index(request: Request) -> Page:
    """The list of reports. It opens with no night too, since that is when a backup is restored."""
    night = night_access(request).night
    kinds = reports.available(ReportData(night, "")) if night else {}
    return Page(
        "reports/index.html",
        kinds=kinds,
        can_back_up=bool(night or Journal.archives(past_nights(request).data)),
    )


@router.file("/desk/reports/report.css", director_only)
async def stylesheet(request: Request) -> Response:
    return Response(style(), media_type="text/css")


@router.file("/desk/reports/{name}.csv", director_only)
async def spreadsheet(request: Request) -> Response:
    name = request.path_params["name"]

    def write(work: NightDocuments) -> Response:
        report_data = work.report_data()
        return _download(as_csv(_chosen(name, report_data)), report_data, f"-{name}.csv", "text/csv")

    return await _from_documents(request, write)


@router.file("/desk/reports/{name}", director_only)
async def printable(request: Request) -> Response:
    name = request.path_params["name"]
    articles = await _from_documents(request, lambda work: as_articles(_chosen(name, work.report_data())))
    title = reports.KINDS[name].title if name in reports.KINDS else "Reports"
    return HTMLResponse(
        render(request, Page("reports/report.html", name=name, title=title, articles=Markup(articles)))
    )


@router.file("/desk/backup", director_only)
async def back_up(request: Request) -> Response:
    network = night_access(request).gateway.network
    accounts = network.host.box_list.for_backup() if network else {}
    tonight = await night_access(request).ask(lambda runner: runner.session.documents())

    def write() -> Response:
        if (work := tonight or last_put_away(past_nights(request).data)) is None:
            raise Refusal("no_house", "No event has been created yet.")
        whole = work.whole_box(accounts)
        ending = "-backup-incomplete.json" if whole.left_out else "-backup.json"
        return _download(backup.encode(whole), work.report_data(), ending, "application/json")

    return await run_in_threadpool(write)


@router.action("/desk/restore", director_only, limit=backup.LARGEST + _FORM_OVERHEAD)
async def restore(request: Request, form: Form) -> Done:
    upload = await form.upload("backup")
    if upload is None:
        raise Refusal("missing", "Choose the backup file first.")
    found = await run_in_threadpool(backup.decode, upload[1])
    source, past = night_access(request), past_nights(request)
    found = await past.run(lambda: erasing.from_backup(found, past.data))
    target = await past.run(lambda: whole_box.before_restore(past.data))
    # Its own night comes first: it is what the room is waiting for, and it needs no disk.
    await source.ask(lambda runner: runner.restore(found))
    done = await _restored(request, found.accounts)
    journal = await source.ask(lambda runner: runner.session.journal_id)
    added = await past.run(lambda: whole_box.restore(target, found, journal))
    await finish_erasing(request)
    return done._replace(echo=done.echo + added)


@router.action("/desk/resume", director_only)
async def resume(request: Request, form: Form) -> Done:
    await night_access(request).ask(lambda runner: runner.resume())
    return await _restored(request, {})


async def _restored(request: Request, accounts: dict[str, Account]) -> Done:
    source = night_access(request)
    view, night, network = source.view(), source.night, source.gateway.network
    paused = " The clock is paused." * (view.clock.status == "paused" and not view.event.finished)
    boxes = {f"table/{table}": Account(0) for table in (night.boxes if night else ())} | accounts
    invited = await run_in_threadpool(network.host.box_list.invite_missing, boxes) if network else []
    if invited:
        return Done(f"{view.event.title} is restored.{paused} Give each box its new code.", go="/desk/boxes")
    return Done(f"{view.event.title} is restored.{paused}", go="/desk")


async def _from_documents(request: Request, make: Callable[[NightDocuments], T]) -> T:
    work = await night_access(request).ask(lambda runner: runner.session.documents())
    if work is None:
        raise Refusal("no_house", "No event has been created yet.")
    return await run_in_threadpool(make, work)


def _chosen(name: str, report_data: ReportData) -> list[Report]:
    names = list(reports.available(report_data))
    if name not in (*names, EVERY_REPORT):
        raise Refusal("no_such_report", f"This night has no such report. It has: {', '.join(names)}.")
    return [reports.report(each, report_data) for each in names if name in (each, EVERY_REPORT)]


def _download(data: bytes, report_data: ReportData, ending: str, media_type: str) -> Response:
    plain = unicodedata.normalize("NFKD", f"{report_data.house.title} {report_data.date}").encode(
        "ascii", "ignore"
    )
    stem = "-".join(re.findall("[a-z0-9]+", plain.decode().lower().replace("'", "")))
    headers = {"content-disposition": f'attachment; filename="{stem}{ending}"'}
    return Response(data, headers=headers, media_type=media_type)
