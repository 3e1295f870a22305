"""The threaded table of `tablectl run`, on simulated devices, with each key and scan timed."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from threading import Condition
from typing import TypeVar
from unittest.mock import patch

from benchmarks.figures import FRAME_MS, folder_on_disk
from tablectl.devices.inputs import Input, KeyHold, KeyPress, TagArrived
from tablectl.devices.seat_leds import SeatLeds
from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.model.views import TableView
from tablectl.runtime.box import TableBox
from tablectl.runtime.frame import Frame
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.loop import LiveTable
from tablectl.runtime.session import Session
from tablectl.sim.bench import Bench
from tablectl.sim.dealer import SimDealer
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.video import has_screen

T = TypeVar("T")

SEED, PLAYERS = 1, 10
SIZE = (1920, 1080)
_KEY_UP_SECONDS = 0.035
# More before the same key again, or a busy computer may never see it up, and the run would wait in vain.
_SAME_KEY_SECONDS = 0.1
_TIMEOUT_SECONDS = 10
_SAMPLE_EVERY = 5


class Lights:
    """Says when the LEDs' own thread has set the pins for a view."""

    def __init__(self) -> None:
        self._lit: list[tuple[TableView | None, float]] = []
        self._changed = Condition()
        show = SeatLeds.show

        def timed(leds: SeatLeds, table: TableView | None) -> None:
            show(leds, table)
            leds.poll(time.monotonic())
            with self._changed:
                self._lit = [*self._lit[-9:], (table, time.monotonic())]
                self._changed.notify()

        self.watching = patch.object(SeatLeds, "show", timed)

    def lit_at(self, table: TableView) -> float:
        with self._changed:
            times = self._changed.wait_for(
                lambda: [at for shown, at in self._lit if shown == table], _TIMEOUT_SECONDS
            )
        return times[0]


class TimedBox(TableBox):
    """Says when a frame that includes the last key or scan has been drawn."""

    def __init__(self, session: Session, bench: Bench) -> None:
        super().__init__(session, bench.settings, bench.clock, random.Random(SEED), "standard")
        self.shown: SimpleQueue[tuple[float, float, Scene]] = SimpleQueue()
        # The input's time, and the keypad view of every frame since, by which a drawn scene is known.
        self._awaited: tuple[float, list[PadView]] | None = None

    def take(self, item: Input | None) -> Frame:
        frame = super().take(item)
        if isinstance(item, KeyPress | KeyHold | TagArrived):
            self._awaited = item.at, [frame.scene.pad]
        elif awaited := self._awaited:
            awaited[1].append(frame.scene.pad)
        return frame

    def drawn(self, scene: Scene) -> None:
        if (awaited := self._awaited) and any(scene.pad is pad for pad in awaited[1]):
            self._awaited = None
            self.shown.put((awaited[0], time.monotonic(), scene))


class TimedSeat:
    """The simulated dealer's seat, in real time. Each gesture waits for its frame, and nothing else waits."""

    has_buttons = False

    def __init__(self, bench: Bench, box: TimedBox, lights: Lights) -> None:
        self._bench, self._box, self._lights = bench, box, lights
        self.scenes: list[Scene] = []
        self.keys: list[float] = []
        self.scans: list[float] = []
        self._last_key: Key | None = None

    def press(self, *keys: Key) -> None:
        for key in keys:
            self._key(key, frames=1)

    def hold(self, key: Key) -> None:
        """The press and the hold each have a frame, and each is timed."""
        self._key(key, frames=2)

    def _key(self, key: Key, frames: int) -> None:
        time.sleep(_SAME_KEY_SECONDS * (key == self._last_key))
        self._last_key = key
        self._bench.down(key)
        for _ in range(frames):
            debounced, drawn = self._look()
            self.keys.append(drawn - debounced)
        self._bench.up(key)
        time.sleep(_KEY_UP_SECONDS)

    def scan(self, card: Card) -> None:
        time.sleep(self._bench.resting_for(card) + FRAME_MS / 1000)
        sent = time.monotonic()
        self._bench.scan(card)
        self.scans.append(self._look()[1] - sent)

    def lay(self, layout: object) -> None:
        """This bench has no antennas under the felt."""

    def wait(self, seconds: float, watched: float | None = None) -> None:
        """The players' thinking and the shuffle are left out."""

    def _look(self) -> tuple[float, float]:
        at, drawn, scene = self._box.shown.get(timeout=_TIMEOUT_SECONDS)
        if scene.not_saving or scene.faults:
            raise RuntimeError(f"The table is not working: {scene.not_saving or scene.faults}")
        self.view, self.table, self.pad = scene.view, scene.view.table, scene.pad
        if len(self.keys) % _SAMPLE_EVERY == 0:
            self.scenes.append(scene)
        return at, max(drawn, self._lights.lit_at(self.table))


def at_a_table(work: Callable[[TimedSeat, StateGateway, Path], T]) -> tuple[TimedSeat, T]:
    """Runs a live table while `work` uses it from another thread."""
    lights, headless = Lights(), not has_screen()
    with (
        lights.watching,
        folder_on_disk() as data,
        Session(data) as session,
        Bench(SEED) as bench,
        closing(Display("both", False, SIZE, bench.settings.load_keymap(), False, True, headless)) as display,
        ThreadPoolExecutor(1) as pool,
    ):
        box = TimedBox(session, bench)
        gateways: list[StateGateway] = []
        table = LiveTable(box, bench.settings, display, bench.pin_factory, gateways.append)
        seat = TimedSeat(bench, box, lights)
        dealing = []

        def drawn(scene: Scene) -> None:
            # The loop's first frame comes once the devices are open.
            if not dealing:
                dealing.append(pool.submit(work, seat, gateways[0], data))
                dealing[0].add_done_callback(lambda _: table.stop())
            box.drawn(scene)

        table.run(drawn)
        return seat, dealing[0].result()


def deal(seat: TimedSeat, hands: int) -> None:
    dealer = SimDealer(seat, SEED)
    dealer.set_up(PLAYERS)
    dealer.play(hands)
