"""A simulated hold'em dealer whose cards lead the hand, and who answers in commands."""

from contextlib import suppress

from tablectl.model import commands
from tablectl.model.card import DECK, Scan
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView, TableView
from tablectl.sim.command_dealer import CommandDealer

_KEPT = 16


class LeadingDealer(CommandDealer):
    """Its table must track the cards. Players go all in often, which keeps a night short."""

    def _deal(self, view: PublicView) -> None:
        if not view.table.cards_lead:
            self._submit(commands.Lead("cards"))
        self._stub, before = self._rng.sample(DECK, len(DECK)), view.table.hand_number
        while self._table.hand_number == before:
            self._scan(1)

    def _play_out(self) -> None:
        while (table := self._table).in_hand:
            if table.scans_seen < table.scans_expected:
                self._scan(table.scans_expected - table.scans_seen)
            elif table.phase == "confirm" or table.fold_waits:
                self._submit(commands.Pay())
            elif table.phase == "showdown":
                self._show_down(table)
            elif table.board_due < table.board_size and self._stub[_KEPT:] and self._rng.random() < 0.3:
                # A burn and the next street, from which the box supplies the calls unless it has lost track.
                self._scan(2 if table.board_due else 4)
            else:
                self._act(table)

    def _show_down(self, table: TableView) -> None:
        with suppress(Refusal):
            if table.to_show:
                self._submit(commands.Show(table.to_show[0]))
                return
        # The box has lost track of the cards.
        self._name_a_winner(self._rng.sample(table.live, len(table.live)))

    def _act(self, table: TableView) -> None:
        luck, turn = self._rng.random(), table.turn
        assert turn
        if turn.min_raise_to and luck < 0.2:
            self._submit(commands.Act("bet", turn.max_raise_to if luck < 0.12 else turn.min_raise_to))
        else:
            self._submit(commands.Act(("fold" if luck < 0.65 else "call") if turn.to_call else "check"))

    def _scan(self, count: int) -> None:
        for _ in range(count):
            self._submit(commands.Scans((Scan(self._stub.pop()),)))
