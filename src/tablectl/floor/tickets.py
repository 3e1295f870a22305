"""Who is in the event: tickets, transfers, and the limits on entering (C1, K3, L11)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands, timetable
from tablectl.amounts import say
from tablectl.copying import private_copy
from tablectl.floor.state import Entrant, Floor, Ticket
from tablectl.names import checked_name
from tablectl.referee import Referee
from tablectl.refusal import Refusal

MOST_TICKETS = 2000
LONGEST_PHONE = 40


def every_ticket(floor: Floor) -> dict[str, Ticket]:
    """With one for each player who simply sat down."""
    sold = floor.books.tickets
    return sold | {name: Ticket(each.ticket) for name, each in floor.entrants.items() if name not in sold}


def paid_entries(floor: Floor) -> int:
    return sum(ticket.fate != "refunded" for ticket in every_ticket(floor).values())


def register(floor: Floor, command: commands.Register, referee: Referee) -> None:
    name, numbers = checked_name(command.name), _holders(floor)
    check_name_free(floor, name)
    _check_on_sale(floor, referee)
    number = _next_number(floor) if command.ticket is None else command.ticket
    if number in numbers:
        raise Refusal(
            "ticket_taken", f"Ticket {number} is {numbers[number]}'s. Leave it out for the next free one."
        )
    if not 0 < number < 10**9:
        raise Refusal("bad_number", "A ticket's number is from 1 up, with at most nine digits.")
    buyer = checked_name(command.bought_by) if command.bought_by.strip() else ""
    floor.books.tickets[name] = Ticket(number, _checked_phone(command.phone), buyer, referee.by)
    referee.echo = f"{name} has ticket {number}"


def register_list(floor: Floor, command: commands.RegisterList, referee: Referee) -> None:
    for sale in command.sales:
        register(floor, sale, referee)
    referee.echo = f"Players added: {len(command.sales):,}"


def check_sales(floor: Floor, sales: Iterable[commands.Register], referee: Referee) -> list[Refusal | None]:
    """Why each would be refused, after those before it. One that could be overruled counts as sold."""
    floor, found = private_copy(floor), []
    for sale in sales:
        lenient = Referee(referee.house, referee.now, forced=True)
        try:
            register(floor, sale, lenient)
            found.append(Refusal("policy", lenient.overruled[0], policy=True) if lenient.overruled else None)
        except Refusal as refusal:
            found.append(refusal)
    return found


def transfer(floor: Floor, command: commands.Transfer, referee: Referee) -> None:
    ticket, name = _unused_ticket(floor, command.name), checked_name(command.new_name)
    check_name_free(floor, name)
    timetable.enforce(floor.terms.daytime, "sales close", referee, "sales_closed", "Transfers ended at {}.")
    del floor.books.tickets[command.name]
    passed_from = (*ticket.passed_from, command.name)
    floor.books.tickets[name] = replace(ticket, phone=_checked_phone(command.phone), passed_from=passed_from)
    referee.echo = f"Ticket {ticket.number} passes from {command.name} to {name}. Both sign the stub"


def unregister(floor: Floor, command: commands.Unregister, referee: Referee) -> None:
    ticket = _unused_ticket(floor, command.name)
    del floor.books.tickets[command.name]
    referee.echo = f"Ticket {ticket.number}, {command.name}'s, is struck out"


def call_off(floor: Floor, command: commands.CallOff, referee: Referee) -> None:
    floor.books.called_off = command.why
    referee.echo = f"The event is {command.why or 'on again'}"


def settle_ticket(floor: Floor, command: commands.SettleTicket, referee: Referee) -> None:
    ticket = every_ticket(floor).get(command.name)
    if ticket is None:
        raise _no_ticket()
    if not floor.books.called_off:
        referee.object("no_refunds", "There are no refunds, unless the event is cancelled or postponed.")
    floor.books.tickets[command.name] = replace(ticket, fate=command.fate)
    referee.echo = (
        f"{command.name}'s ticket is {'refunded' if command.fate == 'refunded' else 'carried over'}"
    )


def holder(floor: Floor, who: str | int) -> str:
    if isinstance(who, str):
        return checked_name(who)
    if who not in (holders := _holders(floor)):
        raise Refusal("no_ticket", f"There is no ticket {who}. Look for the name in the register.")
    return holders[who]


def check_may_sit(floor: Floor, name: str, chips: int, referee: Referee) -> None:
    house, daytime = referee.house, floor.terms.daytime
    if entrant := floor.entrants.get(name):
        _check_may_return(name, entrant, chips, referee)
        return
    ticket = floor.books.tickets.get(name)
    if ticket is None:
        _check_on_sale(floor, referee)
    elif ticket.fate == "refunded":
        referee.object("refunded", f"{name}'s ticket was refunded.")
    timetable.enforce(daytime, "check-in opens", referee, "check_in_not_open", "Check-in opens at {}.")
    timetable.enforce(daytime, "check-in closes", referee, "check_in_closed", "Check-in ended at {}.")
    _check_entry_open(floor, referee)
    if house.format == "tournament" and floor.books.deal:
        referee.object("entry_closed", "The players have agreed a deal.")


def enter(floor: Floor, name: str, table: int) -> None:
    if name not in floor.entrants:
        floor.entrants[name] = Entrant(table, 0 if name in floor.books.tickets else _next_number(floor))
    entrant = floor.entrants[name]
    entrant.table = table
    entrant.seatings += 1
    if entrant.bust:
        entrant.busts[-1] = replace(entrant.bust, state="void")


def withdraw(floor: Floor, name: str) -> None:
    entrant = floor.entrants[name]
    entrant.seatings -= 1
    if not entrant.seatings:
        del floor.entrants[name]
    elif entrant.busts:
        entrant.busts[-1] = replace(entrant.busts[-1], state="out")


def reinstate(floor: Floor, name: str, entrant: Entrant) -> None:
    """Undoes `withdraw`. Their ticket, or its number, may have gone to someone else meanwhile."""
    now = floor.entrants.get(name)
    if (now.seatings if now else 0) != entrant.seatings - 1 or (now and not now.bust):
        raise seated_again(name)
    if name not in every_ticket(floor) and (not entrant.ticket or entrant.ticket in _holders(floor)):
        entrant.ticket = _next_number(floor)
    floor.entrants[name] = entrant


def seated_again(name: str) -> Refusal:
    return Refusal("name_taken", f"{name} has been given another seat since, so that cannot be undone.")


def check_name_free(floor: Floor, name: str) -> None:
    if entrant := floor.entrants.get(name):
        where = "has already played" if entrant.bust else f"is already seated at table {entrant.table}"
    elif ticket := floor.books.tickets.get(name):
        where = f"already has ticket {ticket.number}"
    else:
        return
    raise Refusal("name_taken", f"{name} {where}. If this is someone else, add an initial to the name.")


def _check_may_return(name: str, entrant: Entrant, chips: int, referee: Referee) -> None:
    house = referee.house
    if not entrant.bust:
        raise Refusal(
            "name_taken",
            f"{name} is already seated at table {entrant.table}. "
            "If this is someone else, add an initial to the name.",
        )
    if house.format != "cash":
        referee.object("already_out", f"{name} is out, and may not enter again.")
    elif not house.cash.may_return:
        referee.object("already_out", f"{name} has cashed out, which ends their night.")
    elif chips < entrant.bust.stack:
        referee.object("under_minimum", f"{name} must bring back at least {say(entrant.bust.stack)}.")


def _check_on_sale(floor: Floor, referee: Referee) -> None:
    most, sold = referee.house.entry.most_players, paid_entries(floor)
    if sold >= MOST_TICKETS:
        raise Refusal("sold_out", f"An event holds at most {MOST_TICKETS:,} players.")
    if floor.books.called_off == "cancelled":
        referee.object("called_off", "The event is cancelled. Put it back on first.")
    if 0 < most <= sold:
        referee.object("sold_out", f"All {most} tickets are sold.")
    timetable.enforce(
        floor.terms.daytime, "sales close", referee, "sales_closed", "Ticket sales ended at {}."
    )
    _check_entry_open(floor, referee)


def _check_entry_open(floor: Floor, referee: Referee) -> None:
    closes = referee.house.entry.closes_at_level
    if 0 < closes <= clocks.read(floor.terms.clock, referee.house.levels, referee.now).level:
        referee.object("entry_closed", f"Entry closed when level {closes} began.")


def _unused_ticket(floor: Floor, name: str) -> Ticket:
    if name in floor.entrants:
        raise Refusal("checked_in", f"{name} has checked in, so the ticket is used. Unseat them first.")
    if name not in floor.books.tickets:
        raise _no_ticket()
    return floor.books.tickets[name]


def _holders(floor: Floor) -> dict[int, str]:
    return {ticket.number: name for name, ticket in every_ticket(floor).items()}


def _next_number(floor: Floor) -> int:
    return max(_holders(floor), default=0) + 1


def _checked_phone(typed: str) -> str:
    phone = " ".join(typed.split())
    if len(phone) > LONGEST_PHONE or not phone.isprintable():
        raise Refusal("bad_phone", f"A phone number is at most {LONGEST_PHONE} digits, spaces and signs.")
    return phone


def _no_ticket() -> Refusal:
    return Refusal("no_ticket", "Nobody of that name has a ticket. Check the spelling in the register.")
