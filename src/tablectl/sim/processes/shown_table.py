"""Table 1 of the networked demo, which is dealt through simulated devices and shown on the real screens."""

import random
from contextlib import suppress
from pathlib import Path

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.runtime.room.member import Member
from tablectl.sim import host
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.command_dealer import may_deal
from tablectl.sim.dealer import SimDealer
from tablectl.sim.processes.room import LocalTable
from tablectl.sim.room import LAST_MOMENT_SECONDS
from tablectl.sim.seat import DealerSeat


class ShownTable(LocalTable):
    """Its link runs between hands, since a hand here takes simulated time and the link real time."""

    box = "table/1"

    def __init__(self, seat: DealerSeat, data: Path, house: House, seed: int) -> None:
        self._seat, self._member, self._rng = seat, Member(data), random.Random(seed)
        self._poker, self._blackjack = SimDealer(seat, seed), BlackjackDealer(seat, house, seed)

    def close(self) -> None:
        self._member.close()

    def tick(self) -> None:
        self._member.tick(self._seat.runner)

    def take_turn(self) -> None:
        seat = self._seat
        seat.wait(0)
        with suppress(Refusal):
            seat.runner.submit(commands.Arrive())
        seat.wait(0)
        left = seat.view.clock.seconds_left
        if not may_deal(seat.view) or (left is not None and left <= LAST_MOMENT_SECONDS):
            seat.wait(0, watched=1)
        elif seat.table.blackjack:
            self._blackjack.play_hand()
        else:
            self._poker.start_hand(host.dealers_call(seat.view, self._rng))
            self._poker.finish_hand()
        self.tick()
