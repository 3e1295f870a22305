"""Who acts first on a street."""

from tablectl.model.card import RANKS, SUITS, UNKNOWN, Card
from tablectl.rules.poker import seen
from tablectl.rules.poker.hand import Hand, Player
from tablectl.rules.ranking.best_hand import showing


def first_to_act(hand: Hand) -> int | None:
    """None is from the button's left. The action passes on from a seat that has no action to take."""
    if hand.opener is None and (player := by_up_cards(hand)):
        return player.seat
    return hand.opener


def is_unknown(hand: Hand) -> bool:
    waiting = hand.stage == "betting" and goes_by_up_cards(hand) and not hand.street_begun
    return waiting and first_to_act(hand) is None


def goes_by_up_cards(hand: Hand) -> bool:
    game = hand.game
    by_cards = game.best_opens or (game.bring_in and not hand.street)
    return by_cards and not game.streets[hand.street].task


def by_up_cards(hand: Hand) -> Player | None:
    """Who opens by the up cards, or None if any is unknown. Ties go to the first from the button's left."""
    if not goes_by_up_cards(hand):
        return None
    up = {player.seat: seen.up_cards(hand, player) for player in hand.live}
    if any(UNKNOWN in cards or not cards for cards in up.values()):
        return None
    low = hand.game.ranking != "high"
    if hand.game.bring_in and not hand.street:
        worst = max if low else min
        return worst(hand.live, key=lambda player: rank_and_suit(up[player.seat][0], ace_low=low))
    return max(hand.live, key=lambda player: showing(up[player.seat], low=low))


def rank_and_suit(card: Card, *, ace_low: bool = False) -> tuple[int, int]:
    """Clubs, diamonds, hearts, spades. A wild card is the best there is."""
    if card[0] not in RANKS:
        return (-2, 0) if ace_low else (len(RANKS), 0)
    return -1 if ace_low and card[0] == "A" else RANKS.index(card[0]), SUITS.index(card[1])


def after_declaring(hand: Hand) -> int | None:
    """D15: the only lock opens, and otherwise the first declarer, whom `opener` still holds."""
    said = [player.declared for player in hand.live]
    locks = [player for player in hand.live if said.count(player.declared) == 1]
    return locks[0].seat if len(locks) == 1 else hand.opener
