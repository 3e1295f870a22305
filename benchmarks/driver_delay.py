"""What each reader's driver, on its own thread, adds to the time that a tag takes on the wire."""

import random
import select
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from benchmarks.figures import Figure, latencies
from tablectl.devices.inputs import Input, TagArrived
from tablectl.devices.rig import Rig
from tablectl.files import table_settings as kinds
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.pepper import SimPepper
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field
from tests.support.sim.acr122u import SimAcr122u

SEED, TAGS = 1, 300
ADDED_MS = 5.0
_TIMEOUT_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 0.03
_Port = TypeVar("_Port", bound=PtyPort)


class Stopwatch:
    """Times the first reply that holds the UID: later ones answer polls that the driver has since made."""

    def __init__(self) -> None:
        self.field = Field()
        self._awaited: bytes | None = None
        self._replied: SimpleQueue[float] = SimpleQueue()
        self._arrived: SimpleQueue[tuple[str, float]] = SimpleQueue()

    def post(self, item: Input) -> None:
        if isinstance(item, TagArrived):
            self._arrived.put((item.uid, time.monotonic()))

    def reply(self, data: bytes) -> bytes:
        if self._awaited and self._awaited in data:
            self._awaited = None
            self._replied.put(time.monotonic())
        return data

    def time(self, uid: str, on_wire: bytes, put_down: Callable[[str], None]) -> tuple[float, float]:
        """Seconds to the posted arrival: from the reply, and from putting the tag down."""
        self._awaited, start = on_wire, time.monotonic()
        put_down(uid)
        found, posted = self._arrived.get(timeout=_TIMEOUT_SECONDS)
        if found != uid:
            raise RuntimeError("The driver posted a tag that was not put down.")
        self.field.clear()
        return posted - self._replied.get_nowait(), posted - start


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [
            figure
            for kind in ("line", "pn532", "pepper", "acr122u")
            for figure in _measure(kind, Path(folder) / kind)
        ]


def _measure(kind: str, path: Path) -> list[Figure]:
    watch, rng = Stopwatch(), random.Random(SEED)
    put_down: Callable[[str], None] = watch.field.put
    spell: Callable[[str], bytes] = bytes.fromhex
    reader: kinds.ReaderSettings
    usb = None
    with ExitStack() as stack:
        if kind == "line":
            line = stack.enter_context(_served(SimLineReader(path), watch))
            put_down, spell, reader = line.present, line.spell, kinds.LineReaderSettings(port=str(path))
        elif kind == "pn532":
            stack.enter_context(_served(SimPn532(path, watch.field), watch))
            reader = kinds.Pn532Settings(port=str(path))
        elif kind == "pepper":
            stack.enter_context(_served(SimPepper(path, watch.field), watch))
            reader = kinds.PepperSettings(port=str(path), antennas=("shoe",))
        else:
            usb, reader = SimAcr122u(watch.field), kinds.Acr122uSettings()
            answer = usb.firmware.answer
            usb.firmware.answer = lambda message: watch.reply(answer(message))  # type: ignore[method-assign]
        stack.enter_context(closing(rig := Rig(kinds.TableSettings(readers=(reader,)), watch.post, usb=usb)))
        rig.start()
        times = []
        for serial in range(TAGS + 1):
            # So that tags land at every point in the driver's round of polls.
            time.sleep(rng.uniform(0, _LONGEST_PAUSE_SECONDS))
            uid = f"04{serial:04X}A1B2C3D4"
            times.append(watch.time(uid, spell(uid), put_down))
    # The first tag also waits for the reader to be set up.
    added, whole = zip(*times[1:], strict=True)
    return [
        *latencies(f"{kind}: reply to posted", added, ADDED_MS),
        *latencies(f"{kind}: tag down to posted", whole),
    ]


@contextmanager
def _served(port: _Port, watch: Stopwatch) -> Iterator[_Port]:
    send, done = port.send, threading.Event()
    port.send = lambda data: send(watch.reply(data))  # type: ignore[method-assign]

    def serve() -> None:
        while not done.is_set():
            if not port.serve():
                # The timeout lets a chip that is waiting for a tag look again.
                select.select(port.descriptors(), [], [], 0.002)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield port
    finally:
        done.set()
        thread.join()
        port.unplug()
