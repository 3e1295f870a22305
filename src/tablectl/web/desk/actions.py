"""Each of the desk's forms, as the commands that it stands for.

Several phones can show the same button. A form that would do harm twice therefore carries what its page
showed, and is refused once that has changed. A command wrapped in `At` is for that table.
"""

from collections.abc import Callable
from typing import Literal

from tablectl.model import commands as do
from tablectl.model.amounts import say
from tablectl.model.card import read_card
from tablectl.model.commands import Command
from tablectl.model.houses.settings import Penalty
from tablectl.model.money import TITLES, PurchaseKind
from tablectl.model.names import checked_name
from tablectl.model.refusal import Refusal
from tablectl.rules.timetable import MINUTE
from tablectl.web.desk import blackjack, fields, history, knockouts
from tablectl.web.desk.room_view import RoomView
from tablectl.web.forms import Form

Action = Callable[[Form, RoomView], list[Command]]


def commands_for(action: str, form: Form, room: RoomView) -> list[Command]:
    if action not in ACTIONS:
        raise Refusal("no_such_action", "The desk has no such button. Load the page again.")
    if (need := form.optional("need")) and all(each.key != need for each in room.desk.needs):
        raise fields.overtaken("That has been dealt with, or has changed")
    if not (commands := ACTIONS[action](form, room)):
        raise fields.overtaken("That has been done")
    return commands


def _undo(form: Form, room: RoomView) -> list[Command]:
    # The one before may read the same, such as a second re-buy.
    if form.optional("what") != room.desk.undo or form.optional("undos") not in ("", str(room.undos)):
        raise fields.overtaken("That is no longer the last thing that the desk did")
    return [do.Undo()]


def _nudge(form: Form, room: RoomView) -> list[Command]:
    change = MINUTE if fields.one_of(form, "way", Literal["more", "less"]) == "more" else -MINUTE
    return [do.SetTimeLeft(max(0, (room.clock.seconds_left or 0) * 1000 + change))]


def _sell(form: Form, room: RoomView) -> list[Command]:
    name = room.as_holder(checked_name(form.text("name")))
    sale = do.Register(
        name, form.optional_number("ticket"), form.optional("phone"), form.optional("bought_by")
    )
    return [sale, *_drawn_in(name, room)] if form.flag("seat_now") else [sale]


def _drawn_in(name: str, room: RoomView) -> list[Command]:
    return (
        blackjack.entries(room, [name], room.open_qualifiers)
        if room.features.contests
        else [do.CheckIn(name)]
    )


def _check_in(form: Form, room: RoomView) -> list[Command]:
    name = checked_name(form.text("name"))
    # Any other name is a new player's, who would be sold a ticket that nobody was asked to pay for.
    if not (player := room.find(name)) and form.flag("listed"):
        raise fields.overtaken(f"{name} has been renamed or taken off the list")
    if player and player.seat:
        raise Refusal(
            "checked_in", f"{name} has already checked in: table {player.table}, seat {player.seat}."
        )
    if name in room.waiting:
        raise Refusal("checked_in", f"{name} is already on table {room.waiting[name][0]}'s waiting list.")
    if not any(map(form.flag, ("place", "chips", "reserve"))):
        return _drawn_in(name, room)
    table, seat = fields.place(form) if form.flag("place") else (None, None)
    return [do.CheckIn(name, table, seat, fields.optional_amount(form, "chips"), form.flag("reserve"))]


def _out(form: Form, room: RoomView) -> list[Command]:
    name = form.text("name")
    if room.player(name).status == "out":
        raise fields.overtaken(f"{name} is already out")
    counted: list[Command] = _count(form, room) if form.flag("chips") else []
    ago = fields.length(form, "ago") if form.flag("ago") else 0
    return [*counted, do.Out(name, ago, by=() if ago else knockouts.only_opponent(name, room))]


def _late_bust(form: Form, room: RoomView) -> list[Command]:
    name = form.text("name")
    placing = do.PlaceBust(name, form.text("other"), tie=form.flag("tie"))
    player = room.player(name)
    if player.status == "out":
        return [placing]
    if any(box.table == player.table for box in room.desk.boxes):
        if room.player(placing.other).status != "out":
            raise Refusal("not_out", f"{placing.other} is not out. Name someone who is.")
        # The bust exists only once that box has taken it, so its place goes with it.
        return [do.Out(name, next_out=placing.other, tie=placing.tie)]
    return [do.Out(name), placing]


def _buy(form: Form, room: RoomView) -> list[Command]:
    name = form.text("name")
    kind: PurchaseKind = fields.one_of(form, "kind", PurchaseKind) if form.flag("kind") else "rebuy"
    if room.player(name).purchases != form.number("had"):
        raise fields.overtaken(f"{name}'s {TITLES[kind].lower()} has just been taken")
    return [do.Rebuy(name, fields.optional_amount(form, "chips"), kind)]


def _tip(form: Form, room: RoomView) -> list[Command]:
    name = room.player(form.text("name")).name
    if name in room.accounts and room.accounts[name].tips != form.number("had"):
        raise fields.overtaken(f"{name}'s tip has just been taken")
    return [do.Tip(name, form.amount("chips"))]


def _add_ons(form: Form, room: RoomView) -> list[Command]:
    due = room.add_ons_due(form.number("at"))
    if form.text("tickets").split() != [str(each.ticket) for each in due]:
        raise fields.overtaken("That table's add-ons have changed")
    return [do.Rebuy(each.name, None, "addon") for each in due]


def _reenter(form: Form, room: RoomView) -> list[Command]:
    name = form.text("name")
    if room.player(name).reentries != form.number("had"):
        raise fields.overtaken(f"{name}'s re-entry has just been taken")
    table, seat = fields.place(form) if form.flag("place") else (None, None)
    return [do.Reenter(name, table, seat)]


def _warn(form: Form, room: RoomView) -> list[Command]:
    penalty = fields.one_of(form, "penalty", Penalty) if form.flag("penalty") else None
    return [do.Warn(form.text("name"), form.optional("other") or form.optional("reason"), penalty)]


def _count(form: Form, room: RoomView) -> list[Command]:
    player = room.player(form.text("name"))
    return [do.At(player.table or 1, do.CountTable({player.name: form.amount("chips")}))]


def _count_table(form: Form, room: RoomView) -> list[Command]:
    """A figure that was not retyped is left alone wherever the box has, or may have, a newer one."""
    counts, shown = (
        fields.amounts_by_ticket(form, "stack", room),
        fields.amounts_by_ticket(form, "shown", room),
    )
    followed = any(
        t.number == form.number("table") and t.tracking in ("bets", "cards") for t in room.desk.tables
    )
    typed = {
        name: chips
        for name, chips in counts.items()
        if shown.get(name) != chips or (not followed and room.player(name).stack == chips)
    }
    return [do.CountTable(typed, fields.amounts_by_ticket(form, "began", room))]


def _same_hand(form: Form, room: RoomView) -> list[Command]:
    if len(began := fields.amounts_by_ticket(form, "began", room)) < 2:
        raise Refusal(
            "too_few_players", "Give the stack that each began the hand with, for two players or more."
        )
    return [do.CountTable(began=began)]


def _arrive(form: Form, room: RoomView) -> list[Command]:
    if name := form.optional("name"):
        return [do.Arrive(name)]
    table = form.optional_number("table")
    coming = [move for move in room.event.moves if move.released and table in (None, move.table)]
    if not coming:
        raise fields.overtaken("Everyone has sat down")
    return [do.Arrive(move.name) for move in coming]


def _colour_up(form: Form, room: RoomView) -> list[Command]:
    if form.amount("chip") != room.event.smallest_chip:
        raise fields.overtaken(f"The {say(form.amount('chip'))}s are already off")
    return [do.ColourUp()]


def _close_round(form: Form, room: RoomView) -> list[Command]:
    if form.number("round") != room.event.round:
        raise fields.overtaken(f"Round {form.number('round')} is already closed")
    return [do.CloseRound()]


def _deal(form: Form, room: RoomView) -> list[Command]:
    method, amounts = (
        fields.one_of(form, "method", Literal["icm", "chips", "agreed"]),
        fields.amounts_by_ticket(form, "prize", room),
    )
    if method == "agreed":
        return [do.AgreeDeal(method, amounts)]
    if amounts != room.desk.deals.get(method):
        raise fields.overtaken("The stacks have changed since those figures")
    return [do.AgreeDeal(method)]


def _cards(form: Form) -> tuple[str, ...]:
    return tuple(read_card(each) for each in form.text("cards").replace(",", " ").split())


ACTIONS: dict[str, Action] = {
    **blackjack.ACTIONS,
    **history.ACTIONS,
    "make-final": lambda form, room: [do.SetStage("final")],
    "undo": _undo,
    "start": lambda form, room: [do.Start()],
    "pause": lambda form, room: [do.Pause()],
    "resume": lambda form, room: [do.Resume()],
    "level": lambda form, room: [do.SetLevel(form.number("level"))],
    "nudge": _nudge,
    "time-left": lambda form, room: [do.SetTimeLeft(fields.length(form, "left"))],
    "set-time": lambda form, room: [do.SetTime(fields.time_of_day(form, "time"))],
    "answer": lambda form, room: [do.AnswerCall(form.number("table"))],
    "sell": _sell,
    "transfer": lambda form, room: [
        do.Transfer(form.text("name"), form.text("new_name"), form.optional("phone"))
    ],
    "strike": lambda form, room: [do.Unregister(form.text("name"))],
    "plan-tables": lambda form, room: [do.PlanTables(form.optional_number("count") or 0)],
    "check-in": _check_in,
    "unseat": lambda form, room: [do.Unseat(form.text("name"))],
    "out": _out,
    "bounty": knockouts.name_takers,
    "late-bust": _late_bust,
    "rebuy": _buy,
    # It differs only in staying on its page, for the next in the queue.
    "add-on": _buy,
    "add-ons": _add_ons,
    "reenter": _reenter,
    "tip": _tip,
    "count-cash-box": lambda form, room: [do.CountCashBox(form.amount("amount"))],
    "away": lambda form, room: [do.Away(form.text("name"))],
    "back": lambda form, room: [do.Back(form.text("name"))],
    "count": _count,
    "same-hand": _same_hand,
    "put-back": lambda form, room: [do.PutBack(form.text("name"), fields.optional_amount(form, "chips"))],
    "check-in-everyone": lambda form, room: [do.CheckInAll(form.flag("reserve"))],
    "overrule": lambda form, room: [do.Overrule(form.number("table"), form.optional("reason"))],
    "move": lambda form, room: [do.MovePlayer(form.text("name"), *fields.place(form))],
    "lock": lambda form, room: [do.LockSeat(form.text("name"))],
    "unlock": lambda form, room: [do.LockSeat(form.text("name"), on=False)],
    "rename": lambda form, room: [do.Rename(form.text("name"), form.text("new_name"))],
    "warn": _warn,
    "balance": lambda form, room: [do.Balance(form.optional("name") or None, form.optional_number("seat"))],
    "arrive": _arrive,
    "track": lambda form, room: [do.Track(fields.one_of(form, "tracking", do.Tracking))],
    "count-table": _count_table,
    "colour-up": _colour_up,
    "hand-for-hand": lambda form, room: [
        do.HandForHand(fields.one_of(form, "step", Literal["on", "next", "off"]))
    ],
    "draw-button": lambda form, room: [do.DrawButton()],
    "high-hand": lambda form, room: [do.CallHighHand(form.text("name"), _cards(form))],
    "end-side-round": lambda form, room: [
        do.EndRound(fields.one_of(form, "game", do.SideGameName), form.optional("charge") or None)
    ],
    "close-round": _close_round,
    "deal": _deal,
    "finish": lambda form, room: [do.Finish()],
    "call-off": lambda form, room: [
        do.CallOff(fields.one_of(form, "why", Literal["", "cancelled", "postponed"]))
    ],
    "settle": lambda form, room: [
        do.SettleTicket(form.text("name"), fields.one_of(form, "fate", Literal["refunded", "carried"]))
    ],
}
