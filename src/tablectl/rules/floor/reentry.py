"""A player who is out enters again (T2), and the voiding of that."""

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.houses.settings import House
from tablectl.model.money import TITLES, MoneyEntry
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import check_in, corrections, moves, results, tickets
from tablectl.rules.floor.state import Entrant, Floor
from tablectl.rules.link.directives import Correction, PlayerInTransit
from tablectl.rules.link.messages import Counted
from tablectl.rules.random_draws import drawn


class VoidedReentry(Struct, frozen=True):
    """All that went with it, for the desk's undo."""

    player: PlayerId
    entrant: Entrant
    money: dict[int, MoneyEntry]
    counts: dict[int, Counted]
    # Their seat's number and record, unless they were out again.
    seat: tuple[int, Seat] | None


def reenter(floor: Floor, command: commands.Reenter, context: RuleContext) -> None:
    house, name = context.house, tickets.holder(floor, command.who)
    player = floor.entrant(name)
    check_may_reenter(floor, player, context)
    for number in context.unheard:
        context.disallow(
            "table_cut_off",
            f"Table {number}'s box has not been heard since the floor started, and {name} may be playing "
            "there already. Wait for it, or look before you overrule.",
        )
    entrant, seating = floor.entrants[player], moves.plan(floor)
    draw = f"{name} {entrant.seatings}"
    # A box that is cut off would not hear that they are coming.
    heard = {n: each for n, each in seating.items() if n not in context.cut_off and len(each) < house.seats}
    table = command.table or check_in.draw_table(floor, heard or seating, draw, command.seed, context)
    free = drawn(moves.free_seats(seating.get(table, {}), house.seats), command.seed, f"seat {draw}")
    number = command.seat or next(iter(free), 0)
    moves.check_free(floor, seating, table, number, house.seats)
    paid = replace(tickets.at_todays_price(floor, player, context), kind="reentry")
    floor.record(paid)
    entrant.busts[-1] = replace(entrant.busts[-1], state="reentered")
    entrant.table, entrant.seatings = table, entrant.seatings + 1
    seat = Seat(player, name, house.chips.stack, reentries=len(floor.reentries(player)))
    moves.order(floor, player, table, number, "entry", PlayerInTransit(seat, by=context.by))
    context.echo = f"{name} re-enters with {say(seat.stack)}: table {table}, seat {number}"
    context.echo += f". Take {house.currency}{say(paid.amount)}" * bool(paid.amount)
    if table in context.cut_off:
        context.warnings.append(f"Table {table}'s box is cut off, and seats them once it is back")


def check_may_reenter(floor: Floor, player: PlayerId, context: RuleContext) -> None:
    """`entry.most_players` counts people, and the times for sales and check-in are for first entries."""
    house, name, entrant = context.house, floor.name(player), floor.entrants[player]
    if not house.features.plays_to_one:
        raise Refusal("no_reentry", "Only a tournament has re-entry.")
    if entrant.deciding:
        raise Refusal("deciding", f"{name} may still re-buy. Take their re-buy, or put them out, first.")
    if not entrant.bust:
        raise Refusal("not_out", f"{name} is still in. Only a player who is out can re-enter.")
    if not house.entry.reentries:
        context.disallow("no_reentry", "This event has no re-entry.")
    elif (had := len(floor.reentries(player))) >= house.entry.reentries:
        times = "once" if had == 1 else f"{had} times"
        context.disallow("no_reentries_left", f"{name} has re-entered {times}, which is the most.")
    if any((each.player, each.penalty) == (player, "expulsion") for each in floor.decisions.sanctions):
        context.disallow("expelled", f"{name} was expelled.")
    if floor.roster[player].fate:
        raise Refusal("refunded", f"{name}'s ticket was refunded or carried over.")
    if floor.decisions.called_off == "cancelled":
        context.disallow("called_off", "The event is cancelled. Put it back on first.")
    tickets.check_entry_open(floor, context, is_over=results.is_over(floor, house))


def candidates(floor: Floor, house: House) -> list[PlayerId]:
    """Who is offered a re-entry while entry is open, the last out first."""
    if not house.entry.reentries or results.is_over(floor, house):
        return []
    expelled = {each.player for each in floor.decisions.sanctions if each.penalty == "expulsion"}
    out = {
        player: (each.bust.at, each.bust.turn)
        for player, each in floor.entrants.items()
        if each.bust and len(each.knocked_out) <= house.entry.reentries
    }
    allowed = (player for player in out if player not in expelled and not floor.roster[player].fate)
    return sorted(allowed, key=out.__getitem__, reverse=True)


def void(floor: Floor, number: int, context: RuleContext) -> str:
    """They are out as they were before it. Returns the end of a sentence, about what else that voids."""
    house, player = context.house, floor.money[number].player
    name, entrant, was_over = floor.name(player), floor.entrants[player], results.is_over(floor, house)
    if floor.reentries(player)[-1] != number:
        raise Refusal("reentered", f"{name} has re-entered again since. Void that one first.")
    index = max(n for n, each in enumerate(entrant.busts) if each.state == "reentered")
    bust, tables = entrant.busts[index], floor.tables.values()
    seats = [each for table in tables for each in table.snapshot.seats.values() if each.player == player]
    nth = len(floor.reentries(player))
    for seat in seats:
        if seat.reentries == nth:
            corrections.send(floor, Correction(player, left_table=entrant.table, chips=seat.stack))
    moves.forget(floor, player)
    # A table that was cut off may have taken the bust back, and so still have them with their old stack.
    still_in = any(seat.reentries < nth for seat in seats)
    entrant.busts[index:] = [] if still_in else [replace(bust, state="out")]
    entrant.table, entrant.seatings = bust.table, entrant.seatings - 1
    since = {n: each for n, each in floor.money.items() if each.player == player and n >= number}
    floor.money = {n: each for n, each in floor.money.items() if n not in since}
    floor.counts = {n: each for n, each in floor.counts.items() if each.player != player or n < number}
    if results.is_over(floor, house) and not was_over:
        context.ask("ends_event", "That ends the event.")
    others = [f"{TITLES[e.kind].lower()} of {house.currency}{say(e.amount)}" for e in since.values()][1:]
    where = f"plays on at table {bust.table}" if still_in else "is out, as before"
    return f"{', with their ' * bool(others)}{', '.join(others)}. {name} {where}"


def voided(old: Floor, new: Floor) -> VoidedReentry | None:
    """The re-entry that the first has and the second does not."""
    money = {n: each for n, each in old.money.items() if n not in new.money}
    player = next((each.player for each in money.values() if each.kind == "reentry"), None)
    if player is None:
        return None
    counts = {n: each for n, each in old.counts.items() if n not in new.counts}
    seat = (moves.places(old)[player][1], old.seats[player]) if player in old.seats else None
    return VoidedReentry(player, old.entrants[player], money, counts, seat)


def restore(floor: Floor, was: VoidedReentry, context: RuleContext) -> None:
    """Undoes `void`."""
    player, now = was.player, floor.entrants.get(was.player)
    if not (now and now.bust and replace(now.bust, state="reentered") in was.entrant.busts):
        raise Refusal("table_moved_on", "That player has been seated, or has left the event, since.")
    floor.entrants[player] = replace(was.entrant, busts=list(was.entrant.busts))
    floor.money = dict(sorted((floor.money | was.money).items()))
    floor.counts = dict(sorted((floor.counts | was.counts).items()))
    if was.seat:
        table, (number, seat) = was.entrant.table, was.seat
        moves.check_free(floor, moves.plan(floor), table, number, context.house.seats)
        moves.order(floor, player, table, number, "entry", PlayerInTransit(seat, by=context.by))
