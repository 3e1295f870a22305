"""A rig worked from a terminal, on one thread: what its devices post, and what is typed."""

import os
import select
import time
from collections.abc import Callable
from dataclasses import dataclass

from tablectl.devices.gpio import PinFactory
from tablectl.devices.inputs import Input
from tablectl.devices.rig import Rig
from tablectl.files.table_settings import TableSettings

TICK_SECONDS = 0.005


@dataclass(frozen=True)
class Surroundings:
    """The real ones, unless a simulator's are given."""

    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
    pin_factory: PinFactory | None = None
    usb: object = None
    # The descriptor on which lines are typed.
    keyboard: int | None = None


class Listener:
    def __init__(self, settings: TableSettings, around: Surroundings) -> None:
        self.clock = around.clock
        self._sleep = around.sleep
        self._keyboard = around.keyboard
        self._unfinished = b""
        self._posted: list[Input] = []
        self.rig = Rig(settings, self._posted.append, around.pin_factory, around.clock, around.usb)

    def listen(self) -> list[Input | str]:
        """All that one tick brought, which may be nothing."""
        self._sleep(TICK_SECONDS)
        self.rig.poll()
        heard: list[Input | str] = [*self._posted, *self._typed()]
        self._posted.clear()
        return heard

    def close(self) -> None:
        self.rig.close()

    def _typed(self) -> list[str]:
        if self._keyboard is None:
            return []
        try:
            if not select.select([self._keyboard], [], [], 0)[0]:
                return []
            data = os.read(self._keyboard, 4096)
        except OSError:
            data = b""
        if not data:
            # The end of the input stops nothing: with no terminal, it comes before the first card.
            self._keyboard = None
            data = b"\n" if self._unfinished else b""
        *lines, self._unfinished = (self._unfinished[-4096:] + data).split(b"\n")
        return [line.decode(errors="replace").strip() for line in lines]
