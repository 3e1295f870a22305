"""The night's hands, for anyone. These pages are not live, so a phone that has one open costs nothing."""

from functools import lru_cache

from msgspec import json
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablectl.model.amounts import say
from tablectl.model.records import HandRecord
from tablectl.rules.night.story import shows_stacks
from tablectl.rules.poker import retelling
from tablectl.web.guards import anyone
from tablectl.web.night_access import night_access
from tablectl.web.rendering import Page, render
from tablectl.web.routing import Router

router = Router()
PAGE_LENGTH = 30


@router.file("/hands", anyone)
async def hands(request: Request) -> Response:
    source = night_access(request)
    replays = source.gateway.replay_worker.replays
    by_pot = request.query_params.get("order") == "pots" and source.house().wall.pot
    listed = replays.biggest if by_pot else replays.newest
    pages = max(1, -(-len(listed) // PAGE_LENGTH))
    asked = request.query_params.get("page", "")[:6]
    page = min(max(1, int(asked)), pages) if asked.isdecimal() else 1
    shown = listed[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH]
    values = {"hands": shown, "by_pot": by_pot, "page": page, "pages": pages}
    return HTMLResponse(render(request, Page("replays/index.html", **values)))


@router.file("/hands/{table:int}/{number:int}", anyone)
async def hand(request: Request) -> Response:
    source, table, number = night_access(request), request.path_params["table"], request.path_params["number"]
    if (record := source.gateway.replay_worker.replays.hands.get((table, number))) is None:
        message = f"There is no replay of hand {number} at table {table}. It was not tracked, or not paid."
        return HTMLResponse(render(request, Page("refused.html", message=message)), 404)
    house = source.house()
    steps = _steps(record, house.wall.pot, shows_stacks(house))
    return HTMLResponse(render(request, Page("replays/hand.html", hand=record, steps=steps)))


@lru_cache(maxsize=128)
def _steps(record: HandRecord, pot: bool, stacks: bool) -> str:
    """What the house hides is left out here, and never sent."""
    return json.encode(
        [
            {
                "street": step.street,
                "text": step.text,
                "pot": f"Pot {say(step.pot)}" if pot and step.pot else "",
                "boards": step.boards,
                "seats": [
                    {
                        "cards": each.cards,
                        "did": (f"Wins {say(each.won)}" if pot else "Wins") if each.won else each.did,
                        "stack": say(each.stack) if stacks else "",
                        "look": _look(each, acting=player.seat == step.seat),
                    }
                    for player, each in zip(record.players, step.seats, strict=True)
                ],
            }
            for step in retelling.steps(record)
        ]
    ).decode()


def _look(seat: retelling.SeatStep, *, acting: bool) -> str:
    return "won" if seat.won else "acting" if acting else "folded" if seat.folded else ""
