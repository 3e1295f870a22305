"""Each thing that a player or the dealer can do: whether it is allowed, and what it changes (B2, B5-B8)."""

from collections.abc import Callable

from tablectl.model.amounts import round_down, say
from tablectl.model.card import UNKNOWN
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import flow, paying
from tablectl.rules.blackjack.hand import Action, Hand, Player, Spot
from tablectl.rules.blackjack.totals import VALUES, is_blackjack, total
from tablectl.rules.context import RuleContext


def do(hand: Hand, action: Action, context: RuleContext) -> None:
    rules = context.house.blackjack
    if hand.step == "dealing" and action.what in _AFTER_THE_DEAL:
        # Play has gone on without the scans, so none of this deal can be trusted.
        hand.blind = True
        flow.move_on(hand, rules)
    _HANDLERS[action.what](hand, action, context)
    hand.holding &= action.what in ("hold", "card", "away", "back")
    hand.log.append(action)
    flow.move_on(hand, rules)


def _bet(hand: Hand, action: Action, context: RuleContext) -> None:
    if hand.step != "wagering":
        raise Refusal("bets_are_in", f"The bets are in. {hand.waiting_for}")
    player = _in_turn(hand, action.seat)
    least = flow.least_bet(hand, player)
    amount = least if action.amount is None else action.amount
    allowed = f"Seat {player.seat} may bet from {say(least)} to {say(player.stack)}."
    if least == player.stack:
        allowed = f"Seat {player.seat} must bet all {say(least)}."
    if not 0 < amount <= player.stack:
        raise Refusal("over_stack" if amount else "under_minimum", f"That cannot be bet. {allowed}")
    if amount < least:
        context.disallow("under_minimum", f"That is under the minimum. {allowed}")
    _check_chips(hand, player, amount, context)
    flow.place_bet(player, amount)
    context.echo = f"Seat {player.seat} bets {say(amount)}{'' if player.stack else ', all in'}"


def _card(hand: Hand, action: Action, context: RuleContext) -> None:
    if not hand.blind:
        hand.waiting += action.cards


def _insure(hand: Hand, action: Action, context: RuleContext) -> None:
    player = hand.player(action.seat)
    _check_offers_open(hand)
    spot = player.spots[0]
    if player.insurance or spot.result:
        raise Refusal(
            "already_insured", f"Seat {player.seat} has taken insurance or even money, or is settled."
        )
    if action.what == "even":
        if UNKNOWN not in spot.cards and not spot.natural:
            raise Refusal(
                "no_blackjack", f"Even money needs a blackjack. Seat {player.seat} may insure instead."
            )
        spot.result = "even money"
        paying.give_back(player, spot, 2 * spot.bet)
        context.echo = f"Seat {player.seat} takes even money: {say(spot.bet)}"
        return
    half = round_down(spot.bet // 2, hand.chip)
    if not half or not player.stack:
        raise Refusal("cannot_insure", f"Seat {player.seat} has no chip to insure with, or too small a bet.")
    if player.stack < half and not context.house.blackjack.insure_for_less:
        context.disallow("cannot_insure", f"Insurance is {say(half)}, and seat {player.seat} has less.")
    player.insurance = min(half, player.stack)
    player.stack -= player.insurance
    context.echo = f"Seat {player.seat} insures for {say(player.insurance)}"


def _peek(hand: Hand, action: Action, context: RuleContext) -> None:
    known = bool(hand.dealer) and UNKNOWN not in hand.dealer
    if action.amount and known:
        raise Refusal(
            "card_was_read", "The box read the hole card, and checks it itself. If it is wrong, FIX."
        )
    if not action.amount or hand.step == "wagering":
        _check_offers_open(hand)
    flow.close_offers(hand, context.house.blackjack, told_blackjack=bool(action.amount))
    checked = known and context.house.blackjack.dealer_checks
    context.echo = "Blackjack" if hand.dealer_blackjack else "Play on" if checked else "Insurance is closed"


def _stand(hand: Hand, action: Action, context: RuleContext) -> None:
    player, spot = _acting(hand, action, context)
    spot.stood = True
    points = total(spot.cards)
    context.echo = f"Seat {player.seat} stands{f' on {points}' if points else ''}"


def _double(hand: Hand, action: Action, context: RuleContext) -> None:
    player, spot = _on_two_cards(hand, action, context)
    if spot.split and not context.house.blackjack.double_after_split:
        context.disallow("cannot_double", "A split hand cannot be doubled here. Hit or stand.")
    most = min(spot.bet, player.stack)
    amount = most if action.amount is None else action.amount
    if not most:
        raise Refusal("cannot_double", f"Seat {player.seat} has no chips to double with. Hit or stand.")
    if not 0 < amount <= most:
        raise Refusal("bad_amount", f"Seat {player.seat} may double for {say(most)} or less.")
    _check_chips(hand, player, amount, context)
    player.stack -= amount
    spot.bet, spot.doubled = spot.bet + amount, True
    context.echo = f"Seat {player.seat} doubles for {say(amount)}"


def _split(hand: Hand, action: Action, context: RuleContext) -> None:
    player, spot = _on_two_cards(hand, action, context)
    rules, (first, second) = context.house.blackjack, spot.cards
    if UNKNOWN not in spot.cards:
        if VALUES[first] != VALUES[second]:
            raise Refusal("cannot_split", f"Only two cards of equal {rules.split_by} can be split.")
        if rules.split_by == "rank" and first[0] != second[0]:
            context.disallow("cannot_split", "Only two cards of equal rank can be split.")
    if len(player.spots) >= rules.most_hands:
        context.disallow("too_many_hands", f"A player may have {rules.most_hands} hands at most.")
    if not player.stack:
        raise Refusal("cannot_split", f"Seat {player.seat} has no chips to split with. Hit or stand.")
    if player.stack < spot.bet and not rules.split_for_less:
        context.disallow("cannot_split", f"A split takes {say(spot.bet)}, and seat {player.seat} has less.")
    amount = min(spot.bet, player.stack)
    player.stack -= amount
    spot.cards, spot.split = [first], True
    place = next(index for index, each in enumerate(player.spots) if each is spot)
    player.spots.insert(place + 1, Spot(amount, [second], split=True))
    context.echo = f"Seat {player.seat} splits for {say(amount)}"


def _surrender(hand: Hand, action: Action, context: RuleContext) -> None:
    player, spot = _on_two_cards(hand, action, context)
    if spot.split:
        context.disallow("cannot_surrender", "A split hand cannot be surrendered. Hit or stand.")
    flow.surrender(hand, player, spot)
    context.echo = f"Seat {player.seat} surrenders, and takes back {say(spot.returned or 0)}"


def _turn(hand: Hand, action: Action, context: RuleContext) -> None:
    if hand.step != "dealer" or hand.turned:
        raise Refusal(
            "not_dealers_turn", f"The hole card is turned once, after every hand. {hand.waiting_for}"
        )
    hand.turned = True
    context.echo = "The hole card is turned"


def _result(hand: Hand, action: Action, context: RuleContext) -> None:
    if hand.step == "wagering":
        raise Refusal("bets_not_in", f"Results come after the bets. {hand.waiting_for}")
    if action.seat and action.amount:
        spots = hand.player(action.seat).spots[action.amount - 1 : action.amount]
        spots = [spot for spot in spots if spot.returned is None]
    elif action.seat:
        spots = [spot for spot in hand.player(action.seat).spots if not spot.result]
        # A win or a push cannot be meant for a bust hand while the player has another.
        spots = sorted(spots, key=lambda spot: spot.bust and action.outcome != "lose")[:1]
    else:
        spots = [spot for _, spot in hand.spots if not spot.result and not spot.bust]
    if action.seat and not spots:
        raise Refusal("has_result", f"Seat {action.seat} has its result. Undo to change it.")
    for spot in spots:
        if action.outcome == "blackjack" and (spot.split or spot.doubled):
            raise Refusal("no_blackjack", "21 after a split or a double is no blackjack. It is a win.")
        spot.result = (
            "blackjack" if not action.seat and action.outcome == "win" and spot.natural else action.outcome
        )
    if hand.step == "insurance":
        hand.step, hand.offers_closed = "playing", True
    context.echo = f"{f'Seat {action.seat}' if action.seat else 'The rest'}: {action.outcome}"


def _own_cards(hand: Hand, action: Action, context: RuleContext) -> None:
    """The hand that is acting; or else the first with a card unread; or else the last that has two cards."""
    player = hand.player(action.seat)
    if hand.step == "wagering" or len(action.cards) < 2:
        raise Refusal("wrong_card_count", "Once the bets are in, give all of that hand: two cards or more.")
    acting = flow.spot_to_act(hand, context.house.blackjack)
    open_spots = [spot for spot in player.spots if spot.returned is None and len(spot.cards) > 1]
    if not open_spots:
        raise Refusal("has_result", f"Seat {player.seat} has no hand to change. Undo first.")
    unread = [spot for spot in open_spots if UNKNOWN in spot.cards]
    spot = acting[1] if acting and acting[0] is player else (unread or open_spots[::-1])[0]
    if (spot.doubled and len(action.cards) != 3) or (spot.split_aces and len(action.cards) != 2):
        raise Refusal("wrong_card_count", "A doubled hand has three cards, and a split ace two.")
    spot.cards = list(action.cards)
    player.dealt = [(c, each.split_aces and n > 0) for each in player.spots for n, c in enumerate(each.cards)]
    context.echo = f"Seat {player.seat}'s cards are keyed in"


def _dealers_cards(hand: Hand, action: Action, context: RuleContext) -> None:
    if len(action.cards) == 1 and hand.dealer[:1] == [UNKNOWN] and not hand.turned:
        # Only an unread one: if any up card could be keyed, the peek would probe the hole card.
        hand.dealer[0] = action.cards[0]
        if not hand.offers_closed:
            flow.see_up_card(hand, context.house.blackjack)
        context.echo = "The up card is keyed in"
        return
    if hand.step == "wagering" or len(action.cards) < 2:
        raise Refusal("wrong_card_count", "Once the bets are in, give all the dealer's cards: two or more.")
    if hand.step not in ("dealer", "confirm") and not hand.blind and not is_blackjack(action.cards):
        raise Refusal(
            "not_dealers_turn", f"The dealer's cards are keyed after every hand. {hand.waiting_for}"
        )
    hand.dealer, hand.turned, hand.waiting, hand.step = list(action.cards), True, [], "dealer"
    hand.dealer_blackjack = False
    for player in hand.players:
        # It was lost on the word of cards that have now been replaced.
        player.insurance_returned = None
    context.echo = "The dealer's cards are keyed in"


def _blind(hand: Hand, action: Action, context: RuleContext) -> None:
    """Stops trusting totals, since a card that was missed may have been anyone's."""
    hand.blind, hand.waiting = True, []
    hand.dealer = [UNKNOWN] * len(hand.dealer)
    for player, spot in hand.spots:
        spot.stood |= (spot.split_aces and not spot.owed_a_card) or (total(spot.cards) or 0) >= 21
        spot.cards, player.dealt = [UNKNOWN] * len(spot.cards), []
    context.echo = "Scans are set aside for this hand. Key each result"


def _away(hand: Hand, action: Action, context: RuleContext) -> None:
    hand.player(action.seat).away = action.what == "away"


def _hold(hand: Hand, action: Action, context: RuleContext) -> None:
    hand.holding = True


def _pay(hand: Hand, action: Action, context: RuleContext) -> None:
    if hand.step != "confirm":
        raise Refusal("nothing_to_pay", f"The cards do not decide it yet. {hand.waiting_for}")
    paying.settle(hand)
    context.echo = "The hand is paid"


def _in_turn(hand: Hand, seat: int) -> Player:
    assert hand.to_act
    if seat not in (0, hand.to_act):
        raise Refusal("not_your_turn", f"It is seat {hand.to_act}'s turn, not seat {seat}'s.")
    return hand.player(hand.to_act)


def _acting(hand: Hand, action: Action, context: RuleContext) -> tuple[Player, Spot]:
    acting = flow.spot_to_act(hand, context.house.blackjack) if hand.step == "playing" else None
    if acting is None:
        raise Refusal("not_playing", f"No hand is to act. {hand.waiting_for}")
    _in_turn(hand, action.seat)
    if acting[1].owed_a_card:
        raise Refusal(
            "card_owed", f"Seat {hand.to_act} is owed a card. Deal it, or key it if it was not read."
        )
    return acting


def _on_two_cards(hand: Hand, action: Action, context: RuleContext) -> tuple[Player, Spot]:
    player, spot = _acting(hand, action, context)
    if len(spot.cards) != 2:
        raise Refusal(
            f"cannot_{action.what}", f"A hand may {action.what} only on its first two cards. Hit or stand."
        )
    return player, spot


def _check_offers_open(hand: Hand) -> None:
    unseen_up_card = hand.dealer[:1] == [UNKNOWN] and not hand.offers_closed and not hand.turned
    if hand.step != "insurance" and not unseen_up_card:
        raise Refusal(
            "no_insurance", f"Insurance is only against an ace, before the peek. {hand.waiting_for}"
        )


def _check_chips(hand: Hand, player: Player, amount: int, context: RuleContext) -> None:
    if amount % hand.chip and amount != player.stack:
        context.disallow("not_whole_chips", f"{say(amount)} cannot be made with chips of {say(hand.chip)}.")


_HANDLERS: dict[str, Callable[[Hand, Action, RuleContext], None]] = {
    "bet": _bet,
    "card": _card,
    "insure": _insure,
    "even": _insure,
    "peek": _peek,
    "stand": _stand,
    "double": _double,
    "split": _split,
    "surrender": _surrender,
    "turn": _turn,
    "result": _result,
    "own-cards": _own_cards,
    "dealer-cards": _dealers_cards,
    "blind": _blind,
    "away": _away,
    "back": _away,
    "pay": _pay,
    "hold": _hold,
}
_AFTER_THE_DEAL = set(_HANDLERS) - {"bet", "card", "away", "back", "pay", "turn", "blind"}
