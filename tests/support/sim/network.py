"""A floor and its boxes in one process, on simulated time. The links and the journals are the real ones."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tablectl.model.houses.settings import House
from tablectl.rules.night import Night
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.floor_link import FloorLink
from tablectl.runtime.room.host import FLOOR
from tablectl.runtime.room.table_link import BEAT_SECONDS, TableLink
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tests.support.sim.broker import NetworkFaults, SimBroker

# Two crystals may differ by this much.
_MOST_DRIFT = 50e-6


class Computer:
    """From being switched on until its plug is pulled. Its clock agrees with no other's."""

    def __init__(
        self, name: str, data: Path | None, pipe: SimBroker, time: SimClock, rng: random.Random
    ) -> None:
        ahead, rate = rng.uniform(0, 600), 1 + rng.uniform(-_MOST_DRIFT, _MOST_DRIFT)
        self.clock: Callable[[], float] = lambda: ahead + time() * rate
        self.session = Session(data)
        self.runner = NightRunner(
            self.session, self.clock, random.Random(rng.getrandbits(64)), has_table=name != FLOOR
        )
        send = partial(pipe.send, name)
        self.link = (
            FloorLink(self.runner, self.clock, send)
            if name == FLOOR
            else TableLink(self.runner, self.clock, send, name)
        )

    @property
    def night(self) -> Night:
        assert self.session.night
        return self.session.night

    def turn(self, message: tuple[str, bytes] | None = None, *, idle: bool = False) -> None:
        """One pass of its owner's loop."""
        self.runner.keep_time(idle=idle)
        if message:
            self.link.hear(*message)
        self.link.tick()
        self.runner.broadcasts.follow()


class Network:
    def __init__(self, house: House, folder: Path | None, seed: int, network_faults: NetworkFaults) -> None:
        """With no `folder` there are no journals, so nothing outlives being switched off."""
        self.time, self._rng, self._folder = SimClock(), random.Random(seed), folder
        self.pipe = SimBroker(self.time, self._rng, network_faults)
        self.on: dict[str, Computer] = {}
        self._spares_used: dict[str, int] = {}
        self.switch_on(FLOOR).runner.open_house(house)

    @property
    def floor(self) -> Computer:
        return self.on[FLOOR]

    def switch_on(self, name: str, *, spare: bool = False) -> Computer:
        """Starts a box or the floor. A `spare` starts with no data."""
        used = self._spares_used[name] = self._spares_used.get(name, 0) + spare
        data = self._folder and self._folder / f"{name.replace('/', '-')}.{used}"
        self.on[name] = Computer(name, data, self.pipe, self.time, self._rng)
        if name != FLOOR and name not in self.pipe.boxes:
            self.pipe.boxes.append(name)
        return self.on[name]

    def pull_plug(self, name: str) -> None:
        computer = self.on.pop(name)
        computer.runner.broadcasts.close()
        computer.session.close()

    def close(self) -> None:
        for name in list(self.on):
            self.pull_plug(name)

    def jump(self, seconds: float) -> None:
        """Quicker to simulate than `wait`, and harder on the link: nothing gets through until it is over."""
        self.time.advance(seconds)

    def wait(self, seconds: float) -> None:
        end = self.time() + seconds
        while self.time() < end:
            for computer in self.on.values():
                computer.turn(idle=True)
            self._deliver_until(min(end, self.time() + BEAT_SECONDS))

    def _deliver_until(self, end: float) -> None:
        while self.time() < end:
            floor = self.on.get(FLOOR)
            batch = floor.link.batch_due if floor and isinstance(floor.link, FloorLink) else None
            batch_at = self.time() + batch - floor.clock() + 1e-4 if floor and batch is not None else end
            self.time.now = max(self.time(), min(end, self.pipe.next_due, batch_at))
            for receiver, topic, payload in self.pipe.arrivals():
                if receiver in self.on:
                    self.on[receiver].turn((topic, payload))
            if floor and self.time() >= batch_at:
                floor.turn()
