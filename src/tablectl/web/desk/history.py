"""The history at the desk: searching it, and the forms that void or correct one of its lines."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from tablectl.model import commands as do
from tablectl.model.amounts import say
from tablectl.model.commands import Command
from tablectl.model.history import HistoryLine
from tablectl.model.names import likeness
from tablectl.model.refusal import Refusal
from tablectl.web.desk import fields, knockouts
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form

# Each line has its forms, and a large night has thousands of lines.
LINES_SHOWN = 60

_plain = lru_cache(maxsize=8192)(likeness)


def matching(lines: Iterable[HistoryLine], typed: str) -> list[HistoryLine]:
    """Those that have every word, whatever its case, accents or hyphens."""
    words = [likeness(word) for word in typed.split()[:10]]

    def text(line: HistoryLine) -> str:
        amount = "" if line.amount is None else say(line.amount)
        return " ".join(map(_plain, [*line.names, line.title, line.kind, amount, line.detail, line.time]))

    return [line for line in lines if all(map(text(line).__contains__, words))] if words else list(lines)


def _line(form: Form, room: RoomView) -> HistoryLine:
    """The form carries what its page showed, so that a second tap, or a second phone, changes nothing."""
    kind, name, was = form.text("kind"), form.optional("name"), form.optional("was")
    if kind == "earlier-out":
        raise Refusal("reentered", "To change the bust before a re-entry, void the re-entry first.")
    # A bust's number only orders the list.
    number = None if kind == "out" else form.number("number")
    for line in room.history():
        shown = "" if line.amount is None else str(line.amount)
        if (line.kind, line.name, shown or " ".join(line.cards)) == (kind, name, was) and number in (
            None,
            line.number,
        ):
            return line
    raise fields.overtaken("That entry has been voided or corrected")


def _void(form: Form, room: RoomView) -> list[Command]:
    line, reason = _line(form, room), form.optional("reason")
    match line.kind:
        case "bounty":
            return [do.NameTakers(line.name, (), line.number, reason)]
        case "deal" | "finish":
            return [do.Reopen(reason)]
        case "check-in":
            return [do.VoidCheckIn(line.name, reason)]
        case "high-hand":
            return [do.VoidHighHand(line.name, line.cards, line.number, reason=reason)]
        case "certificate":
            return [do.Certify(line.name, _without(line, room), reason)]
        case "out":
            return [do.PutBack(line.name, fields.optional_amount(form, "chips"), reason)]
        case "cash-out" if line.is_last:
            return [do.PutBack(line.name, reason=reason)]
        case "round" | "correction":
            raise Refusal("cannot_void", "That line cannot be voided. Correct the entry that is wrong.")
    return [do.VoidEntry(line.number, reason, form.flag("count_stands"))]


def _correct(form: Form, room: RoomView) -> list[Command]:
    line, reason = _line(form, room), form.optional("reason")
    really = _player_meant(form.optional("really"), room) if form.flag("really") else ""
    match line.kind:
        case "bounty":
            return knockouts.name_takers(form, room)
        case "deal":
            return [do.Reopen(reason), do.AgreeDeal("agreed", fields.amounts_by_ticket(form, "prize", room))]
        case "check-in":
            return _other_checked_in(line.name, _needed(really), room, reason)
        case "high-hand":
            return [do.VoidHighHand(line.name, line.cards, line.number, _needed(really), reason)]
        case "certificate":
            return [do.Certify(line.name, (*_without(line, room), form.number("place")), reason)]
        case "out" if really and room.player(really).status == "out":
            return [do.PlaceBust(line.name, really, reason=reason, swap=True)]
        case "out" if really:
            return _other_went_out(line, really, room, reason)
        case "out":
            other = _player_meant(_needed(form.optional("other")), room)
            return [do.PlaceBust(line.name, other, form.flag("tie"), reason)]
        case "round":
            return [do.CorrectStack(line.name, line.number, form.amount("amount"), reason)]
        case "cash-out" if line.at_the_close:
            return [do.CorrectStack(line.name, 0, form.amount("amount"), reason)]
    amount = fields.optional_amount(form, "amount")
    return [do.CorrectEntry(line.number, amount, really, reason, form.flag("count_stands"))]


def _other_checked_in(name: str, really: str, room: RoomView, reason: str) -> list[Command]:
    player = room.player(name)
    if room.player(really).status != "ticket" or player.status not in ("playing", "away", "reserved"):
        raise Refusal(
            "cannot_give",
            f"{name} must be seated, and {really} must have a ticket and no seat. For a misspelling, rename.",
        )
    if player.purchases:
        raise Refusal(
            "has_paid", f"{name} has paid for more chips. Void that first, and enter it again for {really}."
        )
    return [do.VoidCheckIn(name, reason), do.CheckIn(really, player.table, player.seat, player.last_stack)]


def _other_went_out(line: HistoryLine, really: str, room: RoomView, reason: str) -> list[Command]:
    if room.player(really).status == "ticket":
        raise Refusal("already_out", f"{really} has not checked in. Name someone who has played.")
    by = knockouts.passed_on(line.name, really, room)
    return [do.PutBack(line.name, reason=reason), do.Out(really, room.now - line.at, by=by)]


def _without(line: HistoryLine, room: RoomView) -> tuple[int, ...]:
    held = list(room.desk.certificates[line.name])
    held.remove(line.number)
    return tuple(held)


def _needed(name: str) -> str:
    if not name:
        raise Refusal("missing_field", "Type the right player's name, and then press Correct.")
    return name


def _player_meant(typed: str, room: RoomView) -> str:
    alike = [name for name in room.by_name if likeness(name) == likeness(typed)]
    if typed not in room.by_name and len(alike) != 1:
        raise Refusal("no_such_player", "No one player has that name. Choose it from the list as you type.")
    return typed if typed in room.by_name else alike[0]


ACTIONS: dict[str, Callable[[Form, RoomView], list[Command]]] = {
    "void": _void,
    "correct": _correct,
}
