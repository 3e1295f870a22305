"""One action by one player: whether it is allowed, and the chips that it moves."""

from tablectl.model.amounts import say
from tablectl.model.commands import Move
from tablectl.model.records import ActionCode
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import limits
from tablectl.rules.poker.hand import Hand, Player


def take(player: Player, amount: int) -> int:
    """Takes `amount` from the player's stack, or all of it if that is less."""
    chips = min(amount, player.stack)
    player.stack -= chips
    player.all_in = player.stack == 0
    return chips


def give_back(player: Player, chips: int) -> None:
    player.stack += chips
    player.all_in = player.stack == 0


def return_early_chips(player: Player) -> None:
    if player.early:
        player.stack += player.early.chips
        player.early = None


def give_up(hand: Hand, player: Player, action: ActionCode) -> None:
    if player.early:
        # S13, S21: only a bet or raise lets these off, so giving up the hand does not get them back.
        player.bet += player.early.chips
        player.early = None
    player.folded = 1 + max(other.folded for other in hand.players)
    player.left_on = hand.streets_due - 1
    hand.note(player, action)


def act(hand: Hand, player: Player, move: Move, amount: int | None, context: RuleContext) -> None:
    before = player.bet
    owed = limits.to_call(hand, player)
    if move == "allin":
        move, amount = ("call", None) if player.stack <= owed else ("bet", limits.all_in_to(player))

    if hand.bringing_in and move in ("fold", "check"):
        raise Refusal(
            "must_bring_in", f"Seat {player.seat} must bring it in for {say(owed)} with CALL, or complete."
        )
    if move == "fold":
        give_up(hand, player, "fold")
        said = "folds"
    elif move == "check":
        if owed:
            raise Refusal("cannot_check", f"Seat {player.seat} cannot check: it is {say(owed)} to call.")
        hand.note(player, "check", player.bet)
        said = "checks"
    elif move == "call":
        if not owed:
            raise Refusal("nothing_to_call", f"Seat {player.seat} has nothing to call. Check or bet.")
        player.bet += take(player, owed)
        hand.note(player, "bring-in" if hand.bringing_in else "call", player.bet)
        said = f"{'brings it in for' if hand.bringing_in else 'calls'} {say(owed)}"
    else:
        said = _raise(hand, player, amount, context)

    player.reopens_at = limits.reopening_bet(hand)
    # S18: a bring-in is forced, like a blind.
    if player.last_action != "bring-in":
        hand.actions += 1
        hand.chips_moved |= player.bet > before
    hand.bringing_in = False
    context.echo = f"Seat {player.seat} {said}{', all in' if player.all_in else ''}"


def _raise(hand: Hand, player: Player, amount: int | None, context: RuleContext) -> str:
    everything = limits.all_in_to(player)
    if everything <= hand.bet:
        raise Refusal("cannot_raise", f"Seat {player.seat} has too few chips to raise. Call or fold.")
    if barred := limits.barred_from_raising(hand, player):
        context.disallow(*barred)
    least = min(limits.least_raise(hand), everything)
    most = limits.most_raise(hand, player)
    total = least if amount is None else amount
    verb = "raise to" if hand.bet else "bet"
    allowed = f"Seat {player.seat} may {verb} {say(least)}"
    allowed += "." if least == most else f" at least, and {say(most)} at most."
    if total > everything:
        raise Refusal(
            "over_stack", f"That is more than the stack. {allowed} If the stack is wrong, count it."
        )
    if total <= hand.bet:
        raise Refusal("under_minimum", f"That is too small: amounts are the total for the street. {allowed}")
    if total < least:
        context.disallow("under_minimum", f"That is under the minimum. {allowed}")
    if total > most:
        context.disallow("over_limit", f"That is over the limit. {allowed}")
    check_whole_chips(hand, player, total, context)

    said = "raises TO" if hand.bet else "bets"
    player.bet += take(player, total - player.bet)
    hand.note(player, "raise" if hand.bet else "bet", total)
    hand.bets_made += total >= limits.reopening_bet(hand)
    if hand.game.limit != "fixed":
        hand.full_raise = max(hand.full_raise, total - hand.bet)
    hand.bet, hand.aggressor = total, player.seat
    return f"{said} {say(total)}"


def check_whole_chips(hand: Hand, player: Player, total: int, context: RuleContext) -> None:
    """Disallows a total that the chips in play cannot make, unless it is a call or all in (S1)."""
    if total % hand.chip and total not in (limits.all_in_to(player), hand.bet):
        context.disallow(
            "not_whole_chips", f"{say(total)} cannot be made with chips of {say(hand.chip)}. Use a multiple."
        )
