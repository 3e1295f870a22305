import os
from contextlib import closing

import pytest

from tablectl.files.table_settings import LineReaderSettings
from tablectl.runtime.device_listener import Surroundings
from tablectl.sim.clock import SimClock
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.pins import sim_pin_factory


class Hands:
    """Makes one gesture every `gap` seconds of simulated time, and presses Ctrl+C when none is left."""

    def __init__(self, folder):
        self.clock = SimClock()
        self.reader = SimLineReader(folder / "port")
        self.settings = LineReaderSettings(port=str(self.reader.path))
        self.pins = sim_pin_factory()
        self._keyboard, self._keys = os.pipe()

    def doing(self, *gestures, gap=1.1):
        """A gesture is a tuple of tags, a line to type, or a function to call."""
        waiting, due = list(gestures), self.clock.now + gap

        def sleep(_):
            nonlocal due
            self.clock.advance(0.05)
            if self.clock.now < due:
                return
            due += gap
            if not waiting:
                raise KeyboardInterrupt
            gesture = waiting.pop(0)
            if isinstance(gesture, str):
                os.write(self._keys, gesture.encode() + b"\n")
            elif isinstance(gesture, tuple):
                self.reader.send("".join(f"{tag}\r\n" for tag in gesture).encode())
                self.reader.await_delivery()
            else:
                gesture()

        return Surroundings(self.clock, sleep, self.pins, keyboard=self._keyboard)

    def close(self):
        self.reader.unplug()
        os.close(self._keyboard)
        os.close(self._keys)


@pytest.fixture
def hands(tmp_path):
    with closing(Hands(tmp_path)) as hands:
        yield hands
