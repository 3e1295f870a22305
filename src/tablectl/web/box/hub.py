"""This box: the list of what a new box needs, ending in its first night."""

from starlette.requests import Request

from tablectl.runtime.local_time import local_time
from tablectl.web.box.system import system_page
from tablectl.web.guards import director_only
from tablectl.web.rendering import Page
from tablectl.web.routing import Router

router = Router()


@router.page("/desk/box", director_only)
def hub(request: Request) -> Page:
    return system_page(request, "box/hub.html", knows_time=local_time() is not None)
