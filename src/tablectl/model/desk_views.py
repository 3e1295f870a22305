"""What the director alone sees: phone numbers, money, and what needs doing. It holds no card."""

from typing import Literal, get_args

from tablectl.model.commands import Tracking
from tablectl.model.houses.settings import Penalty
from tablectl.model.money import MoneyKind, PurchaseKind
from tablectl.model.views import View

Status = Literal["ticket", "waiting", "reserved", "playing", "away", "deciding", "moving", "out"]
# The most urgent first.
Need = Literal[
    "call", "conflict", "expel", "deciding", "bounty",
    "overdue", "balance", "break", "final", "advance", "seat-next",
    "long-list", "stop", "arrive", "seats", "bubble", "shared-hand", "set-time", "curfew", "start", "count",
    "close-round", "colour-up", "cut-off",
]  # fmt: skip
URGENCY = {kind: index for index, kind in enumerate(get_args(Need))}


class NeedView(View, frozen=True, kw_only=True):
    kind: Need
    # A sentence that says what is wrong, and what to do.
    text: str
    table: int | None = None
    name: str = ""
    # For a `balance` that involves a table with no box: the answers to choose from.
    ask_names: tuple[str, ...] = ()
    ask_seats: tuple[int, ...] = ()
    # For a `balance`: the table to move to, and the seat or 0.
    to: tuple[int, int] = (0, 0)
    # For a `call`: the dealer was refused something that the director may allow.
    may_overrule: bool = False

    @property
    def key(self) -> str:
        """A form sends it back, to show that it answers what is still needed."""
        return "-".join(map(str, (self.kind, self.table, *self.to, self.name)))


class PlayerView(View, frozen=True, kw_only=True):
    name: str
    ticket: int
    phone: str
    bought_by: str
    taken_by: str
    # For the ticket, whether or not it has been refunded.
    paid: int
    passed_from: tuple[str, ...]
    fate: Literal["", "refunded", "carried"]
    status: Status
    table: int | None = None
    seat: int | None = None
    # None while the box has not followed it.
    stack: int | None = None
    # What it was last known to be, followed or not.
    last_stack: int | None = None
    # If they are out: what they would be put back with.
    had: int = 0
    rebuys: int = 0
    reentries: int = 0
    add_on: bool = False
    # How many purchases they have made, and the kinds that they may make now.
    purchases: int = 0
    may_buy: tuple[PurchaseKind, ...] = ()
    locked: bool = False
    next_penalty: Penalty = "warning"


class DeskTableView(View, frozen=True, kw_only=True):
    number: int
    tracking: Tracking
    players: int
    playing: bool
    hand_number: int
    # By the ledger, and how much of that is corrections by count.
    chips: int
    corrections: int


class ReceiptView(View, frozen=True, kw_only=True):
    name: str
    kind: MoneyKind
    amount: int
    taken_by: str
    time: str


class SanctionView(View, frozen=True, kw_only=True):
    name: str
    reason: str
    penalty: Penalty
    time: str
    by: str


class ChipNeedView(View, frozen=True, kw_only=True):
    value: int
    colour: str
    stacks: int
    # With add-ons and re-entries.
    rebuys: int
    colour_ups: int


class MoneyView(View, frozen=True, kw_only=True):
    """`entries + purchases` is all the cash taken. With `shortfall`, it is the sum of the other amounts."""

    tickets: int
    entries: int
    purchases: int
    fees: int
    bonuses: int
    prizes: int
    organiser: int
    bounties: int = 0
    # T5: what the organiser adds to the cash taken.
    shortfall: int = 0


class BoxView(View, frozen=True, kw_only=True):
    table: int
    online: bool
    # None if it has not been heard since the floor started.
    seconds_silent: int | None
    # From the desk, and not yet taken.
    orders_waiting: int
    # Dead devices, a disk that is not saving, and the like.
    faults: tuple[str, ...]


class DeskView(View, frozen=True, kw_only=True):
    # Empty until the time has been set.
    time: str
    # Most urgent first.
    needs: tuple[NeedView, ...]
    # By ticket number.
    players: tuple[PlayerView, ...]
    tables: tuple[DeskTableView, ...]
    money: MoneyView
    receipts: tuple[ReceiptView, ...]
    sanctions: tuple[SanctionView, ...]
    chips_needed: tuple[ChipNeedView, ...]
    # What the stacks should come to.
    chips_in_play: int
    # S30: for `icm` and `chips`, each player's prize.
    deals: dict[str, dict[str, int]]
    # What the desk's undo would take back.
    undo: str = ""
    boxes: tuple[BoxView, ...] = ()
    # B18: those held from earlier events, and who has reached the final but not begun it.
    certificates: dict[str, tuple[int, ...]] = {}
    advanced: tuple[str, ...] = ()
