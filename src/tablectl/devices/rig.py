"""Everything attached to one table, as one object."""

import threading
import time
from collections.abc import Callable

from tablectl.devices.catalogue import devices_of
from tablectl.devices.driver import NEVER
from tablectl.devices.gpio import Gpio, PinFactory
from tablectl.devices.inputs import Post
from tablectl.devices.signals import Shown
from tablectl.devices.worker import Worker
from tablectl.files.table_settings import TableSettings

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
        self._post, self._usb = post, usb
        self._workers: list[Worker] = []
        self._threads: dict[Worker, threading.Thread] = {}
        self._started = False
        self.change(settings)

    def change(self, settings: TableSettings) -> None:
        """A device whose settings are the same stays open, so its resting cards are not read again."""
        devices = devices_of(settings)
        wanted = [device.settings for device in devices]
        self._stop([worker for worker in self._workers if worker.device.settings not in wanted])
        kept = {worker.device.name: worker for worker in self._workers}
        self._workers = [kept.get(d.name) or Worker(d, self._post, self._gpio, self._usb) for d in devices]
        if self._started:
            self._start_threads()

    @property
    def names(self) -> list[str]:
        return [worker.device.name for worker in self._workers]

    def start(self) -> None:
        """Returns once every device has been tried, so that no key or scan after it is missed."""
        self._started = True
        self._start_threads()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        for worker in self._workers:
            worker.polled.wait(max(0.0, deadline - time.monotonic()))

    def poll(self) -> float:
        """Step every device once. Returns when the next step is due, which may be never (infinity)."""
        now = self._clock()
        return min([worker.poll(now) for worker in self._workers], default=NEVER)

    def show(self, table: Shown) -> None:
        """Hand the outputs a new view, or None for dark. Safe from any thread, and waits for no device."""
        for worker in self._workers:
            worker.show(table)

    def close(self) -> None:
        self._stop(self._workers)
        self._gpio.close()

    def _start_threads(self) -> None:
        for worker in self._workers:
            if worker not in self._threads:
                thread = threading.Thread(None, worker.run, worker.device.name, (self._clock,), daemon=True)
                self._threads[worker] = thread
                thread.start()

    def _stop(self, workers: list[Worker]) -> None:
        self._workers = [worker for worker in self._workers if worker not in workers]
        for worker in workers:
            worker.stop()
            # A thread lets go of its own device.
            if worker not in self._threads:
                worker.release()
        for worker in workers:
            if thread := self._threads.pop(worker, None):
                thread.join(TIMEOUT_SECONDS)
