"""The public view: all that a screen, a light, a script or the network is ever given.

These fields are the allow-list. None may hold, or depend on, a card that is not face up on the felt.
Amounts are in hundredths (see `amounts`).
"""

from typing import Literal

from msgspec import Struct

from tablectl.cards.card import Card
from tablectl.commands import Tracking

Phase = Literal[
    "seating",  # fewer than two players
    "ready",  # between hands
    "break",  # between hands, and none may start
    "betting",
    "showdown",  # betting is over: waiting for the rest of the board, the hands, or a winner
    "confirm",  # the hands are tabled and judged: waiting for the dealer's OK
    "finished",
]
Repair = Literal[
    "misdeal", "exposed", "premature", "missed", "unscan", "stack", "adjust", "button", "kill",
    "outofturn", "abandon",
]  # fmt: skip


class View(Struct, frozen=True, kw_only=True):
    pass


class BlindsView(View, frozen=True, kw_only=True):
    small: int
    big: int
    ante: int = 0
    big_blind_ante: bool = False


class ClockView(View, frozen=True, kw_only=True):
    status: Literal["waiting", "running", "paused"]
    # In a break, the level just played.
    level: int
    on_break: bool
    # None while the last level holds.
    seconds_left: int | None
    # The whole length of this level or break.
    seconds: int
    # What a hand would start with: in a break, the blinds that follow it.
    blinds: BlindsView
    next_blinds: BlindsView | None
    seconds_to_break: int | None


class PlaceView(View, frozen=True, kw_only=True):
    name: str
    place: int
    prize: int


class EventView(View, frozen=True, kw_only=True):
    title: str
    currency: str
    entrants: int
    players_left: int
    average_stack: int
    starting_stack: int
    smallest_chip: int
    payouts: tuple[int, ...]
    # Best first.
    places: tuple[PlaceView, ...]
    finished: bool
    # Chips taken out of play by a rule.
    removed: int = 0
    # Name: table, for everyone still in.
    tables: dict[str, int] = {}
    # The house's switches for the wall. The dealer's screen shows both regardless.
    show_pot: bool = True
    show_stacks: bool = True


class SeatView(View, frozen=True, kw_only=True):
    seat: int
    name: str
    stack: int
    # False while the stack is only what it was when last tracked.
    counted: bool = True
    away: bool = False
    # Of the hand in play or just ended. `waiting` was not dealt in; `out` lost their last chip in it.
    status: Literal["waiting", "live", "all-in", "folded", "out"] = "waiting"
    # In front of them on this street.
    bet: int = 0
    # Their last action on this street, such as `Raise` or `Big blind`.
    did: str = ""
    face_down: int = 0
    face_up: tuple[Card, ...] = ()
    # Once shown with the whole board: such as `Two pair, kings and nines`, and the five that make it.
    hand_name: str = ""
    best_five: tuple[Card, ...] = ()
    # Paid to them from this hand; in the `confirm` phase, what OK would pay.
    won: int = 0


class TurnView(View, frozen=True, kw_only=True):
    seat: int
    to_call: int
    # Both None when this player may not bet or raise.
    min_raise_to: int | None
    max_raise_to: int | None
    # False when nobody has bet, so that chips would be a bet and not a raise.
    raising: bool


class PotView(View, frozen=True, kw_only=True):
    # `Main pot`, `Side pot 1`, or just `Pot`.
    title: str
    amount: int
    seats: tuple[int, ...]


class AwardView(View, frozen=True, kw_only=True):
    pot: str
    seat: int
    name: str
    amount: int
    # The part of `amount` that is an odd chip.
    odd: int = 0
    hand_name: str = ""


class TableView(View, frozen=True, kw_only=True):
    number: int
    seat_count: int
    # Of the hand in play; between hands, of the next.
    tracking: Tracking
    phase: Phase
    # One sentence for the dealer: what to deal, ask or press next.
    prompt: str
    # The last key, read back, such as `Seat 4 raises TO 600`.
    echo: str = ""
    # A ruling that the whole room must see.
    announcement: str = ""
    # Why the director was called (perhaps empty), until the call is answered.
    floor_call: str | None = None
    # In seat order. A player who went out on the hand just ended stays until the next.
    seats: tuple[SeatView, ...] = ()
    blinds: BlindsView
    # The rest describes the hand in play or just ended.
    hand_number: int = 0
    game: str = ""
    street: str = ""
    button: int | None = None
    small_blind_seat: int | None = None
    big_blind_seat: int | None = None
    # Between hands, where the button goes next.
    next_button: int | None = None
    # All that is in, this street's bets included; `pots` holds only finished streets.
    pot: int = 0
    pots: tuple[PotView, ...] = ()
    # `??` stands for a card that the box did not read, before or beside one that it did.
    board: tuple[Card, ...] = ()
    # How many board cards should be on the felt by now, and how many cards make a player's hand.
    board_due: int = 0
    hand_size: int = 0
    turn: TurnView | None = None
    # S17: the live seats that have yet to show, in the order they should.
    to_show: tuple[int, ...] = ()
    # Paid; in the `confirm` phase, what OK would pay.
    awards: tuple[AwardView, ...] = ()
    # Of the deal in progress or just completed. Both 0 when scans are not being placed.
    scans_seen: int = 0
    scans_expected: int = 0
    in_doubt: bool = False
    # Tabled cards that were scanned again to prove them.
    proved: tuple[Card, ...] = ()
    shot_clock_seconds: int | None = None
    # This house's ruling for each repair, in a sentence.
    rulings: dict[Repair, str] = {}


class PublicView(View, frozen=True, kw_only=True):
    clock: ClockView
    event: EventView
    table: TableView
