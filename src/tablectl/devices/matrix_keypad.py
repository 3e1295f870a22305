"""The keypad as a matrix on GPIO pins.

The columns are pulled up. At rest every row is held low, so any key pulls its column down and the edge
wakes the driver. Only then does it scan, and only until the keys are quiet again. Where the pin library
has no edges, it reads the columns at short intervals instead.
"""

from tablectl.devices.debounce import Contact, Debouncer
from tablectl.devices.driver import NEVER, Driver, Wiring
from tablectl.files.table_settings import MatrixSettings
from tablectl.model.keymap import KeyMap

SCAN_SECONDS = 0.004
# A scan can fall in the gap of a bounce, so an edge is watched for longer than a bounce lasts.
WATCH_SECONDS = 0.015
# With no edges. Far shorter than the quickest tap.
POLL_SECONDS = 0.008
STUCK_SECONDS = 10.0
# A stuck key hides edges, so scanning must go on, but it may go on all night.
STUCK_SCAN_SECONDS = 0.012


class MatrixKeypad(Driver):
    def __init__(self, settings: MatrixSettings, keymap: KeyMap, wiring: Wiring) -> None:
        self._keymap = keymap
        self._wiring = wiring
        self._debouncer: Debouncer | None = None
        self._asleep = False
        self._edge = False
        self._watch_until = -NEVER
        self._rows = wiring.gpio.claim(settings.rows)
        self._columns = wiring.gpio.claim(settings.columns)
        self._rest()
        for column in self._columns:
            column.input_with_pull("up")
            if wiring.gpio.has_edges:
                column.edges = "falling"
                column.when_changed = self._on_edge

    def poll(self, now: float) -> float:
        if self._edge:
            self._edge, self._watch_until = False, now + WATCH_SECONDS
        # Set before the columns are read, or a press between the two would wake nobody.
        self._asleep = now >= self._watch_until and (self._debouncer is None or self._debouncer.idle)
        closed = self._scan()
        if self._debouncer is None:
            self._debouncer = Debouncer(self._keymap.rows, closed, now)
        for key_input in self._debouncer.scan(closed, now):
            self._wiring.post(key_input)
        if stuck := self._debouncer.down_since(now - STUCK_SECONDS):
            self.problem = (
                f"Stuck down: {', '.join(stuck)}. Lift whatever lies on the keypad, or free the key."
            )
            return now + STUCK_SCAN_SECONDS
        self.problem = None
        if self._asleep and not self._edge:
            return NEVER if self._wiring.gpio.has_edges else now + POLL_SECONDS
        return now + SCAN_SECONDS

    def close(self) -> None:
        for column in self._columns:
            column.when_changed = None
        for pin in (*self._rows, *self._columns):
            pin.close()

    def _on_edge(self, ticks: float, state: int) -> None:
        self._edge = True
        # Scanning makes edges of its own, which must not set off the next scan early.
        if self._asleep:
            self._wiring.wake()

    def _scan(self) -> set[Contact]:
        low = [(number, column) for number, column in enumerate(self._columns) if not column.state]
        if not low:
            return set()
        self._asleep = False
        # A row that is not being read floats. Driven high, two keys in one column would short it out.
        for row in self._rows:
            row.function = "input"
        closed = set()
        for row_number, row in enumerate(self._rows):
            row.output_with_state(False)
            for number, column in low:
                if not column.state:
                    closed.add((row_number, number))
            row.function = "input"
        self._rest()
        return closed

    def _rest(self) -> None:
        for row in self._rows:
            row.output_with_state(False)
