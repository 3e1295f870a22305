"""How much a player must and may put in (S7-S12, D10)."""

from collections.abc import Sequence

from tablectl.model.amounts import round_down, round_up, say
from tablectl.rules.poker.hand import Hand, Player


def to_call(hand: Hand, player: Player) -> int:
    return max(0, min(hand.bet - player.bet, player.stack))


def all_in_to(player: Player) -> int:
    return player.bet + player.stack


def least_bet(hand: Hand) -> int:
    game = hand.game
    if game.limit == "spread":
        return game.spread[0]
    if game.limit == "fixed" and game.streets[hand.street].big_bet:
        return game.big_bet or 2 * hand.blinds.big
    return (0 if hand.street else hand.short_blind) or hand.blinds.big


def least_raise(hand: Hand) -> int:
    """The smallest full bet or raise, whoever makes it. An odd all-in can leave the sum between chips."""
    if hand.game.bring_in and not hand.street and hand.bet < least_bet(hand):
        return least_bet(hand)  # S11: completing the bring-in
    return round_up(hand.bet + _least_step(hand), hand.chip)


def _least_step(hand: Hand) -> int:
    game = hand.game
    if not hand.bet or game.limit not in ("no", "pot"):
        return hand.full_raise
    if game.one_chip_reraise and hand.bets_made > 1:
        return hand.chip
    match game.least_raises[hand.street > 0]:
        case "last-raise":
            return hand.full_raise
        case "double":
            return hand.bet
        case "big-blind":
            return least_bet(hand)
        case "one-chip":
            return hand.chip


def reopening_bet(hand: Hand) -> int:
    """S8: what the bet must reach for a raise to count as one."""
    if hand.game.limit == "fixed":
        return min(least_raise(hand), hand.bet + (least_bet(hand) + 1) // 2)
    return least_raise(hand)


def most_raise(hand: Hand, player: Player) -> int:
    match hand.game.limit:
        case "no":
            return all_in_to(player)
        case "pot":
            most = hand.bet + hand.pot + hand.bet - player.bet
        case "fixed":
            most = 0
        case "spread":
            most = hand.bet + hand.game.spread[1]
    return min(max(least_raise(hand), round_down(most, hand.chip)), all_in_to(player))


def barred_from_raising(hand: Hand, player: Player) -> tuple[str, str] | None:
    """A refusal's code and message, if a player who has the chips to raise may not."""
    if hand.bringing_in:
        return None
    if all(other.all_in for other in hand.live if other is not player):
        return "nobody_to_raise", "Everyone else is all in, so there is nobody to raise. Call or fold."
    if hand.game.limit in ("fixed", "spread") and hand.bets_made > hand.game.raises:
        return (
            "capped",
            f"There has been a bet and {hand.game.raises} raises, which is the cap. Call or fold.",
        )
    if player.reopens_at is not None and hand.bet < player.reopens_at:
        return "not_reopened", (
            f"Seat {player.seat} has acted, and the bet has not reached {say(player.reopens_at)} since, "
            "so the betting is not reopened. Call or fold."
        )
    return None


def raise_range(hand: Hand, player: Player) -> tuple[int, int] | None:
    everything = all_in_to(player)
    if everything <= hand.bet or barred_from_raising(hand, player):
        return None
    return min(least_raise(hand), everything), most_raise(hand, player)


def meaning_of_chips(hand: Hand, player: Player, chips: Sequence[int], rule: str) -> int | None:
    """S12, C6, D10: the total that silent chips bet or raise to, or None if they only call."""
    owed = hand.bet - player.bet
    if owed > 0 and rule == "full-raise":
        if len(chips) == 1 or player.bet + sum(chips) < least_raise(hand):
            return None
    elif owed > 0 and (rule == "call" or sum(chips) - min(chips) < owed):
        return None
    return meaning_of_total(hand, player, player.bet + sum(chips))


def meaning_of_total(hand: Hand, player: Player, total: int) -> int | None:
    allowed = raise_range(hand, player)
    if allowed is None:
        return None
    if hand.bet > player.bet and 2 * (total - hand.bet) < least_raise(hand) - hand.bet:
        return None
    return max(allowed[0], min(total, allowed[1]))
