"""A simulated dealer who counts the payouts that they refuse."""

from tablectl.sim.dealer import SimDealer
from tablectl.sim.seat import DealerSeat


class CountingDealer(SimDealer):
    def __init__(self, seat: DealerSeat, seed: int) -> None:
        super().__init__(seat, seed)
        self.refused_oks = 0

    def _agrees_with_screen(self) -> bool:
        agrees = super()._agrees_with_screen()
        self.refused_oks += not agrees
        return agrees
