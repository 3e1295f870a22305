"""Chips bought and cashed out (K3, C4, D2)."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import Entered
from tablectl.money import Purchase, usual_buy_in
from tablectl.refusal import Refusal
from tablectl.seat import Seat
from tablectl.table import busts, counting, side_games
from tablectl.table.state import Change


def rebuy(change: Change, command: commands.Rebuy) -> None:
    felt, referee = change.felt, change.referee
    number = _let_back_in(change, command.who) or felt.seat_of(command.who)
    seat = felt.seats[number]
    if number in felt.playing:
        raise Refusal("hand_in_play", f"{seat.name} was dealt into this hand. Re-buy once it has ended.")
    if seat.reserved:
        raise Refusal("away", f"{seat.name} has not arrived. Mark them as back first.")
    if referee.house.format == "cash":
        chips = price = _cash_rebuy(change, command.chips)
    else:
        chips, price = _set_rebuy(change, seat, command.chips), referee.house.rebuys.price
    if seat.deciding:
        busts.decide(change, number, stays=True)
    seat.stack += chips
    seat.purchases += (Purchase("rebuy", chips),)
    change.facts.append(change.money(seat.player, "rebuy", price, chips))
    change.ledger(chips, "rebuy", seat)
    referee.echo = f"{seat.name} re-buys {say(chips)}"
    if referee.house.format != "cash":
        stub = " and punch the stub" if referee.house.entry.most_players else ""
        referee.echo += f". Take {referee.house.currency}{say(price)}{stub}"


def _cash_rebuy(change: Change, chips: int | None) -> int:
    least = change.referee.house.cash.least_rebuy
    if chips is None:
        raise Refusal("needs_amount", f"Say how much: {say(max(least, change.terms.chip))} or more.")
    change.referee.check_buy_in(chips, least, change.terms.chip)
    ask_if_unusual(change, chips)
    return chips


def ask_if_unusual(change: Change, chips: int) -> None:
    bought = (each for seat in change.felt.seats.values() for each in seat.purchases)
    change.referee.ask_if_unusual(chips, usual_buy_in(bought, change.referee.house.chips.stack))


def _set_rebuy(change: Change, seat: Seat, chips: int | None) -> int:
    """C4, D2."""
    felt, referee, rules = change.felt, change.referee, change.referee.house.rebuys
    if barred := busts.why_no_rebuy(change, seat):
        referee.object(*barred)
    if chips is not None and chips != rules.chips:
        referee.object("other_amount", f"A re-buy is {say(rules.chips)} here. Leave the amount out.")
    if rules.only_when_broke and seat.stack:
        if felt.tracks_bets and seat.counted:
            referee.object("has_chips", f"{seat.name} still has chips. If that is wrong, count the stack.")
        else:
            counting.lose_chips(felt, seat)
            seat.stack, seat.known_at = 0, referee.now
    if not (chips := rules.chips if chips is None else chips):
        raise Refusal("needs_amount", "Say how many chips the re-buy is for.")
    return chips


def _let_back_in(change: Change, who: commands.Who) -> int | None:
    felt = change.felt
    for number, left in felt.gone.items() if change.referee.house.rebuys.chips else ():
        seat = left.seat
        if who in (number, seat.name) and number not in felt.seats and felt.find(seat.player) is None:
            code, why = busts.why_no_rebuy(change, seat) or ("already_out", "It is too late to re-buy.")
            change.referee.object(code, f"{seat.name} is out. {why}")
            check_not_promised(change, number)
            del felt.gone[number]
            felt.seats[number] = replace(seat, stack=0, away=False)
            change.facts.append(Entered(seat.player, seat.name, restored=True))
            return number
    return None


def check_not_promised(change: Change, number: int) -> None:
    for move in change.terms.moves.values():
        if (move.table, move.seat) == (change.number, number):
            name = change.terms.name_of(move)
            raise Refusal("seat_taken", f"Seat {number} is kept for {name}, who is on the way.")


def cash_out(change: Change, number: int) -> None:
    """K3: the whole stack."""
    seat = change.felt.seats[number]
    if not seat.counted:
        raise Refusal("not_counted", f"The box has not followed {seat.name}'s stack. Count it first.")
    if not change.felt.tracks_bets and seat.known_at is not None:
        change.referee.ask_if_old(f"{seat.name}'s {say(seat.stack)}", seat.known_at)
    side_games.check_free_to_leave(change, number)
    change.facts.append(change.money(seat.player, "cash-out", seat.stack, seat.stack))
    change.ledger(-seat.stack, "cash-out", seat)
    busts.leave(change, {number: seat.stack}, took_chips=True)
    change.referee.echo = f"{seat.name} cashes out {say(seat.stack)}"
