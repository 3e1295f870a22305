"""Passing the winning hand over the shoe's reader in place of OK (A7)."""

from tablectl.model.card import Card
from tablectl.rules.poker import cross_checks, pots
from tablectl.rules.poker.hand import Award, Hand, Player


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
    seen = cross_checks.mucked(hand).union(hand.cards.proved)
    places = {hand.players.index(player) + step for player in paid for step in (-1, 1)}
    return [
        player
        for place, player in enumerate(hand.players)
        if place in places and player.shown and not player.folded and seen.isdisjoint(hand.held(player))
    ]


def _unproved(hand: Hand, player: Player) -> bool:
    up = hand.up_places(player)
    return any(card not in hand.cards.proved for n, card in enumerate(hand.held(player)) if n not in up)
