"""A simulated dealer who counts the payouts that they refuse, and a check of the screen's cards."""

from tablectl.model.card import UNKNOWN
from tablectl.model.views import TableView
from tablectl.sim.dealer import SimDealer
from tablectl.sim.felt import Felt
from tablectl.sim.seat import DealerSeat


class CountingDealer(SimDealer):
    def __init__(self, seat: DealerSeat, seed: int, *, careful: bool = True) -> None:
        """One who is not `careful` presses OK whenever the box offers it, without a look at the felt."""
        super().__init__(seat, seed)
        self._careful = careful
        self.refused_oks = 0

    def _agrees_with_screen(self) -> bool:
        agrees = not self._careful or super()._agrees_with_screen()
        self.refused_oks += not agrees
        return agrees


def misplaced(table: TableView, felt: Felt) -> bool:
    """Whether the screen shows a card where it does not lie. One that is missing is not misplaced."""
    piles = [(table.board, felt.board), *((s.face_up, felt.hands.get(s.seat, [])) for s in table.seats)]
    return any(card != UNKNOWN and card not in real for shown, real in piles for card in shown)
