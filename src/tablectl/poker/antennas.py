"""Cards sensed where they lie. One sliding past looks like one that belongs, so an antenna only adds."""

from tablectl.cards.card import UNKNOWN, Card
from tablectl.commands import Sense
from tablectl.poker import dealing, piles, scanning, seen, showdown
from tablectl.poker.hand import BOARD, MUCK, Hand, Player
from tablectl.referee import Referee


def sense(hand: Hand, command: Sense, referee: Referee) -> None:
    scanning.check_scanning(hand)
    cards, card = hand.cards, command.scan.card
    if command.gone:
        cards.on_board = [each for each in cards.on_board if each != card]
        return
    scanning.admit(hand, command.scan)
    if card == UNKNOWN:
        return
    if command.place == "board":
        _on_board(hand, card)
        showdown.settle(hand, referee)
        return
    pile = MUCK if command.place == "muck" else command.place
    if (pile == MUCK or hand.find(pile)) and (pile, card) not in cards.sensed:
        cards.sensed.append((pile, card))


def believed(hand: Hand, player: Player) -> list[Card]:
    """A hidden hand, from the keys, the shoe and its seat's antenna together. A conflict means unknown."""
    pile = hand.cards.piles[player.seat]
    if player.shown or hand.cards.keyed.get(player.seat, 0) == len(pile):
        return pile
    own, known = _own_cards(hand, player), [card for card in pile if card != UNKNOWN]
    if len(known) == len(pile):
        agreed = set(own) <= set(known) or set(known) <= set(own)
        return pile if agreed else [UNKNOWN] * len(pile)
    rivals = {other.seat for other in hand.live if other is not player and not other.shown}
    shared = any(card in own for seat, card in hand.cards.sensed if seat in rivals)
    if len(own) != len(pile) or shared or not set(known) <= set(own):
        return pile
    rest = iter(card for card in own if card not in known)
    return [next(rest) if card == UNKNOWN else card for card in pile]


def _own_cards(hand: Hand, player: Player) -> list[Card]:
    """What a seat's antenna saw, less what is known to have been passing on its way elsewhere."""
    sensed = hand.cards.sensed
    folded = {other.seat for other in hand.players if other.folded}
    first_seen = {card: pile for pile, card in reversed(sensed)}
    elsewhere = seen.public_cards(hand, apart_from=player.seat) | {c for pile, c in sensed if pile == MUCK}
    return [
        card
        for pile, card in sensed
        if pile == player.seat
        and (card == UNKNOWN or (card not in elsewhere and first_seen[card] not in folded))
    ]


def _on_board(hand: Hand, card: Card) -> None:
    """It fills the first deal that is due and not known, and no more: a surplus card is never published."""
    cards, board = hand.cards, hand.cards.piles[BOARD]
    placed = any(card in pile for pile in cards.piles.values()) or any(card == c for _, c in cards.sensed)
    size = next((n for n in seen.board_sizes(hand)[: hand.streets_due] if UNKNOWN in board[:n]), None)
    if placed or size is None or card in cards.on_board:
        return
    cards.on_board = [each for each in (*cards.on_board, card) if each not in board]
    if len(cards.on_board) == board[:size].count(UNKNOWN):
        arrived = iter(cards.on_board)
        whole = [next(arrived) if each == UNKNOWN else each for each in board[:size]]
        cards.on_board = []
        dealing.close_deals(hand, seen.board_sizes(hand).index(size) + 1)
        piles.key(hand, BOARD, [*whole, *board[size:]], size)
