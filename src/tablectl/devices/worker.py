"""Keeps one device going: opens it, steps it, reports its health, and opens it again when it is lost."""

import contextlib
import logging
import os
import select
import threading
import traceback
from collections.abc import Callable

from tablectl.devices.driver import NEVER, Device, Driver, Wiring
from tablectl.devices.gpio import Gpio
from tablectl.devices.inputs import DeviceHealth, Input, Post
from tablectl.devices.signals import Shown
from tablectl.model.refusal import SetupError

RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, device: Device, post: Post, gpio: Gpio, usb: object = None) -> None:
        self.device = device
        self.polled = threading.Event()
        self._post = post
        # Inputs wait here until the driver returns, so that a fault in `post` is not blamed on the device.
        self._outbox: list[Input] = []
        self._wiring = Wiring(self._outbox.append, self._wake, gpio, usb)
        self._driver: Driver | None = None
        self._retry_at = -NEVER
        self._health: DeviceHealth | None = None
        self._table: Shown = None
        self._shown: Shown = None
        self._stopping = False
        self._wakeup: int | None = None
        self._wakeup_lock = threading.Lock()

    def show(self, table: Shown) -> None:
        if self.device.is_output and table is not self._table:
            self._table = table
            self._wake()

    def poll(self, now: float) -> float:
        if self._driver is None and now < self._retry_at:
            return self._retry_at
        due, problem = self._step(now)
        if self._health is None or problem != self._health.problem:
            self._health = DeviceHealth(self.device.name, problem, now)
            self._outbox.insert(0, self._health)
        while self._outbox:
            self._post(self._outbox.pop(0))
        return due

    def run(self, clock: Callable[[], float]) -> None:
        """Poll until `stop`, asleep whenever the driver has nothing to do."""
        heard, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        self._wakeup = wakeup
        try:
            while not self._stopping:
                due = self.poll(clock())
                self.polled.set()
                watched = self._driver.descriptors() if self._driver else ()
                timeout = None if due == NEVER else max(0.0, due - clock())
                if heard in select.select([heard, *watched], [], [], timeout)[0]:
                    os.read(heard, 4096)
        finally:
            self.release()
            with self._wakeup_lock:
                self._wakeup = None
            os.close(wakeup)
            os.close(heard)

    def stop(self) -> None:
        self._stopping = True
        self._wake()

    def release(self) -> None:
        driver, self._driver = self._driver, None
        if driver is not None:
            # A device that has gone often cannot be closed either.
            with contextlib.suppress(Exception):
                driver.close()

    def _step(self, now: float) -> tuple[float, str | None]:
        try:
            if self._driver is None:
                self._driver = self.device.open(self._wiring)
                self._shown = None
            if (table := self._table) is not self._shown:
                self._shown = table
                self._driver.show(table)
            return self._driver.poll(now), self._driver.problem
        except SetupError as error:
            problem = str(error)
        except Exception as error:
            # The error's own text is left out, here and in the log: it could quote a UID.
            problem = f"It stopped working ({type(error).__name__}). Check its wiring, or restart the box."
            if self._health is None or problem != self._health.problem:
                where = "".join(traceback.format_tb(error.__traceback__))
                log.error("%s: %s\n%s", self.device.name, type(error).__name__, where)
        self.release()
        self._retry_at = now + RETRY_SECONDS
        return self._retry_at, problem

    def _wake(self) -> None:
        with self._wakeup_lock:
            if self._wakeup is not None:
                # If the pipe is full, the thread will wake anyway.
                with contextlib.suppress(BlockingIOError):
                    os.write(self._wakeup, b"!")
