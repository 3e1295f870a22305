"""Who may take a seat, and the floor's record of their doing so (C1, K3, L11)."""

from msgspec.structs import replace

from tablectl import timetable
from tablectl.amounts import say
from tablectl.floor import results, tickets
from tablectl.floor.state import Entrant, Floor, Player, Withdrawn
from tablectl.money import MoneyEntry
from tablectl.players import PlayerId
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def check_may_sit(floor: Floor, player: PlayerId, name: str, chips: int, referee: Referee) -> None:
    if entrant := floor.entrants.get(player):
        _check_may_return(name, entrant, chips, referee)
        return
    is_over = results.is_over(floor, referee.house)
    if player not in floor.roster:
        tickets.check_name_free(floor, name)
        tickets.ask_if_alike(floor, name, referee)
        tickets.check_on_sale(floor, referee, results.paid_entries(floor), is_over=is_over)
    elif floor.roster[player].fate == "refunded":
        referee.object("refunded", f"{name}'s ticket was refunded.")
    check_doors_open(floor, referee, is_over=is_over)


def check_doors_open(floor: Floor, referee: Referee, *, is_over: bool) -> None:
    daytime = floor.terms.daytime
    timetable.enforce(daytime, "check-in opens", referee, "check_in_not_open", "Check-in opens at {}.")
    timetable.enforce(daytime, "check-in closes", referee, "check_in_closed", "Check-in ended at {}.")
    tickets.check_entry_open(floor, referee, is_over=is_over)


def enter(floor: Floor, player: PlayerId, name: str, table: int, ticket: MoneyEntry) -> None:
    """`ticket` is what they pay if they have none."""
    if player not in floor.roster:
        floor.roster[player] = Player(name, tickets.next_number(floor), walk_in=True)
        floor.record(replace(ticket, player=player))
    entrant = floor.entrants.setdefault(player, Entrant(table))
    entrant.table = table
    entrant.seatings += 1
    if entrant.bust:
        entrant.busts[-1] = replace(entrant.bust, state="void")


def withdraw(floor: Floor, player: PlayerId) -> Withdrawn:
    entrant, listed = floor.entrants[player], floor.roster[player]
    was = Withdrawn(replace(entrant, busts=list(entrant.busts)), listed, {})
    entrant.seatings -= 1
    if entrant.seatings:
        entrant.busts[-1:] = [replace(each, state="out") for each in entrant.busts[-1:]]
        return was
    del floor.entrants[player]
    if listed.walk_in:
        was = replace(was, money={n: entry for n, entry in floor.money.items() if entry.player == player})
        tickets.strike_out(floor, player)
    return was


def reinstate(floor: Floor, player: PlayerId, was: Withdrawn, referee: Referee) -> None:
    """Undoes `withdraw`. Their ticket, or its number, may have gone to someone else meanwhile."""
    now = floor.entrants.get(player)
    if (now.seatings if now else 0) != was.entrant.seatings - 1 or (now and not now.bust):
        raise seated_again(was.player.name)
    if player not in floor.roster:
        tickets.check_name_free(floor, was.player.name)
        taken = not was.money or any(each.ticket == was.player.ticket for each in floor.roster.values())
        number = tickets.next_number(floor) if taken else was.player.ticket
        floor.roster[player] = Player(was.player.name, number, walk_in=True)
        floor.money = dict(sorted((floor.money | was.money).items()))
        if not was.money:
            floor.record(tickets.at_todays_price(floor, player, referee))
    floor.entrants[player] = was.entrant


def seated_again(name: str) -> Refusal:
    return Refusal("name_taken", f"{name} has been given another seat since, so that cannot be undone.")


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
