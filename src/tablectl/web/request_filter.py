"""Middleware that refuses requests for another host, and writes that come from another site."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class RequestFilter:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        own = socket.gethostname().lower()
        self._names = {"localhost", own, *(f"{own.partition('.')[0]}.{end}" for end in ("local", "lan"))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if scope["path"].startswith("/broadcast/"):
                    # The address is a secret.
                    headers["referrer-policy"] = "no-referrer"
                headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        objection = self._objection(scope) if scope["type"] == "http" else ""
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, with_headers)

    def _objection(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This box does not answer to that name. Use the address that the wall shows."
        # No other site can make a browser send this header without CORS, which is never allowed.
        from_here = "x-tablectl" in headers and headers.get("origin", f"http://{host}") == f"http://{host}"
        if scope["method"] not in ("GET", "HEAD") and not from_here:
            return "That did not come from this box's own pages, which need JavaScript."
        return ""

    def _is_ours(self, host: str) -> bool:
        """Whether the Host header names this box. Stops DNS rebinding, which cannot use a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
