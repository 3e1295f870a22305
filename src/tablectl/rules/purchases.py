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


KINDS: dict[PurchaseKind, Kind] = {
    "rebuy": Kind(
        lambda house: Offer(house.rebuys.chips, house.rebuys.price, house.rebuys.only_when_broke),
        _why_no_rebuy,
    ),
}
