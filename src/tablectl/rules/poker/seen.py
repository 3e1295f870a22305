"""Which cards are face up on the felt. Views, verdicts and the checks on keyed cards read only these."""

from bisect import bisect_left
from collections.abc import Collection

from tablectl.model.card import UNKNOWN, Card
from tablectl.rules.poker import cross_checks, dealing
from tablectl.rules.poker.hand import BOARD, BOARD2, ROLLED, Hand, Player, Slot


def board(hand: Hand, pile: int = BOARD) -> list[Card]:
    """The board's cards, up to the last deal of which any card is known."""
    if not hand.twice_from and (held := hand.cards.piles.get(pile, [])).count(UNKNOWN) == len(held):
        return []
    cards = _undisputed(hand, pile)
    if pile == BOARD2 and hand.twice_from:
        cards[: hand.shared_cards] = _undisputed(hand, BOARD)[: hand.shared_cards]
    known = len(_trimmed(cards))
    sizes = hand.game.board_sizes
    return cards[: sizes[bisect_left(sizes, known)]] if known else []


def whole_board(hand: Hand, pile: int = BOARD) -> list[Card] | None:
    cards = board(hand, pile)
    return cards if len(cards) == hand.game.board_size() and UNKNOWN not in cards else None


def up_slots(hand: Hand, player: Player) -> list[Slot]:
    """The positions of a player's cards that are due face up before any showdown."""
    if not hand.has_up_cards:
        return []
    if hand.rolled:
        pile = ROLLED + player.seat
        return [(pile, index) for index in range(len(hand.cards.piles.get(pile, ())))]
    return [(player.seat, index) for index in hand.up_places(player)]


def up_cards(hand: Hand, player: Player) -> list[Card]:
    """A player's up cards, with `??` for each that the box does not know."""
    slots = up_slots(hand, player)
    cards = _undisputed(hand, slots[0][0]) if slots else []
    return [cards[index] for _, index in slots]


def face_up(hand: Hand, player: Player) -> list[Card]:
    if player.shown:
        return _trimmed(ever_face_up(hand, player))
    return _trimmed(up_cards(hand, player)) if hand.has_up_cards and not player.folded else []


def ever_face_up(hand: Hand, player: Player) -> list[Card]:
    """Their whole hand, in order, as the table saw it before they gave it up."""
    if player.shown:
        held = hand.held(player)
        return _undisputed(hand, player.seat)[: len(held)] if hand.game.is_stud else held
    return before_showing(hand, player)


def before_showing(hand: Hand, player: Player) -> list[Card]:
    if not hand.has_up_cards:
        return [UNKNOWN] * len(hand.held(player))
    up = dict(zip((index for _, index in up_slots(hand, player)), up_cards(hand, player), strict=True))
    return [up.get(index, UNKNOWN) for index in range(len(hand.held(player)))]


def public_cards(hand: Hand, *, apart_from: Collection[Slot] = ()) -> set[Card]:
    piles = {pile: board(hand, pile) for pile in hand.boards}
    if hand.twice_from:
        piles[BOARD2][: hand.shared_cards] = [UNKNOWN] * hand.shared_cards
    for player in hand.players:
        if player.shown or (not player.folded and up_slots(hand, player)):
            rolling = hand.rolled and not player.shown
            piles[player.seat + (ROLLED if rolling else 0)] = ever_face_up(hand, player)
    return {
        card
        for pile, cards in piles.items()
        for index, card in enumerate(cards)
        if card != UNKNOWN and (pile, index) not in apart_from
    }


def own_slots(hand: Hand, seat: int) -> list[Slot]:
    return [(pile, n) for pile in (seat, ROLLED + seat) for n in range(len(hand.cards.piles.get(pile, ())))]


def public_elsewhere(hand: Hand, player: Player) -> set[Card]:
    return public_cards(hand, apart_from=own_slots(hand, player.seat))


def _trimmed(cards: list[Card]) -> list[Card]:
    size = len(cards)
    while size and cards[size - 1] == UNKNOWN:
        size -= 1
    return cards[:size]


def _undisputed(hand: Hand, pile: int) -> list[Card]:
    cards = list(hand.cards.piles.get(pile, ()))
    if pile in hand.boards and cross_checks.board_disagrees(hand):
        # One of them may really be a burn.
        wrong = cross_checks.unconfirmed_board(hand)
        cards = [UNKNOWN if (pile, index) in wrong else card for index, card in enumerate(cards)]
    if dealing.has_surplus(hand):
        # Off the screen at once, though `unscan` can still bring them back.
        for where, index in dealing.unchecked_slots(hand):
            if where == pile and index < len(cards):
                cards[index] = UNKNOWN
    return cards
