"""The tables that a bench can stand in for. `starter` and `full` are wired as their folders under hw/."""

from collections.abc import Callable
from pathlib import Path

from tablectl.files.table_settings import (
    LineReaderSettings,
    MatrixSettings,
    PanelSettings,
    PepperSettings,
    PlainLedSettings,
    Pn532Settings,
    ReaderSettings,
    Role,
    TableSettings,
)

# These leave GPIO 2 and 3 free for a real-time clock, and 14 and 15 for the Pi's own serial port.
ROWS = (5, 6, 13, 19)
COLUMNS = (4, 17, 27, 22, 10, 9, 11, 26)
LEDS = (18, 23, 24, 25, 8, 7, 12, 16, 20, 21)

_ANTENNAS: dict[str, tuple[Role, ...]] = {
    "pepper1": ("seat 1", "seat 2", "seat 3", "seat 4", "seat 5", "board", "board", "shoe"),
    "pepper2": ("seat 6", "seat 7", "seat 8", "seat 9", "seat 10", "board2", "board2", "muck"),
}


def _on_gpio(*readers: ReaderSettings) -> TableSettings:
    return TableSettings(
        readers=readers,
        keypad=MatrixSettings(kind="matrix", rows=ROWS, columns=COLUMNS),
        leds=PlainLedSettings(kind="plain", pins=LEDS),
    )


def _full(ports: Path) -> TableSettings:
    """Without the desk reader, which takes no part in play."""
    return TableSettings(
        readers=tuple(
            PepperSettings(name=name, port=str(ports / name), antennas=roles)
            for name, roles in _ANTENNAS.items()
        ),
        panel=PanelSettings(kind="pico", port=str(ports / "panel")),
    )


# Each is given the folder that its serial ports are to appear in.
BUILDS: dict[str, Callable[[Path], TableSettings]] = {
    "line": lambda ports: _on_gpio(LineReaderSettings(port=str(ports / "shoe"))),
    "starter": lambda ports: _on_gpio(
        Pn532Settings(port=str(ports / "shoe")),
        Pn532Settings(name="muck", port=str(ports / "muck"), role="muck"),
    ),
    "full": _full,
}
