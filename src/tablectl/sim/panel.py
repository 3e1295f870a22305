"""The panel at the far end of a serial cable: the real firmware, bouncing contacts and a bad line."""

import random
from collections import deque
from collections.abc import Callable
from pathlib import Path

from tablectl.devices.debounce import Contact
from tablectl.sim.bounce import LONGEST_BOUNCE_SECONDS, Contacts
from tablectl.sim.panel_board import TICKS_PERIOD, Colour, SimBoard
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import ReaderFaults

# Enough for the firmware to believe a press, and a release, however the contacts bounce.
DOWN_SECONDS = LONGEST_BOUNCE_SECONDS + 0.010
UP_SECONDS = LONGEST_BOUNCE_SECONDS + 0.022
_SCAN_SECONDS = 0.002
# The ticks wrap soon after the clock starts, so that every run crosses the wrap.
_FIRST_TICK = TICKS_PERIOD - 1500


class SimPanel(PtyPort):
    """Call `serve` when the host has written, and at `due`. Rows 0-3 are keys, and 4-7 seat buttons.

    The faults `drop`, `repeat`, `corrupt` and `split` apply to each line, in both directions. Unplugging
    leaves the Pico running, as on its own supply; `reboot` is a loss of power.
    """

    board_type = SimBoard

    def __init__(
        self, path: Path, clock: Callable[[], float], reader_faults: ReaderFaults | None = None
    ) -> None:
        super().__init__(path)
        self.reader_faults = reader_faults or ReaderFaults()
        self._clock = clock
        self._contacts = Contacts(random.Random(0))
        self._moves = self._moves_seen = 0
        self._inward: deque[bytes] = deque()
        self._outward: deque[bytes] = deque()
        self.reboot()

    @property
    def due(self) -> float:
        """When it next needs serving, if the host sends nothing."""
        return self._due if self._moves == self._moves_seen else min(self._due, self._clock())

    @property
    def pixels(self) -> list[Colour]:
        """Red, green and blue along the strip, seat 1 first, as of the last `serve`."""
        return self.board.pixels

    @property
    def buzzing(self) -> bool:
        return self.board.buzzing

    def reboot(self) -> None:
        self._due = now = self._clock()
        self._inward.clear()
        self._outward.clear()
        self.board = self.board_type(_ticks(now), self._contacts.closed(now))

    def down(self, row: int, column: int) -> None:
        self._move((row, column), closed=True)

    def up(self, row: int, column: int) -> None:
        self._move((row, column), closed=False)

    def serve(self) -> bool:
        now = self._clock()
        self._apply_faults(self.receive(), self._inward)
        if not self._inward and now < self._due and self._moves == self._moves_seen:
            return False
        self._moves_seen = self._moves
        sent, rest_ms = self.board.step(_ticks(now), self._contacts.closed(now), _next_pieces(self._inward))
        self._apply_faults(sent, self._outward)
        if data := _next_pieces(self._outward):
            self.send(data)
        busy = self._contacts.bouncing(now) or self._inward or self._outward
        self._due = now + (_SCAN_SECONDS if busy else rest_ms / 1000)
        return bool(data)

    def _apply_faults(self, data: bytes, queue: deque[bytes]) -> None:
        reader_faults = self.reader_faults
        for line in data.splitlines(keepends=True):
            if not reader_faults.happens(reader_faults.drop):
                for _ in range(1 + reader_faults.happens(reader_faults.repeat)):
                    queue.extend(reader_faults.pieces(line))

    def _move(self, contact: Contact, closed: bool) -> None:
        self._moves += self._contacts.move(contact, closed, self._clock())


def _ticks(now: float) -> int:
    return (_FIRST_TICK + round(now * 1000)) % TICKS_PERIOD


def _next_pieces(queue: deque[bytes]) -> bytes:
    """Up to the first split, so that the other end gets to read half a line."""
    data = b""
    while queue and (not data or data.endswith(b"\n")):
        data += queue.popleft()
    return data
