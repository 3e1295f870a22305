"""Blackjack's part of the public view. The hole card and split aces are in it only once they are turned."""

from typing import Literal

from msgspec import Struct

from tablectl.model.card import Card
from tablectl.model.commands import PlayMove, Stage

# How many of which chip, the largest first. Empty if the house lists no chips that make the amount.
Chips = tuple[tuple[int, int], ...]
DealerSays = Literal["", "Play on", "Blackjack", "Dealer draws", "Dealer stands", "Dealer busts"]


class SpotView(Struct, frozen=True, kw_only=True):
    """One of a player's hands."""

    seat: int
    # After the hand, someone from the waiting list may already have the seat.
    name: str = ""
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
    paid_in: Chips = ()


class InsuranceView(Struct, frozen=True, kw_only=True):
    seat: int
    name: str = ""
    bet: int
    net: int | None = None
    paid_in: Chips = ()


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
    # The hand in play or, between hands, the next: its number, and how many it puts out.
    number: int = 1
    puts_out: int = 0
    # The first hand that has not begun, which is 1 hand away.
    next_number: int = 1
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
    dealer_says: DealerSays = ""
    # What the hand to act may do besides hit, and the most that it may double for.
    may: tuple[PlayMove, ...] = ()
    most_double: int = 0
    may_insure: tuple[int, ...] = ()
    # Scans are not being placed, so each result is keyed.
    blind: bool = False
    cards_left: int | None = None
    shuffle_due: bool = False
    burn_due: bool = False
    # Between hands: the seat that bets first, if that bet will start the hand with no DEAL.
    first_bettor: int | None = None


class ContestView(Struct, frozen=True, kw_only=True):
    """One table, for the rest of the room."""

    table: int
    final: bool
    over: bool
    # Whether its hands are keyed.
    tracked: bool
    begun: bool
    # Of the hand in play, or else the next. None if it is not tracked, is over, or is in a playoff.
    hand: int | None
    minimum: int | None
    # 1 if it is that hand.
    hands_to_elimination: int | None
    # None in a qualifier.
    hands: int | None
    playoff: tuple[str, ...]
    waiting: tuple[str, ...]
