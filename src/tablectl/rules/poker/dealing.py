"""Works out from scan order where each card went, and drops the result if the count is wrong."""

from collections.abc import Sequence

from tablectl.model.card import UNKNOWN, Card
from tablectl.rules.poker import cross_checks, stub
from tablectl.rules.poker.hand import BOARD, BOARD2, BURNS, Deal, Hand, Slot


def slots(hand: Hand, street: int, seats: Sequence[int] | None = None) -> list[Slot]:
    """Where each card of a street's deal goes, in the order that they leave the shoe."""
    game = hand.game
    if street >= game.deals:
        again = hand.street_of(street)
        places = range(game.board_size(again - 1), game.board_size(again))
        return [(BURNS, street + len(hand.cards.exposed)), *((BOARD2, index) for index in places)]
    found: list[Slot] = [(BURNS, street)] if street and street not in hand.cards.burnt else []
    if seats is None:
        # S25: an absent player is dealt in, though their hand is already dead.
        seats = [player.seat for player in (hand.live if street else hand.players)]
    for index in range(game.hand_size(street - 1), game.hand_size(street)):
        found += [(seat, index) for seat in seats]
    for pile in (BOARD,) if hand.twice_from else hand.boards:
        found += [(pile, index) for index in range(game.board_size(street - 1), game.board_size(street))]
    for number, exposed in enumerate(hand.cards.exposed):
        if exposed in found:
            # S19, D18: the exposed card is set aside, and its replacement comes last.
            found[found.index(exposed)] = (BURNS, game.deals + number)
            found.append(exposed)
    return found


def place(hand: Hand) -> None:
    """Assigns the waiting scans to their piles, for every whole deal that is due."""
    cards = hand.cards
    while cards.waiting and cards.dealt < hand.deals_due:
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
    """Puts the latest deal's scans back at the head of the queue, if it came from scans."""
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
    check_board(hand)
    due = min(hand.street + 1, hand.game.deals)
    if cards.dealt < due:
        no_shoe = (cards.sensed or cards.on_board) and not (cards.placed or cards.waiting)
        if hand.scanning and not cards.in_doubt and not no_shoe:
            cards.short = [each for each in cards.short if each[0] < cards.dealt]
            cards.short.append((cards.dealt, len(cards.waiting), len(slots(hand, cards.dealt))))
        close_deals(hand, due)
    elif not count_is_whole(hand):
        doubt(hand)
    cards.checked = cards.dealt
    cards.on_board.clear()


def count_is_whole(hand: Hand) -> bool:
    return not hand.cards.waiting or len(hand.cards.waiting) in _whole_deals(hand)


def _whole_deals(hand: Hand) -> set[int]:
    """Each count of scans that could be whole deals. In stud, folds that are yet to be keyed shorten them."""
    seats = [player.seat for player in hand.live]
    # Whoever has matched the bet so far may still fold to a raise.
    fewest = max(2, sum(player.all_in for player in hand.live))
    counts: set[int] = set()
    for staying in range(min(fewest, len(seats)), len(seats) + 1):
        total = 0
        for street in range(hand.cards.dealt, hand.game.deals):
            total += len(slots(hand, street, seats[:staying]))
            counts.add(total)
    if stub.common_card_may_be_next(hand):
        counts.add(2)
    return counts


def close_deals(hand: Hand, count: int) -> None:
    """Stops waiting for the scans of the first `count` deals, when too few have come."""
    cards = hand.cards
    if cards.dealt >= count:
        return
    if cards.waiting:
        # The miss may as well lie in any deal since the last action, with later cards filling the gap.
        _withdraw_unchecked(hand)
    cards.waiting.clear()
    cards.dealt = count


def has_surplus(hand: Hand) -> bool:
    return hand.stage == "showdown" and hand.cards.dealt == hand.deals and bool(hand.cards.waiting)


def check_surplus(hand: Hand) -> None:
    """Deals with extra scans. It waits until a key needs the cards, so a stray can be taken back first."""
    check_board(hand)
    if has_surplus(hand):
        doubt(hand)


def check_board(hand: Hand) -> None:
    if cross_checks.board_disagrees(hand):
        distrust(hand)


def distrust(hand: Hand) -> None:
    """A8: an antenna contradicts the shoe, so even the cards that are face up may be the wrong ones."""
    wrong = cross_checks.unconfirmed_board(hand)
    wrong += [(p.seat, index) for p in hand.players for index in range(len(hand.cards.piles[p.seat]))]
    doubt(hand)
    forget(hand, wrong)


def doubt(hand: Hand) -> None:
    cards = hand.cards
    _withdraw_unchecked(hand)
    hidden = [(BURNS, index) for index in range(len(cards.piles[BURNS]))]
    for player in hand.players:
        up = range(len(hand.held(player))) if player.shown else hand.up_places(player)
        hidden += [(player.seat, n) for n in range(len(cards.piles[player.seat])) if n not in up]
    cards.keyed = [slot for slot in cards.keyed if slot not in hidden]
    forget(hand, hidden)
    cards.waiting.clear()
    cards.placed.clear()
    cards.in_doubt, hand.held_folds = True, []


def unchecked_slots(hand: Hand) -> list[Slot]:
    """The card positions that were filled from scans since a player last acted."""
    cards = hand.cards
    deals = [deal for deal in cards.placed if deal.street >= cards.checked]
    return [slot for deal in deals for slot in deal.slots if slot not in cards.keyed]


def _withdraw_unchecked(hand: Hand) -> None:
    forget(hand, unchecked_slots(hand))
    hand.cards.placed = [deal for deal in hand.cards.placed if deal.street < hand.cards.checked]


def forget(hand: Hand, where: list[Slot]) -> None:
    for slot in where:
        _believe(hand, slot, UNKNOWN)
    losing = {pile for pile, _ in where}
    for player in hand.players:
        if player.shown and player.seat in losing:
            player.shown = UNKNOWN not in hand.dealt_so_far(player)


def _believe(hand: Hand, slot: Slot, card: Card) -> None:
    if slot not in hand.cards.keyed and slot[1] < len(hand.cards.piles[slot[0]]):
        hand.cards.piles[slot[0]][slot[1]] = card
