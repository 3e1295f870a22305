"""A live table's threads: devices post to a queue, the state thread reads it, and the main one draws."""

import gc
import os
import threading
import time
from collections.abc import Callable

from tablectl.devices.gpio import PinFactory
from tablectl.devices.inputs import DeviceHealth, Input, KeyHold, KeyPress
from tablectl.devices.rig import Rig
from tablectl.devices.thread_signals import Inbox, Wakeup
from tablectl.devices.wedge.guard import BurstGuard
from tablectl.files.table_settings import TableSettings, WedgeSettings
from tablectl.model.refusal import SetupError
from tablectl.runtime.box import TableBox
from tablectl.runtime.gateway import Job, StateGateway
from tablectl.runtime.notify import Notifier
from tablectl.runtime.odds_worker import OddsWorker
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene

_LONGEST_DRAWING = 0.02


class LiveTable:
    def __init__(
        self,
        box: TableBox,
        settings: TableSettings,
        display: Display,
        pin_factory: PinFactory | None = None,
        started: Callable[[StateGateway], None] = lambda gateway: None,
    ) -> None:
        """`started` is called once the first frame is drawn and the devices are open."""
        self._box, self._display, self._started = box, display, started
        self._queue = Inbox[Input | Job]()
        self.post = self._queue.put
        self._open = box.setup.to_open()
        self._guard = _guard_for(settings)
        self._rig = Rig(self._open, self.post, pin_factory)
        self._frame = box.take(None)
        self._gateway = StateGateway(box.runner, self.post, box.network, box.setup)
        self._odds = self._gateway.odds.walls = OddsWorker(self._show_odds)
        self._odds.follow(self._frame.scene)
        self._drawn = Wakeup()
        self._state_thread_seen = time.monotonic()
        self._stopping = False

    def run(self, drawn: Callable[[Scene], None] = lambda scene: None) -> None:
        """Until the window is closed or `stop` is called. Call it on the main thread, as SDL demands."""
        display, systemd = self._display, Notifier(os.environ)
        display.draw(self._frame.scene)
        had_keypad = self._open.has_keypad
        state_thread = threading.Thread(target=self._run_state_thread, name="state")
        state_thread.start()
        odds_thread = threading.Thread(target=self._odds.run, name="odds")
        odds_thread.start()
        try:
            self._rig.start()
            # What is loaded by now lasts all night. Unfrozen, each full collection would stall a frame on it.
            gc.freeze()
            systemd.ready()
            if self._box.network:
                self._box.network.start(lambda: self.post(None))
            self._started(self._gateway)
            while not display.closed and not self._stopping:
                if had_keypad != self._open.has_keypad:
                    had_keypad = not had_keypad
                    display.show_keymap(not had_keypad)
                scene = self._odds.added_to(self._frame.scene_at(time.monotonic()))
                display.draw(scene)
                self._drawn.ring()
                drawn(scene)
                if state_thread.is_alive():
                    systemd.feed(time.monotonic(), self._state_thread_seen)
                for key in self._typed_keys():
                    self.post(key)
        finally:
            systemd.stopping()
            self.stop()
            self._odds.stop()
            self._gateway.odds.stop()
            state_thread.join()
            odds_thread.join()
            self._gateway.broadcasts.close()
            self._rig.close()
            gc.unfreeze()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self.post(None)
        self._display.wake()

    def _show_odds(self) -> None:
        self._display.wake()
        self._gateway.on_change()

    def _typed_keys(self) -> list[KeyPress | KeyHold]:
        """Waits for the keyboard, or until there is something else to do."""
        now = time.monotonic()
        seconds = self._frame.until_next_second(now)
        if (guard := self._guard) is None:
            return self._display.wait(seconds)
        keys = self._display.wait(min(seconds, guard.due - now))
        # With no keys, time counts only up to the start of the wait. A stall since then is no gap in a burst.
        return guard.sift(keys, time.monotonic() if keys else now)

    def _run_state_thread(self) -> None:
        try:
            while not self._stopping or not self._queue.is_empty:
                self._publish(self._next_input())
            self._box.close()
        finally:
            # A wall that went on ticking over a dead table would be worse than none.
            self.stop()

    def _next_input(self) -> Input | Job | None:
        seconds, network = self._frame.until_next_second(time.monotonic()), self._box.network
        return self._queue.take(min(seconds, network.seconds_until_due()) if network else seconds)

    def _publish(self, item: Input | Job | None) -> None:
        if item is not None:
            self._odds.stand_back()
            self._gateway.odds.stand_back()
            self._gateway.season_worker.stand_back()
        if isinstance(item, Job):
            self._gateway.serve(item)
            item = None
        if isinstance(item, DeviceHealth) and item.device not in self._rig.names:
            item = None
        # Clearing the last hand's cards from the log takes several syncs, which DEAL's screen need not await.
        with self._box.runner.session.emptying_log_afterwards():
            self._frame = self._box.take(item)
            if self._box.setup.to_open() != self._open:
                self._change_devices()
            self._state_thread_seen = time.monotonic()
            view, task = self._frame.scene.view, self._box.setup.running
            self._rig.show(task.lights if task and task.lights else view.table if view else None)
            self._show(waits=item is not None)
        self._odds.follow(self._frame.scene)
        self._gateway.publish()

    def _show(self, *, waits: bool) -> None:
        """The threads share one interpreter, so the state thread's other work would slow the drawing."""
        self._drawn.answer()
        self._display.wake()
        if waits and self._queue.is_empty:
            self._drawn.answer(_LONGEST_DRAWING)

    def _change_devices(self) -> None:
        setup = self._box.setup
        self._open = setup.to_open()
        self._guard = _guard_for(self._open)
        try:
            self._rig.change(self._open)
        except SetupError as error:
            # The key map has been spoilt since the start. The devices that are open stay so.
            setup.health = setup.health | {"key map": str(error)}
        else:
            setup.health = {name: setup.health[name] for name in self._rig.names if name in setup.health}
        self._frame = self._box.take(None)


def _guard_for(settings: TableSettings) -> BurstGuard | None:
    wedges = [reader for reader in settings.readers if isinstance(reader, WedgeSettings)]
    return BurstGuard(in_hex=any(w.spelling != "decimal" for w in wedges)) if wedges else None
