"""A simulated dealer at a table with its own box, who takes re-buys there, with or without the floor."""

import random
from collections.abc import Callable
from contextlib import suppress

from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.sim.command_dealer import CommandDealer

_REBUY_CHANCE = 0.6
# The rest are left for the desk, so that its orders cross the dealer's keys.
_TAKEN_AT_THE_TABLE = 0.7
_CALLS_THE_FLOOR = 0.02
_SELLS = 0.3


class BoxDealer:
    def __init__(
        self, view: Callable[[], PublicView], submit: Callable[[commands.Command], object], seed: int
    ) -> None:
        self._view, self._submit, self._rng = view, submit, random.Random(seed)
        self._dealer = CommandDealer(view, submit, "bets", seed)

    def take_turn(self) -> None:
        rng = self._rng
        for seat in self._view().table.seats:
            if seat.deciding and rng.random() < _TAKEN_AT_THE_TABLE:
                with suppress(Refusal):
                    self._submit(
                        (commands.Rebuy if rng.random() < _REBUY_CHANCE else commands.Out)(seat.name)
                    )
        self._sell()
        if self._view().table.seats and rng.random() < _CALLS_THE_FLOOR:
            self._submit(commands.CallFloor("A ruling, please"))
        self._dealer.take_turn()

    def _sell(self) -> None:
        """The add-on, and a re-entry, which only the floor can grant."""
        rng, view = self._rng, self._view()
        for seat in view.table.seats if view.clock.add_on == "open" else ():
            if not seat.add_on and rng.random() < _SELLS:
                with suppress(Refusal):
                    self._submit(commands.Rebuy(seat.name, None, "addon"))
        taken = {seat.seat for seat in view.table.seats}
        empty = [seat for seat in range(1, view.table.seat_count + 1) if seat not in taken]
        if taken and empty and view.event.may_reenter and view.clock.reentry_open and rng.random() < _SELLS:
            entry = commands.Reenter(rng.choice(view.event.may_reenter), view.table.number, rng.choice(empty))
            with suppress(Refusal):
                self._submit(commands.Request(entry))
