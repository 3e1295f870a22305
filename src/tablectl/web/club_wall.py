"""The club's own wall: its page at the desk, and its theme and logo for the room's pages."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from tablectl.files import club_media
from tablectl.model.club_wall import Cue, Look
from tablectl.model.names import visible
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime import club_preview
from tablectl.runtime.club_worker import apart
from tablectl.runtime.night_runner import NightRunner
from tablectl.storage import club_wall
from tablectl.storage.club_wall import MOST_SPONSORS, ClubWall
from tablectl.ui.screens.theme import THEMES
from tablectl.web.forms import Form
from tablectl.web.guards import anyone, director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import LARGEST_FORM, Done, Router

router = Router()

# Under `box`, so that each box of a room can be given pictures and sounds of its own.
PAGE = "/desk/box/wall"
LONGEST_MESSAGE = 80
_MINUTES = (1, 5, 15, 60)
_CUES: dict[Cue, str] = {
    "level": "A new level",
    "last minute": "One minute left",
    "break": "A break begins",
    "resume": "A break ends",
    "shot clock": "The shot clock runs out",
    "elimination": "Blackjack: an elimination hand",
    "playoff": "Blackjack: a playoff",
}
# One worker at a time, since a Pi has the memory for no more.
_working = threading.Lock()


class _Previews(NamedTuple):
    edition: str
    pictures: dict[str, bytes]


@router.page(PAGE, director_only)
def page(request: Request) -> Page:
    look, problem = _look(request), ""
    try:
        club_wall.read(request.app.state.data)
    except SetupError as error:
        problem = str(error)
    return Page(
        "box/wall.html",
        problem=problem,
        joined=_is_joined(request),
        themes=THEMES,
        sponsors=[Path(path).name for path in look.sponsors],
        sounds={cue: Path(path).name for cue, path in look.sounds.items()},
        edition=_edition(look),
        drawn=_drawn(request),
        cues=_CUES,
        minutes=_MINUTES,
        longest_message=LONGEST_MESSAGE,
        longest_sound=club_media.LONGEST_SOUND,
    )


@router.file(PAGE + "/preview/{name}", director_only)
async def preview(request: Request) -> Response:
    """Only `now` waits for a drawing. If all did, they would take every connection that a browser allows."""

    def draw() -> None:
        with _working:
            look = _look(request)
            if _drawn(request).edition != _edition(look):
                request.app.state.wall_previews = _Previews(
                    _edition(look), apart(club_preview.pictures, look)
                )

    if (name := request.path_params["name"]) == "now":
        await run_in_threadpool(draw)
        name = _look(request).theme
    found = _drawn(request).pictures.get(name)
    return Response(found, 200 if found else 404, media_type="image/jpeg")


def _drawn(request: Request) -> _Previews:
    found: _Previews = getattr(request.app.state, "wall_previews", _Previews("", {}))
    return found


def _edition(look: Look) -> str:
    return club_wall.name_for(msgspec.json.encode(replace(look, sounds={})), "")


@router.file(PAGE + "/sound/{name}", director_only)
async def hear(request: Request) -> Response:
    paths = {Path(path).name: path for path in _look(request).sounds.values()}
    return _file(paths.get(request.path_params["name"], ""))


@router.file("/club/logo", anyone)
async def logo(request: Request) -> Response:
    return _file(_look(request).logo)


@router.file("/club/themes.css", anyone)
async def themes(request: Request) -> Response:
    rules = (
        f':root:has([data-theme="{name}"]) {{ --night: rgb{each.night}; --panel: rgb{each.panel}; '
        f"--raised: rgb{each.raised}; --line: rgb{each.line}; }}\n"
        for name, each in THEMES.items()
    )
    return Response("".join(rules), media_type="text/css")


@router.action(PAGE + "/message", director_only)
async def message(request: Request, form: Form) -> Done:
    _check_is_floor(request)
    text, minutes = "", 0
    if not form.flag("clear"):
        typed, minutes = form.text("message"), form.number("minutes")
        # Putting accents in order takes quadratic time.
        text = visible(typed[: 20 * LONGEST_MESSAGE])
        if not 0 < len(text) <= LONGEST_MESSAGE:
            raise Refusal(
                "bad_message", f"A message is 1 to {LONGEST_MESSAGE} letters, so that it can be read."
            )
        if minutes not in _MINUTES:
            raise Refusal("bad_number", "Choose how long it stays from the list.")
    await night_access(request).ask(lambda runner: runner.say(text, minutes * 60))
    return Done(f"On the wall for {minutes} min" if text else "The message is down")


@router.action(PAGE + "/theme", director_only)
async def theme(request: Request, form: Form) -> Done:
    _check_is_floor(request)
    if (name := form.text("theme")) not in THEMES:
        raise Refusal("bad_theme", f"The themes are {', '.join(THEMES)}.")
    await _change(request, lambda wall: replace(wall, theme=name), {})
    return Done(f"The wall is now {name.title()}")


@router.action(PAGE + "/logo", director_only, club_media.LARGEST_PICTURE + LARGEST_FORM)
async def set_logo(request: Request, form: Form) -> Done:
    name, data = await _upload(form, club_media.logo, ".png")
    await _change(request, lambda wall: replace(wall, logo=name), {name: data})
    return Done("The logo is on the wall")


@router.action(PAGE + "/sponsor", director_only, club_media.LARGEST_PICTURE + LARGEST_FORM)
async def add_sponsor(request: Request, form: Form) -> Done:
    name, data = await _upload(form, club_media.sponsor, ".jpg")

    def added(wall: ClubWall) -> ClubWall:
        if name in wall.sponsors:
            raise Refusal("twice", "That picture is already among the sponsors.")
        if len(wall.sponsors) >= MOST_SPONSORS:
            raise Refusal("too_many", f"The wall takes {MOST_SPONSORS} sponsors. Remove one first.")
        return replace(wall, sponsors=(*wall.sponsors, name))

    await _change(request, added, {name: data})
    return Done("It will be shown in breaks")


@router.action(PAGE + "/sound", director_only, club_media.LARGEST_SOUND + LARGEST_FORM)
async def set_sound(request: Request, form: Form) -> Done:
    cue = next((each for each in _CUES if each == form.optional("cue")), None)
    if cue is None:
        raise Refusal("missing", "Choose when it plays.")
    name, data = await _upload(form, club_media.sound, ".wav")
    await _change(request, lambda wall: replace(wall, sounds=wall.sounds | {cue: name}), {name: data})
    return Done(f"{_CUES[cue]}: your own sound")


@router.action(PAGE + "/remove", director_only)
async def remove(request: Request, form: Form) -> Done:
    """`what` is `logo`, a sponsor's file, or a cue."""
    what = form.text("what")

    def without(wall: ClubWall) -> ClubWall:
        return replace(
            wall,
            logo=None if what == "logo" else wall.logo,
            sponsors=tuple(each for each in wall.sponsors if each != what),
            sounds={cue: name for cue, name in wall.sounds.items() if cue != what},
        )

    await _change(request, without, {})
    return Done("Removed")


@router.action(PAGE + "/reset", director_only)
async def reset(request: Request, form: Form) -> Done:
    await run_in_threadpool(club_wall.reset, request.app.state.data)
    await night_access(request).ask(NightRunner.refresh_look)
    return Done("The wall is as it came")


def _look(request: Request) -> Look:
    return night_access(request).gateway.latest.look


def _is_joined(request: Request) -> bool:
    night = night_access(request).night
    return bool(night and night.joined)


def _check_is_floor(request: Request) -> None:
    if _is_joined(request):
        raise Refusal("not_the_floor", "In a room, the theme and messages come from the floor's desk.")


def _file(path: str) -> Response:
    return FileResponse(path) if Path(path).is_file() else Response(status_code=404)


async def _upload(form: Form, prepare: Callable[[bytes], bytes], suffix: str) -> tuple[str, bytes]:
    if not (upload := await form.upload("file")):
        raise Refusal("missing", "Choose a file first.")

    def prepared() -> bytes:
        with _working:
            return apart(prepare, upload[1])

    data = await run_in_threadpool(prepared)
    return club_wall.name_for(data, suffix), data


async def _change(request: Request, edit: Callable[[ClubWall], ClubWall], new: dict[str, bytes]) -> None:
    await run_in_threadpool(club_wall.change, request.app.state.data, edit, new)
    await night_access(request).ask(NightRunner.refresh_look)
