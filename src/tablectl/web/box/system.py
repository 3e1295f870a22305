"""How the pages reach the service that runs as root."""

import asyncio
from typing import Any, BinaryIO

from starlette.requests import Request

from tablectl.runtime.system.link import NOT_A_BOX, SILENT, SystemLink
from tablectl.runtime.system.messages import AnyOperation, Reply
from tablectl.web.rendering import Page


def link(request: Request) -> SystemLink:
    found: SystemLink = request.app.state.web_control.system
    return found


async def ask(request: Request, operation: AnyOperation, body: BinaryIO | None = None) -> Reply:
    return await asyncio.to_thread(link(request).ask, operation, body)


def system_page(request: Request, template: str, **values: Any) -> Page:
    """Its template gets `system`, or else the reason that there is none."""
    system = link(request)
    return Page(template, system=system.status, absent=SILENT if system.is_box else NOT_A_BOX, **values)
