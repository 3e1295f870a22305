"""Who may use a route. Every route names one of these."""

from collections.abc import Callable

from starlette.requests import Request

from tablectl.web.access import DIRECTOR, Access, dealer

Guard = Callable[[Request], bool]
COOKIE = "tablectl"


def access(request: Request) -> Access:
    found: Access = request.app.state.access
    return found


def role(request: Request) -> str:
    """`director`, `dealer-3`, or empty."""
    return access(request).role_of(request.cookies.get(COOKIE, ""))


def anyone(request: Request) -> bool:
    return True


def director_only(request: Request) -> bool:
    return role(request) == DIRECTOR


def dealer_only(request: Request) -> bool:
    """The dealer of the table in the path. The director may stand in for any."""
    return role(request) in (DIRECTOR, dealer(request.path_params["table"]))
