"""The desk's blackjack forms: the draw and the waiting list, qualifiers, the final and certificates."""

import random
import re

from msgspec.structs import replace

from tablectl.model import commands as do
from tablectl.model.amounts import say
from tablectl.model.commands import Command
from tablectl.model.names import checked_name
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import contest as contests
from tablectl.web.desk import fields
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form


def entries(room: RoomView, names: list[str], tables: list[int]) -> list[Command]:
    """B13: in the order given, each is drawn a seat while there is one, and then joins the shortest list."""
    if not tables:
        raise Refusal(
            "no_qualifier",
            "No qualifier is taking players. Under Players, open The draw and give a table for another.",
        )
    seated = {table: len(room.at(table)) for table in tables}
    waiting = {table: len(room.waiting_at(table)) for table in tables}
    found: list[Command] = []
    for name in names:
        if free := [table for table in tables if seated[table] < room.house.seats and not waiting[table]]:
            table = min(random.sample(free, len(free)), key=seated.__getitem__)
            seated[table] += 1
            found.append(do.CheckIn(name, table))
        else:
            table = min(tables, key=waiting.__getitem__)
            waiting[table] += 1
            found.append(do.At(table, do.Queue(name)))
    return found


def _draw(form: Form, room: RoomView) -> list[Command]:
    """Everyone who has signed up, first come first seated."""
    tables = _tables_to_draw(form, room)
    new = (
        set(tables) - set(room.contests) - {box.table for box in room.desk.boxes}
        if form.flag("keyed")
        else ()
    )
    tracked = {each.number for each in room.desk.tables if each.tracking != "clock"}
    # Before anyone sits down, so that their stacks are followed from the start.
    keyed = [do.At(table, do.Track("bets")) for table in sorted(new) if table not in tracked]
    if not room.to_draw:
        raise fields.overtaken("Everyone has been drawn")
    return [*keyed, *entries(room, [each.name for each in room.to_draw], tables)]


def _tables_to_draw(form: Form, room: RoomView) -> list[int]:
    typed = form.text("tables")
    if not re.fullmatch(r"[1-9][0-9]?([ ,.]+[1-9][0-9]?)*", typed):
        raise Refusal("no_such_table", "Give the tables by number, such as 1 2.")
    tables = sorted({int(each) for each in re.findall("[0-9]+", typed)})
    if closed := [table for table in tables if not room.takes_entries(table)]:
        raise Refusal("table_in_use", f"Table {closed[0]} has the final, or players who have advanced.")
    if len(room.to_draw) < 2 * len(set(tables) - set(room.contests)):
        raise Refusal(
            "too_few_players", "Each new table needs two players. Sign up more, or use fewer tables."
        )
    return tables


def _off_the_list(form: Form, room: RoomView) -> tuple[str, int]:
    name = form.text("name")
    if name not in room.waiting:
        raise fields.overtaken(f"{name} is no longer waiting")
    table = room.waiting[name][0]
    if any(box.table == table for box in room.desk.boxes):
        # Its box may be giving them a seat at this moment.
        raise Refusal("has_a_box", f"Table {table} has its own box. Take {name} off its list first.")
    return name, table


def _change_list(form: Form, room: RoomView) -> list[Command]:
    name, _ = _off_the_list(form, room)
    return [do.Unseat(name), *entries(room, [name], [form.number("to")])]


def _seat_next(form: Form, room: RoomView) -> list[Command]:
    name, table = _off_the_list(form, room)
    return [do.Unseat(name), do.CheckIn(name, table)]


def _two_out(form: Form, room: RoomView) -> list[Command]:
    return [do.Amend(replace(room.house, blackjack=replace(room.house.blackjack, out_each_time=2)))]


def _advance(form: Form, room: RoomView) -> list[Command]:
    table, staying = form.number("table"), room.house.blackjack.advance
    contest, players = room.contests.get(table), room.at(table)
    merit: dict[int, contests.Merit] = {n: (p.stack,) for n, p in players.items() if p.stack is not None}
    tied = contests.tie_that_matters(contests.StackRanking("advance", staying, merit))
    # With no hands keyed, the box could never see the playoff to its end.
    if tied and contest and not contest.tracked and not contest.waiting and len(merit) == len(players):
        raise Refusal(
            "tie",
            f"{' and '.join(players[seat].name for seat in tied)} tie on {say(merit[tied[0]][0])}. "
            "Have them play a two-hand playoff, and put the loser out first.",
        )
    return [do.StopQualifier()]


def _draw_final(form: Form, room: RoomView) -> list[Command]:
    if form.optional("advanced") != str(len(room.advanced)) or form.flag("again") != bool(room.finals):
        raise fields.overtaken("The final has been drawn, or more players have advanced")
    return [do.DrawFinal(form.number("to"))]


def _certify(form: Form, room: RoomView) -> list[Command]:
    name = room.as_holder(checked_name(form.text("name")))
    held = list(room.desk.certificates.get(name, ()))
    if form.flag("had") and form.number("had") != len(held):
        raise fields.overtaken(f"{name}'s certificates have just changed")
    if form.flag("remove"):
        if form.number("remove") not in held:
            raise fields.overtaken(f"{name} no longer holds that certificate")
        held.remove(form.number("remove"))
    else:
        held.append(form.number("place"))
    return [do.Certify(name, tuple(held))]


def _rename_holder(form: Form, room: RoomView) -> list[Command]:
    """Onto a name that already holds some, it joins the two."""
    old, new, held = form.text("name"), checked_name(form.text("new_name")), room.desk.certificates
    if old not in held or old == new:
        raise Refusal("no_change", "Choose a holder, and type a different name for them.")
    if room.house.blackjack.grand_final and (player := room.find(old)) and player.status != "ticket":
        raise Refusal("checked_in", f"{old} has entered on those certificates, so they are used up.")
    return [do.Certify(old), do.Certify(new, (*held.get(new, ()), *held[old]))]


ACTIONS = {
    "draw": _draw,
    "change-list": _change_list,
    "seat-next": _seat_next,
    "two-out": _two_out,
    "advance": _advance,
    "draw-final": _draw_final,
    "certify": _certify,
    "rename-holder": _rename_holder,
}
