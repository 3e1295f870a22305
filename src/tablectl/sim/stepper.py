"""Works a bench and its rig on simulated time: no threads, and the same result every run."""

from typing import Self

from tablectl.cards.card import Card
from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.devices.inputs import Input, KeyPress, Post
from tablectl.devices.rig import Rig
from tablectl.keypad.keys import Key
from tablectl.sim.bench import Bench
from tablectl.sim.clock import SimClock
from tablectl.sim.pins import LONGEST_BOUNCE_SECONDS

# Enough for the driver to believe a press, and a release, however the contacts bounce.
_DOWN_SECONDS = LONGEST_BOUNCE_SECONDS + 0.010
_UP_SECONDS = LONGEST_BOUNCE_SECONDS + 0.022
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
        self.rig = Rig(bench.settings, self._count, bench.pin_factory, bench.clock)
        self.rig.poll()

    def press(self, key: Key) -> None:
        self._push(key)
        self._lift(key)

    def hold(self, key: Key) -> None:
        self._push(key)
        self.jump(HOLD_SECONDS + _MARGIN_SECONDS)
        self._lift(key)

    def scan(self, card: Card) -> None:
        if resting := self.bench.resting_for(card):
            self.clock.advance(resting + _MARGIN_SECONDS)
        self.bench.scan(card)
        self.bench.reader.await_delivery()
        self.rig.poll()

    def run(self, seconds: float) -> None:
        """Let time pass, stepping the rig whenever it asks, as its threads would."""
        end = self.clock.now + seconds
        while (due := self.rig.poll()) <= end:
            self.clock.now = due
        self.clock.now = end

    def jump(self, seconds: float) -> None:
        """Let time pass in one step, skipping the blinks between."""
        self.clock.advance(seconds)
        self.rig.poll()

    def close(self) -> None:
        self.rig.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _push(self, key: Key) -> None:
        self.bench.down(key)
        presses, end = self._presses, self.clock.now + _DOWN_SECONDS
        while (due := self.rig.poll()) <= end and self._presses == presses:
            self.clock.now = due

    def _lift(self, key: Key) -> None:
        self.bench.up(key)
        self.run(_UP_SECONDS)

    def _count(self, device_input: Input) -> None:
        self._presses += isinstance(device_input, KeyPress)
        self._post(device_input)
