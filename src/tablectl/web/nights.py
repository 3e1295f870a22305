"""The list of every night on the box, and dropping or deleting one."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from tablectl.model.refusal import Refusal
from tablectl.runtime.night_runner import NightRunner
from tablectl.storage import nights, seasons
from tablectl.storage.nights import Listed, Nights
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import PREFIX, can_be_opened, no_such_night, past_nights
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

router = Router()


@router.file("/desk/tonight", director_only)
async def tonight(request: Request) -> Response:
    """The way out of a past night's pages, where `/desk` is that night's."""
    return RedirectResponse("/desk", 303)


@router.file("/desk/nights", director_only)
async def index(request: Request) -> Response:
    found = await _all(request)
    return HTMLResponse(render(request, Page("nights/index.html", nights=found.listed, unread=found.unread)))


@router.file("/desk/nights/{key}", director_only)
async def show(request: Request) -> Response:
    night, listed = await _chosen(request)
    desk = PREFIX + night.key if can_be_opened(night) else "/desk" * night.is_tonight
    copies = nights.copies_deleted_with(night, listed)
    filed = seasons.read(_folder(request), Nights(listed, ()).of_leagues) if night.in_a_league else None
    page = Page("nights/night.html", night=night, desk=desk, copies=copies, filed=filed)
    return HTMLResponse(render(request, page))


@router.action("/desk/nights/{key}/season", director_only)
async def drop_or_put_back(request: Request, form: Form) -> Done:
    (night, _), drop = await _chosen(request), form.flag("drop")
    await past_nights(request).run(lambda: nights.set_dropped(_folder(request), night, drop))
    echo = "is dropped from the season" if drop else "is back in the season"
    return Done(f"The night of {night.result.date} {echo}", go=f"/desk/nights/{night.key}")


@router.action("/desk/nights/{key}/delete", director_only)
async def delete(request: Request, form: Form) -> Done:
    night, listed = await _chosen(request)
    if form.optional("word").casefold() != "delete":
        raise Refusal("not_confirmed", "Nothing was deleted. To delete this night, type the word DELETE.")
    if night.is_tonight:
        await night_access(request).ask(lambda runner: _put_away(runner, night))
    await past_nights(request).run(lambda: nights.delete(_folder(request), night, listed))
    return Done(f"{night.result.title} of {night.result.date} is deleted", go="/desk/nights")


def _put_away(runner: NightRunner, listed: Listed) -> None:
    session = runner.session
    if session.journal_id != listed.journal or (view := session.view()) is None:
        return
    if view.clock.status == "running" and not view.event.finished:
        raise Refusal("clock_running", "That night is being played. Pause its clock before you delete it.")
    if session.night and session.night.boxes:
        raise Refusal(
            "has_boxes", "The tables' boxes are on that night. Create the next event, then delete it."
        )
    if session.not_saving:
        raise Refusal("not_saving", f"Nothing was deleted, as the box is not saving: {session.not_saving}.")
    session.close_night()


async def _all(request: Request) -> Nights:
    documents = await night_access(request).ask(lambda runner: runner.session.documents())
    return await past_nights(request).run(
        lambda: documents.nights() if documents else nights.all_nights(_folder(request))
    )


async def _chosen(request: Request) -> tuple[Listed, list[Listed]]:
    listed = (await _all(request)).listed
    for each in listed:
        if each.key == request.path_params["key"]:
            return each, listed
    raise no_such_night()


def _folder(request: Request) -> Path:
    folder: Path = request.app.state.data
    return folder
