"""What a table tells the floor. No message holds a card that is not public."""

from typing import Literal

from msgspec import Struct

from tablectl.blackjack.contest import Contest
from tablectl.cards.card import Card
from tablectl.commands import Tracking
from tablectl.events import Event, Ruling
from tablectl.link.terms import Move


class Entered(Event, frozen=True):
    name: str
    chips: int = 0


class Withdrew(Event, frozen=True):
    """Seated by mistake, or never came (L11). They have no place."""

    name: str


class Renamed(Event, frozen=True):
    name: str
    new_name: str


class Busted(Event, frozen=True):
    """Everyone who went out together, with the stacks that they began the hand with (S26)."""

    stacks: dict[str, int]
    # Busts rank by when they happened, not by when the floor hears of them.
    at: int
    # C4: those who may still re-buy, and so have no place yet.
    deciding: tuple[str, ...] = ()
    # S28: the hand that every table played at once.
    shared_hand: int | None = None


class Decided(Event, frozen=True):
    name: str
    stays: bool


class LedgerLine(Event, frozen=True):
    """S1: chips entering play, or leaving it if negative."""

    chips: int
    reason: str
    name: str = ""
    # Taken out of play by a rule.
    by_rule: bool = False
    # A count that put the box right. At a table whose chips are all there, these sum to zero.
    correction: bool = False


class FloorCalled(Event, frozen=True):
    reason: str


class Warned(Event, frozen=True):
    name: str
    reason: str
    at: int


class Cash(Event, frozen=True):
    """Money that a player handed over; or, for a cash-out, was handed."""

    name: str
    kind: Literal["buy-in", "rebuy", "cash-out", "jackpot"]
    amount: int
    taken_by: str = ""
    at: int = 0


class Bounty(Event, frozen=True):
    """K5-K7. `debt` is the part of `amount` that the payer's stack could not cover."""

    game: str
    payer: str
    payee: str
    amount: int
    debt: int = 0


class HighHand(Event, frozen=True):
    """A hand that was shown, and might be the room's best (K8, D5)."""

    name: str
    # Only for ranking hands within one night.
    strength: int
    hand_name: str
    five: tuple[Card, ...]
    # On the player's word, as against seen by the box.
    called: bool = False
    rounds_closed: int = 0


# What an undo can take back.
Fact = (
    Entered
    | Withdrew
    | Renamed
    | Busted
    | Decided
    | LedgerLine
    | FloorCalled
    | Warned
    | Cash
    | Bounty
    | HighHand
)


class Retraction(Event, frozen=True):
    """An undo. It carries the fact whole, so that the floor need keep no history to take it back."""

    fact: Fact


class Released(Event, frozen=True):
    """Neither end of a move is ever retracted, so no undo can put a player at two tables."""

    # Whole, for a floor that has since dropped it, or has been restored from before it.
    move: Move


class Arrived(Event, frozen=True):
    move: int
    name: str
    seat: int
    source: int | None = None


class OrderRefused(Event, frozen=True):
    order: int
    refusal: str


class Sitter(Struct, frozen=True, omit_defaults=True):
    seat: int
    name: str
    stack: int
    counted: bool = True
    rebuys: int = 0
    reserved: bool = False
    # While they are away: the clock's `played` when they left, less any earlier absence that still counts.
    away_since: int | None = None
    deciding: bool = False


class Standing(Event, frozen=True):
    """The table as of the last hand that ended. It replaces the last one, so it is never retracted."""

    sitters: tuple[Sitter, ...] = ()
    playing: bool = False
    tracking: Tracking = "cards"
    hand_number: int = 0
    # The button, small blind and big blind that the next hand follows from.
    orbit: tuple[int, int, int] | None = None
    shared_hand: int = 0
    rounds_closed: int = 0
    colour_ups: int = 0
    # At a blackjack table. It comes without its hand and its shoe, which hold hidden cards.
    contest: Contest | None = None


Report = Fact | Standing | Retraction | Released | Arrived | OrderRefused | Ruling
