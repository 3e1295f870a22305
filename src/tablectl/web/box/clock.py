"""The box's country, time zone and time."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from starlette.requests import Request
from starlette.responses import Response

from tablectl.model.refusal import Refusal
from tablectl.runtime.local_time import local_time
from tablectl.runtime.system import places
from tablectl.runtime.system.messages import SetClock, SetPlace
from tablectl.web.box.system import ask, link, system_page
from tablectl.web.forms import Form
from tablectl.web.guards import access, director_only
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router
from tablectl.web.sign_in import signed, token_of

router = Router()


@router.page("/desk/box/time", director_only)
def time_page(request: Request) -> Page:
    if not link(request).status:
        return system_page(request, "box/time.html")
    old_names: dict[str, list[str]] = {}
    for old, zone in places.old_names().items():
        old_names.setdefault(zone, []).append(old)
    lists = {"countries": places.countries(), "zones": places.zones(), "old_names": old_names}
    return system_page(request, "box/time.html", box_time=local_time(), **lists)


@router.action("/desk/box/time", director_only, limit=4096)
async def set_time(request: Request, form: Form) -> Response:
    zone, salt = form.text("zone"), access(request).director_salt()
    await ask(request, SetPlace(form.text("country"), zone))
    try:
        if typed := form.optional("typed"):
            epoch = int(datetime.fromisoformat(typed).replace(tzinfo=ZoneInfo(zone)).timestamp())
        else:
            epoch = int(form.text("phone_epoch")) // 1000
    except (ValueError, OverflowError):
        raise Refusal("bad_time", "That is not a date and time. Pick one, or leave it empty.") from None
    await ask(request, SetClock(epoch))
    # A sign-in ends by the box's date, which may just have jumped by months.
    token = await asyncio.to_thread(access(request).sign_ins.begin, "director", salt, token_of(request))
    return signed(Done("Country and time are set", go="/desk/box"), token)
