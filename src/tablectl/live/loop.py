"""The threads of a live table: devices post to one queue, one thread owns the box, and this one draws."""

import os
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from tablectl.devices.gpio import PinFactory
from tablectl.devices.inputs import Input
from tablectl.devices.rig import Rig
from tablectl.formats.table_settings import TableSettings
from tablectl.live.box import TableBox
from tablectl.live.notify import Notifier
from tablectl.screens.display import Display
from tablectl.screens.scene import Scene


class LiveTable:
    def __init__(
        self, box: TableBox, settings: TableSettings, display: Display, pin_factory: PinFactory | None = None
    ) -> None:
        self._box, self._display = box, display
        # None only wakes the owner.
        self._queue: SimpleQueue[Input | None] = SimpleQueue()
        self.post = self._queue.put
        self._rig = Rig(settings, self.post, pin_factory)
        self._frame = box.take(None)
        self._owner_seen = time.monotonic()
        self._stopping = False

    def run(self, drawn: Callable[[Scene], None] = lambda scene: None) -> None:
        """Until the window is closed or `stop` is called. Call it on the main thread, as SDL demands."""
        display, systemd = self._display, Notifier(os.environ)
        display.draw(self._frame.scene)
        owner = threading.Thread(target=self._own, name="owner")
        owner.start()
        try:
            self._rig.start()
            systemd.ready()
            while not display.closed and not self._stopping:
                scene = self._frame.scene_at(time.monotonic())
                display.draw(scene)
                drawn(scene)
                if owner.is_alive():
                    systemd.feed(time.monotonic(), self._owner_seen)
                for key in display.wait(self._frame.until_next_second(time.monotonic())):
                    self.post(key)
        finally:
            systemd.stopping()
            self.stop()
            owner.join()
            self._rig.close()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self.post(None)
        self._display.wake()

    def _own(self) -> None:
        try:
            while not self._stopping or not self._queue.empty():
                self._publish(self._next_input())
            self._box.close()
        finally:
            # A wall that went on ticking over a dead table would be worse than none.
            self.stop()

    def _next_input(self) -> Input | None:
        try:
            return self._queue.get(timeout=self._frame.until_next_second(time.monotonic()))
        except Empty:
            return None

    def _publish(self, item: Input | None) -> None:
        self._frame = self._box.take(item)
        self._owner_seen = time.monotonic()
        view = self._frame.scene.view
        self._rig.show(view.table if view else None)
        self._display.wake()
