"""Which cards are face up (B7), and a contest with all the others taken out."""

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.model.copying import private_copy
from tablectl.rules.blackjack import flow
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.blackjack.hand import Hand
from tablectl.rules.blackjack.totals import total


def aces_are_up(hand: Hand) -> bool:
    """With a card of theirs unread, the dealer may still be drawing."""
    known = total(hand.dealer) is not None or not hand.in_play
    return hand.turned and known and not flow.dealer_must_draw(hand)


def public_copy(contest: Contest) -> Contest:
    """A copy without hidden cards, and without tags, which anyone with the deck file could read."""
    shoe = replace(contest.shoe, tags=[])
    if contest.hand is None:
        return replace(contest, shoe=shoe)
    hand, up = private_copy(contest.hand), aces_are_up(contest.hand)
    if not hand.turned:
        hand.dealer[1:] = [UNKNOWN] * len(hand.dealer[1:])
    for player in () if up else hand.players:
        player.dealt = [(UNKNOWN if down else card, down) for card, down in player.dealt]
        for spot in player.spots:
            if spot.split_aces:
                spot.cards[1:] = [UNKNOWN] * len(spot.cards[1:])
    hand.waiting = [UNKNOWN] * len(hand.waiting)
    hand.log_has_gaps |= any(action.cards for action in hand.log)
    hand.log = [replace(action, cards=()) for action in hand.log]
    return replace(contest, hand=hand, shoe=shoe)
