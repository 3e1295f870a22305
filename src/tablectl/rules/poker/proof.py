"""Passing the winning hand over the shoe's reader in place of OK (A7)."""

from tablectl.model.card import Card
from tablectl.rules.poker import cross_checks, pots
from tablectl.rules.poker.hand import Award, Hand, Player

# Time enough to pick up a second hand, if the pot is really split.
PAUSE = 3000


def winners(hand: Hand, awards: list[Award]) -> list[Player]:
    """Those who would be paid on the strength of their cards."""
    seats = {award.seat for award in awards if len(pots.contenders(hand, hand.pots[award.pot])) > 1}
    return [player for player in hand.live if player.seat in seats]


def take(hand: Hand, card: Card, awards: list[Award]) -> None:
    """Any other hand that comes before the winner's is what the dealer takes for the winning one."""
    paid = winners(hand, awards)
    rivals = {card for player in hand.live if player not in paid for card in hand.held(player)}
    if card in rivals and any(_unproved(hand, player) for player in paid):
        hand.cards.disproved = True
    # One card of a loser's shows whose hand is whose. More says that the hand has a share of the pot.
    passed = (set(hand.cards.proved).intersection(hand.held(p)) for p in hand.live if p not in paid)
    if hand.muck_antenna is not None and any(len(cards) > 1 for cards in passed):
        hand.cards.disproved = True


def may_be_split(hand: Hand, awards: list[Award]) -> bool:
    """At a live table, a misread card may hide a tie with any hand that is still on the felt."""
    paid = {award.seat for award in awards}
    losers = [player for player in hand.live if player.seat not in paid]
    return hand.muck_antenna is not None and not all(cross_checks.is_mucked(hand, p) for p in losers)


def is_complete(hand: Hand, awards: list[Award]) -> bool:
    return not (hand.cards.disproved or hand.cards.waiting or wanted(hand, awards))


def wanted(hand: Hand, awards: list[Award]) -> list[Player]:
    """Whose cards must still pass the reader."""
    paid = winners(hand, awards)
    if missing := [player for player in paid if _unproved(hand, player)]:
        return missing
    if hand.muck_antenna is None:
        return []
    # One missed scan and one stray move the hands between them along by a seat. The winning hand would then
    # match, and belong to the neighbour. A card of the neighbour's own rules that out.
    early = any(player.seat in hand.mucked_early for player in hand.live)
    seen = set(hand.cards.proved) | (set() if early else cross_checks.mucked(hand))
    places = {(hand.players.index(player) + step) % len(hand.players) for player in paid for step in (-1, 1)}
    return [
        player
        for place, player in enumerate(hand.players)
        if place in places and player.shown and not player.folded and seen.isdisjoint(hand.held(player))
    ]


def _unproved(hand: Hand, player: Player) -> bool:
    up = hand.up_places(player)
    return any(card not in hand.cards.proved for n, card in enumerate(hand.held(player)) if n not in up)
