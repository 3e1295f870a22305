"""From a debounced key, or a scan's bytes, to the frame that shows it, with the disk commit between."""

import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from benchmarks.figures import FRAME_MS, Figure, latencies, peak_mib
from tablectl.cards.card import Card
from tablectl.devices.inputs import Input, KeyPress, TagArrived
from tablectl.keypad.display import PadView
from tablectl.keypad.keys import Key
from tablectl.live.box import TableBox
from tablectl.live.frame import Frame
from tablectl.live.hatch import Hatch
from tablectl.live.loop import LiveTable
from tablectl.live.session import Session
from tablectl.screens.display import Display, has_screen
from tablectl.screens.scene import Scene
from tablectl.sim.bench import Bench
from tablectl.sim.dealer import SimDealer

SEED, PLAYERS, HANDS = 1, 10, 20
SIZE = (1920, 1080)
_KEY_UP_SECONDS = 0.035
_PATIENCE_SECONDS = 10


class TimedBox(TableBox):
    """Says when a frame that includes the last key or scan has been drawn."""

    def __init__(self, session: Session, bench: Bench) -> None:
        super().__init__(session, bench.settings, bench.clock, random.Random(SEED), "standard")
        self.shown: SimpleQueue[tuple[float, float, Scene]] = SimpleQueue()
        # The input's time, and the keypad view of every frame since, by which a drawn scene is known.
        self._awaited: tuple[float, list[PadView]] | None = None

    def take(self, item: Input | None) -> Frame:
        frame = super().take(item)
        if isinstance(item, KeyPress | TagArrived):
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

    def __init__(self, bench: Bench, box: TimedBox) -> None:
        self._bench, self._box = bench, box
        self.keys: list[float] = []
        self.scans: list[float] = []

    def press(self, *keys: Key) -> None:
        for key in keys:
            self._bench.down(key)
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
        at, drawn, scene = self._box.shown.get(timeout=_PATIENCE_SECONDS)
        if scene.not_saving or scene.faults:
            raise RuntimeError(f"The table is not working: {scene.not_saving or scene.faults}")
        self.view, self.table, self.pad = scene.view, scene.view.table, scene.pad
        return at, drawn


def measure() -> list[Figure]:
    return at_a_table(lambda seat, hatch, data: deal(seat))


def at_a_table(work: Callable[[TimedSeat, Hatch, Path], None]) -> list[Figure]:
    """Runs a live table while `work` uses it from another thread."""
    window = has_screen()
    # Not in the system's temporary folder, which is often memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as data,
        Session(Path(data)) as session,
        Bench(SEED) as bench,
        closing(
            Display("both", False, SIZE, bench.settings.load_keymap(), False, True, not window)
        ) as display,
        ThreadPoolExecutor(1) as hands,
    ):
        box = TimedBox(session, bench)
        hatches: list[Hatch] = []
        table = LiveTable(box, bench.settings, display, bench.pin_factory, hatches.append)
        seat = TimedSeat(bench, box)
        dealing = []

        def drawn(scene: Scene) -> None:
            # The loop's first frame comes once the devices are open.
            if not dealing:
                dealing.append(hands.submit(work, seat, hatches[0], Path(data)))
                dealing[0].add_done_callback(lambda _: table.stop())
            box.drawn(scene)

        table.run(drawn)
        dealing[0].result()
        width, height = display.surfaces["both"].get_size()
    return [
        *latencies("key to screen", seat.keys, FRAME_MS),
        *latencies("scan to screen", seat.scans, FRAME_MS),
        Figure(
            f"peak memory, {width}x{height} {'window' if window else 'off screen'}", peak_mib(), "MiB", 100
        ),
    ]


def deal(seat: TimedSeat, hands: int = HANDS) -> None:
    dealer = SimDealer(seat, SEED)
    dealer.set_up(PLAYERS)
    dealer.play(hands)
