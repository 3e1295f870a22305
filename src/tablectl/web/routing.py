"""The three kinds of route: a live page, an action that a form posts, and a file."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from tablectl.files.backup_mark import MARK, WRONG_PLACE
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.faults import log_fault
from tablectl.storage import backup
from tablectl.web.forms import Form
from tablectl.web.guards import COOKIE, Guard, director_only, role
from tablectl.web.night_access import night_access
from tablectl.web.past_nights import PREFIX, is_of_a_night, past_night, past_nights
from tablectl.web.rendering import Page, night_time, regions, render
from tablectl.web.streams import Channel, Streams

LARGEST_FORM = 256 * 1024


class Done(NamedTuple):
    echo: str = ""
    go: str = ""
    html: str = ""


Handler = Callable[[Request], Awaitable[Response]]
PageMaker = TypeVar("PageMaker", bound=Callable[[Request], Page | Response])
Action = TypeVar("Action", bound=Callable[[Request, Form], Awaitable[Done | Response]])
FileMaker = TypeVar("FileMaker", bound=Handler)


class Router:
    def __init__(self) -> None:
        self.routes: list[Route] = []

    def page(self, path: str, guard: Guard) -> Callable[[PageMaker], PageMaker]:
        """Adds a live page. The same address serves its event stream, to a client that asks for one."""

        def add(make: PageMaker) -> PageMaker:
            async def handle(request: Request) -> Response:
                page = make(request)
                if isinstance(page, Response):
                    return page
                if request.headers.get("accept") == "text/event-stream":
                    return _stream(request, make)
                return HTMLResponse(render(request, page))

            self._add("GET", path, guard, handle)
            return make

        return add

    def action(self, path: str, guard: Guard, limit: int = LARGEST_FORM) -> Callable[[Action], Action]:
        """Adds a route that a form posts to. `limit` is the largest body, in bytes."""

        def add(act: Action) -> Action:
            async def handle(request: Request) -> Response:
                # The server holds a body to the length that it declares.
                length = request.headers.get("content-length", "")
                if "transfer-encoding" in request.headers or not length.isdecimal():
                    return _refuse(request, Refusal("no_length", "Send the form's length with it."), 411)
                if int(length) > limit:
                    message = f"That is too large. The most is {limit // 1024:,} KB."
                    if guard is director_only and limit < backup.LARGEST and await _holds_a_backup(request):
                        message = WRONG_PLACE
                    return _refuse(request, Refusal("too_large", message), 413)
                async with request.form(max_files=4, max_fields=4000, max_part_size=limit) as data:
                    if is_of_a_night(path):
                        _check_night(request, Form(data))
                    done = await act(request, Form(data))
                if isinstance(done, Done) and (past := past_night(request)):
                    done = done._replace(go=past.address(done.go))
                return JSONResponse(done._asdict()) if isinstance(done, Done) else done

            self._add("POST", path, guard, handle)
            return act

        return add

    def file(self, path: str, guard: Guard) -> Callable[[FileMaker], FileMaker]:
        def add(make: FileMaker) -> FileMaker:
            self._add("GET", path, guard, make)
            return make

        return add

    def _add(self, method: str, path: str, guard: Guard, handle: Handler) -> None:
        async def guarded(request: Request) -> Response:
            if not guard(request):
                return _ask_for_pin(request)
            try:
                if key := request.path_params.get("night"):
                    request.state.night_access = await past_nights(request).open(key)
                response = await handle(request)
                if (past := past_night(request)) and "location" in response.headers:
                    response.headers["location"] = past.address(response.headers["location"])
                return response
            except Refusal as refusal:
                if refusal.code == "no_house" and method == "GET" and director_only(request):
                    return RedirectResponse("/desk/new", 303)
                return _refuse(request, refusal, 429 if refusal.code == "too_many_guesses" else 422)
            except SetupError as error:
                return _refuse(request, Refusal("unusable", str(error)), 422)
            except (HTTPException, ClientDisconnect):
                return _refuse(request, Refusal("bad_form", "That did not arrive whole. Send it again."), 400)
            except Exception as error:
                log_fault(path, error)
                return _refuse(request, Refusal("fault", "A fault in tablectl stopped that. Report it."), 500)

        self.routes.append(Route(path, guarded, methods=[method]))
        if is_of_a_night(path):
            self.routes.append(
                Route(PREFIX + "{night}" + path.removeprefix("/desk"), guarded, methods=[method])
            )


async def _holds_a_backup(request: Request) -> bool:
    """Reads only the start of a form that is too large to take."""
    start = b""
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            async for chunk in request.stream():
                if len(start := start + chunk) > 8192:
                    break
    return bool(MARK.search(start))


def _check_night(request: Request, form: Form) -> None:
    """Refuses a form from the page of a night that has since been put away."""
    if past := past_night(request):
        with suppress(ValueError):
            past.runner.phone_time = datetime.fromisoformat(form.optional("phone_time"))
    elif form.optional("journal") not in ("", night_access(request).gateway.latest.journal):
        raise Refusal(
            "another_night",
            "Another night has begun since this page was loaded, so nothing changed. Load the page again. "
            "The earlier night is under More, then All nights.",
        )


async def not_found(request: Request, error: Exception) -> Response:
    return _refuse(request, Refusal("not_found", "There is no such page."), 404)


def _refuse(request: Request, refusal: Refusal, status: int) -> Response:
    if request.method == "POST":
        body = {"error": refusal.message, "code": refusal.code, "policy": refusal.policy}
        return JSONResponse(body | {"question": refusal.question}, status)
    return HTMLResponse(render(request, Page("refused.html", message=refusal.message)), status)


def _ask_for_pin(request: Request) -> Response:
    if request.method == "POST" or request.headers.get("accept") == "text/event-stream":
        return _refuse(request, Refusal("needs_pin", "That needs a PIN. Reload the page to sign in."), 403)
    return RedirectResponse("/sign-in?" + urlencode({"next": request.url.path}), 303)


def _stream(request: Request, make: Callable[[Request], Page | Response]) -> Response:
    def render_regions() -> dict[str, str]:
        # With no regions, the phone loads the page again, and so learns what has become of it.
        try:
            page = make(request)
        except Refusal:
            return {}
        return regions(render(request, page)) if isinstance(page, Page) else {}

    streams: Streams = request.app.state.streams
    had = role(request)
    if streams.is_full and not had:
        return Response("Too many phones are connected.", 503)
    key = request.url.path, request.url.query, had, request.cookies[COOKIE] if had else ""
    channel = Channel(render_regions, lambda: night_time(request))
    events = streams.listen(key, channel, lambda: not had or role(request) == had)
    return StreamingResponse(events, media_type="text/event-stream")
