"""This box: the list of what a new box needs, ending in its first night."""

from starlette.requests import Request

from tablectl.web.guards import director_only
from tablectl.web.rendering import Page
from tablectl.web.routing import Router

router = Router()


@router.page("/desk/box", director_only)
def hub(request: Request) -> Page:
    return Page("box/hub.html")
