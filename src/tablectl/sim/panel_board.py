"""A Pico in this process: the real firmware's files, run on stand-ins for MicroPython's own modules."""

import builtins
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from tablectl.devices.debounce import Contact

Colour = tuple[int, int, int]

TICKS_PERIOD = 1 << 30
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the firmware inside the package; a checkout has it at the top.
FIRMWARE = _PACKAGE / "firmware" if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parents[1] / "firmware"


class SimBoard:
    """Each has its own copy of the firmware's modules, and none of them enters `sys.modules`."""

    def __init__(self, ticks: int, closed: Collection[Contact]) -> None:
        self.pixels: list[Colour] = []
        self._ticks = ticks
        self._levels: dict[int, bool] = {}
        self._low_columns: set[int] = set()
        self._modules: dict[str, object] = {
            "machine": SimpleNamespace(Pin=_PinType(self._pin)),
            "neopixel": SimpleNamespace(NeoPixel=lambda _, count: _Strip(self, count)),
            "time": SimpleNamespace(
                ticks_ms=lambda: self._ticks, ticks_diff=_ticks_diff, sleep_us=self._settle
            ),
        }
        self._pins = self._import("pins")
        self._rows = self._pins.KEYPAD_ROWS + self._pins.SEAT_ROWS
        self._closed = closed
        self._panel = self._import("panel").Panel()

    @property
    def buzzing(self) -> bool:
        return self._levels[self._pins.BUZZER]

    def step(self, ticks: int, closed: Collection[Contact], received: bytes) -> tuple[bytes, int]:
        """One turn of the firmware's loop: what it sends, and for how many milliseconds it can rest."""
        self._ticks, self._closed = ticks, closed
        return self._panel.step(received), self._panel.rest_ms()

    def _pin(self, number: int, mode: str, pull: str | None = None, value: int = 0) -> SimpleNamespace:
        if mode == _PinType.IN:
            # With no pull-up an input floats, and firmware that forgot one must not get away with it.
            return SimpleNamespace(value=lambda: pull == _PinType.PULL_UP and number not in self._low_columns)
        self._levels[number] = bool(value)
        return SimpleNamespace(value=lambda level: self._levels.__setitem__(number, bool(level)))

    def _settle(self, microseconds: int) -> None:
        """The columns follow the rows only once they are given time to."""
        self._low_columns = {
            self._pins.COLUMNS[column] for row, column in self._closed if not self._levels[self._rows[row]]
        }

    def _import(self, name: str, *details: Any) -> Any:
        if name not in self._modules:
            code = _compiled(name)
            if code is None:
                return __import__(name, *details)
            self._modules[name] = module = ModuleType(name)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(code, vars(module))
        return self._modules[name]


class _PinType:
    IN, OUT, OPEN_DRAIN, PULL_UP = "in", "out", "open drain", "pull up"

    def __init__(self, make: Callable[..., SimpleNamespace]) -> None:
        self._make = make

    def __call__(self, *arguments: object, **options: object) -> SimpleNamespace:
        return self._make(*arguments, **options)


class _Strip(list[Colour]):
    def __init__(self, board: SimBoard, count: int) -> None:
        super().__init__([(0, 0, 0)] * count)
        self._board = board

    def write(self) -> None:
        self._board.pixels = list(self)


def _ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2


@cache
def _compiled(name: str) -> CodeType | None:
    path = FIRMWARE / f"{name}.py"
    return compile(path.read_bytes(), path, "exec") if path.is_file() else None
