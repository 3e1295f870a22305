"""What one table knows."""

from dataclasses import dataclass, field

from msgspec import Struct

from tablectl.commands import Scans, Sense, Tracking, Who
from tablectl.link.channel import Outbox
from tablectl.link.messages import Fact, Report, Terms
from tablectl.poker.hand import Hand
from tablectl.poker.positions import Positions
from tablectl.referee import Referee
from tablectl.refusal import Refusal


class Seat(Struct, omit_defaults=True):
    name: str
    # While its player is in a hand, the hand has the stack and this follows it.
    stack: int
    counted: bool = True
    away: bool = False
    dealt_in: bool = False


class Felt(Struct, omit_defaults=True):
    """The part of a table that undo puts back."""

    seats: dict[int, Seat] = {}
    tracking: Tracking = "cards"
    confirm: bool = False
    hand_number: int = 0
    # In play or just ended. None if its bets were not tracked.
    hand: Hand | None = None
    positions: Positions | None = None
    # Nobody posted that hand's small blind, whoever has come or gone since.
    no_small_blind: bool = False
    next_button: int | None = None
    # Lost by players who went out untracked: still on the table, but in whose stack nobody has said.
    loose: int = 0

    @property
    def in_play(self) -> Hand | None:
        return self.hand if self.hand and self.hand.in_play else None

    @property
    def tracks_bets(self) -> bool:
        return self.tracking in ("bets", "cards")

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


class Table(Struct, frozen=True):
    number: int
    terms: Terms
    felt: Felt
    steps: tuple[Step, ...] = ()
    outbox: Outbox[Report] = Outbox()
    echo: str = ""
    announcement: str = ""


@dataclass(slots=True)
class Change:
    """A table in the middle of one command."""

    felt: Felt
    terms: Terms
    referee: Referee
    facts: list[Fact] = field(default_factory=list)
