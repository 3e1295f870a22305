"""Chips bought and cashed out (K3, C4, D2)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.money import Purchase, usual_buy_in
from tablectl.model.refusal import Refusal
from tablectl.model.seat import Seat
from tablectl.rules.link.messages import Entered
from tablectl.rules.table import busts, counting, side_games
from tablectl.rules.table.state import Change


def rebuy(change: Change, command: commands.Rebuy) -> None:
    state, context = change.state, change.context
    number = _let_back_in(change, command.who) or state.seat_of(command.who)
    seat = state.seats[number]
    if number in state.playing:
        raise Refusal("hand_in_play", f"{seat.name} was dealt into this hand. Re-buy once it has ended.")
    if seat.reserved:
        raise Refusal("away", f"{seat.name} has not arrived. Mark them as back first.")
    if context.house.format == "cash":
        chips = price = _cash_rebuy(change, command.chips)
    else:
        chips, price = _set_rebuy(change, seat, command.chips), context.house.rebuys.price
    if seat.deciding:
        busts.decide(change, number, stays=True)
    seat.stack += chips
    seat.purchases += (Purchase("rebuy", chips),)
    change.facts.append(change.money(seat.player, "rebuy", price, chips))
    change.ledger(chips, "rebuy", seat)
    context.echo = f"{seat.name} re-buys {say(chips)}"
    if context.house.format != "cash":
        stub = " and punch the stub" if context.house.entry.most_players else ""
        context.echo += f". Take {context.house.currency}{say(price)}{stub}"


def _cash_rebuy(change: Change, chips: int | None) -> int:
    least = change.context.house.cash.least_rebuy
    if chips is None:
        raise Refusal("needs_amount", f"Say how much: {say(max(least, change.directives.chip))} or more.")
    change.context.check_buy_in(chips, least, change.directives.chip)
    ask_if_unusual(change, chips)
    return chips


def ask_if_unusual(change: Change, chips: int) -> None:
    bought = (each for seat in change.state.seats.values() for each in seat.purchases)
    change.context.ask_if_unusual(chips, usual_buy_in(bought, change.context.house.chips.stack))


def _set_rebuy(change: Change, seat: Seat, chips: int | None) -> int:
    """C4, D2."""
    state, context, rules = change.state, change.context, change.context.house.rebuys
    if barred := busts.why_no_rebuy(change, seat):
        context.disallow(*barred)
    if chips is not None and chips != rules.chips:
        context.disallow("other_amount", f"A re-buy is {say(rules.chips)} here. Leave the amount out.")
    if rules.only_when_broke and seat.stack:
        if state.tracks_bets and seat.counted:
            context.disallow("has_chips", f"{seat.name} still has chips. If that is wrong, count the stack.")
        else:
            counting.lose_chips(state, seat)
            seat.stack, seat.known_at = 0, context.now
    if not (chips := rules.chips if chips is None else chips):
        raise Refusal("needs_amount", "Say how many chips the re-buy is for.")
    return chips


def _let_back_in(change: Change, who: commands.Who) -> int | None:
    state = change.state
    for number, left in state.gone.items() if change.context.house.rebuys.chips else ():
        seat = left.seat
        if who in (number, seat.name) and number not in state.seats and state.find(seat.player) is None:
            code, why = busts.why_no_rebuy(change, seat) or ("already_out", "It is too late to re-buy.")
            change.context.disallow(code, f"{seat.name} is out. {why}")
            check_not_promised(change, number)
            del state.gone[number]
            state.seats[number] = replace(seat, stack=0, away=False)
            change.facts.append(Entered(seat.player, seat.name, restored=True))
            return number
    return None


def check_not_promised(change: Change, number: int) -> None:
    for move in change.directives.moves.values():
        if (move.table, move.seat) == (change.number, number):
            name = change.directives.name_of(move)
            raise Refusal("seat_taken", f"Seat {number} is kept for {name}, who is on the way.")


def cash_out(change: Change, number: int) -> None:
    """K3: the whole stack."""
    seat = change.state.seats[number]
    if not seat.counted:
        raise Refusal("not_counted", f"The box has not followed {seat.name}'s stack. Count it first.")
    if not change.state.tracks_bets and seat.known_at is not None:
        change.context.ask_if_old(f"{seat.name}'s {say(seat.stack)}", seat.known_at)
    side_games.check_free_to_leave(change, number)
    change.facts.append(change.money(seat.player, "cash-out", seat.stack, seat.stack))
    change.ledger(-seat.stack, "cash-out", seat)
    busts.leave(change, {number: seat.stack}, took_chips=True)
    change.context.echo = f"{seat.name} cashes out {say(seat.stack)}"
