"""What one table knows."""

from dataclasses import dataclass, field

from msgspec import Struct

from tablectl.blackjack.contest import Contest
from tablectl.blackjack.hand import Hand as BlackjackHand
from tablectl.clock import Clock, read
from tablectl.commands import Scans, Sense, SetGame, SideGameName, Tracking, Who
from tablectl.link.channel import Outbox
from tablectl.link.messages import Fact, Report
from tablectl.link.terms import Terms
from tablectl.poker.hand import Hand
from tablectl.poker.positions import Positions
from tablectl.records import HandRecord
from tablectl.referee import Referee
from tablectl.refusal import Refusal


class Seat(Struct, omit_defaults=True):
    name: str
    # While its player is in a hand, the hand has the stack and this follows it.
    stack: int
    counted: bool = True
    away: bool = False
    dealt_in: bool = False
    sits_out: bool = False
    # S6: the blinds that they must post to play before the big blind reaches them, and whether they will.
    owes_big: bool = False
    owes_small: bool = False
    posts: bool = False
    # L12: they need wait only until they are this many hands from the big blind.
    joins_at: int = 0
    # L12: the dealer may yet judge that their new seat does not fit, and have them post.
    just_moved: bool = False
    rebuys: int = 0
    # C4: they have lost their chips, and have yet to say whether they re-buy.
    deciding: bool = False
    # L11: they have not arrived.
    reserved: bool = False
    # By the clock's `played`: when they went away, and how long earlier absences came to (D7).
    left_at: int = 0
    away_for: int = 0

    @property
    def away_since(self) -> int | None:
        return self.left_at - self.away_for if self.away else None

    @property
    def waits(self) -> bool:
        return (self.owes_big or self.owes_small) and not self.posts


class SideGame(Struct, omit_defaults=True):
    amount: int
    # Those in this round, with their tokens; and those who join at the next.
    tokens: dict[str, int]
    joining: list[str] = []
    # Started for everyone, so that a newcomer joins without being named.
    open_to_all: bool = False
    from_hand: int = 0


class Felt(Struct, omit_defaults=True):
    """The part of a table that undo puts back."""

    seats: dict[int, Seat] = {}
    tracking: Tracking = "cards"
    confirm: bool = False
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
    # The last player to go out from each seat, whom the director may let re-buy after all.
    gone: dict[int, Seat] = {}
    # At a blackjack table this stands in for the poker hand, its positions and its side games.
    contest: Contest | None = None
    # How far this table has followed the floor's terms.
    colour_ups: int = 0
    rounds_closed: int = 0
    shared_hand: int = 0
    # Whether the last hand was played hand for hand.
    hand_was_shared: bool = False

    @property
    def in_play(self) -> Hand | None:
        """The poker hand."""
        return self.hand if self.hand and self.hand.in_play else None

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
    def tracks_bets(self) -> bool:
        return self.tracking in ("bets", "cards")

    def seat_named(self, name: str) -> Seat:
        return self.seats[self.seat_of(name)]

    def seat_of(self, who: Who) -> int:
        for number, seat in self.seats.items():
            if who in (number, seat.name):
                return number
        taken = ", ".join(f"{number} {seat.name}" for number, seat in sorted(self.seats.items()))
        missing = f"Seat {who} is empty." if isinstance(who, int) else "Nobody of that name is at this table."
        raise Refusal("no_such_player", f"{missing} Seated: {taken or 'nobody'}.")


class Step(Struct, frozen=True):
    """One key: the felt before it, what the floor was told, and the scans that have come since."""

    before: Felt
    what: str
    facts: tuple[Fact, ...] = ()
    scans: tuple[Scans | Sense, ...] = ()
    key: int = 0


class Table(Struct, frozen=True):
    number: int
    terms: Terms
    felt: Felt
    steps: tuple[Step, ...] = ()
    outbox: Outbox[Report] = Outbox()
    echo: str = ""
    announcement: str = ""
    # The last few hands before the felt's, oldest first.
    history: tuple[HandRecord, ...] = ()
    # The moves that have arrived here, until the floor's terms show that it knows.
    arrived: tuple[int, ...] = ()
    # Counts the keys, so that the desk can tell whether its own is still the last.
    keys: int = 0


@dataclass(slots=True)
class Change:
    """A table in the middle of one command."""

    number: int
    felt: Felt
    terms: Terms
    referee: Referee
    facts: list[Fact] = field(default_factory=list)

    @property
    def contest(self) -> Contest:
        if self.felt.contest is None:
            self.felt.contest = Contest()
        return self.felt.contest

    @property
    def clock(self) -> Clock:
        return read(self.terms.clock, self.referee.house.levels, self.referee.now)
