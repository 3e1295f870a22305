"""All that a device can tell the box. `at` is `time.monotonic()`, or the simulated clock in its place."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from tablectl.model.keys import Key

Button = Literal["fold", "call", "floor"]


class KeyPress(Struct, frozen=True):
    """A computer keyboard also gives the character typed: only the keypad knows whether it wants a name.

    `key` is None for a character that stands for no key.
    """

    key: Key | None
    at: float
    text: str = ""


class KeyHold(Struct, frozen=True):
    """The key of the last press is still down, a long press later. Sent once."""

    key: Key
    at: float


class TagArrived(Struct, frozen=True):
    uid: str
    at: float
    device: str
    antenna: int = 1

    def __repr__(self) -> str:
        # With the deck file, a UID is a hidden card.
        return f"TagArrived(device={self.device!r}, antenna={self.antenna})"


class TagLeft(Struct, frozen=True):
    """Sent only by readers that poll, since no other can tell."""

    uid: str
    at: float
    device: str
    antenna: int = 1

    def __repr__(self) -> str:
        return f"TagLeft(device={self.device!r}, antenna={self.antenna})"


class SeatPress(Struct, frozen=True):
    """A player's own button. `call` is check or call."""

    seat: int
    button: Button
    at: float


class DeviceHealth(Struct, frozen=True):
    """Sent on each change. `problem` names the cause and the fix, and is None once the device works."""

    device: str
    problem: str | None
    at: float


class Identified(Struct, frozen=True):
    """What a reader calls itself, if its settings do not yet say. Empty if it would not tell."""

    device: str
    identity: str


Input = KeyPress | KeyHold | SeatPress | TagArrived | TagLeft | DeviceHealth | Identified
Post = Callable[[Input], None]
