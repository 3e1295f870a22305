"""From bouncing contacts to presses and holds. A contact is numbered 8 * row + column."""

from time import sleep_us

import pins
from machine import Pin

SCAN_MS = 2
# A press only has to outlast a spike. A release has to outlast the whole bounce.
PRESS_MS = 3
RELEASE_MS = 15
HOLD_MS = 600
STUCK_MS = 10_000
# The pull-ups are weak and the cables long, so a column takes a while to rise again.
SETTLE_US = 60

_KEYS = len(pins.KEYPAD_ROWS) * len(pins.COLUMNS)


class Matrix:
    def __init__(self):
        # A row that is not being read floats, so a missing diode cannot short two rows.
        self._rows = [Pin(n, Pin.OPEN_DRAIN, value=1) for n in pins.KEYPAD_ROWS + pins.SEAT_ROWS]
        self._columns = [Pin(n, Pin.IN, Pin.PULL_UP) for n in pins.COLUMNS]
        # What is closed at power-up was not pressed: something is lying on it.
        self.down = {contact: 0 for contact in self._read()}  # noqa: C420 (the same on every MicroPython)
        # Contact and time, in the order first seen, which is the order typed.
        self._closing = []
        self._opening = {}
        self._may_hold = None

    def scan(self, now):
        """Each new ("PRESS" or "HOLD", contact)."""
        closed = self._read()
        for contact in list(self.down):
            if contact in closed:
                self._opening.pop(contact, None)
            elif now - self._opening.setdefault(contact, now) >= RELEASE_MS:
                del self.down[contact], self._opening[contact]
                if contact == self._may_hold:
                    self._may_hold = None

        # A scan that falls in the gap of a bounce does not start the wait again.
        closing = [
            (contact, at) for contact, at in self._closing if contact in closed or now - at < RELEASE_MS
        ]
        known = [contact for contact, _ in closing]
        closing += [(contact, now) for contact in closed if contact not in self.down and contact not in known]
        events, self._closing = [], []
        for contact, at in closing:
            if contact in closed and now - at >= PRESS_MS:
                self.down[contact] = now
                events.append(("PRESS", contact))
                if contact < _KEYS:
                    self._may_hold = contact
            else:
                self._closing.append((contact, at))

        if self._may_hold in closed and now - self.down[self._may_hold] >= HOLD_MS:
            events.append(("HOLD", self._may_hold))
            self._may_hold = None
        return events

    def due(self, now):
        """When a scan could next find something though no contact moves, or None."""
        if self._closing or self._opening:
            return now + SCAN_MS
        return None if self._may_hold is None else self.down[self._may_hold] + HOLD_MS

    def stuck(self, now):
        stuck = [contact for contact, at in self.down.items() if now - at >= STUCK_MS]
        return min(stuck) if stuck else "-"

    def _read(self):
        closed, contact = [], 0
        for row in self._rows:
            row.value(0)
            sleep_us(SETTLE_US)
            for column in self._columns:
                if not column.value():
                    closed.append(contact)
                contact += 1
            row.value(1)
        return closed
