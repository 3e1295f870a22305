"""A box in a room has no desk of its own, so it sends visitors on to its floor, except for its own pages."""

import re
from urllib.parse import parse_qs, quote

from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from tablectl.files.room_files import table_of
from tablectl.runtime.room.network import Network


class RedirectToFloor:
    def __init__(self, app: ASGIApp, network: Network | None) -> None:
        self._app, self._network = app, network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, joined = self._app, self._network.member.joined if self._network else None
        if joined and not _is_set_up(scope) and not _is_own_overlay(scope, table_of(joined.box)):
            floor = joined.floor.url
            if scope["method"] in ("GET", "HEAD"):
                app = RedirectResponse(floor + quote(scope["path"].lstrip("/")), 303)
            else:
                message = f"This is a box in a room. The floor and its desk are at {floor}"
                app = JSONResponse({"error": message, "code": "not_the_floor", "policy": False}, 421)
        await app(scope, receive, send)


def _is_own_overlay(scope: Scope, table: int | None) -> bool:
    """The box draws it itself, so a stream goes on while the floor is out of reach."""
    return bool(table and re.fullmatch(rf"/overlay(/{table})?|/broadcast/.*", scope["path"]))


def _is_set_up(scope: Scope) -> bool:
    path = scope["path"]
    if path == "/sign-in":
        path = parse_qs(scope["query_string"].decode("latin-1")).get("next", [""])[0]
    return bool(re.match(r"/(desk/box|static|fonts)(/|$)", path))
