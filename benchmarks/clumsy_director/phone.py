"""A phone with no browser: it holds the forms of the page that it last loaded, however old."""

import asyncio
import json
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.bare_table import Crash
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.night_runner import NightRunner
from tablectl.web.access import DIRECTOR
from tablectl.web.app import make_app
from tablectl.web.guards import COOKIE
from tablectl.web.web_server import WebServer

Fields = list[tuple[str, str]]
_FORM = re.compile(r'<form method="post" action="([^"]+)"(.*?)</form>', re.DOTALL)
_CONTROL = re.compile(r"<(input|select|option|button)\b([^>]*)>([^<]*)")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class Form(NamedTuple):
    path: str
    html: str

    @property
    def action(self) -> str:
        return action_of(self.path)

    def controls(self) -> Iterator[tuple[str, dict[str, str]]]:
        for tag, attributes, text in _CONTROL.findall(self.html):
            found = {key: unescape(value) for key, value in _ATTRIBUTE.findall(attributes)}
            if "disabled" not in found:
                yield tag, {"value": unescape(text) * (tag == "option")} | found


def forms_on(page: str) -> list[Form]:
    return [Form(*each) for each in _FORM.findall(page)]


def action_of(path: str) -> str:
    return path.removeprefix("/desk/").removeprefix("do/")


class Desk:
    """The real app, called with no socket. Its jobs run at once, on the caller's thread."""

    def __init__(
        self, runner: NightRunner, loop: asyncio.AbstractEventLoop, check: Callable[[str], None]
    ) -> None:
        self._loop, self._check = loop, check
        self.gateway = StateGateway(runner, lambda job: self.gateway.serve(job))
        server, self._token, folder = _signed_in()
        self._app = make_app(self.gateway, server.access, server, runner.session.data or Path(folder.name))

    def request(
        self, method: str, address: str, fields: Fields | None = None, *, may_redirect: bool = False
    ) -> str:
        path, _, query = address.partition("?")
        body, sent = urlencode(fields or []).encode(), []
        headers = {
            "host": "localhost",
            "x-tablectl": "1",
            "cookie": f"{COOKIE}={self._token}",
            "content-type": "application/x-www-form-urlencoded",
            "content-length": str(len(body)),
        }
        scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
        scope["headers"] = [(key.encode(), value.encode()) for key, value in headers.items()]

        async def receive() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        async def send(message: dict[str, Any]) -> None:
            sent.append(message)

        self._loop.run_until_complete(self._app(scope, receive, send))
        self._check(address)
        if (status := sent[0]["status"]) not in (200, 422) and not (may_redirect and status == 303):
            raise Crash(f"{method} {address} gave {status}")
        return b"".join(each["body"] for each in sent[1:]).decode()


class Phone:
    def __init__(self, desk: Desk, owner: str) -> None:
        self._desk, self._owner = desk, owner
        self.forms: list[Form] = []
        self.drawn_from: object = None

    def load(self, address: str) -> None:
        forms = forms_on(self._desk.request("GET", address))
        self.forms = [each for each in forms if each.path.startswith(("/desk/do/", "/desk/broadcast/"))]
        self.drawn_from = self._desk.gateway.latest.night

    def find(self, action: str, *holding: str) -> list[Form]:
        return [f for f in self.forms if f.action == action and all(each in f.html for each in holding)]

    def post(self, path: str, fields: Fields) -> dict[str, Any]:
        return json.loads(self._desk.request("POST", path, [*fields, ("by", self._owner)]))


@cache
def _signed_in() -> tuple[WebServer, str, TemporaryDirectory[str]]:
    """Once, since checking a PIN is slow on purpose. The server is never started."""
    folder = TemporaryDirectory(prefix="tablectl-desk-")
    server = WebServer(Path(folder.name), 0)
    token = server.access.sign_in(DIRECTOR, server.access.new_pins().director, "phone")
    assert token
    return server, token, folder


@contextmanager
def desk_of(runner: NightRunner, check: Callable[[str], None] = lambda address: None) -> Iterator[Desk]:
    """`check` is called after each request."""
    with closing(asyncio.new_event_loop()) as loop:
        desk = Desk(runner, loop, check)
        with closing(desk.gateway.broadcasts):
            yield desk
        desk.gateway.odds.stop()
