"""What a seated player can buy at a set price. The desk, keypad, scripts and reports work from `KINDS`."""

from collections.abc import Callable
from typing import NamedTuple

from tablectl.model.houses.settings import House
from tablectl.model.money import PurchaseKind
from tablectl.model.seat import Seat
from tablectl.rules import clock as clocks
from tablectl.rules.clock import Clock


class Offer(NamedTuple):
    # 0 if this house does not sell it.
    chips: int
    price: int
    # Whether it is only for a player who has no chips left.
    only_when_broke: bool = False


class Kind(NamedTuple):
    offer: Callable[[House], Offer]
    # The code and message of a refusal, if this player may not buy it now.
    why_not: Callable[[House, Clock, Seat], tuple[str, str] | None]


def _why_no_rebuy(house: House, clock: Clock, seat: Seat) -> tuple[str, str] | None:
    """Re-buys close by the clock, and each player may have only so many (C4, D2)."""
    if not house.rebuys.chips:
        return "no_rebuys", "This house has no re-buys."
    if clocks.until_rebuys_close(clock, house) == 0:
        return "rebuys_closed", "Re-buys have closed."
    if 0 < house.rebuys.most <= (had := len(seat.bought("rebuy"))):
        return (
            "no_rebuys_left",
            f"{seat.name} has had {had}, which is the most{' in a round' * house.features.rounds}.",
        )
    return None


def _why_no_add_on(house: House, clock: Clock, seat: Seat) -> tuple[str, str] | None:
    """One each, during one break (T1)."""
    if not house.addon.chips:
        return "no_addon", "This event has no add-on."
    if seat.bought("addon"):
        return "had_addon", f"{seat.name} has had the add-on."
    return {
        "ahead": ("addon_not_open", f"The add-on is sold during break {house.addon.at_break}."),
        "closed": ("addon_closed", f"The add-on closed when break {house.addon.at_break} ended."),
    }.get(clocks.add_on_window(clock, house))


KINDS: dict[PurchaseKind, Kind] = {
    "rebuy": Kind(
        lambda house: Offer(house.rebuys.chips, house.rebuys.price, house.rebuys.only_when_broke),
        _why_no_rebuy,
    ),
    "addon": Kind(lambda house: Offer(house.addon.chips, house.addon.price), _why_no_add_on),
}
