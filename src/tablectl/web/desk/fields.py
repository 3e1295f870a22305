"""The kinds of field that only the desk's forms have."""

import re
from typing import Any, get_args

from tablectl.model.refusal import Refusal
from tablectl.rules.timetable import MINUTE, read_time
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form


def overtaken(what: str) -> Refusal:
    return Refusal("overtaken", f"{what}, perhaps on another phone. Nothing was done: look again.")


def amounts_by_ticket(form: Form, prefix: str, room: RoomView) -> dict[str, int]:
    """The filled-in fields called `prefix:TICKET`, by name. A browser may alter a name in a field's own."""
    found = {}
    for player in room.desk.players:
        try:
            if form.flag(key := f"{prefix}:{player.ticket}"):
                found[player.name] = form.amount(key)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{player.name}: {refusal.message}") from None
    return found


def optional_amount(form: Form, key: str) -> int | None:
    return form.amount(key) if form.flag(key) else None


def one_of(form: Form, key: str, choices: Any) -> Any:
    """`choices` is a `Literal`."""
    if form.optional(key) not in get_args(choices):
        raise Refusal("bad_choice", f"Choose one of these: {', '.join(filter(None, get_args(choices)))}.")
    return form.optional(key)


def place(form: Form) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,3})/([0-9]{1,2})", form.optional("place"))):
        raise Refusal("no_such_seat", "Choose a table and seat from the list.")
    return int(found[1]), int(found[2])


def length(form: Form, key: str) -> int:
    """`12` or `12:30`, in milliseconds. A phone's number pad has a point and no colon."""
    if not (found := re.fullmatch(r"([0-9]{1,4})(?:[:.,]([0-5][0-9]))?", form.optional(key))):
        raise Refusal("bad_duration", "Give minutes, or minutes and seconds, such as 12 or 12:30.")
    return int(found[1]) * MINUTE + int(found[2] or 0) * 1000


def time_of_day(form: Form, key: str) -> int:
    if (time := read_time(form.optional(key))) is None:
        raise Refusal("bad_time", "Give a time of day from 00:00 to 23:59.")
    return time
