"""Counts, corrections and leaving. Every chip that enters or leaves the table is a ledger line (S1)."""

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import LedgerLine
from tablectl.poker import repairs
from tablectl.refusal import Refusal
from tablectl.table import buying, hands
from tablectl.table.state import Change


def count(change: Change, command: commands.CountStack) -> None:
    felt = change.felt
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if command.chips < 0:
        raise Refusal("bad_amount", "A stack cannot be less than 0.")
    knocks_out = change.referee.house.format == "tournament"
    if knocks_out and not command.chips and not felt.tracks_bets and not felt.in_play:
        out(change, commands.Out(number))
        return
    if command.chips != seat.stack:
        change.facts.append(LedgerLine(command.chips - seat.stack, "counted", seat.name))
    seat.counted = True
    _restack(change, {number: command.chips})
    change.referee.echo = (
        f"{seat.name} has {say(command.chips)}" if command.chips else f"{seat.name} has no chips"
    )
    if felt.loose and all(each.counted for each in felt.seats.values()):
        change.facts.append(LedgerLine(-felt.loose, "counted into other stacks"))
        felt.loose = 0


def adjust(change: Change, command: commands.Adjust) -> None:
    felt = change.felt
    giving, taking = felt.seat_of(command.giver), felt.seat_of(command.taker)
    giver, taker = felt.seats[giving], felt.seats[taking]
    if giver is taker:
        raise Refusal("same_player", "Name two different players: who gives, then who takes.")
    if not 0 < command.chips <= giver.stack:
        raise Refusal("bad_amount", f"Move more than 0, and at most {giver.name}'s {say(giver.stack)}.")
    _restack(change, {taking: taker.stack + command.chips, giving: giver.stack - command.chips})
    change.referee.echo = f"{say(command.chips)} goes from {giver.name} to {taker.name}"


def out(change: Change, command: commands.Out) -> None:
    felt = change.felt
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if felt.in_play and felt.in_play.find(seat.name):
        raise Refusal(
            "hand_in_play", f"{seat.name} was dealt into this hand. Put them out once it has ended."
        )
    if change.referee.house.format == "cash":
        buying.cash_out(change, number)
        return
    if felt.tracks_bets:
        change.facts.append(LedgerLine(-seat.stack, "left play with the player", seat.name, by_rule=True))
    else:
        felt.loose += seat.stack
    hands.leave(change, {number: 0})
    change.referee.echo = f"{seat.name} is out"


def _restack(change: Change, stacks: dict[int, int]) -> None:
    felt, hand = change.felt, change.felt.in_play
    in_hand = {}
    for number, chips in stacks.items():
        felt.seats[number].stack = chips
        if hand and hand.find(number):
            in_hand[number] = chips
        elif not chips:
            hands.bust(change, {number: 0})
    if hand:
        repairs.restack(hand, in_hand, change.referee)
        hands.follow(change, hand)
