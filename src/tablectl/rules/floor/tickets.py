"""The roster: selling, passing on and refunding tickets, and correcting names (C1, M7)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.copying import private_copy
from tablectl.model.money import MoneyEntry
from tablectl.model.names import checked_name, likeness, visible
from tablectl.model.players import PlayerId, player_id
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules import timetable
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import pool, results
from tablectl.rules.floor.state import Floor, Player

MOST_TICKETS = 2000
LONGEST_PHONE = 40


class _Sales:
    """The roster indexed once, so that a long list takes no longer for each name than a short one."""

    def __init__(self, floor: Floor, is_over: bool) -> None:
        self._floor, self._is_over, self._renamed = floor, is_over, floor.directives.renamed
        self._names = {each.name for each in floor.roster.values()}
        self._holders = {each.ticket: each.name for each in floor.roster.values()}
        self._last, self._sold = max(self._holders, default=0), pool.paid_entries(floor)

    def sell(self, sale: commands.Register, context: RuleContext) -> None:
        floor, name = self._floor, checked_name(sale.name)
        if name in self._names:
            check_name_free(floor, name)
        check_on_sale(floor, context, self._sold, is_over=self._is_over)
        number = self._last + 1 if sale.ticket is None else sale.ticket
        if number in self._holders:
            raise Refusal(
                "ticket_taken",
                f"Ticket {number} is {self._holders[number]}'s. Leave it out for the next free one.",
            )
        if not 0 < number < 10**9:
            raise Refusal("bad_number", "A ticket's number is from 1 up, with at most nine digits.")
        buyer = checked_name(sale.bought_by) if sale.bought_by.strip() else ""
        player = player_id(name, self._renamed)
        floor.roster[player] = Player(name, number, _checked_phone(sale.phone), buyer)
        floor.record(at_todays_price(floor, player, context))
        self._names.add(name)
        self._holders[number], self._last, self._sold = name, max(self._last, number), self._sold + 1
        context.echo = f"{name} has ticket {number}"


def register(floor: Floor, command: commands.Register, context: RuleContext) -> None:
    name = checked_name(command.name)
    if context.house.entry.reentries and (player := floor.find(name)) and floor.left_seat(player):
        raise Refusal(
            "name_taken", f"{name} is out. Find them, and tap Re-enter. For someone else, add an initial."
        )
    ask_if_alike(floor, name, context)
    _Sales(floor, results.is_over(floor, context.house)).sell(command, context)


def register_list(floor: Floor, command: commands.RegisterList, context: RuleContext) -> None:
    sales = _Sales(floor, results.is_over(floor, context.house))
    for sale in command.sales:
        sales.sell(sale, context)
    context.echo = f"Players added: {len(command.sales):,}"


def check_sales(
    floor: Floor, sales: Iterable[commands.Register], context: RuleContext
) -> list[Refusal | None]:
    """Why each would be refused, after those before it. One that could be overruled counts as sold."""
    rehearsal, found = _Sales(private_copy(floor), results.is_over(floor, context.house)), []
    for sale in sales:
        lenient = RuleContext(context.house, context.now, forced=True)
        try:
            rehearsal.sell(sale, lenient)
            found.append(Refusal("policy", lenient.overruled[0], policy=True) if lenient.overruled else None)
        except Refusal as refusal:
            found.append(refusal)
    return found


def at_todays_price(floor: Floor, player: PlayerId, context: RuleContext) -> MoneyEntry:
    prices, time = context.house.prizes, floor.directives.daytime.time_now(context.now)
    ticket = MoneyEntry(player, "ticket", prices.entry, context.by, context.now, time)
    return replace(ticket, fee=prices.fee, bounty=context.house.bounty.amount)


def transfer(floor: Floor, command: commands.Transfer, context: RuleContext) -> None:
    old, name = _unused_ticket(floor, command.name), checked_name(command.new_name)
    check_name_free(floor, name)
    timetable.enforce(
        floor.directives.daytime, "sales close", context, "sales_closed", "Transfers ended at {}."
    )
    ticket, new = floor.roster.pop(old), player_id(name, floor.directives.renamed)
    ask_if_alike(floor, name, context)
    floor.roster[new] = replace(
        ticket, name=name, phone=_checked_phone(command.phone), passed_from=(*ticket.passed_from, ticket.name)
    )
    floor.money |= {n: replace(entry, player=new) for n, entry in floor.money.items() if entry.player == old}
    context.echo = f"Ticket {ticket.ticket} passes from {ticket.name} to {name}. Both sign the stub"


def unregister(floor: Floor, command: commands.Unregister, context: RuleContext) -> None:
    player = _unused_ticket(floor, command.name)
    if results.is_over(floor, context.house):
        context.disallow("finished", "The event is finished, and that ticket's price is in its prizes.")
    context.echo = f"Ticket {floor.roster[player].ticket}, {command.name}'s, is struck out"
    strike_out(floor, player)


def strike_out(floor: Floor, player: PlayerId) -> None:
    del floor.roster[player]
    floor.money = {number: entry for number, entry in floor.money.items() if entry.player != player}


def rename(floor: Floor, command: commands.Rename, context: RuleContext) -> None:
    player, name = floor.find(str(command.who)), checked_name(command.name)
    if player is None:
        raise Refusal("no_such_player", "Nobody of that name is in this event. Check the spelling.")
    context.echo = f"{floor.name(player)} is now {name}"
    set_name(floor, player, name, context)


def set_name(floor: Floor, player: PlayerId, name: str, context: RuleContext) -> None:
    if floor.name(player) != name:
        check_name_free(floor, name)
        ask_if_alike(floor, name, context, player)
        floor.roster[player] = replace(floor.roster[player], name=name)
        floor.directives = replace(floor.directives, renames=(*floor.directives.renames, (player, name)))


def call_off(floor: Floor, command: commands.CallOff, context: RuleContext) -> None:
    floor.decisions.called_off = command.why
    context.echo = f"The event is {command.why or 'on again'}"


def settle_ticket(floor: Floor, command: commands.SettleTicket, context: RuleContext) -> None:
    if (player := floor.find(command.name)) is None:
        raise _no_ticket()
    if not floor.decisions.called_off:
        context.disallow("no_refunds", "There are no refunds, unless the event is cancelled or postponed.")
    floor.roster[player] = replace(floor.roster[player], fate=command.fate, walk_in=False)
    context.echo = (
        f"{command.name}'s ticket is {'refunded' if command.fate == 'refunded' else 'carried over'}"
    )


def holder(floor: Floor, who: str | int) -> str:
    if isinstance(who, str):
        return who if floor.find(who) else checked_name(who)
    for each in floor.roster.values():
        if each.ticket == who:
            return each.name
    raise Refusal("no_ticket", f"There is no ticket {who}. Look for the name in the register.")


def next_number(floor: Floor) -> int:
    return max((each.ticket for each in floor.roster.values()), default=0) + 1


def check_name_free(floor: Floor, name: str) -> None:
    if (player := floor.find(name)) is None:
        return
    if entrant := floor.entrants.get(player):
        where = "has already played" if entrant.bust else f"is already seated at table {entrant.table}"
    else:
        where = f"already has ticket {floor.roster[player].ticket}"
    raise Refusal("name_taken", f"{name} {where}. If this is someone else, add an initial to the name.")


def ask_if_alike(floor: Floor, name: str, context: RuleContext, player: PlayerId | None = None) -> None:
    alike = likeness(name)
    for other, each in floor.roster.items():
        if other != player and each.name != name and likeness(each.name) == alike:
            context.ask(
                "name_is_alike",
                f"{each.name} already has ticket {each.ticket}. {name} would be someone else.",
            )


def check_on_sale(floor: Floor, context: RuleContext, sold: int, *, is_over: bool) -> None:
    most = context.house.entry.most_players
    if sold >= MOST_TICKETS:
        raise Refusal("sold_out", f"An event holds at most {MOST_TICKETS:,} players.")
    if floor.decisions.called_off == "cancelled":
        context.disallow("called_off", "The event is cancelled. Put it back on first.")
    if 0 < most <= sold:
        context.disallow("sold_out", f"All {most} tickets are sold.")
    timetable.enforce(
        floor.directives.daytime, "sales close", context, "sales_closed", "Ticket sales ended at {}."
    )
    check_entry_open(floor, context, is_over=is_over)


def check_entry_open(floor: Floor, context: RuleContext, *, is_over: bool) -> None:
    closes = context.house.entry.closes_at_level
    if is_over:
        context.disallow("finished", "The event is finished, and another entry would change its prizes.")
    if 0 < closes <= clocks.read(floor.directives.clock, context.house.levels, context.now).level:
        context.disallow("entry_closed", f"Entry closed when level {closes} began.")


def _unused_ticket(floor: Floor, name: str) -> PlayerId:
    if (player := floor.find(name)) is None:
        raise _no_ticket()
    if player in floor.entrants:
        raise Refusal("checked_in", f"{name} has checked in, so the ticket is used. Unseat them first.")
    return player


def _checked_phone(typed: str) -> str:
    phone = " ".join(visible(typed).split())
    if len(phone) > LONGEST_PHONE or not phone.isprintable():
        raise Refusal("bad_phone", f"A phone number is at most {LONGEST_PHONE} digits, spaces and signs.")
    return phone


def _no_ticket() -> Refusal:
    return Refusal("no_ticket", "Nobody of that name has a ticket. Check the spelling in the register.")
