"""Chips bought and cashed out (K3, D2)."""

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import Cash, LedgerLine
from tablectl.refusal import Refusal
from tablectl.table import hands, side_games
from tablectl.table.state import Change


def check_buy_in(change: Change, chips: int, least: int) -> None:
    referee, chip = change.referee, change.terms.chip
    if chips <= 0:
        raise Refusal("bad_amount", "Give an amount of more than 0.")
    if chips < least:
        referee.object("under_minimum", f"That is too little. The least is {say(least)}.")
    if chips % chip:
        referee.object("not_whole_chips", f"{say(chips)} cannot be made with chips of {say(chip)}.")


def rebuy(change: Change, command: commands.Rebuy) -> None:
    felt, house = change.felt, change.referee.house
    seat = felt.seats[felt.seat_of(command.who)]
    if felt.in_play and felt.in_play.find(seat.name):
        raise Refusal("hand_in_play", f"{seat.name} was dealt into this hand. Re-buy once it has ended.")
    if house.format != "cash":
        raise Refusal("no_rebuys", "This house has no re-buys.")
    if command.chips is None:
        raise Refusal(
            "needs_amount", f"Say how much: {say(max(house.cash.least_rebuy, change.terms.chip))} or more."
        )
    check_buy_in(change, command.chips, house.cash.least_rebuy)
    seat.stack += command.chips
    change.facts += [Cash(seat.name, "rebuy", command.chips), LedgerLine(command.chips, "re-buy", seat.name)]
    change.referee.echo = f"{seat.name} buys {say(command.chips)} more"


def cash_out(change: Change, number: int) -> None:
    """K3: the whole stack."""
    seat = change.felt.seats[number]
    if not seat.counted:
        raise Refusal("not_counted", f"The box has not followed {seat.name}'s stack. Count it first.")
    side_games.check_free_to_leave(change, seat.name)
    change.facts += [
        Cash(seat.name, "cash-out", seat.stack),
        LedgerLine(-seat.stack, "cashed out", seat.name),
    ]
    hands.leave(change, {number: seat.stack})
    change.referee.echo = f"{seat.name} cashes out {say(seat.stack)}"
