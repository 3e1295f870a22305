"""The app, put together from its modules of routes."""

from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.web_control import WebControl
from tablectl.web.access import Access
from tablectl.web.night_access import NightAccess
from tablectl.web.past_nights import PastNights
from tablectl.web.redirect_to_floor import RedirectToFloor
from tablectl.web.request_filter import RequestFilter
from tablectl.web.routing import not_found
from tablectl.web.streams import Streams

# Each is a module of this package, with a `router`.
MODULES = [
    "reports",
    "sign_in",
    "desk",
    "nights",
    "seasons",
    "statistics",
    "people",
    "boxes",
    "box.hub",
    "box.claiming",
    "box.clock",
    "box.wifi",
    "box.upkeep",
    "box.devices",
    "box.decks",
    "box.doctor",
    "box.room",
    "club_wall",
    "room_pages",
    "replays",
    "overlay",
    "broadcast",
    "dealer_page",
    "setup.events",
    "setup.rules",
    "setup.saved",
    "setup.importing",
]


def make_app(gateway: StateGateway, access: Access, web_control: WebControl, data: Path) -> Starlette:
    here = Path(__file__).parent
    routes: list[BaseRoute] = [
        route for name in MODULES for route in import_module(f"tablectl.web.{name}").router.routes
    ]
    routes += [
        Mount("/static", StaticFiles(directory=here / "static")),
        Mount("/fonts", StaticFiles(directory=here.parent / "ui" / "screens" / "fonts")),
    ]
    middleware = [Middleware(RequestFilter), Middleware(RedirectToFloor, gateway.network)]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={404: not_found})
    app.state.night_access, app.state.streams = NightAccess(gateway), Streams()
    app.state.access, app.state.web_control, app.state.data = access, web_control, data
    app.state.past_nights = PastNights(data, gateway)
    return app
