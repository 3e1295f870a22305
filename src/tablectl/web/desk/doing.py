"""Carries out a form of the desk's, whole or not at all, and says where the phone goes next."""

from starlette.requests import Request

from tablectl.amounts import say
from tablectl.commands import At, CheckIn, Command, Queue, Track
from tablectl.live.keeper import Keeper
from tablectl.night import desk_view, public_view, step
from tablectl.refusal import Refusal
from tablectl.web.bridge import bridge, direct, from_desk
from tablectl.web.desk import blackjack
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
    "advance": "/desk",
    "draw-final": "/desk",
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


@router.action("/desk/do/draw", director_only)
async def draw(request: Request, form: Form) -> Done:
    """Everyone who has signed up, first come first seated, and one at a time too."""
    room = room_view(request)
    tables = blackjack.tables_to_draw(form, room)
    commands = blackjack.entries(room, [each.name for each in room.to_draw], tables)
    # Before anyone sits down, so that their stacks are followed from the start.
    for table in set(tables) - set(room.contests) - {box.table for box in room.desk.boxes}:
        if form.flag("keyed") and bridge(request).view(table).table.tracking == "clock":
            await direct(request, form, Track("bets"), table)
    for each in commands:
        await direct(request, form, *_addressed(each, None))
    seated = sum(isinstance(each, CheckIn) for each in commands)
    return Done(f"Seats drawn: {seated}. Waiting: {len(commands) - seated}", "/desk/tables")


@router.action("/desk/do/{action}", director_only)
async def act(request: Request, form: Form) -> Done:
    action = request.path_params["action"]
    queued = room_view(request).waiting if action == "out" else {}
    echoes, commands = await bridge(request).ask(lambda keeper: _carry_out(keeper, action, form))
    room, echo, go = room_view(request), ". ".join(echoes), _LEADS_TO.get(action, "")
    if isinstance(last := commands[-1], CheckIn) and (player := room.find(str(last.who))):
        go = f"/desk/players/{player.ticket}"
        # L11: a walk-in's stack may be short.
        echo += f". Give {say(player.last_stack)} in chips" if player.last_stack else ""
    elif isinstance(last, At) and isinstance(last.command, Queue):
        go = f"/desk/players/{room.player(last.command.name).ticket}"
    elif action == "out" and room.is_blackjack:
        echo += "".join(
            f". {p.name} takes seat {p.seat}" for p in room.still_in if p.seat and p.name in queued
        )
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
    given = [from_desk(form, *_addressed(each, form.optional_number("table"))) for each in commands]
    if len(given) > 1:
        for each in given:
            night = step(night, each).night
    return [keeper.submit(each) for each in given], commands


def _addressed(command: Command, table: int | None) -> tuple[Command, int | None]:
    return (command.command, command.table) if isinstance(command, At) else (command, table)


def _after_count(room: RoomView, number: int) -> tuple[str, str]:
    """Stays on a sheet that is unfinished or does not balance."""
    if left := [each.name for each in room.at(number).values() if room.is_uncounted(each)]:
        return f"Saved. Still to count: {', '.join(left)}", ""
    if room.due(number) and any(each.number == number and each.corrections for each in room.desk.tables):
        return f"Saved, but table {number} does not balance. Count it again", ""
    qualifier = number in room.contests and not room.contests[number].final
    return f"Table {number} is counted", f"/desk/tables/{number}" if qualifier else "/desk/end"
