"""Carries out a form of the desk's, whole or not at all, and says where the phone goes next."""

from starlette.requests import Request

from tablectl.amounts import say
from tablectl.commands import CheckIn, Command
from tablectl.live.keeper import Keeper
from tablectl.night import desk_view, public_view, step
from tablectl.refusal import Refusal
from tablectl.web.bridge import bridge, direct, from_desk
from tablectl.web.desk.actions import commands_for
from tablectl.web.desk.pages import room_view
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form
from tablectl.web.guards import director_only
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
}

router = Router()


@router.action("/desk/do/check-in-everyone", director_only)
async def check_in_everyone(request: Request, form: Form) -> Done:
    """One at a time, so that the table's keys and other phones get their turn in between."""
    done = 0
    while expected := room_view(request).expected:
        name = expected[0].name
        try:
            await direct(request, form, CheckIn(name, reserve=form.flag("reserve")))
        except Refusal:
            if any(each.name == name for each in room_view(request).expected):
                raise
        else:
            done += 1
    return Done(f"Seats drawn: {done}", "/desk/tables")


@router.action("/desk/do/{action}", director_only)
async def act(request: Request, form: Form) -> Done:
    action = request.path_params["action"]
    echoes, commands = await bridge(request).ask(lambda keeper: _carry_out(keeper, action, form))
    room, echo, go = room_view(request), ". ".join(echoes), _LEADS_TO.get(action, "")
    if isinstance(last := commands[-1], CheckIn) and (player := room.find(str(last.who))):
        go = f"/desk/players/{player.ticket}"
        # L11: a walk-in's stack may be short.
        seats = bridge(request).view(player.table).table.seats
        echo += "".join(f". Give {say(s.stack)} in chips" for s in seats if s.name == player.name)
    elif action == "count-table":
        echo, go = _after_count(room, form.number("table"))
    elif action == "arrive" and len(echoes) > 1:
        echo = f"{len(echoes)} players have sat down"
    elif action == "close-round" and room.event.finished:
        go = "/desk/end"
    return Done(echo, go)


def _carry_out(keeper: Keeper, action: str, form: Form) -> tuple[list[str], list[Command]]:
    """On the owner's thread, so that no other phone can come between the checks and the commands."""
    if (night := keeper.session.night) is None:
        raise Refusal("no_house", "No event has been created yet.")
    view = public_view(night)
    commands = commands_for(action, form, RoomView(night.house, view.clock, view.event, desk_view(night)))
    given = [from_desk(form, each, form.optional_number("table")) for each in commands]
    if len(given) > 1:
        for each in given:
            night = step(night, each).night
    return [keeper.submit(each) for each in given], commands


def _after_count(room: RoomView, number: int) -> tuple[str, str]:
    """Stays on a sheet that is unfinished or does not balance."""
    if left := [each.name for each in room.at(number).values() if room.is_uncounted(each)]:
        return f"Saved. Still to count: {', '.join(left)}", ""
    if room.due(number) and any(each.number == number and each.corrections for each in room.desk.tables):
        return f"Saved, but table {number} does not balance. Count it again", ""
    return f"Table {number} is counted", "/desk/end"
