"""Cards read by antennas. A card sliding past is read too, so a reading only ever adds a card."""

from tablectl.model.card import UNKNOWN, Card
from tablectl.model.commands import Sense
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import cross_checks, dealing, piles, scanning, seen, showdown
from tablectl.rules.poker.hand import BOARD, BOARD2, MUCK, Hand, Player

_PILES = {"board": BOARD, "board2": BOARD2, "muck": MUCK}


def sense(hand: Hand, command: Sense, context: RuleContext) -> None:
    scanning.check_scanning(hand)
    cards, card = hand.cards, command.scan.card
    pile = command.place if isinstance(command.place, int) else _PILES[command.place]
    if command.gone:
        cards.on_board = [each for each in cards.on_board if each != (pile, card)]
        cards.lying = [each for each in cards.lying if each != (pile, card)]
        showdown.settle(hand, context)
        return
    scanning.admit(hand, command.scan)
    if card == UNKNOWN:
        return
    if hand.leads and pile == MUCK:
        # It only slid over the board, whose antenna is slow to notice that a card has gone.
        cards.lying = [each for each in cards.lying if each[1] != card]
    if pile in hand.boards:
        if hand.leads and (pile, card) not in cards.lying:
            cards.lying.append((pile, card))
            cards.lain += [(pile, card)] * ((pile, card) not in cards.lain)
        if hand.stage == "showdown":
            dealing.check_board(hand)
        _on_board(hand, pile, card)
        showdown.settle(hand, context)
    elif (pile == MUCK or hand.find(pile)) and (pile, card) not in cards.sensed:
        cards.sensed.append((pile, card))
        if hand.leads and pile == MUCK:
            cross_checks.note_early_muck(hand, card)


def fill_board(hand: Hand, context: RuleContext) -> None:
    """From cards that reached the antenna before they were due, or before the shoe was found wrong."""
    before = len(hand.cards.keyed)
    if not hand.cards.waiting:
        for pile, card in hand.cards.lying:
            _on_board(hand, pile, card)
    if len(hand.cards.keyed) != before:
        showdown.settle(hand, context)


def believed(hand: Hand, player: Player) -> list[Card]:
    """A hidden hand, from the keys, the shoe and its seat's antenna together. A conflict means unknown."""
    pile = hand.dealt_so_far(player)
    if player.shown or all((player.seat, index) in hand.cards.keyed for index in range(len(pile))):
        return pile
    if any(street.passes for street in hand.game.streets[: hand.street + 1]):
        return pile
    own, known = _own_cards(hand, player), [card for card in pile if card != UNKNOWN]
    if len(known) == len(pile):
        agreed = set(own) <= set(known) or set(known) <= set(own)
        return pile if agreed else [UNKNOWN] * len(pile)
    rivals = {other.seat for other in hand.live if other is not player and not other.shown}
    shared = any(card in own for seat, card in hand.cards.sensed if seat in rivals)
    # No antenna reads seven cards, so up cards that the table can check need not have lain on it.
    beside = [card for card in seen.up_cards(hand, player) if card in known and card not in own]
    own += beside
    sensed = sum(seat == player.seat for seat, _ in hand.cards.sensed)
    # After a draw, five cards could as well be the old ones, with the new ones missed.
    all_seen = sensed + len(beside) >= len(pile) + player.drew
    if len(own) != len(pile) or shared or not all_seen or not set(known) <= set(own):
        return pile
    rest = iter(card for card in own if card not in known)
    return [next(rest) if card == UNKNOWN else card for card in pile]


def _own_cards(hand: Hand, player: Player) -> list[Card]:
    """What a seat's antenna saw, less what is known to have been passing on its way elsewhere."""
    sensed = hand.cards.sensed
    if all(pile != player.seat for pile, _ in sensed):
        return []
    folded = {other.seat for other in hand.players if other.folded}
    first_seen = {card: pile for pile, card in reversed(sensed)}
    elsewhere = seen.public_elsewhere(hand, player) | {c for pile, c in sensed if pile == MUCK}
    return [
        card
        for pile, card in sensed
        if pile == player.seat
        and (card == UNKNOWN or (card not in elsewhere and first_seen[card] not in folded))
    ]


def _on_board(hand: Hand, pile: int, card: Card) -> None:
    """It fills the first deal that is due and not known, and no more: a surplus card is never published."""
    if hand.twice_from:
        # One antenna may lie under both boards, and cannot tell them apart.
        return
    cards = hand.cards
    boards = {each: cards.piles[each] for each in hand.boards}
    placed = {card for held in cards.piles.values() for card in held} | {card for _, card in cards.sensed}
    sizes = hand.game.board_sizes[: hand.streets_due]
    size = next((n for n in sizes if any(UNKNOWN in board[:n] for board in boards.values())), None)
    if card in placed or size is None or any(card == each for _, each in cards.on_board):
        return
    cards.on_board = [each for each in (*cards.on_board, (pile, card)) if each[1] not in boards[each[0]]]
    arrived = {each: [card for where, card in cards.on_board if where == each] for each in boards}
    if all(len(arrived[each]) == board[:size].count(UNKNOWN) for each, board in boards.items()):
        whole = {
            each: [arrived[each].pop(0) if card == UNKNOWN else card for card in board[:size]]
            for each, board in boards.items()
        }
        cards.on_board = []
        dealing.close_deals(hand, sizes.index(size) + 1)
        for each, board in whole.items():
            piles.key(hand, each, dict(enumerate(board)))
