"""What one table knows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.commands import Scans, Sense, SetGame, SideGameName, Tracking, Who
from tablectl.model.copying import private_copy
from tablectl.model.money import MoneyEntry, MoneyKind
from tablectl.model.players import PlayerId, player_id
from tablectl.model.records import HandRecord, PaidPot, Payment
from tablectl.model.refusal import Refusal
from tablectl.model.seat import LeftSeat, Seat
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.blackjack.hand import Hand as BlackjackHand
from tablectl.rules.clock import Clock, read
from tablectl.rules.context import RuleContext
from tablectl.rules.link.channel import Outbox
from tablectl.rules.link.directives import FloorDirectives
from tablectl.rules.link.messages import ChipReason, Entered, Fact, LedgerLine, Report
from tablectl.rules.link.wire import Orderable
from tablectl.rules.poker.games import Game
from tablectl.rules.poker.hand import ENDINGS, Hand
from tablectl.rules.poker.positions import Positions

_NO_GAME = Game("", "", ())


class SideGame(Struct, omit_defaults=True):
    amount: int
    # The seats in this round, with their tokens; and those that join at the next.
    tokens: dict[int, int]
    joining: list[int] = []
    # Started for everyone, so that a newcomer joins without being named.
    open_to_all: bool = False
    from_hand: int = 0


class Claimant(Struct, array_like=True):
    """One who reached a showdown."""

    player: PlayerId
    name: str
    # How many they had made by then.
    rebuys: int
    # Chips that a correction has yet to give them; or to take, if negative.
    owed: int = 0
    # Set while they are out.
    left: LeftSeat | None = None


class Showdown(Struct, omit_defaults=True):
    """What it takes, beside the hand's record, to correct its winner later. It holds no card."""

    number: int
    at: int
    claimants: dict[int, Claimant]
    pots: tuple[PaidPot, ...]
    shared_hand: int | None = None
    # Once it has been corrected, these stand in place of the record's.
    payments: tuple[Payment, ...] = ()
    out_since: tuple[PlayerId, ...] = ()
    # T3: by seat, each player who was all in, and the pot that held their last chips.
    last_pots: dict[int, tuple[PlayerId, int]] = {}


class TableState(Struct, omit_defaults=True):
    """The part of a table that undo puts back."""

    seats: dict[int, Seat] = {}
    tracking: Tracking = "cards"
    confirm: bool = False
    # None until it is chosen, which is keys in a script and cards at a live table.
    lead: Literal["cards", "keys"] | None = None
    # None in a script, whose readers never miss a card and count as having one.
    muck_antenna: bool | None = None
    hand_number: int = 0
    # In play or just ended. None if its bets were not tracked.
    hand: Hand | None = None
    # Where that hand's button was, and who posted its blinds, whoever has come or gone since.
    button: int | None = None
    small_blind: int | None = None
    big_blind: int | None = None
    # What the next hand's positions follow from. A bomb pot may leave it as it was (K9).
    orbit: Positions | None = None
    next_button: int | None = None
    # The game that is dealt when none is called. None is the house's usual one.
    game: SetGame | None = None
    side_games: dict[SideGameName, SideGame] = {}
    # The seats whose shown hand has been counted toward side games and the high hand.
    counted_shown: list[int] = []
    # What the ledger has so far of that hand's rake or odd chips; in blackjack, of the players' winnings.
    booked: int = 0
    # Bounties, eliminations, a colour-up or a draw for the button, for the wall, until the next hand.
    news: list[str] = []
    # Lost by players who went out untracked: still on the table, but in whose stack nobody has said.
    loose: int = 0
    # How much more than it should have this table has been counted at. None once uncounted stacks have moved.
    miscount: int | None = 0
    # The last player to go out from each seat, whom the director may let back in.
    gone: dict[int, LeftSeat] = {}
    # At a blackjack table this stands in for the poker hand, its positions and its side games.
    contest: Contest | None = None
    # How far this table has followed the floor's directives.
    colour_ups: int = 0
    renames: int = 0
    corrections: int = 0
    rounds_closed: int = 0
    shared_hand: int = 0
    # Whether the last hand was played hand for hand.
    hand_was_shared: bool = False
    showdowns: list[Showdown] = []
    # The last correction of a winner, for the wall, until the next hand.
    ruling: str = ""

    @property
    def in_play(self) -> Hand | None:
        """The poker hand, while one is being played."""
        hand = self.hand
        return hand if hand and hand.stage not in ENDINGS else None

    @property
    def blackjack_in_play(self) -> BlackjackHand | None:
        hand = self.contest and self.contest.hand
        return hand if hand and hand.in_play else None

    @property
    def playing(self) -> dict[int, int]:
        """Of the hand in play, in either game: each seat, and the stack that it began with."""
        if hand := self.in_play:
            return {player.seat: player.started_with for player in hand.players}
        other = self.blackjack_in_play
        return {player.seat: player.started_with for player in other.players} if other else {}

    @property
    def in_hand(self) -> bool:
        return bool(self.in_play or self.blackjack_in_play)

    @property
    def tracks_bets(self) -> bool:
        return self.tracking in ("bets", "cards")

    @property
    def leads(self) -> bool:
        """Whether the cards will lead the next hand."""
        return self.lead == "cards" and self.tracking == "cards"

    @property
    def chips_in_play(self) -> int | None:
        """What the stacks should come to, between hands. None if that is not known."""
        if self.miscount is None:
            return None
        return sum(each.stack for each in self.seats.values()) + self.loose - self.miscount

    def private_copy(self) -> "TableState":
        """For the rules to change. It shares the largest frozen parts, and what the game has worked out."""
        if not (hand := self.hand):
            return private_copy(self)
        bare = replace(hand, game=_NO_GAME, log=[], cards=replace(hand.cards, placed=[]))
        copy = private_copy(replace(self, hand=bare))
        assert copy.hand
        copy.hand.game, copy.hand.log, copy.hand.cards.placed = hand.game, [*hand.log], [*hand.cards.placed]
        return copy

    def holds(self, number: int, name: str) -> bool:
        """Whether a player of the last hand still has their seat."""
        return number in self.seats and self.seats[number].name == name

    def find(self, player: PlayerId) -> int | None:
        return next((number for number, seat in self.seats.items() if seat.player == player), None)

    def claims_of(self, player: PlayerId) -> list[Claimant]:
        return [each for past in self.showdowns for each in past.claimants.values() if each.player == player]

    def seat_of(self, who: Who) -> int:
        for number, seat in self.seats.items():
            if who in (number, seat.name):
                return number
        taken = ", ".join(f"{number} {seat.name}" for number, seat in sorted(self.seats.items()))
        missing = f"Seat {who} is empty." if isinstance(who, int) else "Nobody of that name is at this table."
        raise Refusal("no_such_player", f"{missing} Seated: {taken or 'nobody'}.")


class FromDesk(NamedTuple):
    """Enough to give the desk's command again, after the dealer has undone a key from before it."""

    command: Orderable
    by: str
    at: int
    # How many of its step's facts it made itself.
    facts: int


class Step(Struct, frozen=True, omit_defaults=True):
    """One key: the table's state before it, what the floor was told, and the scans that have come since."""

    before: TableState
    what: str
    facts: tuple[Fact, ...] = ()
    scans: tuple[Scans | Sense, ...] = ()
    key: int = 0
    ruling: str = ""
    desk: FromDesk | None = None
    # On a table's own box: the number of the desk's order that it was.
    order: int = 0


class Table(Struct, frozen=True):
    number: int
    directives: FloorDirectives
    state: TableState
    steps: tuple[Step, ...] = ()
    outbox: Outbox[Report] = Outbox()
    echo: str = ""
    announcement: str = ""
    # The last few hands before the one in `state`, oldest first.
    history: tuple[HandRecord, ...] = ()
    # The moves that have arrived here, until the floor's directives show that it knows.
    arrived: tuple[int, ...] = ()
    # Counts the keys, so that the desk can tell whether its own is still the last.
    keys: int = 0
    # A1: what has been read since the deal began, while it is too few cards to start the hand.
    waiting: tuple[Scans | Sense, ...] = ()
    scanned_at: int = 0

    @property
    def scans_waiting(self) -> int:
        return sum(isinstance(each, Scans) for each in self.waiting)

    @property
    def last_order(self) -> int:
        return self.steps[-1].order if self.steps else 0


@dataclass(slots=True)
class Change:
    """A table in the middle of one command."""

    number: int
    state: TableState
    directives: FloorDirectives
    context: RuleContext
    facts: list[Fact] = field(default_factory=list)
    # The last hands that had ended before this command.
    history: Callable[[], tuple[HandRecord, ...]] = tuple

    @property
    def contest(self) -> Contest:
        if self.state.contest is None:
            self.state.contest = Contest()
        return self.state.contest

    @property
    def clock(self) -> Clock:
        return read(self.directives.clock, self.context.house.levels, self.context.now)

    @property
    def by(self) -> str:
        return self.context.by or f"dealer at table {self.number}"

    def player_id(self, name: str) -> PlayerId:
        state = self.state
        seats = [*(each.seat for each in state.gone.values()), *state.seats.values()]
        return player_id(name, self.directives.renamed | {seat.player: seat.name for seat in seats})

    def new_seat(self, player: PlayerId, name: str, stack: int) -> Seat:
        now, followed = self.context.now, len(self.directives.corrections)
        return Seat(player, name, stack, self.state.tracks_bets, now, sat_at=now, corrections=followed)

    def ledger(
        self,
        chips: int,
        reason: ChipReason,
        seat: Seat | None = None,
        *,
        by_rule: bool = False,
        correction: bool = False,
    ) -> None:
        player, name = (seat.player, seat.name) if seat else (None, "")
        self.facts.append(LedgerLine(chips, reason, player, name, by_rule, correction))
        if correction and self.state.miscount is not None:
            self.state.miscount += chips

    def entered(self, player: PlayerId, name: str, chips: int = 0, *, restored: bool = False) -> Entered:
        prices = self.context.house.prizes
        ticket = replace(
            self.money(player, "ticket", prices.entry),
            fee=prices.fee,
            bounty=self.context.house.bounty.amount,
        )
        return Entered(player, name, chips, ticket, restored)

    def money(self, player: PlayerId, kind: MoneyKind, amount: int, chips: int = 0) -> MoneyEntry:
        now, closed = self.context.now, self.state.rounds_closed
        time = self.directives.daytime.time_now(now)
        return MoneyEntry(player, kind, amount, self.by, now, time, chips, rounds_closed=closed)
