"""Counts, corrections and leaving. Every chip that enters or leaves the table is a ledger line (S1)."""

from tablectl import commands
from tablectl.amounts import say
from tablectl.link.messages import LedgerLine
from tablectl.poker import repairs
from tablectl.refusal import Refusal
from tablectl.table import busts, buying, hands
from tablectl.table.blackjack import eliminations
from tablectl.table.blackjack import hands as blackjack_hands
from tablectl.table.state import Change


def count(change: Change, command: commands.CountStack) -> None:
    felt = change.felt
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if command.chips < 0:
        raise Refusal("bad_amount", "A stack cannot be less than 0.")
    knocks_out = change.referee.house.format == "tournament"
    if knocks_out and not command.chips and not felt.tracks_bets and not felt.in_play:
        felt.loose += seat.stack
    elif command.chips != seat.stack:
        change.facts.append(LedgerLine(command.chips - seat.stack, "counted", seat.name, correction=True))
    seat.counted = True
    _restack(change, {number: command.chips})
    change.referee.echo = f"{seat.name} has {say(command.chips) if command.chips else 'no chips'}"
    if felt.loose and all(each.counted for each in felt.seats.values()):
        change.facts.append(LedgerLine(-felt.loose, "counted into other stacks", correction=True))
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
    felt, night = change.felt, change.referee.house.format
    number = felt.seat_of(command.who)
    seat = felt.seats[number]
    if number in felt.playing:
        raise Refusal(
            "hand_in_play", f"{seat.name} was dealt into this hand. Put them out once it has ended."
        )
    if not 0 <= command.ago <= change.referee.now:
        raise Refusal("bad_duration", "That is before the night began. Give a shorter time.")
    change.referee.echo = f"{seat.name} is {'retired, with no place' if seat.reserved else 'out'}"
    if night == "cash":
        buying.cash_out(change, number)
    elif night == "blackjack":
        if change.contest.undecided:
            raise Refusal("in_playoff", eliminations.undecided(change.contest))
        eliminations.put_out(change, {number: 0})
        eliminations.see_if_over(change)
    elif seat.deciding:
        busts.decide(change, number, stays=False)
    elif night == "rounds" and not seat.counted:
        raise Refusal("not_counted", f"{seat.name}'s stack is their score for this round. Count it first.")
    else:
        if felt.tracks_bets or seat.away or night == "rounds":
            change.facts.append(LedgerLine(-seat.stack, "left play with the player", seat.name, by_rule=True))
        else:
            felt.loose += seat.stack
        house = change.referee.house
        score = seat.stack - seat.rebuys * house.rebuys.chips * (house.rounds.score == "less-rebuys")
        busts.leave(change, {number: score if night == "rounds" else 0}, ago=command.ago)


def _restack(change: Change, stacks: dict[int, int]) -> None:
    if change.referee.house.format == "blackjack":
        blackjack_hands.restack(change, stacks)
        return
    felt, hand = change.felt, change.felt.in_play
    in_hand = {}
    for number, chips in stacks.items():
        felt.seats[number].stack = chips
        if hand and hand.find(number):
            in_hand[number] = chips
        elif not chips:
            busts.bust(change, {number: 0})
        elif felt.seats[number].deciding:
            busts.decide(change, number, stays=True)
    if hand:
        repairs.restack(hand, in_hand, change.referee)
        hands.follow(change, hand)
