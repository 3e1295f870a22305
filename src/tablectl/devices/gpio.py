"""The Pi's header, shared by every driver that uses it."""

import threading
from pkgutil import resolve_name
from typing import Any

from tablectl.model.refusal import SetupError

# gpiozero has no type annotations.
Pin = Any
PinFactory = Any

_LIBRARIES = {
    "lgpio": ("gpiozero.pins.lgpio:LGPIOFactory", "python3-lgpio"),
    "rpigpio": ("gpiozero.pins.rpigpio:RPiGPIOFactory", "python3-rpi.gpio"),
}


class Gpio:
    def __init__(self, factory: PinFactory | None, library: str = "lgpio") -> None:
        self._library = library
        self._factory = factory
        self._ours = factory is None
        self._lock = threading.Lock()

    def claim(self, numbers: tuple[int, ...]) -> list[Pin]:
        """The pins with these BCM numbers."""
        with self._lock:
            if self._factory is None:
                self._factory = _open_factory(self._library)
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


def _open_factory(library: str) -> PinFactory:
    # Named outright, because gpiozero's own search turns a missing library into an unrelated error.
    # Imported here, because a box with nothing on its header should not pay for gpiozero.
    factory, package = _LIBRARIES[library]
    try:
        return resolve_name(factory)()
    except ImportError as error:
        raise SetupError(
            f"The GPIO library {library} is not installed. On a Raspberry Pi, install {package}; "
            "on any other computer, take [keypad] and [leds] out of the table settings."
        ) from error
    except Exception as error:
        raise SetupError(
            f"The GPIO header cannot be opened ({error}). Check that this is a Raspberry Pi, "
            "and that this user is in the gpio group."
        ) from error
