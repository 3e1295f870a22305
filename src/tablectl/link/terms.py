"""What the floor tells every table. It is a state and not an order, so the latest replaces all before it."""

from typing import Literal

from msgspec import Struct

from tablectl.clock import Clock
from tablectl.timetable import Daytime


class Traveller(Struct, frozen=True, omit_defaults=True):
    """All that goes with a player from one table to another."""

    stack: int
    counted: bool = True
    rebuys: int = 0
    away_for: int = 0
    reserved: bool = False
    # L12: how many hands they were from the big blind.
    from_blind: int | None = None
    # C9: if they are away, the clock's `played` when they left.
    left_at: int | None = None
    # How many colour-ups the stack has been through. None for a new one.
    colour_ups: int | None = None
    # The last to leave a table takes on its books the chips that nobody has counted into a stack.
    loose: int = 0


class Move(Struct, frozen=True, omit_defaults=True):
    """Released by `source` with its stack, in transit on the floor's ledger, then confirmed at `table`."""

    id: int
    name: str
    table: int
    seat: int
    # None for a new entry, who is seated without the dealer's word.
    source: int | None = None
    traveller: Traveller | None = None
    why: Literal["entry", "director", "balance", "break", "final"] = "director"


class ColouredUp(Struct, frozen=True):
    old: int
    new: int
    seed: int


class ClosedRound(Struct, frozen=True):
    """D3, D5. It is among the terms so that a floor restored from a backup gets it back from any table."""

    scores: dict[str, int]
    bonuses: dict[str, int]


class Terms(Struct, frozen=True, omit_defaults=True):
    """All that a table needs from the floor to decide alone."""

    clock: Clock
    chip: int
    finished: bool = False
    daytime: Daytime = Daytime()
    moves: tuple[Move, ...] = ()
    colour_ups: tuple[ColouredUp, ...] = ()
    # Rounds closed so far, and for the one after them, each table's players in seat order (D4).
    rounds_closed: int = 0
    reseating: dict[int, tuple[str, ...]] = {}
    scored: tuple[ClosedRound, ...] = ()
    officials: dict[int, str] = {}
    # S28: while it is on, a table plays one hand each time that `shared_hand` goes up.
    hand_for_hand: bool = False
    shared_hand: int = 0
    # L15: name: when their time out ends.
    timed_out: dict[str, int] = {}
    # B18: name: the place of each certificate that they brought to this event.
    certificates: dict[str, tuple[int, ...]] = {}
