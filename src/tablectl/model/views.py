"""The public view: all that a screen, a light, a script or the network is ever given.

These fields are the allow-list. None may hold, or depend on, a card that is not face up on the felt.
Amounts are in hundredths (see `amounts`).
"""

from typing import Literal

from msgspec import Struct

from tablectl.model.blackjack_views import BlackjackView, ContestView
from tablectl.model.bounty_views import BountiesView
from tablectl.model.card import Card
from tablectl.model.commands import SideGameName, Tracking
from tablectl.model.formats import FEATURES, Features, FormatName
from tablectl.model.ledger_views import LedgerView
from tablectl.model.money import PurchaseKind
from tablectl.model.points import Points
from tablectl.model.records import ActionCode, Half, HandRecord, PaidPot

Phase = Literal[
    "seating",  # fewer than two players
    "ready",  # between hands
    "break",  # between hands, and none may start
    "betting",
    "drawing",  # `turn` says who
    "declaring",  # the same
    "passing",  # everyone at once
    "rolling",  # the same
    "wagering",  # blackjack: `turn` says who bets
    "dealing",
    "insurance",
    "playing",  # `turn` says who
    "dealer",
    "showdown",  # betting is over: waiting for the rest of the board, the hands, or a winner
    "confirm",  # the hands are tabled and judged: waiting for the dealer's OK
    "finished",
]
Repair = Literal[
    "misdeal", "exposed", "premature", "missed", "unscan", "stack", "adjust", "button", "kill",
    "outofturn", "abandon", "forgot", "bet", "payment",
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
    # Until re-buys close: 0 once they have, and None if the clock does not close them.
    rebuy_seconds: int | None = None
    # T1, T2. Both are closed in an event that has neither.
    add_on: Literal["ahead", "open", "closed"] = "closed"
    reentry_open: bool = False


class PlaceView(View, frozen=True, kw_only=True):
    name: str
    place: int
    prize: int
    # None outside a league.
    points: Points | None = None


class SeatingView(View, frozen=True, kw_only=True):
    """Where a player sits, or is on their way to."""

    name: str
    table: int
    seat: int
    # As of that table's last hand. None if it does not follow the stacks.
    stack: int | None = None


class MoveView(View, frozen=True, kw_only=True):
    name: str
    source: int
    table: int
    seat: int
    # False until their hand at `source` has ended.
    released: bool
    why: Literal["entry", "director", "balance", "break", "final"]


class ScoreView(View, frozen=True, kw_only=True):
    name: str
    # None for a round that they did not play.
    rounds: tuple[int | None, ...]
    total: int


class HighHandView(View, frozen=True, kw_only=True):
    prize: int
    # Empty until a hand has been shown.
    names: tuple[str, ...] = ()
    hand_name: str = ""
    five: tuple[Card, ...] = ()


class PurchaseView(View, frozen=True, kw_only=True):
    kind: PurchaseKind
    title: str
    chips: int
    price: int


class EventView(View, frozen=True, kw_only=True):
    title: str
    format: FormatName = "tournament"
    conduct: tuple[str, ...] = ()
    high_hand: HighHandView | None = None
    # High-hand money that has been won.
    bonuses: dict[str, int] = {}
    bounties: BountiesView = BountiesView()
    ledger: LedgerView | None = None
    currency: str
    entrants: int
    # T2: tickets and re-entries.
    entries: int = 0
    players_left: int
    average_stack: int
    starting_stack: int
    smallest_chip: int
    payouts: tuple[int, ...]
    # T5: what the organiser must add. T6: how many of the payouts are seats.
    shortfall: int = 0
    seats_to_win: int = 0
    # Best first.
    places: tuple[PlaceView, ...]
    finished: bool
    # Chips taken out of play by a rule.
    removed: int = 0
    # Name: table, for everyone still in.
    tables: dict[str, int] = {}
    # By table and seat.
    seating: tuple[SeatingView, ...] = ()
    moves: tuple[MoveView, ...] = ()
    hand_for_hand: bool = False
    licence: str = ""
    called_off: Literal["", "cancelled", "postponed"] = ""
    # Both 0 if the house has no set re-buy.
    rebuy_price: int = 0
    rebuy_chips: int = 0
    # T2: None if there is no re-entry. Then those who are out and have one left, the last out first.
    reentry_price: int | None = None
    may_reenter: tuple[str, ...] = ()
    # What a seated player may buy at a set price.
    purchases: tuple[PurchaseView, ...] = ()
    # In a night of rounds: which of how many, the scores so far (best first), and each table's official.
    round: int = 0
    rounds: int = 0
    scores: tuple[ScoreView, ...] = ()
    officials: dict[int, str] = {}
    # B18, B19: everyone's certificates as they will stand after this event, by the place that each was for.
    certificates: dict[str, tuple[int, ...]] = {}
    # Those among them that were won here.
    certificates_won: dict[str, int] = {}
    # T8: the places that the formula could not be worked out for, and why.
    points_faults: tuple[str, ...] = ()
    host_prize: str = ""
    contests: tuple[ContestView, ...] = ()
    # The house's switches for the wall. The dealer's screen shows both regardless.
    show_pot: bool = True
    show_stacks: bool = True
    show_results: bool = False

    @property
    def features(self) -> Features:
        return FEATURES[self.format]


class MadeHandView(View, frozen=True, kw_only=True):
    half: Half
    name: str
    five: tuple[Card, ...]


class SeatView(View, frozen=True, kw_only=True):
    seat: int
    name: str
    stack: int
    # False while the stack is only what it was when last tracked.
    counted: bool = True
    away: bool = False
    # Of the hand in play or just ended. `waiting` was not dealt in; `out` lost their last chip in it.
    status: Literal["waiting", "live", "all-in", "folded", "out"] = "waiting"
    # Out of their seat since that hand, with chips: moved, say, or cashed out.
    left: bool = False
    # In front of them on this street.
    bet: int = 0
    # Their last action on this street, unless they have since acted out of turn.
    action: ActionCode = ""
    # What to show of it, such as `Raise`, `Draws 2` or `Out of turn`.
    did: str = ""
    # The box supplied that action, from what a reader saw.
    supplied: bool = False
    # Their cards are in the muck, and they fold when their turn comes.
    fold_held: bool = False
    # What `folded` would give back: the calls that the box has supplied since their last keyed action.
    supplied_chips: int = 0
    face_down: int = 0
    face_up: tuple[Card, ...] = ()
    # Once shown with the whole board: such as `Two pair, kings and nines`, and the five that make it.
    hand_name: str = ""
    best_five: tuple[Card, ...] = ()
    # In a split game, the same for each half that they have a hand for.
    halves: tuple[MadeHandView, ...] = ()
    # Which of their cards should be face up by now, counted from 0 in the order dealt or rolled.
    up_places: tuple[int, ...] = ()
    # `high`, `low` or `both`.
    declared: str = ""
    # Why they will miss the next hand: `Waits for the big blind`, `Sits out`, `Time out` or `No chips`.
    sitting_out: str = ""
    may_post: bool = False
    # They have lost their chips, and may still re-buy.
    deciding: bool = False
    # The chips of their latest purchase, and how many re-buys they have made.
    last_bought: int = 0
    rebuys: int = 0
    add_on: bool = False
    reentered: bool = False
    reserved: bool = False
    overdue: bool = False
    # They go to another table when this hand ends.
    must_move: bool = False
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
    # CALL posts the bring-in, and they can neither check nor fold.
    bringing_in: bool = False
    may_straddle: bool = False


class PotView(View, frozen=True, kw_only=True):
    # `Main pot`, `Side pot 1`, or just `Pot`.
    title: str
    amount: int
    seats: tuple[int, ...]
    # The halves that are still to be won, if it is split.
    halves: tuple[Half, ...] = ()


class AwardView(View, frozen=True, kw_only=True):
    pot: str
    seat: int
    name: str
    amount: int
    # The part of `amount` that is an odd chip.
    odd: int = 0
    hand_name: str = ""
    five: tuple[Card, ...] = ()
    half: Half = ""


class GameView(View, frozen=True, kw_only=True):
    # As a command calls it, and as the room does.
    name: str
    title: str
    # A sentence or two for someone who has never played it.
    how: str
    joker: bool = False


class SideGameView(View, frozen=True, kw_only=True):
    name: SideGameName
    title: str
    amount: int
    # Seat: tokens held, for everyone in this round.
    tokens: dict[int, int]
    at_risk: tuple[int, ...] = ()


class RaceView(View, frozen=True, kw_only=True):
    """Every live hand is face up, with cards to come. This is all that the odds may be worked out from."""

    # The rankings of each half, as `rules.ranking` names them. `low` is empty unless it is hi-lo.
    ranking: str
    low: str
    from_hole: int | None
    double_ace_flush: bool
    hands: tuple[tuple[int, tuple[Card, ...]], ...]
    boards: tuple[tuple[Card, ...], ...]
    # How many cards each hand and each board ends with.
    hand_size: int
    board_size: int
    # Every card of the deck that is not face up.
    unseen: tuple[Card, ...]


class TableView(View, frozen=True, kw_only=True):
    number: int
    seat_count: int
    # Of the hand in play; between hands, of the next.
    tracking: Tracking
    phase: Phase
    # Likewise: whether the cards lead. `lead` is always what is chosen for the next hand.
    cards_lead: bool = False
    lead: Literal["cards", "keys"] = "keys"
    # What the box has supplied since the last key, such as `Flop: 4 and 7 called, 5 folded`.
    supplied: str = ""
    # The seat whose fold at the muck would end the hand, and waits for OK.
    fold_waits: int | None = None
    # Whether a hand that reaches the muck folds with no key.
    muck_folds: bool = False
    # On a last street that SHOW or WIN would check round, who then shows first.
    shows_first: int | None = None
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
    # What may be called here, what DEAL would start, and whether the dealer is asked for each hand (D9).
    games: tuple[GameView, ...] = ()
    next_game: GameView | None = None
    dealer_calls: bool = False
    joker_allowed: bool = False
    # D18: the player chooses whether to keep an exposed card.
    may_keep_exposed: bool = False
    # L9: out of turn, chips stay in but words do not bind.
    early_chips_stay: bool = False
    # L14: the director may see folded cards, to rebuild a hand.
    director_may_look: bool = False
    # Why the floor is holding this table between hands, if it is.
    held: str = ""
    side_games: tuple[SideGameView, ...] = ()
    # Bounties, a colour-up or a draw for the button, until the next hand.
    news: tuple[str, ...] = ()
    # The last hands that ended, oldest first.
    history: tuple[HandRecord, ...] = ()
    # By hand number, the pots of those whose winner can still be corrected.
    showdowns: dict[int, tuple[PaidPot, ...]] = {}
    # In a cash game, the last to leave each seat, and what they took.
    cashed_out: dict[str, int] = {}
    # The rest describes the hand in play or just ended.
    hand_number: int = 0
    game: str = ""
    how: str = ""
    joker: bool = False
    limit: Literal["no", "pot", "fixed", "spread"] = "no"
    # Empty unless its pots are split.
    halves: tuple[Half, ...] = ()
    street: str = ""
    button: int | None = None
    small_blind_seat: int | None = None
    big_blind_seat: int | None = None
    # Between hands, where the button goes next.
    next_button: int | None = None
    # Before the first hand, while the button is only on the lowest seat for want of a draw.
    button_unplaced: bool = False
    # All that is in, this street's bets included; `pots` holds only finished streets.
    pot: int = 0
    pots: tuple[PotView, ...] = ()
    # `??` stands for a card that the box did not read, before or beside one that it did.
    board: tuple[Card, ...] = ()
    board2: tuple[Card, ...] = ()
    # How many cards each board ends with: 0 in stud and draw.
    board_size: int = 5
    # How many board cards should be on the felt by now, and how many cards make a player's hand.
    board_due: int = 0
    hand_size: int = 0
    turn: TurnView | None = None
    # Up cards decide who opens this street, nobody has acted yet, and the box cannot see them all.
    opener_unknown: bool = False
    # From the button's left: the order of dealing, and of the cards in a roll.
    live: tuple[int, ...] = ()
    # T10, T11, T13: what the players may agree now, and the seats that may straddle.
    may_run_twice: bool = False
    may_chop: bool = False
    straddlers: tuple[int, ...] = ()
    # When it is run twice: how many cards the two boards share.
    shared_cards: int | None = None
    race: RaceView | None = None
    # S17: the live seats that have yet to show, in the order they should.
    to_show: tuple[int, ...] = ()
    # Paid; in the `confirm` phase, what OK would pay.
    awards: tuple[AwardView, ...] = ()
    # Of the deal in progress or just completed. Between hands, of the deal that is to start the next.
    # Both 0 when scans are not being placed.
    scans_seen: int = 0
    scans_expected: int = 0
    in_doubt: bool = False
    # Deals that were acted on before all their scans came, such as `flop (3 of 4)`. Their cards are unknown.
    short_deals: tuple[str, ...] = ()
    # Tabled cards that were scanned again to prove them.
    proved: tuple[Card, ...] = ()
    shot_clock_seconds: int | None = None
    # This house's ruling for each repair, in a sentence.
    rulings: dict[Repair, str] = {}
    blackjack: BlackjackView | None = None

    @property
    def in_hand(self) -> bool:
        return self.phase not in ("seating", "ready", "break", "finished")

    def points_at(self, seat: int) -> bool:
        """Whether to show that it is their turn: not while it hangs on cards that the box cannot see."""
        unseen = self.opener_unknown or (self.phase == "playing" and self.blackjack and self.blackjack.blind)
        return self.turn is not None and self.turn.seat == seat and not unseen


class PublicView(View, frozen=True, kw_only=True):
    clock: ClockView
    event: EventView
    table: TableView
    # Such as `Ann takes Bob's $20 bounty`, for a little while after it.
    bounty_news: tuple[str, ...] = ()
