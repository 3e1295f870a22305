"""Counts and corrections. Every chip that enters or leaves the table is a ledger line (S1)."""

from collections.abc import Callable

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.refusal import Refusal
from tablectl.rules.link.messages import Counted
from tablectl.rules.poker import repairs
from tablectl.rules.table import busts, counting, hands
from tablectl.rules.table.state import Change

# Sets these stacks. Its last argument has the stack with which each who is now broke began the hand.
Restack = Callable[[Change, dict[int, int], dict[int, int]], None]


def _restack(change: Change, stacks: dict[int, int], began: dict[int, int]) -> None:
    state, hand = change.state, change.state.in_play
    in_hand, broke = {}, {}
    for number, chips in stacks.items():
        if hand and hand.find(number):
            state.seats[number].stack = in_hand[number] = chips
        elif not chips:
            broke[number] = began.get(number, 0)
        else:
            state.seats[number].stack = chips
            if state.seats[number].deciding:
                busts.decide(change, number, stays=True)
    busts.bust(change, broke)
    if hand:
        repairs.restack(hand, in_hand, change.context)
        hands.follow(change, hand)


def count(change: Change, command: commands.CountStack, restack: Restack = _restack) -> None:
    number = change.state.seat_of(command.who)
    name = change.state.seats[number].name
    _count(change, {number: command.chips}, {}, restack)
    change.context.echo = f"{name} has {say(command.chips) if command.chips else 'no chips'}"


def count_table(change: Change, command: commands.CountTable, restack: Restack = _restack) -> None:
    state = change.state
    began = {state.seat_of(name): chips for name, chips in command.began.items()}
    counts = dict.fromkeys(began, 0) | {state.seat_of(name): chips for name, chips in command.counts.items()}
    names = {number: state.seats[number].name for number in counts}
    if not counts:
        raise Refusal("no_change", "No count was changed. Type each player's chips beside their name.")
    if playing := counts.keys() & state.playing.keys():
        # Nobody could say whether such a count has their bets in it.
        raise Refusal(
            "hand_in_play",
            f"{names[min(playing)]} is in a hand, with chips in the pot. Count once it has ended.",
        )
    for number, chips in began.items():
        if counts[number] or chips <= 0:
            raise Refusal(
                "bad_amount", f"If {names[number]} went out, they began the hand with chips and now have 0."
            )
    broke = [number for number, chips in counts.items() if not chips and not state.seats[number].deciding]
    if change.context.house.features.eliminates and broke[1:] and set(broke) - set(began):
        raise Refusal(
            "same_hand",
            f"{' and '.join(names[number] for number in broke)} have no chips. Who places higher? If they "
            "went out in the same hand, give the stack that each began it with. If not, put them out one "
            "at a time, the earliest first.",
        )
    _count(change, counts, began, restack)
    told = [f"{names[n]} has {say(chips) if chips else 'no chips'}" for n, chips in counts.items()]
    if counts.keys() == began.keys():
        told = [f"{' and '.join(names.values())} lost their chips in the same hand"]
    change.context.echo = f"Table {change.number} is counted" if told[2:] else ". ".join(told)


def adjust(change: Change, command: commands.Adjust, restack: Restack = _restack) -> None:
    state = change.state
    giving, taking = state.seat_of(command.giver), state.seat_of(command.taker)
    giver, taker = state.seats[giving], state.seats[taking]
    if giver is taker:
        raise Refusal("same_player", "Name two different players: who gives, then who takes.")
    if not 0 < command.chips <= giver.stack:
        raise Refusal("bad_amount", f"Move more than 0, and at most {giver.name}'s {say(giver.stack)}.")
    restack(change, {taking: taker.stack + command.chips, giving: giver.stack - command.chips}, {})
    change.context.echo = f"{say(command.chips)} goes from {giver.name} to {taker.name}"


def _count(change: Change, counts: dict[int, int], began: dict[int, int], restack: Restack) -> None:
    state, context = change.state, change.context
    if min(counts.values()) < 0:
        raise Refusal("bad_amount", "A stack cannot be less than 0.")
    in_play, miscount = state.chips_in_play, state.miscount
    lost_unseen = context.house.features.plays_to_one and not state.tracks_bets and not state.in_play
    # The empty stacks first, since they cast doubt on every earlier count.
    for number, chips in sorted(counts.items(), key=lambda count: bool(count[1])):
        seat = state.seats[number]
        # Where an empty stack is a bust, the history has the bust.
        if number not in state.playing and (chips or not context.house.features.eliminates):
            change.facts.append(
                Counted(seat.player, chips, seat.stack, change.by, context.now, state.rounds_closed)
            )
        if lost_unseen and not chips:
            counting.lose_chips(state, seat)
        elif chips != seat.stack:
            if context.house.features.contests:
                context.ask_if_unusual(chips, max(seat.stack, context.house.chips.stack))
            change.ledger(chips - seat.stack, "count", seat, correction=True)
    for number in counts:
        seat = state.seats[number]
        seat.counted, seat.recount, seat.known_at = True, False, context.now
    restack(change, counts, began)
    counting.settle(change)
    # At a blackjack table chips come from the bank, and so add up to nothing in particular.
    if in_play is None or state.miscount is None or context.house.features.contests:
        return
    if all(each.counted for each in state.seats.values()):
        if abs(state.miscount) > abs(miscount or 0) or counts.keys() >= state.seats.keys():
            context.ask_if_off(in_play + state.miscount, in_play)
    elif (total := sum(counts.values())) > in_play:
        context.ask_if_off(total, in_play)
