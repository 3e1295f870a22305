"""Money that changed hands. Each entry keeps the price at which it was made (M11)."""

from collections.abc import Iterable
from statistics import median_low
from typing import Literal

from msgspec import Struct

from tablectl.model.events import Event
from tablectl.model.players import PlayerId

# What a seated player can buy. Each is also its word in a script, and has its rule in `rules/purchases.py`.
PurchaseKind = Literal["rebuy", "addon"]
MoneyKind = PurchaseKind | Literal["ticket", "reentry", "buy-in", "cash-out", "jackpot", "tip"]

TITLES: dict[MoneyKind, str] = {
    "ticket": "Ticket",
    "buy-in": "Buy-in",
    "rebuy": "Re-buy",
    "addon": "Add-on",
    "reentry": "Re-entry",
    "cash-out": "Cash-out",
    "jackpot": "Jackpot",
    "tip": "Tip",
}


class MoneyEntry(Event, frozen=True, tag="money"):
    """What a player handed over; or, for a cash-out, was handed. A tip's `chips` are negative."""

    player: PlayerId
    kind: MoneyKind
    amount: int
    taken_by: str = ""
    # By the night's own time, and by the time of day if the box knew it.
    at: int = 0
    time: int | None = None
    chips: int = 0
    # D1: the part of `amount` that is the house's, and no part of the takings.
    fee: int = 0
    rounds_closed: int = 0
    # T3: the part of `amount` that is on the player's head, and no part of the takings either.
    bounty: int = 0


class Purchase(Struct, frozen=True, array_like=True):
    """What a table must know of an entry, to apply a player's allowances without the floor."""

    kind: MoneyKind
    chips: int


def usual_buy_in(purchases: Iterable[Purchase], otherwise: int) -> int:
    return median_low([each.chips for each in purchases if each.kind == "buy-in"] or [otherwise])
