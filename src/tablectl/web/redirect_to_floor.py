"""A box in a room has no desk and no pages of its own, so it sends every visitor on to its floor."""

from urllib.parse import quote

from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from tablectl.runtime.room.network import Network


class RedirectToFloor:
    def __init__(self, app: ASGIApp, network: Network | None) -> None:
        self._app, self._network = app, network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if self._network and (floor := self._network.member.floor_url):
            if scope["method"] in ("GET", "HEAD"):
                app = RedirectResponse(floor + quote(scope["path"].lstrip("/")), 303)
            else:
                message = f"This is a box in a room. The floor and its desk are at {floor}"
                app = JSONResponse({"error": message, "code": "not_the_floor", "policy": False}, 421)
        await app(scope, receive, send)
