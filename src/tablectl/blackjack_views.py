"""Blackjack's part of the public view. The hole card and split aces are in it only once they are turned."""

from typing import Literal

from msgspec import Struct

from tablectl.cards.card import Card
from tablectl.commands import PlayMove, Stage


class SpotView(Struct, frozen=True, kw_only=True):
    """One of a player's hands."""

    seat: int
    bet: int
    # `??` for one that was not read.
    cards: tuple[Card, ...]
    face_down: int = 0
    total: int | None = None
    soft: bool = False
    doubled: bool = False
    acting: bool = False
    # `Blackjack`, `Bust`, `Stands`, `Surrender` or `Even money`; at the end `Wins`, `Loses` or `Push`.
    says: str = ""
    # Until it has a result from the cards or from the dealer.
    open: bool = True
    # Won or lost. In the `confirm` phase, what OK would pay.
    net: int | None = None


class InsuranceView(Struct, frozen=True, kw_only=True):
    seat: int
    bet: int
    net: int | None = None


class DangerView(Struct, frozen=True, kw_only=True):
    """As the stacks stand, this seat would go out. It is `behind` the lowest that would not."""

    seat: int
    behind: int


class BlackjackView(Struct, frozen=True, kw_only=True):
    stage: Stage
    grand: bool
    # Of the hand in play or just ended; before the first, of that one. `hands` is None in a qualifier.
    hands: int | None
    minimum: int
    elimination_hand: bool
    # The next hand's minimum; and the next rise, with how many hands away it is.
    next_minimum: int
    rise: tuple[int, int] | None = None
    # Between hands: 1 if the next is an elimination hand. In a hand, counted from the one after it.
    hands_to_elimination: int | None = None
    danger: tuple[DangerView, ...] = ()
    # The seats in a playoff that is due or running, and which of its two hands is in play or next.
    playoff: tuple[int, ...] = ()
    playoff_hand: int = 0
    waiting: tuple[str, ...] = ()
    over: bool = False
    advance: int = 0
    host_prize: str = ""
    # In the order of acting.
    spots: tuple[SpotView, ...] = ()
    insurance: tuple[InsuranceView, ...] = ()
    # The dealer's cards are the table's `board`.
    hole_face_down: bool = False
    dealer_total: int | None = None
    dealer_says: Literal["", "Play on", "Blackjack", "Dealer draws", "Dealer stands", "Dealer busts"] = ""
    # What the hand to act may do besides hit, and the most that it may double for.
    may: tuple[PlayMove, ...] = ()
    most_double: int = 0
    may_insure: tuple[int, ...] = ()
    # Scans are not being placed, so each result is keyed.
    blind: bool = False
    cards_left: int | None = None
    shuffle_due: bool = False
    burn_due: bool = False
