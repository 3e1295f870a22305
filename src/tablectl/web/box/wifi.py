"""Choosing the Wi-Fi. Each change is answered first and made a moment later, as it may cut the phone off."""

from starlette.requests import Request

from tablectl.model.refusal import Refusal
from tablectl.runtime.system.messages import Forget, Join, Scan, UseHotspot
from tablectl.web.box.system import ask, link, system_page
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router

router = Router()


@router.page("/desk/box/wifi", director_only)
def wifi_page(request: Request) -> Page:
    return system_page(request, "box/wifi.html")


@router.action("/desk/box/wifi/join", director_only, limit=4096)
async def join(request: Request, form: Form) -> Done:
    name, password = form.optional("other") or _exact(form, "name"), _exact(form, "password")
    if not name:
        raise Refusal("missing", "Choose a network, or type its name.")
    status = link(request).status
    if status and not (password or name in status.wifi.saved or form.flag("sure")):
        listed = next((each for each in status.wifi.nearby if each.name == name), None)
        if not (listed and listed.security):
            message = "With no password on the Wi-Fi, anyone nearby could read your PIN as you sign in."
            raise Refusal("open_network", message, question=True)
    await ask(request, Join(name, password))
    return Done(f"Joining “{name}”")


@router.action("/desk/box/wifi/scan", director_only)
async def scan(request: Request, form: Form) -> Done:
    await ask(request, Scan())
    return Done("Looking for networks")


@router.action("/desk/box/wifi/own", director_only)
async def use_hotspot(request: Request, form: Form) -> Done:
    await ask(request, UseHotspot())
    return Done("The box will use its own Wi-Fi")


@router.action("/desk/box/wifi/forget", director_only)
async def forget(request: Request, form: Form) -> Done:
    await ask(request, Forget(_exact(form, "name")))
    return Done("Forgetting it")


def _exact(form: Form, field: str) -> str:
    """A space at either end is part of a network's name or password."""
    value = form.data.get(field)
    return value if isinstance(value, str) else ""
