"""Places keyed or antenna-read cards, overriding scan order."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from tablectl.model.card import JOKER, UNKNOWN, Card, Scan
from tablectl.model.refusal import Refusal
from tablectl.rules.poker import seen
from tablectl.rules.poker.hand import ROLLED, Hand, Player


def key_checked(hand: Hand, pile: int, faces: Mapping[int, Card]) -> None:
    """Places keyed cards, after checking them against public cards only."""
    check_no_repeat(faces.values())
    for card in faces.values():
        check_in_deck(hand, card)
    replaced = [(pile, index) for index in faces]
    if 0 < pile < ROLLED:
        replaced += [slot for slot in seen.own_slots(hand, pile) if slot[0] != pile]
    if clash := sorted(seen.public_cards(hand, apart_from=replaced).intersection(faces.values())):
        raise Refusal(
            "card_already_out", f"{clash[0]} is already face up elsewhere. Correct whichever is wrong."
        )
    key(hand, pile, faces)


def key(hand: Hand, pile: int, faces: Mapping[int, Card]) -> None:
    """Places keyed cards by position. Scans can no longer change them."""
    cards = hand.cards
    cards.disproved = False
    _drop_hidden(hand, set(faces.values()) - {UNKNOWN}, pile)
    for index, card in faces.items():
        cards.piles[pile][index] = card
        if (pile, index) not in cards.keyed:
            cards.keyed.append((pile, index))


def lose_track(hand: Hand, player: Player) -> None:
    """Forgets a player's cards after an unseen swap. The old ones still count as out of the stub."""
    cards, held = hand.cards, hand.cards.piles[player.seat]
    cards.passed[:0] = [card for card in held if card != UNKNOWN]
    cards.piles[player.seat] = [UNKNOWN] * len(held)
    cards.keyed = [slot for slot in cards.keyed if slot[0] != player.seat]
    player.shown = False


def check_in_deck(hand: Hand, card: Card) -> None:
    if card != UNKNOWN and card not in hand.game.deck:
        fix = "The joker must be called with the game." if card == JOKER else "Take it out of the deck."
        raise Refusal("not_in_deck", f"That card is no part of this game's deck. {fix}")


def check_no_repeat(keyed: Collection[Card]) -> None:
    faces = [card for card in keyed if card != UNKNOWN]
    if len(set(faces)) < len(faces):
        raise Refusal("card_repeated", "The same card was given twice. Key them again.")


def _drop_hidden(hand: Hand, faces: set[Card], into: int) -> None:
    """Silently forgets a hidden copy of a card. A refusal would let the keys probe for hidden cards."""
    cards = hand.cards

    def without(scans: Sequence[Scan]) -> list[Scan]:
        return [Scan(UNKNOWN) if each.card in faces else each for each in scans]

    for pile, held in cards.piles.items():
        # A rolled card is rightly in its owner's hand as well.
        if not faces.isdisjoint(held) and (min(pile, into) <= 0 or abs(pile - into) != ROLLED):
            cards.piles[pile] = [UNKNOWN if card in faces else card for card in held]
    cards.waiting = without(cards.waiting)
    cards.placed = [replace(deal, scans=tuple(without(deal.scans))) for deal in cards.placed]
    cards.sensed = [
        (pile, UNKNOWN if card in faces and pile != into else card) for pile, card in cards.sensed
    ]
