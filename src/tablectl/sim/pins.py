"""Mock GPIO pins, and a key matrix wired to them."""

import random
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from tablectl.devices.debounce import Contact
from tablectl.devices.gpio import PinFactory
from tablectl.sim.bounce import Contacts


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
        self._clock = clock
        self._contacts = Contacts(rng)
        for number, column in enumerate(columns):
            column.circuit = self._level_of(number)

    def set(self, contact: Contact, closed: bool) -> None:
        column = self._columns[contact[1]]
        was_high = column.state
        if self._contacts.move(contact, closed, self._clock()) and closed and was_high:
            column.fall()

    def _level_of(self, column: int) -> Callable[[], bool]:
        return lambda: self._contacts.untouched(column) or not self._grounded(column)

    def _grounded(self, column: int) -> bool:
        closed = self._contacts.closed(self._clock())
        rows, columns = set(), {column}
        # No path can be longer than the number of closed contacts.
        for _ in closed:
            for row, other in closed:
                if row in rows or other in columns:
                    rows.add(row)
                    columns.add(other)
        return any(self._rows[row].sinking for row in rows)
