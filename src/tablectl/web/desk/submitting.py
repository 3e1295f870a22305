"""Carries out a form of the desk's, whole or not at all, and says where the phone goes next."""

from functools import partial

from starlette.requests import Request

from tablectl.model.amounts import say
from tablectl.model.commands import At, CheckIn, Command, Queue
from tablectl.model.houses.wording import money
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view, history_view, public_view
from tablectl.runtime.night_runner import NightRunner
from tablectl.web.desk.actions import commands_for
from tablectl.web.desk.pages import room_view
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
from tablectl.web.night_access import from_desk, night_access
from tablectl.web.past_nights import past_night, past_nights
from tablectl.web.routing import Done, Router

# A bust may call for a move, so it leads to the list of what needs the director.
_LEADS_TO = {
    "out": "/desk",
    "rebuy": "/desk",
    "late-bust": "/desk",
    "strike": "/desk/players",
    "unseat": "/desk/players",
    "close-round": "/desk/tables",
    "deal": "/desk/end",
    "finish": "/desk/end",
    "check-in-everyone": "/desk/tables",
    "draw": "/desk/tables",
    "same-hand": "/desk",
    "advance": "/desk",
    "draw-final": "/desk",
}

router = Router()


@router.action("/desk/do/{action}", director_only)
async def act(request: Request, form: Form) -> Done:
    action = request.path_params["action"]
    queued = room_view(request).waiting if action == "out" else {}
    echo, commands = await night_access(request).ask(lambda runner: _carry_out(runner, action, form))
    if past_night(request):
        echo += await past_nights(request).pass_on_certificates()
    room, go = room_view(request), _LEADS_TO.get(action, "")
    if action == "draw":
        seated, waiting = (
            sum(isinstance(each, kind) for each in _bare(commands)) for kind in (CheckIn, Queue)
        )
        echo = f"Seats drawn: {seated}. Waiting: {waiting}"
    elif action in ("void", "correct"):
        # The page may be that of a player who has just left the event.
        go = "/desk/history" if form.flag("name") and not room.find(form.text("name")) else ""
    elif isinstance(last := commands[-1], CheckIn) and (player := room.find(str(last.who))):
        go = f"/desk/players/{player.ticket}"
        # L11: a walk-in's stack may be short.
        echo += f". Give {say(player.last_stack)} in chips" if player.last_stack else ""
    elif isinstance(last, At) and isinstance(last.command, Queue):
        go = f"/desk/players/{room.player(last.command.name).ticket}"
    elif action == "out" and room.features.contests:
        echo += "".join(
            f". {p.name} takes seat {p.seat}" for p in room.still_in if p.seat and p.name in queued
        )
    elif action == "reenter":
        go = f"/desk/players/{room.player(form.text('name')).ticket}"
    elif action == "add-ons":
        offer, sold = room.house.addon, len(commands)
        echo = (
            f"{sold} add-ons. Take {money(room.house, offer.price * sold)}, and give each {say(offer.chips)}"
        )
    elif action == "count-table":
        echo, go = _after_count(room, form.number("table"))
    elif action == "arrive" and len(commands) > 1:
        echo = f"{len(commands)} players have sat down"
    elif action == "close-round" and room.event.finished:
        go = "/desk/end"
    return Done(echo, go)


def _carry_out(runner: NightRunner, action: str, form: Form) -> tuple[str, list[Command]]:
    """On the state thread, so that no other phone can come between the checks and the commands."""
    if (night := runner.session.night) is None:
        raise Refusal("no_house", "No event has been created yet.")
    view = public_view(night)
    room = RoomView(
        night.house,
        view.clock,
        view.event,
        desk_view(night),
        partial(history_view, night),
        night.now,
        len(night.desk_steps),
    )
    commands = commands_for(action, form, room)
    return runner.submit(from_desk(form, commands, form.optional_number("table"))), commands


def _bare(commands: list[Command]) -> list[Command]:
    return [each.command if isinstance(each, At) else each for each in commands]


def _after_count(room: RoomView, number: int) -> tuple[str, str]:
    """Stays on a sheet that is unfinished or does not balance."""
    if left := [each.name for each in room.at(number).values() if room.is_uncounted(each)]:
        return f"Saved. Still to count: {', '.join(left)}", ""
    if room.due(number) not in (None, sum(each.last_stack or 0 for each in room.at(number).values())):
        return f"Saved, but table {number} does not balance. Count it again", ""
    qualifier = number in room.contests and not room.contests[number].final
    return f"Table {number} is counted", f"/desk/tables/{number}" if qualifier else "/desk/end"
