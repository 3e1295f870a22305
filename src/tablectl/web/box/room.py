"""This box's part in a room: being its floor, or joining one and leaving it."""

import asyncio

from starlette.requests import Request

from tablectl.files.room_files import DISPLAY, read_address, read_code, title
from tablectl.model.refusal import Refusal
from tablectl.runtime.room import membership
from tablectl.runtime.room.network import Network
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router

router = Router()
_HERE = "/desk/box/room"


@router.page(_HERE, director_only)
def room(request: Request) -> Page:
    member, web_control = _network(request).member, request.app.state.web_control
    return Page(
        "box/room.html",
        member=member.title,
        floor=member.joined.floor if member.joined else None,
        offline=bool(member.offline),
        boxes=_boxes(request),
        has_table=night_access(request).gateway.has_table,
        own_url=f"{web_control.url()}desk/box",
    )


@router.action(f"{_HERE}/join", director_only)
async def join(request: Request, form: Form) -> Done:
    network, source = _network(request), night_access(request)
    if not source.gateway.has_table:
        raise Refusal("no_table", "This computer is a floor with no table, so it cannot join another.")
    floor, code = read_address(form.text("address")), read_code(form.text("code"))
    if network.host.box_list.gave(code):
        raise Refusal("own_code", "That code is from this box's own desk. Enter it on the other box.")
    if not network.member.title:
        costs = ["This box's own night is put away, and its record kept."] * bool(source.night)
        costs += ["This box stops being a floor, and its own boxes are cut off."] * bool(_boxes(request))
        _ask(request, form, costs)
    elif source.night:
        _ask(request, form, ["If the code is for another table, this table's night is put away."])
    joined = await asyncio.to_thread(membership.join, request.app.state.data, floor, code)
    return await _followed(request, f"This box is now {title(joined.box)}")


@router.action(f"{_HERE}/move", director_only)
async def move(request: Request, form: Form) -> Done:
    floor = read_address(form.text("address"))
    await asyncio.to_thread(membership.move, request.app.state.data, floor)
    return await _followed(request, f"The floor is now looked for at {floor}")


@router.action(f"{_HERE}/leave", director_only)
async def leave(request: Request, form: Form) -> Done:
    if not _network(request).member.title:
        raise Refusal("no_room", "This box is in no room.")
    cost = "Whatever the floor has not yet heard stays on this box, and coming back takes a new code."
    _ask(request, form, [cost])
    await asyncio.to_thread(membership.leave, request.app.state.data)
    return await _followed(request, "This is a single box again")


def _ask(request: Request, form: Form, costs: list[str]) -> None:
    setup = night_access(request).gateway.setup
    if costs and not form.flag("sure"):
        in_hand = ["A hand is in play here."] * bool(setup and setup.in_hand)
        raise Refusal("change_of_room", " ".join([*in_hand, *costs]), question=True)


async def _followed(request: Request, echo: str) -> Done:
    """The box reads its file again after each job, so the second is answered from its new place."""
    for _ in range(2):
        await night_access(request).ask(lambda runner: None)
    return Done(echo, _HERE)


def _boxes(request: Request) -> int:
    return len(set(_network(request).host.box_list.accounts) - {DISPLAY})


def _network(request: Request) -> Network:
    if (network := night_access(request).gateway.network) is None:
        raise Refusal("no_room", "This desk runs without a network, so it can be in no room.")
    return network
