"""Where each card goes, whose turn it is, and when the hand is over (B1-B4, B9)."""

from tablectl.model.amounts import round_down
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.houses.settings import Blackjack
from tablectl.rules.blackjack import paying
from tablectl.rules.blackjack.hand import Hand, Player, Spot
from tablectl.rules.blackjack.totals import VALUES, is_blackjack, total


def move_on(hand: Hand, rules: Blackjack) -> None:
    """Advances the hand after an action, until it needs another."""
    hand.to_act = None
    if hand.step == "wagering" and not _bets_are_in(hand):
        return
    if hand.step in ("wagering", "dealing") and not _deal(hand, rules):
        return
    if hand.step == "insurance" or not hand.in_play:
        return
    if any(action.what == "result" for action in hand.log) and all(s.result or s.bust for _, s in hand.spots):
        # Results that are keyed without the peek say nothing of insurance, but the hole card does.
        hand.dealer_blackjack |= any(p.insurance for p in hand.players) and is_blackjack(hand.dealer)
        paying.settle(hand)
    elif _players_are_done(hand, rules):
        _play_the_dealer(hand)


def least_bet(hand: Hand, player: Player) -> int:
    return min(hand.minimum, player.stack)


def place_bet(player: Player, amount: int) -> None:
    player.stack -= amount
    player.spots = [Spot(amount)]


def spot_to_act(hand: Hand, rules: Blackjack) -> tuple[Player, Spot] | None:
    if hand.dealer_blackjack or hand.turned:
        return None
    return next(((player, spot) for player, spot in hand.spots if not _is_done(spot, rules)), None)


def see_up_card(hand: Hand, rules: Blackjack) -> None:
    up = VALUES.get(hand.dealer[0])
    hand.step = "insurance" if up == 1 else "playing"
    if up not in (None, 1):
        close_offers(hand, rules)


def close_offers(hand: Hand, rules: Blackjack, *, told_blackjack: bool = False) -> None:
    """Ends the offers (B4). It takes the same time whatever the hole card is, so as not to reveal it."""
    hand.offers_closed, hand.step = True, "playing"
    known = UNKNOWN not in hand.dealer
    found = is_blackjack(hand.dealer) if known else told_blackjack
    if rules.dealer_checks or told_blackjack:
        hand.dealer_blackjack = hand.turned = found
    if rules.dealer_checks and not found and known:
        paying.settle_insurance(hand)


def surrender(hand: Hand, player: Player, spot: Spot) -> None:
    spot.result = "surrender"
    paying.give_back(player, spot, round_down(spot.bet // 2, hand.chip))


def dealer_must_draw(hand: Hand) -> bool:
    """Whether the dealer is under 17, with a player's hand still to be decided (B3)."""
    points = total(hand.dealer)
    matters = any(not (spot.result or spot.bust or spot.natural) for _, spot in hand.spots)
    return hand.turned and points is not None and points < 17 and matters


def _bets_are_in(hand: Hand) -> bool:
    for player in hand.players:
        if not player.spots and not player.away:
            hand.to_act = player.seat
            return False
        if not player.spots:
            place_bet(player, least_bet(hand, player))
    return True


def _deal(hand: Hand, rules: Blackjack) -> bool:
    """No card shows until the whole deal is in: with one missed, the hole card would pass for a player's."""
    count, hand.step = hand.cards_in_deal, "dealing"
    if hand.blind:
        hand.waiting = [UNKNOWN] * count
    if len(hand.waiting) < count:
        return False
    cards, hand.waiting = iter(hand.waiting[:count]), hand.waiting[count:]
    for _ in range(2):
        for player in hand.from_first_base:
            _give(player, player.spots[0], next(cards))
        hand.dealer.append(next(cards))
    see_up_card(hand, rules)
    return True


def _give(player: Player, spot: Spot, card: Card) -> None:
    spot.cards.append(card)
    player.dealt.append((card, spot.split_aces))


def _is_done(spot: Spot, rules: Blackjack) -> bool:
    if spot.owed_a_card:
        return False
    if spot.result or spot.stood or spot.doubled or spot.split_aces:
        return True
    points = total(spot.cards) or 0
    may_double = rules.twenty_one == "may-double" and len(spot.cards) == 2
    return points > 21 or (points == 21 and not (may_double and (rules.double_after_split or not spot.split)))


def _players_are_done(hand: Hand, rules: Blackjack) -> bool:
    while acting := spot_to_act(hand, rules):
        player, spot = acting
        if spot.owed_a_card and (hand.waiting or hand.blind):
            _give(player, spot, hand.waiting.pop(0) if hand.waiting else UNKNOWN)
        elif player.away and not spot.owed_a_card:
            fresh = len(spot.cards) == 2 and not spot.split and not spot.natural
            if rules.absent_player == "surrenders" and fresh:
                surrender(hand, player, spot)
            spot.stood = True
        elif hand.holding or not hand.waiting:
            hand.step, hand.to_act = "playing", player.seat
            return False
        elif total(spot.cards) == 21:
            # Nobody hits 21, so they must have chosen not to double it.
            spot.stood = True
        else:
            _give(player, spot, hand.waiting.pop(0))
    return True


def _play_the_dealer(hand: Hand) -> None:
    """Draws that were scanned before the hole card was keyed as turned have waited for it."""
    hand.step = "dealer"
    while hand.waiting and dealer_must_draw(hand):
        hand.dealer.append(hand.waiting.pop(0))
    if (
        hand.turned
        and not dealer_must_draw(hand)
        and all(paying.outcome(hand, spot) for _, spot in hand.spots)
    ):
        # A scan left over means that some card is not where the box thinks, so the dealer must vouch for it.
        hand.step = "confirm"
        if not hand.confirm and not hand.waiting:
            paying.settle(hand)
