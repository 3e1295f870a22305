"""Naming who knocked a player out, at the desk (T3)."""

from tablectl.model import commands as do
from tablectl.model.commands import Command
from tablectl.model.refusal import Refusal
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form


def name_takers(form: Form, room: RoomView) -> list[Command]:
    if not (by := tuple(dict.fromkeys(filter(None, form.all("taker"))))):
        raise Refusal("missing_field", "Choose whoever took the last chips, and then press the button.")
    return [do.NameTakers(form.text("name"), by, form.number("number"), form.optional("reason"))]


def only_opponent(name: str, room: RoomView) -> tuple[str, ...]:
    """Heads-up there is no need to ask."""
    others = [each for each in room.still_in if each.name != name]
    played = all(each.status != "reserved" for each in room.still_in)
    return (others[0].name,) if room.event.bounties.asked and len(others) == 1 and played else ()


def passed_on(name: str, really: str, room: RoomView) -> tuple[str, ...]:
    """Those who were named for a bust that was really another player's."""
    theirs = [each for each in room.event.bounties.taken if each.name == name]
    return tuple(name if each == really else each for each in theirs[-1].paid) if theirs else ()
