"""Mock GPIO pins, and a key matrix wired to them."""

import random
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from tablectl.devices.debounce import Contact
from tablectl.devices.gpio import PinFactory

LONGEST_BOUNCE_SECONDS = 0.008


class SimPin(MockPin):  # type: ignore[misc]
    """A mock pin that can be wired to a circuit. It keeps no history, which would grow all night."""

    # The level that the circuit gives it as an input.
    circuit: Callable[[], bool] | None = None

    def __init__(self, factory: PinFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._state = bool(self._state)  # type: ignore[has-type]

    @property
    def sinking(self) -> bool:
        return self._function == "output" and not self._state

    @property
    def sourcing(self) -> bool:
        return self._function == "output" and self._state

    def fall(self) -> None:
        if self._edges in ("both", "falling") and self._when_changed is not None:
            self._call_when_changed()

    def _get_state(self) -> bool:
        # With no pull-up an input floats, and a driver that forgot one must not get away with it.
        return self._state and self.circuit() if self.circuit else self._state

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        return changed


def sim_pin_factory() -> PinFactory:
    return MockFactory(pin_class=SimPin)


class SimMatrix:
    """Switches with no diodes, so three keys can close a fourth, and whose contacts bounce both ways.

    Levels are worked out from the clock when a pin is read, so it needs no thread and no stepping.
    Only the first edge of a bounce calls back.
    """

    def __init__(
        self, rows: list[SimPin], columns: list[SimPin], rng: random.Random, clock: Callable[[], float]
    ) -> None:
        self._rows = rows
        self._columns = columns
        self._rng = rng
        self._clock = clock
        # Where each contact is heading, and the moments at which it flips on the way.
        # Replaced whole on each change, since the driver's thread reads it.
        self._moving: dict[Contact, tuple[bool, list[float]]] = {}
        for number, column in enumerate(columns):
            column.circuit = self._level_of(number)

    def set(self, contact: Contact, closed: bool) -> None:
        now = self._clock()
        if closed == (contact in self._moving and self._moving[contact][0]):
            return
        column = self._columns[contact[1]]
        was_high = column.state
        rng = self._rng
        flips = sorted(now + rng.random() * LONGEST_BOUNCE_SECONDS for _ in range(2 * rng.randint(1, 3)))
        moving = {other: way for other, way in self._moving.items() if way[0] or way[1][-1] > now}
        self._moving = moving | {contact: (closed, flips)}
        if closed and was_high:
            column.fall()

    def _level_of(self, column: int) -> Callable[[], bool]:
        def level() -> bool:
            moving = self._moving
            for _, touched in moving:
                if touched == column:
                    return not self._grounded(column, moving)
            return True

        return level

    def _grounded(self, column: int, moving: dict[Contact, tuple[bool, list[float]]]) -> bool:
        now = self._clock()
        closed = [
            contact
            for contact, (heading, flips) in moving.items()
            if heading == (bisect_right(flips, now) % 2 == 0)
        ]
        rows, columns = set(), {column}
        # No path can be longer than the number of closed contacts.
        for _ in closed:
            for row, other in closed:
                if row in rows or other in columns:
                    rows.add(row)
                    columns.add(other)
        return any(self._rows[row].sinking for row in rows)
