"""What every device driver is, and what it is given.

A driver exists only while its device works. It opens the device in `__init__`, and raises `SetupError`,
with the cause and the fix, from there or from `poll` when it cannot go on. Reporting that, closing the
driver and making another is the `Worker`'s job.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from tablectl.devices.gpio import Gpio
from tablectl.devices.inputs import Post
from tablectl.devices.signals import Shown

NEVER = math.inf


@dataclass(frozen=True)
class Wiring:
    # To be called from `poll` only.
    post: Post
    # Asks for a `poll` soon. Safe from any thread.
    wake: Callable[[], None]
    gpio: Gpio
    # A pyusb backend. None is the system's own libusb.
    usb: object = None


class Driver(ABC):
    # Trouble that opening the device again would not cure, such as garbage on the line.
    problem: str | None = None

    @abstractmethod
    def poll(self, now: float) -> float:
        """Do what can be done without waiting. Returns when to be polled next, at the latest."""

    @abstractmethod
    def close(self) -> None: ...

    def descriptors(self) -> tuple[int, ...]:
        """Files that call for a `poll` when they become readable."""
        return ()

    def show(self, shown: Shown) -> None:  # noqa: B027 (only outputs override it)
        """Take a new view. It comes on the driver's own thread, and a `poll` follows."""


@dataclass(frozen=True)
class Device:
    name: str
    open: Callable[[Wiring], Driver]
    # Only outputs are woken for each new view.
    is_output: bool = False
    # What it is opened with. While they stay the same, a change of settings leaves it open.
    settings: tuple[object, ...] = ()
