"""Works a bench and its rig on simulated time: no threads, and the same result every run."""

from collections.abc import Callable
from typing import Self

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.devices.inputs import Input, KeyPress, Post, SeatPress, TagArrived
from tablectl.devices.rig import Rig
from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.sim.bench import Bench, SeatButton
from tablectl.sim.clock import SimClock
from tablectl.sim.felt import Layout
from tablectl.sim.panel import DOWN_SECONDS, UP_SECONDS

# Long enough for any polled reader to look at the shoe, and for a Pepper to go round all its antennas.
_SHOE_SECONDS = 0.045
_ROUND_SECONDS = 0.125
# Clears a boundary in time, whatever the rounding.
_MARGIN_SECONDS = 0.001


class Stepper:
    """Each gesture returns once the real driver has posted it. `post` is called on the caller's thread."""

    def __init__(self, bench: Bench, post: Post) -> None:
        if not isinstance(bench.clock, SimClock):
            raise TypeError("A stepped bench needs a SimClock.")
        self.bench = bench
        self.clock = bench.clock
        self._post = post
        self._presses = 0
        self._arrived: str | None = None
        self._answering = list(bench.ports.values()) if bench.polled else []
        self.rig = Rig(bench.settings, self._count, bench.pin_factory, bench.clock)
        self._poll()

    def press(self, key: Key | SeatButton) -> None:
        self._push(key)
        self._lift(key)

    def hold(self, key: Key) -> None:
        self._push(key)
        self.jump(HOLD_SECONDS + _MARGIN_SECONDS)
        self._lift(key)

    def scan(self, card: Card) -> None:
        bench = self.bench
        if resting := bench.resting_for(card):
            self.jump(resting + _MARGIN_SECONDS)
        self._arrived = None
        bench.scan(card)
        if bench.polled:
            self._run_until(lambda: self._arrived == bench.tags[card], _SHOE_SECONDS)
            bench.withdraw(card)
        else:
            bench.reader.await_delivery()
            self._poll()

    def lay(self, layout: Layout) -> None:
        if self.bench.lay(layout):
            if not layout:
                # Or a card dealt to the same seat twice running would seem never to have left.
                self.clock.advance(self.bench.settings.readers[0].gone_after)
            self.run(_ROUND_SECONDS)

    def run(self, seconds: float) -> None:
        """Let time pass, stepping the rig whenever it asks, as its threads would."""
        end = self.clock.now + seconds
        self._run_until(lambda: False, seconds)
        self.clock.now = end

    def jump(self, seconds: float) -> None:
        """Let time pass in one step, skipping the blinks between. A polled shoe then gets a look."""
        self.clock.advance(seconds)
        if self.bench.polled:
            self.run(_SHOE_SECONDS)
        else:
            self._poll()

    def close(self) -> None:
        self.rig.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _poll(self) -> float:
        """Polls until the drivers and devices have nothing to send. Returns when either is next due."""
        while True:
            due = self.rig.poll()
            answered = [port for port in self._answering if port.serve()]
            if not answered:
                return min(due, self.bench.panel.due) if self.bench.panel else due
            for port in answered:
                port.await_delivery()

    def _run_until(self, done: Callable[[], bool], seconds: float) -> None:
        end = self.clock.now + seconds
        while (due := self._poll()) <= end and not done():
            self.clock.now = due

    def _push(self, key: Key | SeatButton) -> None:
        self.bench.down(key)
        presses = self._presses
        self._run_until(lambda: self._presses != presses, DOWN_SECONDS)

    def _lift(self, key: Key | SeatButton) -> None:
        self.bench.up(key)
        self.run(UP_SECONDS)

    def _count(self, device_input: Input) -> None:
        self._presses += isinstance(device_input, KeyPress | SeatPress)
        if isinstance(device_input, TagArrived):
            self._arrived = device_input.uid
        self._post(device_input)
