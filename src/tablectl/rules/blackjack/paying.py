"""What each hand wins (B4, B5)."""

from tablectl.model.amounts import round_down
from tablectl.rules.blackjack.hand import Hand, Player, Spot
from tablectl.rules.blackjack.totals import is_blackjack, total


def outcome(hand: Hand, spot: Spot) -> str | None:
    """None while the cards do not say. Call it only once the dealer's hand is complete."""
    if spot.result or spot.bust:
        return spot.result or "lose"
    own, dealer = total(spot.cards), total(hand.dealer)
    if own is None:
        return None
    if dealer_has_blackjack(hand):
        return "push" if spot.natural else "lose"
    if spot.natural and (dealer is not None or len(hand.dealer) > 2):
        return "blackjack"
    if dealer is None:
        return None
    return "win" if dealer > 21 or own > dealer else "push" if own == dealer else "lose"


def dealer_has_blackjack(hand: Hand) -> bool:
    return hand.dealer_blackjack or (hand.turned and is_blackjack(hand.dealer))


def returns(hand: Hand, spot: Spot) -> int:
    """The bet and its winnings."""
    if spot.returned is not None:
        return spot.returned
    won = {
        "lose": -spot.bet,
        "push": 0,
        "win": spot.bet,
        "blackjack": round_down(spot.bet * 3 // 2, hand.chip),
    }
    return spot.bet + won[outcome(hand, spot) or "push"]


def insurance_returns(hand: Hand, player: Player) -> int:
    if player.insurance_returned is not None:
        return player.insurance_returned
    return 3 * player.insurance * dealer_has_blackjack(hand)


def give_back(player: Player, spot: Spot, chips: int) -> None:
    spot.returned = chips
    player.stack += chips


def settle_insurance(hand: Hand) -> None:
    for player in hand.players:
        if player.insurance and player.insurance_returned is None:
            player.insurance_returned = insurance_returns(hand, player)
            player.stack += player.insurance_returned


def settle(hand: Hand) -> None:
    settle_insurance(hand)
    for player, spot in hand.spots:
        if spot.returned is None:
            give_back(player, spot, returns(hand, spot))
    hand.step, hand.to_act = "paid", None
