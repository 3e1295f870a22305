"""The board's and the muck's antennas check what the shoe's order said (A8)."""

from tablectl.model.card import UNKNOWN, Card
from tablectl.rules.poker.hand import MUCK, Hand, Player, Slot


def mucked(hand: Hand) -> set[Card]:
    return {card for pile, card in hand.cards.sensed if pile == MUCK} - {UNKNOWN}


def is_mucked(hand: Hand, player: Player) -> bool:
    """One card may be a stray, or a neighbour's. No antenna reads all of a larger hand."""
    return len(mucked(hand).intersection(hand.held(player))) >= 2


def note_early_muck(hand: Hand, card: Card) -> None:
    """With the last street checked round, a loser may throw the hand away before any key says so."""
    if hand.stage == "betting" and (hand.bet or hand.street < len(hand.game.streets) - 1):
        owners = (player.seat for player in hand.live if card in hand.held(player))
        hand.mucked_early += [seat for seat in owners if seat not in hand.mucked_early]


def losers_to_muck(hand: Hand, winners: set[int]) -> list[Player]:
    """At a table with a muck antenna, the beaten hands that it has yet to vouch for."""
    if not hand.muck_antenna or not _rests_on_the_shoe(hand):
        return []
    return [player for player in hand.live if player.seat not in winners and not is_mucked(hand, player)]


def muck_objects(hand: Hand, winners: set[int]) -> str:
    """Why the muck does not bear out a showdown, if it does not. Every hand named is face up.

    The dealer mucks the hands that really lost, so those must be the ones that the box has losing.
    """
    there, shown = mucked(hand), [player for player in hand.live if player.shown]
    gone = [player for player in shown if not there.isdisjoint(hand.held(player))]
    won = next((player.name for player in gone if player.seat in winners), "")
    kept = next((p.name for p in shown if p.seat not in winners and p not in gone), "")
    if won and kept:
        return f"{won}'s cards are in the muck, and {kept}'s are not."
    if not hand.muck_antenna or not _rests_on_the_shoe(hand):
        return ""
    if won:
        return f"{won}'s cards are in the muck."
    if early := [player.name for player in shown if player.seat in hand.mucked_early]:
        return f"A card that the screen gives to {early[0]} was in the muck before the showdown."
    if waiting := losers_to_muck(hand, winners):
        return f"{waiting[0].name}'s cards have not reached the muck."
    return ""


def _rests_on_the_shoe(hand: Hand) -> bool:
    slots = ((player.seat, n) for player in hand.live for n in range(len(hand.held(player))))
    return any(slot not in hand.cards.keyed for slot in slots)


def unconfirmed_board(hand: Hand) -> list[Slot]:
    """The board's cards that only the shoe vouches for."""
    cards = hand.cards
    lain = {card for _, card in cards.lain}
    return [
        (pile, index)
        for pile in hand.boards
        for index, card in enumerate(cards.piles[pile])
        if card != UNKNOWN and (pile, index) not in cards.keyed and card not in lain
    ]


def board_disagrees(hand: Hand) -> bool:
    """It lasts only while the card lies there, since a card that slides past is read too."""
    cards = hand.cards
    if not cards.lying or not cards.placed:
        return False
    placed = {card: pile for pile, held in cards.piles.items() for card in held}
    if not (misplaced := [card for pile, card in cards.lying if placed.get(card) != pile]):
        return False
    tabled = {card for player in hand.players if player.shown for card in cards.piles[player.seat]}
    # When it is run twice, one antenna may lie under both boards.
    tabled |= {card for card, pile in placed.items() if hand.twice_from and pile in hand.boards}
    waiting = {each.card for each in cards.waiting}
    return any(
        card in placed or (card not in waiting and bool(unconfirmed_board(hand)))
        for card in misplaced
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
