"""The doctor, with each fix in a volunteer's words, and the support file."""

import asyncio
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.runtime.doctor.findings import Finding
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.doctor.running_table import DEVICE, examine_running
from tablectl.runtime.doctor.support_file import support_file
from tablectl.storage.journal import mirror
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Router

router = Router()


class Advice(NamedTuple):
    """In place of a finding's own fix, which is for someone with a shell."""

    title: str
    words: str
    page: str
    button: str


_DEVICES, _BACKUP = ("/desk/box/devices", "Devices"), ("/desk/reports", "Download a backup")
_SUPPORT = "/desk/box/support.json", "Download the support file"
_INSTALLED = "The box's software needs mending. Send the support file to whoever installed it."
ADVICE = {
    DEVICE: Advice(
        "Devices",
        "Check its cable and power, and that nothing lies on it. If it has moved to another socket, "
        "or you no longer use it, change that under Devices.",
        *_DEVICES,
    ),
    "GPIO": Advice(
        "The keypad's and lights' pins",
        f"If nothing is wired to the box's pins, choose another build. Otherwise: {_INSTALLED}",
        *_DEVICES,
    ),
    "NFC modules": Advice("USB reader", _INSTALLED, *_SUPPORT),
    "pcscd": Advice("USB reader", _INSTALLED, *_SUPPORT),
    "deck": Advice(
        "Decks",
        "Enrol the cards that it lacks, or remove a deck that is wrong.",
        "/desk/box/decks",
        "Decks",
    ),
    "time": Advice(
        "Date and time",
        "Check the time, and set it from this phone. With a clock battery fitted, the box keeps it when off.",
        "/desk/box/time",
        "Set the time",
    ),
    "disk": Advice(
        "Memory card", "The card may be failing. Take a backup now, and use a new card.", *_BACKUP
    ),
    "space": Advice(
        "Free space", "The card is nearly full. Take a backup, and move to a larger card.", *_BACKUP
    ),
    "storage": Advice("Power cuts", f"Take a backup before switching off. {_INSTALLED}", *_BACKUP),
    "journal": Advice(
        "Saving", "Play can go on, but do not switch off. Take a backup now, and use a new card.", *_BACKUP
    ),
    mirror.NAME: Advice(
        "USB stick", "Plug in the stick for the copy, or turn the copy off.", "/desk/box/stick", "USB copy"
    ),
    "floor": Advice(
        "The room's boxes", f"Switch this box off and on. If that fails: {_INSTALLED}", "/desk/boxes", "Boxes"
    ),
    "room": Advice(
        "The room",
        "Check that the floor is on, and on the same Wi-Fi. It may have a new address, or want a new code.",
        "/desk/box/room",
        "Room",
    ),
}
_WORST_FIRST = ("fail", "warn", "ok", "skip")


@router.file("/desk/box/doctor", director_only)
async def doctor(request: Request) -> Response:
    """Not a live page, since the checks write to the disk."""
    findings = sorted(await _examine(request), key=lambda finding: _WORST_FIRST.index(finding.status))
    rows = [(each, ADVICE.get(each.check) or Advice(each.check, _INSTALLED, *_SUPPORT)) for each in findings]
    return HTMLResponse(render(request, Page("box/doctor.html", rows=rows)))


@router.file("/desk/box/support.json", director_only)
async def support(request: Request) -> Response:
    contents = support_file(night_access(request).gateway, await _examine(request), Machine())
    headers = {"content-disposition": 'attachment; filename="tablectl-support.json"'}
    return Response(contents, media_type="application/json", headers=headers)


async def _examine(request: Request) -> list[Finding]:
    findings = examine_running(night_access(request).gateway, request.app.state.data, Machine())
    return await asyncio.to_thread(list, findings)
