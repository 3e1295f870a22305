"""The USB copy, upgrades, and switching off."""

from importlib.metadata import version
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.requests import Request

from tablectl.files.backup_mark import WRONG_PLACE, is_backup
from tablectl.model.refusal import Refusal
from tablectl.runtime.system import messages
from tablectl.runtime.system.at_the_box import check_between_hands
from tablectl.runtime.table_setup import is_in_hand
from tablectl.web.box.system import ask, system_page
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Done, Router

router = Router()


@router.page("/desk/box/stick", director_only)
def stick_page(request: Request) -> Page:
    return system_page(request, "box/stick.html")


@router.action("/desk/box/stick/on", director_only)
async def start_copy(request: Request, form: Form) -> Done:
    await ask(request, messages.StartCopy(form.text("device")))
    await night_access(request).ask(lambda runner: runner.session.copy_to(Path(messages.STICK)))
    return Done("The copy is on. Leave the stick in.")


@router.action("/desk/box/stick/off", director_only)
async def stop_copy(request: Request, form: Form) -> Done:
    await ask(request, messages.StopCopy())
    await night_access(request).ask(lambda runner: runner.session.copy_to(None))
    return Done("The copy is off. The stick keeps what it has.")


@router.page("/desk/box/upgrade", director_only)
def upgrade_page(request: Request) -> Page:
    has_keypad = night_access(request).gateway.has_table
    return system_page(request, "box/upgrade.html", version=version("tablectl"), has_keypad=has_keypad)


@router.action("/desk/box/upgrade", director_only, limit=messages.LARGEST_PACKAGE)
async def upload(request: Request, form: Form) -> Done:
    if not isinstance(file := form.data.get("file"), UploadFile) or not file.size:
        raise Refusal("missing", "Choose the package's file first.")
    if is_backup(await file.read(100)):
        raise Refusal("unusable", WRONG_PLACE)
    await file.seek(0)
    check_between_hands(night_access(request).night)
    reply = await ask(request, messages.Upload(file.size), file.file)
    return Done(html=render(request, Page("box/upgrade_code.html", code=reply.code)))


@router.action("/desk/box/upgrade/discard", director_only)
async def discard(request: Request, form: Form) -> Done:
    await ask(request, messages.Discard())
    return Done("Nothing was installed", go="/desk/box/upgrade")


@router.action("/desk/box/power", director_only)
async def power(request: Request, form: Form) -> Done:
    if (do := form.text("do")) not in ("off", "restart"):
        raise Refusal("bad_form", "Choose Shut down or Restart.")
    source = night_access(request)
    if not form.flag("sure"):
        if source.gateway.latest.not_saving:
            message = "The box is not saving, so the latest play will be lost unless you back it up first."
            raise Refusal("not_saving", message, question=True)
        if is_in_hand(source.night):
            raise Refusal("in_hand", "A hand is being played. It will come back paused.", question=True)
    await ask(request, messages.Power("off" if do == "off" else "restart"))
    if do == "off":
        return Done("Shutting down. Wait until the TV has been dark for ten seconds, then unplug the box.")
    return Done("Restarting. The box is back in about a minute.")
