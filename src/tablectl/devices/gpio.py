"""The Pi's header, shared by every driver that uses it."""

import fcntl
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tablectl.model.refusal import SetupError

# gpiozero has no type annotations.
Pin = Any
PinFactory = Any

# Named outright, because gpiozero's own search turns a missing library into an unrelated error.
_LGPIO = "gpiozero.pins.lgpio:LGPIOFactory"
_RPI_GPIO = "gpiozero.pins.rpigpio:RPiGPIOFactory"
_PI_5 = "pinctrl-rp1"
_HEADERS = (_PI_5, "pinctrl-bcm2711", "pinctrl-bcm2835")
# GPIO_GET_CHIPINFO_IOCTL fills in a name and a label of 32 bytes each, and a count of lines.
_CHIP_INFO, _CHIP_INFO_BYTES = 0x8044B401, 68
_DEVICES = Path("/dev")


def chip_label(chip: Path) -> str:
    """Empty if this user may not ask."""
    with suppress(OSError), chip.open("rb", buffering=0) as file:
        return fcntl.ioctl(file, _CHIP_INFO, bytes(_CHIP_INFO_BYTES))[32:64].split(b"\0")[0].decode()
    return ""


def header_chip(devices: Path, label: Callable[[Path], str] = chip_label) -> Path | None:
    """Its number differs between kernels, and the other chips switch the board's own power and radios."""
    return next((chip for chip in sorted(devices.glob("gpiochip*")) if label(chip) in _HEADERS), None)


class Gpio:
    def __init__(self, factory: PinFactory | None, library: str = "lgpio") -> None:
        self._library = library
        # RPi.GPIO's edge detection is broken since Linux 6.6, and needs /sys, which the service cannot write.
        self.has_edges = library != "rpigpio"
        self._factory = factory
        self._ours = factory is None
        self._lock = threading.Lock()

    def claim(self, numbers: tuple[int, ...]) -> list[Pin]:
        """The pins with these BCM numbers."""
        with self._lock:
            if self._factory is None:
                self._factory = self._open_factory()
            return [self._claim(number) for number in numbers]

    def close(self) -> None:
        with self._lock:
            if self._ours and self._factory is not None:
                self._factory.close()
                self._factory = None

    def _claim(self, number: int) -> Pin:
        assert self._factory is not None
        try:
            return self._factory.pin(number)
        except Exception as error:  # each pin library has an error class of its own
            raise SetupError(
                f"GPIO {number} cannot be used ({error}). Stop the program or interface that holds it, "
                "or choose another pin in the table settings."
            ) from error

    def _open_factory(self) -> PinFactory:
        # Imported here, because a box with nothing on its header should not pay for gpiozero.
        chip = header_chip(_DEVICES)
        try:
            if self._library == "lgpio":
                try:
                    factory = resolve_name(_LGPIO)
                except ImportError:
                    if chip is None or chip_label(chip) == _PI_5:
                        raise
                else:
                    if chip is None:
                        raise LookupError("no GPIO chip is a Pi's header")
                    return factory(int(chip.name.removeprefix("gpiochip")))
            opened = resolve_name(_RPI_GPIO)()
        except ImportError as error:
            package = "python3-lgpio" if self._library == "lgpio" else "python3-rpi.gpio"
            raise SetupError(
                f"The GPIO library {self._library} is not installed. On a Raspberry Pi, install {package}; "
                "on any other computer, take [keypad] and [leds] out of the table settings."
            ) from error
        except Exception as error:
            raise SetupError(
                f"The GPIO header cannot be opened ({error}). Check that this is a Raspberry Pi, "
                "and that this user is in the gpio group."
            ) from error
        self.has_edges = False
        return opened
