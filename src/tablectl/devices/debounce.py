"""From raw scans of a key matrix to presses and holds. No I/O."""

from itertools import combinations

from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.model.keys import Key

# A press is believed quickly, since it is what the dealer waits for: it only has to outlast a spike.
# A release has to outlast the whole bounce, or the bounce would be a second press.
PRESS_SECONDS = 0.003
RELEASE_SECONDS = 0.015
HOLD_SECONDS = 0.6

# Row, column.
Contact = tuple[int, int]


class Debouncer:
    def __init__(self, rows: tuple[tuple[Key, ...], ...], closed: set[Contact], now: float) -> None:
        """Keys that are `closed` at the outset were not pressed: something is lying on them."""
        self._rows = rows
        self._down = dict.fromkeys(closed, now)
        # In the order first seen, which is the order typed.
        self._closing: dict[Contact, float] = {}
        self._opening: dict[Contact, float] = {}
        self._may_hold: Contact | None = None

    @property
    def idle(self) -> bool:
        return not (self._down or self._closing)

    def down_since(self, moment: float) -> list[Key]:
        return [self._rows[row][column] for (row, column), at in self._down.items() if at <= moment]

    def scan(self, closed: set[Contact], now: float) -> list[KeyPress | KeyHold]:
        for contact in list(self._down):
            if contact in closed:
                self._opening.pop(contact, None)
            elif now - self._opening.setdefault(contact, now) >= RELEASE_SECONDS:
                del self._down[contact], self._opening[contact]

        new = closed - self._down.keys() - _maybe_ghosts(closed)
        # A scan that falls in the gap of a bounce does not start the wait again.
        self._closing = {
            contact: at
            for contact, at in self._closing.items()
            if contact in new or now - at < RELEASE_SECONDS
        }
        for contact in sorted(new):
            self._closing.setdefault(contact, now)

        inputs: list[KeyPress | KeyHold] = []
        for contact, since in list(self._closing.items()):
            if contact in new and now - since >= PRESS_SECONDS:
                del self._closing[contact]
                self._down[contact] = now
                self._may_hold = contact
                inputs.append(KeyPress(self._rows[contact[0]][contact[1]], now))

        last = self._may_hold
        if last in closed and last in self._down and now - self._down[last] >= HOLD_SECONDS:
            self._may_hold = None
            inputs.append(KeyHold(self._rows[last[0]][last[1]], now))
        return inputs


def _maybe_ghosts(closed: set[Contact]) -> set[Contact]:
    """The contacts that may be false. With no diodes, three corners of a rectangle close the fourth.

    Three corners are enough to doubt, since a contact can bounce between the reading of two rows.
    """
    if len(closed) < 3:
        return set()
    columns: dict[int, set[int]] = {}
    for row, column in closed:
        columns.setdefault(row, set()).add(column)
    doubted: set[int] = set()
    for one, other in combinations(columns, 2):
        if columns[one] & columns[other] and len(columns[one] | columns[other]) > 1:
            doubted |= {one, other}
    return {contact for contact in closed if contact[0] in doubted}
