"""The cards that a record says each player holds, which the engine is not told until they are face up."""

from tablectl.model.card import UNKNOWN, Card
from tablectl.model.refusal import SetupError
from tablectl.rules.poker.hand import Hand, Player


class Dealt:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self.holes: dict[int, tuple[Card, ...]] = {player.seat: () for player in hand.players}
        self._unseen = set(hand.game.deck)
        self._stub = len(self._unseen) - hand.game.deals + 1 - (len(hand.game.streets) - hand.game.deals)

    def deal(self, cards: tuple[Card, ...]) -> None:
        self._stub -= len(cards)
        self._come_out(cards)

    def give(self, player: Player, cards: tuple[Card, ...]) -> None:
        size = self._hand.game.hand_size(self._hand.streets_due - 1)
        if len(self.holes[player.seat]) + len(cards) > size:
            raise SetupError(f"That gives {player.name} more than {size} cards.")
        self.deal(cards)
        self.holes[player.seat] += cards

    def held(self, player: Player, at_least: int = 0) -> list[Card]:
        """With `??` for each whose deal the record leaves out."""
        game, cards = self._hand.game, self.holes[player.seat]
        size = min(max(at_least, game.hand_size(self._hand.street)), game.hand_size())
        return [*cards, *[UNKNOWN] * (size - len(cards))]

    def discard(self, player: Player, cards: tuple[Card, ...]) -> None:
        held = self.held(player)
        for card in cards:
            if card in held:
                held.remove(card)
            elif UNKNOWN in held:
                self._come_out((card,))
                held.remove(UNKNOWN)
            else:
                raise SetupError(f"{player.name} does not hold {card}. Correct the deal or the discard.")
        self.holes[player.seat] = tuple(held)

    def reveal(self, player: Player, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        """The whole hand so far, once these have taken the places of cards that were not known."""
        held = self.held(player, len(cards))
        new = tuple(card for card in cards if card != UNKNOWN and card not in held)
        if len(new) > held.count(UNKNOWN):
            raise SetupError(f"{player.name} was dealt other cards. Correct the deal or the show.")
        self._come_out(new)
        for card in new:
            held[held.index(UNKNOWN)] = card
        self.holes[player.seat] = tuple(held)
        return tuple(held)

    def _come_out(self, cards: tuple[Card, ...]) -> None:
        for card in cards:
            if card in self._unseen:
                self._unseen.remove(card)
            elif card != UNKNOWN:
                self._check_comes_again(card)

    def _check_comes_again(self, card: Card) -> None:
        """S23: once the stub has run out, a card that was thrown away may be dealt again."""
        if card not in self._hand.game.deck:
            raise SetupError(f"{card} is no part of this game's deck. Correct the card or the variant.")
        if self._stub >= 0 or any(card in self.holes[player.seat] for player in self._hand.live):
            raise SetupError(f"{card} is dealt twice. Correct whichever is wrong.")
