"""Where scans belong. That is only a belief, from their order, so it is dropped whenever the count is off."""

from itertools import accumulate

from tablectl.cards.card import UNKNOWN, Card
from tablectl.poker.hand import BOARD, BURNS, Deal, Hand, Slot


def slots(hand: Hand, street: int) -> list[Slot]:
    """Where each card of a street's deal goes, in the order that they leave the shoe."""
    game = hand.game
    found: list[Slot] = [(BURNS, street)] if street and street not in hand.cards.burnt else []
    # S25: an absent player is dealt in, though their hand is already dead.
    players = hand.live if street else hand.players
    for index in range(game.hand_size(street - 1), game.hand_size(street)):
        found += [(player.seat, index) for player in players]
    found += [(BOARD, index) for index in range(game.board_size(street - 1), game.board_size(street))]
    if street == 0 and (exposed := hand.cards.exposed):
        # S19: the exposed card is the next burn, and its replacement comes last.
        found[found.index(exposed)] = (BURNS, 1)
        found.append(exposed)
    return found


def place(hand: Hand) -> None:
    """Put down every whole deal that is both waiting and due."""
    cards = hand.cards
    while cards.waiting and cards.dealt < hand.streets_due:
        where = slots(hand, cards.dealt)
        if len(cards.waiting) < len(where):
            return
        deal = Deal(cards.dealt, tuple(cards.waiting[: len(where)]), tuple(where))
        del cards.waiting[: len(where)]
        for slot, scan in zip(deal.slots, deal.scans, strict=True):
            _believe(hand, slot, scan.card)
        cards.placed.append(deal)
        cards.dealt += 1


def lift(hand: Hand) -> bool:
    """Take the latest deal up again, if it came from scans, and put them back at the head of the queue."""
    cards = hand.cards
    if not cards.placed or cards.placed[-1].street != cards.dealt - 1:
        return False
    deal = cards.placed.pop()
    forget(hand, list(deal.slots))
    cards.waiting[:0] = deal.scans
    cards.dealt = deal.street
    cards.checked = min(cards.checked, cards.dealt)
    return True


def check_count(hand: Hand) -> None:
    """A player is acting, so the dealer has finished dealing: the scans must come to whole deals."""
    cards = hand.cards
    if cards.dealt <= hand.street:
        close_deals(hand, hand.street + 1)
    elif cards.waiting:
        later = range(cards.dealt, len(hand.game.streets))
        if len(cards.waiting) not in accumulate(len(slots(hand, street)) for street in later):
            doubt(hand)
    cards.checked = cards.dealt
    cards.on_board.clear()


def close_deals(hand: Hand, count: int) -> None:
    """Too few: stop waiting for the scans of the first `count` deals."""
    cards = hand.cards
    if cards.dealt >= count:
        return
    if cards.waiting:
        # The miss may as well lie in any deal since the last action, with later cards filling the gap.
        _withdraw_unchecked(hand)
    cards.waiting.clear()
    cards.dealt = count


def has_surplus(hand: Hand) -> bool:
    return (
        hand.stage == "showdown" and hand.cards.dealt == len(hand.game.streets) and bool(hand.cards.waiting)
    )


def check_surplus(hand: Hand) -> None:
    """Too many. Left until a key needs the cards, so that the dealer can first take the stray back."""
    if has_surplus(hand):
        doubt(hand)


def doubt(hand: Hand) -> None:
    cards = hand.cards
    _withdraw_unchecked(hand)
    for pile in (BURNS, *(player.seat for player in hand.players if not player.shown)):
        cards.piles[pile] = [UNKNOWN] * len(cards.piles[pile])
        cards.keyed.pop(pile, None)
    cards.waiting.clear()
    cards.placed.clear()
    cards.in_doubt = True


def unchecked_slots(hand: Hand) -> list[Slot]:
    """Those filled from scans since a player last acted."""
    cards = hand.cards
    deals = [deal for deal in cards.placed if deal.street >= cards.checked]
    return [slot for deal in deals for slot in deal.slots if not _is_keyed(hand, slot)]


def _withdraw_unchecked(hand: Hand) -> None:
    forget(hand, unchecked_slots(hand))
    hand.cards.placed = [deal for deal in hand.cards.placed if deal.street < hand.cards.checked]


def forget(hand: Hand, where: list[Slot]) -> None:
    for slot in where:
        _believe(hand, slot, UNKNOWN)
    for player in hand.players:
        player.shown = player.shown and UNKNOWN not in hand.cards.piles[player.seat]


def _believe(hand: Hand, slot: Slot, card: Card) -> None:
    if not _is_keyed(hand, slot):
        hand.cards.piles[slot[0]][slot[1]] = card


def _is_keyed(hand: Hand, slot: Slot) -> bool:
    return slot[1] < hand.cards.keyed.get(slot[0], 0)
