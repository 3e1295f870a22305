"""Saving tonight's rules under a name, and removing a saved event."""

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from tablectl.storage.saved_events import SavedEvents
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.routing import Done, Router

router = Router()


def saved_events(request: Request) -> SavedEvents:
    return SavedEvents(request.app.state.data)


@router.action("/desk/saved", director_only)
async def save(request: Request, form: Form) -> Done:
    house = replace(night_access(request).house(), title=form.text("name"))
    await run_in_threadpool(saved_events(request).save, house, replacing=form.flag("sure"))
    return Done(f"“{house.title}” is saved", go="/desk/setup")


@router.action("/desk/saved/remove", director_only)
async def remove(request: Request, form: Form) -> Done:
    house = await run_in_threadpool(saved_events(request).remove, form.text("event"))
    return Done(f"“{house.title}” is removed", go="/desk/new")
