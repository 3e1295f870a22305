"""What is left of the deck, and what happens when it runs out (S23)."""

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.rules.poker.hand import BOARD, BURNS, Hand


def make_ready(hand: Hand, number: int) -> None:
    """A street is due: take its cards off the stub, and cut the hands down if it says so."""
    street, cards = hand.game.streets[number], hand.cards
    if street.keeps:
        for player in hand.players:
            # Which five they keep is their secret.
            cards.piles[player.seat] = [UNKNOWN] * street.keeps
            cards.keyed = [slot for slot in cards.keyed if slot[0] != player.seat]
            player.shown = False
    elif street.task == "drawing":
        draw(hand, 1)
    elif hand.game.is_stud and not street.task:
        needed = 1 + len(hand.live)
        if needed > cards.stub:
            _shuffle_in_burns(hand, number, common=_too_few_with_burns(hand, number))
        cards.stub -= needed


def draw(hand: Hand, count: int) -> bool:
    """Whether the discards, less the drawer's own, had to be shuffled into a new stub."""
    cards = hand.cards
    short = count > cards.stub
    cards.stub -= count
    if short:
        cards.stub = len(hand.game.deck) - hand.game.hand_size() * len(hand.live) - count
        cards.reshuffled = True
    return short


def burns_may_return(hand: Hand) -> bool:
    """Whether the next scan could rightly be a card that is already out. It may come before its key."""
    cards = hand.cards
    if hand.game.is_stud:
        return cards.reshuffled or (cards.dealt == hand.game.deals - 1 and cards.stub <= len(hand.live))
    drawing = any(street.task == "drawing" for street in hand.game.streets)
    return drawing and cards.checked > 0 and (cards.reshuffled or cards.stub <= hand.game.hand_size())


def common_card_may_be_next(hand: Hand) -> bool:
    """Whether stud's last street would be a burn and one card, if nobody folds first."""
    last = hand.game.deals - 1
    return hand.game.is_stud and hand.cards.dealt == last and _too_few_with_burns(hand, last)


def _too_few_with_burns(hand: Hand, number: int) -> bool:
    return 1 + len(hand.live) > hand.cards.stub + number - 1


def _shuffle_in_burns(hand: Hand, number: int, *, common: bool) -> None:
    cards, game = hand.cards, hand.game
    cards.reshuffled = True
    cards.piles[BURNS] = [UNKNOWN] * len(cards.piles[BURNS])
    if common:
        streets = list(game.streets)
        streets[number] = replace(streets[number], down=0, board=1)
        hand.game = replace(game, streets=tuple(streets))
        cards.piles[BOARD] = [UNKNOWN]
        for player in hand.players:
            del cards.piles[player.seat][-1]
