"""The app, put together from its modules of routes."""

from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from tablectl.live.doorway import Doorway
from tablectl.live.hatch import Hatch
from tablectl.web.access import Access
from tablectl.web.bridge import Bridge
from tablectl.web.routing import not_found
from tablectl.web.shield import Shield
from tablectl.web.streams import Streams
from tablectl.web.to_the_floor import ToTheFloor

# Each is a module of this package, with a `router`.
MODULES = [
    "reports",
    "sign_in",
    "desk",
    "boxes",
    "room_pages",
    "dealer_page",
    "setup.events",
    "setup.rules",
    "setup.importing",
]


def make_app(hatch: Hatch, access: Access, doorway: Doorway, data: Path) -> Starlette:
    here = Path(__file__).parent
    routes: list[BaseRoute] = [
        route for name in MODULES for route in import_module(f"tablectl.web.{name}").router.routes
    ]
    routes += [
        Mount("/static", StaticFiles(directory=here / "static")),
        Mount("/fonts", StaticFiles(directory=here.parent / "screens" / "fonts")),
    ]
    middleware = [Middleware(Shield), Middleware(ToTheFloor, hatch.network)]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={404: not_found})
    app.state.bridge, app.state.streams = Bridge(hatch), Streams()
    app.state.access, app.state.doorway, app.state.data = access, doorway, data
    return app
