"""A seated player buys more chips (C4, D2, K3)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.money import TITLES, Purchase, PurchaseKind, usual_buy_in
from tablectl.model.refusal import Refusal
from tablectl.rules import purchases
from tablectl.rules.link.messages import Entered
from tablectl.rules.table import busts, counting
from tablectl.rules.table.state import Change


def buy(change: Change, command: commands.Rebuy) -> None:
    """At the house's set price."""
    state, context, house = change.state, change.context, change.context.house
    number, kind = buyer(change, command), purchases.KINDS[command.kind]
    seat, offer, title = state.seats[number], kind.offer(house), TITLES[command.kind].lower()
    if barred := kind.why_not(house, change.clock, seat):
        context.disallow(*barred)
    if command.chips not in (None, offer.chips):
        context.disallow("other_amount", f"Each {title} is {say(offer.chips)} here. Leave the amount out.")
    if offer.only_when_broke and seat.stack:
        if state.tracks_bets and seat.counted:
            context.disallow("has_chips", f"{seat.name} still has chips. If that is wrong, count the stack.")
        else:
            counting.lose_chips(state, seat)
            seat.stack, seat.known_at = 0, context.now
    if (chips := offer.chips if command.chips is None else command.chips) <= 0:
        raise Refusal("needs_amount", f"Say how many chips the {title} is for.")
    hand_over(change, number, command.kind, chips, offer.price)
    context.echo += (
        f". Take {house.currency}{say(offer.price)}{' and punch the stub' * bool(house.entry.most_players)}"
    )


def buyer(change: Change, command: commands.Rebuy) -> int:
    """Their seat, if they can take chips now."""
    number = _let_back_in(change, command) or change.state.seat_of(command.who)
    seat = change.state.seats[number]
    if number in change.state.playing:
        raise Refusal(
            "hand_in_play", f"{seat.name} was dealt into this hand. They can buy once it has ended."
        )
    if seat.reserved:
        raise Refusal("away", f"{seat.name} has not arrived. Mark them as back first.")
    return number


def hand_over(change: Change, number: int, kind: PurchaseKind, chips: int, price: int) -> None:
    seat = change.state.seats[number]
    if seat.deciding:
        busts.decide(change, number, stays=True)
    seat.stack += chips
    seat.purchases += (Purchase(kind, chips),)
    change.facts.append(change.money(seat.player, kind, price, chips))
    change.ledger(chips, kind, seat)
    change.context.echo = (
        f"{seat.name} re-buys {say(chips)}"
        if kind == "rebuy"
        else f"{TITLES[kind]} for {seat.name}: {say(chips)}"
    )


def ask_if_unusual(change: Change, chips: int) -> None:
    bought = (each for seat in change.state.seats.values() for each in seat.purchases)
    change.context.ask_if_unusual(chips, usual_buy_in(bought, change.context.house.chips.stack))


def _let_back_in(change: Change, command: commands.Rebuy) -> int | None:
    """The director may let a player who is out re-buy after all."""
    state, who = change.state, command.who
    for number, left in (
        state.gone.items() if command.kind == "rebuy" and change.context.house.rebuys.chips else ()
    ):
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
