"""The board's and the muck's antennas check what the shoe's order said (A8)."""

from tablectl.model.card import UNKNOWN, Card
from tablectl.rules.poker.hand import MUCK, Hand, Slot


def mucked(hand: Hand) -> set[Card]:
    return {card for pile, card in hand.cards.sensed if pile == MUCK} - {UNKNOWN}


def unconfirmed_board(hand: Hand) -> list[Slot]:
    """The board's cards that only the shoe vouches for."""
    cards = hand.cards
    return [
        (pile, index)
        for pile in hand.boards
        for index, card in enumerate(cards.piles[pile])
        if card != UNKNOWN and (pile, index) not in cards.keyed and (pile, card) not in cards.lain
    ]


def board_disagrees(hand: Hand) -> bool:
    """It lasts only while the card lies there, since a card that slides past is read too."""
    cards = hand.cards
    if not cards.lying or not cards.placed:
        return False
    tabled = {card for player in hand.players if player.shown for card in cards.piles[player.seat]}
    placed = {card: pile for pile, held in cards.piles.items() for card in held}
    waiting = {each.card for each in cards.waiting}
    return any(
        placed[card] != pile if card in placed else card not in waiting and bool(unconfirmed_board(hand))
        for pile, card in cards.lying
        if card not in tabled
    )


def muck_disagrees(hand: Hand) -> bool:
    """A card there must be a burn or from a hand, unless the board's antenna saw it on the board first."""
    cards, there = hand.cards, mucked(hand)
    if not there or not cards.placed or hand.game.swaps_cards:
        return False
    if any(cards.piles[pile][index] in there for pile, index in unconfirmed_board(hand)):
        return True
    # A card that the shoe never gave may be from a deal that was known to be short, or was sent back.
    all_placed = len(cards.placed) == cards.dealt and cards.sent_back is None and not cards.keyed
    known = {each.card for each in cards.waiting}.union(*cards.piles.values())
    return (
        all_placed and UNKNOWN not in {s.card for d in cards.placed for s in d.scans} and not there <= known
    )


def loser_is_not_mucked(hand: Hand, winners: set[int]) -> tuple[int, int] | None:
    """A winner whose cards are in the muck, and a rival whose cards are not. Both hands are face up."""
    there = mucked(hand)
    gone = {p.seat: not there.isdisjoint(hand.held(p)) for p in hand.live if p.shown}
    pairs = ((won, lost) for won in winners for lost in gone.keys() - winners)
    return next(((won, lost) for won, lost in sorted(pairs) if gone.get(won) and not gone[lost]), None)
