"""Who may take a seat, and the floor's record of their doing so (C1, K3, L11)."""

from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.money import MoneyEntry
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules import timetable
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import pool, results, tickets
from tablectl.rules.floor.state import Entrant, Floor, Player, Withdrawn


def check_may_sit(floor: Floor, player: PlayerId, name: str, chips: int, context: RuleContext) -> None:
    if entrant := floor.entrants.get(player):
        _check_may_return(name, entrant, chips, context)
        return
    is_over = results.is_over(floor, context.house)
    if player not in floor.roster:
        tickets.check_name_free(floor, name)
        tickets.ask_if_alike(floor, name, context)
        tickets.check_on_sale(floor, context, pool.paid_entries(floor), is_over=is_over)
    elif floor.roster[player].fate == "refunded":
        context.disallow("refunded", f"{name}'s ticket was refunded.")
    check_doors_open(floor, context, is_over=is_over)


def check_doors_open(floor: Floor, context: RuleContext, *, is_over: bool) -> None:
    daytime = floor.directives.daytime
    timetable.enforce(daytime, "check-in opens", context, "check_in_not_open", "Check-in opens at {}.")
    timetable.enforce(daytime, "check-in closes", context, "check_in_closed", "Check-in ended at {}.")
    tickets.check_entry_open(floor, context, is_over=is_over)


def enter(floor: Floor, player: PlayerId, name: str, table: int, ticket: MoneyEntry) -> None:
    """`ticket` is what they pay if they have none."""
    if player not in floor.roster:
        floor.roster[player] = Player(name, tickets.next_number(floor), walk_in=True)
        floor.record(replace(ticket, player=player))
    entrant = floor.entrants.setdefault(player, Entrant(table, at=ticket.at))
    entrant.table = table
    entrant.seatings += 1
    if entrant.bust:
        entrant.busts[-1] = replace(entrant.bust, state="void")


def withdraw(floor: Floor, player: PlayerId) -> Withdrawn:
    entrant, listed = floor.entrants[player], floor.roster[player]
    was = Withdrawn(replace(entrant, busts=list(entrant.busts)), listed, {})
    entrant.seatings -= 1
    if entrant.seatings:
        if entrant.busts and entrant.busts[-1].state == "reentered":
            number, entrant.table = floor.reentries(player)[-1], entrant.busts[-1].table
            was = replace(was, money={number: floor.money.pop(number)})
        entrant.busts[-1:] = [replace(each, state="out") for each in entrant.busts[-1:]]
        return was
    del floor.entrants[player]
    if listed.walk_in:
        was = replace(was, money={n: entry for n, entry in floor.money.items() if entry.player == player})
        tickets.strike_out(floor, player)
    return was


def reinstate(floor: Floor, player: PlayerId, was: Withdrawn, context: RuleContext) -> None:
    """Undoes `withdraw`. Their ticket, or its number, may have gone to someone else meanwhile."""
    now = floor.entrants.get(player)
    if (now.seatings if now else 0) != was.entrant.seatings - 1 or (now and not now.bust):
        raise seated_again(was.player.name)
    if player not in floor.roster:
        tickets.check_name_free(floor, was.player.name)
        taken = not was.money or any(each.ticket == was.player.ticket for each in floor.roster.values())
        number = tickets.next_number(floor) if taken else was.player.ticket
        floor.roster[player] = Player(was.player.name, number, walk_in=True)
        if not was.money:
            floor.record(tickets.at_todays_price(floor, player, context))
    floor.money = dict(sorted((floor.money | was.money).items()))
    floor.entrants[player] = was.entrant


def seated_again(name: str) -> Refusal:
    return Refusal("name_taken", f"{name} has been given another seat since, so that cannot be undone.")


def _check_may_return(name: str, entrant: Entrant, chips: int, context: RuleContext) -> None:
    house = context.house
    if not entrant.bust:
        raise Refusal(
            "name_taken",
            f"{name} is already seated at table {entrant.table}. "
            "If this is someone else, add an initial to the name.",
        )
    if house.entry.reentries:
        context.disallow("already_out", f"{name} is out. To pay for a new stack, they re-enter.")
    elif not house.features.ledger:
        context.disallow("already_out", f"{name} is out, and may not enter again.")
    elif not house.cash.may_return:
        context.disallow("already_out", f"{name} has cashed out, which ends their night.")
    elif chips < entrant.bust.stack:
        context.disallow("under_minimum", f"{name} must bring back at least {say(entrant.bust.stack)}.")
