"""What a table tells the floor. No message holds a card that is not public."""

from typing import Literal

from tablectl.model import commands as c
from tablectl.model.card import Card
from tablectl.model.events import Event, HandRecorded, Ruling
from tablectl.model.money import MoneyEntry, MoneyKind
from tablectl.model.players import PlayerId
from tablectl.model.seat import LeftSeat, Seat
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.link.directives import Move

# Why chips entered or left a table. A purchase gives its own kind.
ChipReason = MoneyKind | Literal[
    "stack", "unseated", "out", "put-back", "count", "loose-counted", "colour-up", "rake", "odd-chips",
    "move-out", "move-in", "loose-out", "loose-in", "round-end", "round-start", "bank", "playoff", "lost-box",
    "corrected",
]  # fmt: skip
# What house policy can refuse at a table, and the desk can then overrule.
Overrulable = (
    c.SeatPlayer | c.Unseat | c.Rebuy | c.Out | c.NewHand | c.SetGame | c.CallHighHand | c.StartSideGame
    | c.Act | c.Push | c.OutOfTurn | c.Straddle | c.Misdeal | c.Show | c.Muck
    | c.SetStage | c.Queue | c.StopQualifier | c.BetAll | c.FixBet | c.Play | c.Insure
)  # fmt: skip


class Entered(Event, frozen=True, tag="entered"):
    player: PlayerId
    name: str
    chips: int = 0
    # What they owe if they have no ticket, at the price as this table knew it.
    ticket: MoneyEntry | None = None
    # M4: the table has put them back with what they had before.
    restored: bool = False
    # A hand's winner was corrected, so they were never out.
    by_ruling: bool = False


class RebuyVoided(Event, frozen=True, tag="rebuyvoided"):
    """The table has taken back this player's latest re-buy, and its chips."""

    player: PlayerId


class Withdrew(Event, frozen=True, tag="withdrew"):
    """Seated by mistake, or never came (L11). They have no place."""

    player: PlayerId


class Renamed(Event, frozen=True, tag="renamed"):
    player: PlayerId
    name: str
    new_name: str


class Busted(Event, frozen=True, tag="busted"):
    """Everyone who went out together, with the stacks that they began the hand with (S26)."""

    stacks: dict[PlayerId, int]
    # Busts rank by when they happened, not by when the floor hears of them.
    at: int
    # C4: those who may still re-buy, and so have no place yet.
    deciding: tuple[PlayerId, ...] = ()
    # S28: the hand that every table played at once.
    shared_hand: int | None = None
    seats: tuple[LeftSeat, ...] = ()
    # Reported late: the name of whoever went out next, or in a `tie`.
    next_out: str = ""
    tie: bool = False
    # From a corrected hand: who has gone out since. They place higher, even if no time has passed.
    out_since: tuple[PlayerId, ...] = ()
    # The table's number for the hand, if it was tracked.
    hand: int = 0


class Credited(Event, frozen=True, tag="credited"):
    """T3: who took a player's last chips: in that `hand` by its pots, or with 0, as named for their bust."""

    player: PlayerId
    by: tuple[PlayerId, ...]
    hand: int = 0


class Decided(Event, frozen=True, tag="decided"):
    player: PlayerId
    stays: bool


class LedgerLine(Event, frozen=True, tag="ledgerline"):
    """S1: chips entering play, or leaving it if negative."""

    chips: int
    reason: ChipReason
    player: PlayerId | None = None
    # As it then was, for a player who has since left the roster.
    name: str = ""
    # Taken out of play by a rule.
    by_rule: bool = False
    # A count that put the box right. At a table whose chips are all there, these sum to zero.
    correction: bool = False


class Counted(Event, frozen=True, tag="counted"):
    """A stack was counted by hand, and had been taken for `was`."""

    player: PlayerId
    chips: int
    was: int
    by: str
    at: int
    rounds_closed: int = 0


class FloorCalled(Event, frozen=True, tag="floorcalled"):
    reason: str
    refused: Overrulable | None = None


class Warned(Event, frozen=True, tag="warned"):
    player: PlayerId
    reason: str
    at: int


class Bounty(Event, frozen=True, tag="bounty"):
    """K5-K7. `debt` is the part of `amount` that the payer's stack could not cover."""

    game: str
    payer: PlayerId
    payee: PlayerId
    amount: int
    debt: int = 0


class HighHand(Event, frozen=True, tag="highhand"):
    """A hand that was shown, and might be the room's best (K8, D5)."""

    player: PlayerId
    # Only for ranking hands within one night.
    strength: int
    hand_name: str
    five: tuple[Card, ...]
    # On the player's word, as against seen by the box.
    called: bool = False
    rounds_closed: int = 0
    at: int | None = None


# What an undo can take back.
Fact = (
    Entered
    | Withdrew
    | Renamed
    | Busted
    | Credited
    | Decided
    | LedgerLine
    | Counted
    | RebuyVoided
    | FloorCalled
    | Warned
    | MoneyEntry
    | Bounty
    | HighHand
)


class Retraction(Event, frozen=True, tag="retraction"):
    """An undo. It carries the fact whole, so that the floor need keep no history to take it back."""

    fact: Fact


class Released(Event, frozen=True, tag="released"):
    """Neither end of a move is ever retracted, so no undo can put a player at two tables."""

    # Whole, for a floor that has since dropped it, or has been restored from before it.
    move: Move


class Arrived(Event, frozen=True, tag="arrived"):
    move: int
    player: PlayerId
    name: str
    seat: int
    source: int | None = None
    chips: int = 0
    # T2: so that a floor that was restored from before a re-entry still charges for it.
    reentries: int = 0


class Reidentified(Event, frozen=True, tag="reidentified"):
    """The table has stopped using this id, as the floor told it to."""

    player: PlayerId


class OrderRefused(Event, frozen=True, tag="orderrefused"):
    order: int
    refusal: str


class Requested(Event, frozen=True, tag="requested"):
    """A correction or a re-entry that was keyed at a table's own box, for the floor to make."""

    command: c.CorrectLatest | c.VoidLatest | c.NameTakers | c.Reenter


class TableSnapshot(Event, frozen=True, tag="standing"):
    """The table as of the last hand that ended. It replaces the last one, so it is never retracted."""

    seats: dict[int, Seat] = {}
    playing: bool = False
    tracking: c.Tracking = "cards"
    hand_number: int = 0
    # The button, small blind and big blind that the next hand follows from.
    orbit: tuple[int, int, int] | None = None
    shared_hand: int = 0
    rounds_closed: int = 0
    colour_ups: int = 0
    # At a blackjack table. It comes without its hand and its shoe, which hold hidden cards.
    contest: Contest | None = None
    # If the table's last key was an order from the desk, its number. Only that one can be undone from there.
    last_order: int = 0

    @property
    def tracks_bets(self) -> bool:
        return self.tracking in ("bets", "cards")


Report = (
    Fact | TableSnapshot | Retraction | Released | Arrived | Reidentified | OrderRefused | Ruling | Requested
    | HandRecorded
)  # fmt: skip
