"""What the floor tells every table. It sends all of it each time, and a table keeps the latest."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.money import Purchase
from tablectl.model.players import PlayerId
from tablectl.model.seat import Seat
from tablectl.rules.clock import Clock
from tablectl.rules.timetable import Daytime

MoveReason = Literal["entry", "director", "balance", "break", "final"]


class PlayerInTransit(Struct, frozen=True, omit_defaults=True):
    """All that goes with a player from one table to another."""

    seat: Seat
    # L12: how many hands they were from the big blind.
    from_blind: int | None = None
    # How many colour-ups the stack has been through. None for a new one.
    colour_ups: int | None = None
    # The last to leave a table takes with them the chips that nobody has counted into a stack.
    loose: int = 0
    # M4: they are being put back, and this says whether their chips had left play with them.
    took_chips: bool | None = None
    # In a cash game: the cash-out that is void.
    cashed_out: int | None = None
    # Who checked them in.
    by: str = ""


class Move(Struct, frozen=True, omit_defaults=True):
    """Released by `source` with its stack, in transit on the floor's ledger, then confirmed at `table`."""

    id: int
    player: PlayerId
    name: str
    table: int
    seat: int
    # None for a new entry, who is seated without the dealer's word.
    source: int | None = None
    in_transit: PlayerInTransit | None = None
    why: MoveReason = "director"


class ColouredUp(Struct, frozen=True):
    old: int
    new: int
    seed: int


class ClosedRound(Struct, frozen=True):
    """A round's scores and high-hand money (D3, D5). Every table has it, so a restored floor gets it back."""

    scores: dict[PlayerId, int]
    bonuses: dict[PlayerId, int]
    at: int | None = None


class Certificates(Struct, frozen=True):
    """B18: the place of each certificate that one person brought to this event."""

    name: str
    places: tuple[int, ...]


class Correction(Struct, frozen=True, omit_defaults=True):
    """A change to one player's seat. Whichever table has them makes it, between their hands."""

    player: PlayerId
    # What they bought that their table knows nothing of, and what it has that they did not buy.
    purchases: tuple[Purchase, ...] = ()
    voided: Purchase | None = None
    # They do not belong at this table, and `chips` leave it with them.
    left_table: int | None = None
    # Otherwise, how many more chips are in play; or for a count, how many more were counted.
    chips: int = 0
    # `follows` the chips if it can (M3), or `stays`. A count was corrected if `counted`, and void if not.
    stack: Literal["follows", "stays", "counted", "uncounted"] = "follows"
    # When the entry that is corrected was made.
    at: int = 0
    # They have left, so it is not for a seat. It changes what this table's stacks should come to.
    for_table: int | None = None

    def applies_to(self, seat: Seat) -> bool:
        """A dealer who was cut off may have undone the purchase already."""
        return self.voided is None or self.voided in seat.purchases

    def applied_to(self, seat: Seat) -> Seat:
        if not self.applies_to(seat):
            return seat
        purchases, stack = list(seat.purchases), seat.stack + self.chips
        if self.voided:
            purchases.remove(self.voided)
        seat = replace(seat, purchases=(*self.purchases, *purchases))
        if self.stack == "stays" or (self.stack == "follows" and not self.chips):
            return seat
        can_change = stack >= 0 and (self.stack != "follows" or seat.counted or seat.deciding)
        if can_change:
            seat.stack = stack
        if not can_change or self.stack == "uncounted":
            seat.counted, seat.recount, seat.known_at = False, False, None
        return seat


class FloorDirectives(Struct, frozen=True, omit_defaults=True):
    """All that a table needs from the floor to decide alone."""

    clock: Clock
    chip: int
    finished: bool = False
    # T6: the seats are won. No hand starts, but the last one can still be undone.
    decided: bool = False
    daytime: Daytime = Daytime()
    moves: dict[PlayerId, Move] = {}
    colour_ups: tuple[ColouredUp, ...] = ()
    # Oldest first, so that a table can tell which it has yet to follow.
    renames: tuple[tuple[PlayerId, str], ...] = ()
    corrections: tuple[Correction, ...] = ()
    # Rounds closed so far, and for the one after them, each table's players and names in seat order (D4).
    rounds_closed: int = 0
    reseating: dict[int, tuple[tuple[PlayerId, str], ...]] = {}
    scored: tuple[ClosedRound, ...] = ()
    officials: dict[int, PlayerId] = {}
    # S28: while it is on, a table plays one hand each time that `shared_hand` goes up.
    hand_for_hand: bool = False
    shared_hand: int = 0
    # L15: when each one's time out ends.
    timed_out: dict[PlayerId, int] = {}
    certificates: dict[PlayerId, Certificates] = {}

    @property
    def renamed(self) -> dict[PlayerId, str]:
        return dict(self.renames)

    def corrections_for(self, seat: Seat) -> list[Correction]:
        """Those that it has yet to follow."""
        pending = self.corrections[seat.corrections :]
        return [each for each in pending if each.player == seat.player and each.for_table is None]

    def name_of(self, move: Move) -> str:
        return self.renamed.get(move.player, move.name)

    @property
    def certificates_held(self) -> dict[str, tuple[int, ...]]:
        """By each holder's name as it now is. A name corrected to another holder's joins the two."""
        renamed, held = self.renamed, dict[str, tuple[int, ...]]()
        for player, each in self.certificates.items():
            name = renamed.get(player, each.name)
            held[name] = tuple(sorted((*held.get(name, ()), *each.places)))
        return held
