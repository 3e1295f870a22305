"""The desk's pages."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from starlette.requests import Request

from tablectl.model.refusal import Refusal
from tablectl.model.views import TableView
from tablectl.rules.floor.deals import MOST_IN_A_DEAL
from tablectl.rules.night import history_view
from tablectl.web.desk.history import LINES_SHOWN, matching
from tablectl.web.desk.room_view import RoomView
from tablectl.web.guards import director_only
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page
from tablectl.web.routing import Router

PENALTIES = {"warning": "Warning", "time-out": "Time out", "no-bar": "No more bar", "expulsion": "Expulsion"}
TRACKINGS = {
    "clock": "Nothing is keyed. You report busts here",
    "button": "The dealer presses DEAL for each hand",
    "bets": "The dealer keys every bet",
    "cards": "Every bet, and the shoe reads the cards",
}

router = Router()


def room_view(request: Request) -> RoomView:
    source = night_access(request)
    view, night = source.view(), source.night
    assert night
    return RoomView(
        source.house(),
        view.clock,
        view.event,
        source.desk(),
        partial(history_view, night),
        night.now,
        len(night.desk_steps),
    )


@router.page("/desk", director_only)
def now(request: Request) -> Page:
    return _page(request, "now")


@router.page("/desk/players", director_only)
def players(request: Request) -> Page:
    return _page(request, "players")


@router.page("/desk/players/{ticket:int}", director_only)
def player(request: Request) -> Page:
    """By ticket, so that the page outlives a transfer or a change of name."""
    ticket = request.path_params["ticket"]
    for each in night_access(request).desk().players:
        if each.ticket == ticket:
            lines = [line for line in room_view(request).history() if each.name in line.names]
            return _page(request, "player", player=each, penalties=PENALTIES, lines=lines[:LINES_SHOWN])
    raise Refusal("no_ticket", f"There is no ticket {ticket} now. Search for the player under Players.")


@router.page("/desk/add-ons", director_only)
def add_ons(request: Request) -> Page:
    return _page(request, "add_ons")


@router.page("/desk/history", director_only)
def history(request: Request) -> Page:
    find, skip = request.query_params.get("find", "")[:200], request.query_params.get("skip", "")
    first = int(skip) if skip.isdecimal() and len(skip) < 7 else 0
    lines = matching(room_view(request).history(), find)[first:]
    return _page(
        request, "history", find=find, skip=first, lines=lines[:LINES_SHOWN], older=len(lines[LINES_SHOWN:])
    )


@router.page("/desk/tables", director_only)
def tables(request: Request) -> Page:
    return _page(request, "tables")


@router.page("/desk/tables/{table:int}", director_only)
def table(request: Request) -> Page:
    # Blackjack's eliminations need the stacks, so counting hands alone is no use to it.
    levels = {k: v for k, v in TRACKINGS.items() if k != "button" or not room_view(request).features.contests}
    return _page(request, "table", table=_table(request), trackings=levels)


@router.page("/desk/tables/{table:int}/count", director_only)
def count(request: Request) -> Page:
    table = _table(request)
    return _page(request, "count", table=table, due=room_view(request).due(table.number))


@router.page("/desk/tables/{table:int}/same-hand", director_only)
def same_hand(request: Request) -> Page:
    return _page(request, "same_hand", table=_table(request))


@router.page("/desk/end", director_only)
def end(request: Request) -> Page:
    return _page(request, "end", most_in_a_deal=MOST_IN_A_DEAL)


@router.page("/desk/certificates", director_only)
def certificates(request: Request) -> Page:
    return _page(request, "certificates")


@router.page("/desk/more", director_only)
def more(request: Request) -> Page:
    return _page(request, "more")


@router.page("/desk/call-off", director_only)
def call_off(request: Request) -> Page:
    return _page(request, "call_off")


def _page(request: Request, name: str, **values: Any) -> Page:
    return Page(f"desk/{name}.html", room=room_view(request), **values)


def _table(request: Request) -> TableView:
    number, room = request.path_params["table"], room_view(request)
    if not room.at(number) and all(each.number != number for each in room.desk.tables):
        raise Refusal("no_such_table", f"Table {number} is not in use. Choose one under Tables.")
    # A table with a box of its own is known here only by what it has told the floor.
    view = night_access(request).view(number).table
    told = [each.tracking for each in room.desk.tables if each.number == number]
    return (
        replace(view, tracking=told[0]) if any(b.table == number for b in room.desk.boxes) and told else view
    )
