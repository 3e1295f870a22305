"""The roster: selling, passing on and refunding tickets, and correcting names (C1, M7)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands, timetable
from tablectl.copying import private_copy
from tablectl.floor import results
from tablectl.floor.state import Floor, Player
from tablectl.money import MoneyEntry
from tablectl.names import checked_name, likeness, visible
from tablectl.players import PlayerId, player_id
from tablectl.referee import Referee
from tablectl.refusal import Refusal

MOST_TICKETS = 2000
LONGEST_PHONE = 40


class _Sales:
    """The roster indexed once, so that a long list takes no longer for each name than a short one."""

    def __init__(self, floor: Floor, is_over: bool) -> None:
        self._floor, self._is_over, self._renamed = floor, is_over, floor.terms.renamed
        self._names = {each.name for each in floor.roster.values()}
        self._holders = {each.ticket: each.name for each in floor.roster.values()}
        self._last, self._sold = max(self._holders, default=0), results.paid_entries(floor)

    def sell(self, sale: commands.Register, referee: Referee) -> None:
        floor, name = self._floor, checked_name(sale.name)
        if name in self._names:
            check_name_free(floor, name)
        check_on_sale(floor, referee, self._sold, is_over=self._is_over)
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
        floor.record(at_todays_price(floor, player, referee))
        self._names.add(name)
        self._holders[number], self._last, self._sold = name, max(self._last, number), self._sold + 1
        referee.echo = f"{name} has ticket {number}"


def register(floor: Floor, command: commands.Register, referee: Referee) -> None:
    ask_if_alike(floor, checked_name(command.name), referee)
    _Sales(floor, results.is_over(floor, referee.house)).sell(command, referee)


def register_list(floor: Floor, command: commands.RegisterList, referee: Referee) -> None:
    sales = _Sales(floor, results.is_over(floor, referee.house))
    for sale in command.sales:
        sales.sell(sale, referee)
    referee.echo = f"Players added: {len(command.sales):,}"


def check_sales(floor: Floor, sales: Iterable[commands.Register], referee: Referee) -> list[Refusal | None]:
    """Why each would be refused, after those before it. One that could be overruled counts as sold."""
    rehearsal, found = _Sales(private_copy(floor), results.is_over(floor, referee.house)), []
    for sale in sales:
        lenient = Referee(referee.house, referee.now, forced=True)
        try:
            rehearsal.sell(sale, lenient)
            found.append(Refusal("policy", lenient.overruled[0], policy=True) if lenient.overruled else None)
        except Refusal as refusal:
            found.append(refusal)
    return found


def at_todays_price(floor: Floor, player: PlayerId, referee: Referee) -> MoneyEntry:
    prices, time = referee.house.prizes, floor.terms.daytime.time_now(referee.now)
    return MoneyEntry(player, "ticket", prices.entry, referee.by, referee.now, time, fee=prices.fee)


def transfer(floor: Floor, command: commands.Transfer, referee: Referee) -> None:
    old, name = _unused_ticket(floor, command.name), checked_name(command.new_name)
    check_name_free(floor, name)
    timetable.enforce(floor.terms.daytime, "sales close", referee, "sales_closed", "Transfers ended at {}.")
    ticket, new = floor.roster.pop(old), player_id(name, floor.terms.renamed)
    ask_if_alike(floor, name, referee)
    floor.roster[new] = replace(
        ticket, name=name, phone=_checked_phone(command.phone), passed_from=(*ticket.passed_from, ticket.name)
    )
    floor.money |= {n: replace(entry, player=new) for n, entry in floor.money.items() if entry.player == old}
    referee.echo = f"Ticket {ticket.ticket} passes from {ticket.name} to {name}. Both sign the stub"


def unregister(floor: Floor, command: commands.Unregister, referee: Referee) -> None:
    player = _unused_ticket(floor, command.name)
    if results.is_over(floor, referee.house):
        referee.object("finished", "The event is finished, and that ticket's price is in its prizes.")
    referee.echo = f"Ticket {floor.roster[player].ticket}, {command.name}'s, is struck out"
    strike_out(floor, player)


def strike_out(floor: Floor, player: PlayerId) -> None:
    del floor.roster[player]
    floor.money = {number: entry for number, entry in floor.money.items() if entry.player != player}


def rename(floor: Floor, command: commands.Rename, referee: Referee) -> None:
    player, name = floor.find(str(command.who)), checked_name(command.name)
    if player is None:
        raise Refusal("no_such_player", "Nobody of that name is in this event. Check the spelling.")
    referee.echo = f"{floor.name(player)} is now {name}"
    set_name(floor, player, name, referee)


def set_name(floor: Floor, player: PlayerId, name: str, referee: Referee) -> None:
    if floor.name(player) != name:
        check_name_free(floor, name)
        ask_if_alike(floor, name, referee, player)
        floor.roster[player] = replace(floor.roster[player], name=name)
        floor.terms = replace(floor.terms, renames=(*floor.terms.renames, (player, name)))


def call_off(floor: Floor, command: commands.CallOff, referee: Referee) -> None:
    floor.books.called_off = command.why
    referee.echo = f"The event is {command.why or 'on again'}"


def settle_ticket(floor: Floor, command: commands.SettleTicket, referee: Referee) -> None:
    if (player := floor.find(command.name)) is None:
        raise _no_ticket()
    if not floor.books.called_off:
        referee.object("no_refunds", "There are no refunds, unless the event is cancelled or postponed.")
    floor.roster[player] = replace(floor.roster[player], fate=command.fate, walk_in=False)
    referee.echo = (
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


def ask_if_alike(floor: Floor, name: str, referee: Referee, player: PlayerId | None = None) -> None:
    alike = likeness(name)
    for other, each in floor.roster.items():
        if other != player and each.name != name and likeness(each.name) == alike:
            referee.ask(
                "name_is_alike",
                f"{each.name} already has ticket {each.ticket}. {name} would be someone else.",
            )


def check_on_sale(floor: Floor, referee: Referee, sold: int, *, is_over: bool) -> None:
    most = referee.house.entry.most_players
    if sold >= MOST_TICKETS:
        raise Refusal("sold_out", f"An event holds at most {MOST_TICKETS:,} players.")
    if floor.books.called_off == "cancelled":
        referee.object("called_off", "The event is cancelled. Put it back on first.")
    if 0 < most <= sold:
        referee.object("sold_out", f"All {most} tickets are sold.")
    timetable.enforce(
        floor.terms.daytime, "sales close", referee, "sales_closed", "Ticket sales ended at {}."
    )
    check_entry_open(floor, referee, is_over=is_over)


def check_entry_open(floor: Floor, referee: Referee, *, is_over: bool) -> None:
    closes = referee.house.entry.closes_at_level
    if is_over:
        referee.object("finished", "The event is finished, and another entry would change its prizes.")
    if 0 < closes <= clocks.read(floor.terms.clock, referee.house.levels, referee.now).level:
        referee.object("entry_closed", f"Entry closed when level {closes} began.")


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
