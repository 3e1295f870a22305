"""Chips bought and cashed out (K3, C4, D2)."""

from typing import Literal

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import Cash, Entered, LedgerLine
from tablectl.refusal import Refusal
from tablectl.table import busts, side_games
from tablectl.table.state import Change, Seat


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
    seat.rebuys += 1
    change.facts += [receipt(change, seat.name, "rebuy", price), LedgerLine(chips, "re-buy", seat.name)]
    referee.echo = f"{seat.name} re-buys {say(chips)}"
    if referee.house.format != "cash":
        stub = " and punch the stub" if referee.house.entry.most_players else ""
        referee.echo += f". Take {referee.house.currency}{say(price)}{stub}"


def receipt(change: Change, name: str, kind: Literal["buy-in", "rebuy", "cash-out"], amount: int) -> Cash:
    referee = change.referee
    return Cash(name, kind, amount, referee.by or f"dealer at table {change.number}", referee.now)


def _cash_rebuy(change: Change, chips: int | None) -> int:
    least = change.referee.house.cash.least_rebuy
    if chips is None:
        raise Refusal("needs_amount", f"Say how much: {say(max(least, change.terms.chip))} or more.")
    change.referee.check_buy_in(chips, least, change.terms.chip)
    ask_if_unusual(change, chips)
    return chips


def ask_if_unusual(change: Change, chips: int) -> None:
    if chips >= 5 * (usual := change.referee.house.chips.stack):
        change.referee.ask(
            "unusual_buy_in", f"{say(chips)} is far more than the usual buy-in of {say(usual)}."
        )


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
            # On the dealer's word they have lost it all, though to whom nobody has said.
            felt.loose, seat.stack = felt.loose + seat.stack, 0
    if not (chips := rules.chips if chips is None else chips):
        raise Refusal("needs_amount", "Say how many chips the re-buy is for.")
    return chips


def _let_back_in(change: Change, who: commands.Who) -> int | None:
    felt = change.felt
    for number, seat in felt.gone.items():
        if (
            who in (number, seat.name)
            and number not in felt.seats
            and all(s.name != who for s in felt.seats.values())
        ):
            code, why = busts.why_no_rebuy(change, seat) or ("already_out", "It is too late to re-buy.")
            change.referee.object(code, f"{seat.name} is out. {why}")
            check_not_promised(change, number)
            felt.seats[number] = felt.gone.pop(number)
            change.facts.append(Entered(seat.name))
            return number
    return None


def check_not_promised(change: Change, number: int) -> None:
    for move in change.terms.moves:
        if (move.table, move.seat) == (change.number, number):
            raise Refusal("seat_taken", f"Seat {number} is kept for {move.name}, who is on the way.")


def cash_out(change: Change, number: int) -> None:
    """K3: the whole stack."""
    seat = change.felt.seats[number]
    if not seat.counted:
        raise Refusal("not_counted", f"The box has not followed {seat.name}'s stack. Count it first.")
    side_games.check_free_to_leave(change, seat.name)
    change.facts += [
        receipt(change, seat.name, "cash-out", seat.stack),
        LedgerLine(-seat.stack, "cashed out", seat.name),
    ]
    busts.leave(change, {number: seat.stack})
    change.referee.echo = f"{seat.name} cashes out {say(seat.stack)}"
