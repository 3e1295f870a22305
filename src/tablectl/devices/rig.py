"""Everything attached to one table, as one object."""

import threading
import time
from collections.abc import Callable

from tablectl.devices.catalogue import devices_of
from tablectl.devices.driver import NEVER
from tablectl.devices.gpio import Gpio, PinFactory
from tablectl.devices.inputs import Post
from tablectl.devices.worker import Worker
from tablectl.files.table_settings import TableSettings
from tablectl.model.views import TableView

# How long to wait for a device that hangs while it opens or closes.
TIMEOUT_SECONDS = 2.0


class Rig:
    """Either `start` it, and `post` is called from one thread a device, or `poll` it. Never both.

    Each device posts its health once at the outset, and then on each change.
    """

    def __init__(
        self,
        settings: TableSettings,
        post: Post,
        pin_factory: PinFactory | None = None,
        clock: Callable[[], float] = time.monotonic,
        usb: object = None,
    ) -> None:
        self._clock = clock
        self._gpio = Gpio(pin_factory, settings.pin_factory)
        self._workers = [Worker(device, post, self._gpio, usb) for device in devices_of(settings)]
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        """Returns once every device has been tried, so that no key or scan after it is missed."""
        for worker in self._workers:
            name = worker.device.name
            self._threads.append(threading.Thread(None, worker.run, name, (self._clock,), daemon=True))
            self._threads[-1].start()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        for worker in self._workers:
            worker.polled.wait(max(0.0, deadline - time.monotonic()))

    def poll(self) -> float:
        """Step every device once. Returns when the next step is due, which may be never (infinity)."""
        now = self._clock()
        return min([worker.poll(now) for worker in self._workers], default=NEVER)

    def show(self, table: TableView | None) -> None:
        """Hand the outputs a new view, or None for dark. Safe from any thread, and waits for no device."""
        for worker in self._workers:
            worker.show(table)

    def close(self) -> None:
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.stop()
            # A thread lets go of its own device.
            if not self._threads:
                worker.release()
        for thread in self._threads:
            thread.join(TIMEOUT_SECONDS)
        self._gpio.close()
