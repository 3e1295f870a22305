"""Whether a reader that never answers slows the keypad."""

import time
from contextlib import closing
from queue import SimpleQueue

from msgspec.structs import replace

from benchmarks.figures import Figure, latencies, percentile
from tablectl.devices.inputs import DeviceHealth, Input, KeyPress
from tablectl.devices.rig import Rig
from tablectl.files.table_settings import Pn532Settings
from tablectl.model.keys import Key
from tablectl.sim.bench import Bench

SEED, KEYS = 1, 300
ADDED_MS = 5.0
_KEY_UP_SECONDS = 0.04
_TIMEOUT_SECONDS = 10


def measure() -> list[Figure]:
    alone, beside = _presses(silent=False), _presses(silent=True)
    added = 1000 * (percentile(beside, 99) - percentile(alone, 99))
    return [
        *latencies("key to posted, no reader", alone),
        *latencies("key to posted, silent reader", beside),
        Figure("added by the silent reader at p99", added, "ms", ADDED_MS),
    ]


def _presses(*, silent: bool) -> list[float]:
    """Seconds from each contact's first closing, so bounce and debouncing are included."""
    posted: SimpleQueue[float] = SimpleQueue()
    faulty: set[str] = set()

    def post(item: Input) -> None:
        if isinstance(item, KeyPress):
            posted.put(time.monotonic())
        elif isinstance(item, DeviceHealth) and item.problem:
            faulty.add(item.device)

    keys, seconds = list(Key), []
    with Bench(SEED) as bench:
        # Nothing serves the bench's port, so the driver keeps asking, giving up and opening it again.
        readers = (Pn532Settings(port=str(bench.reader.path)),) if silent else ()
        with closing(Rig(replace(bench.settings, readers=readers), post, bench.pin_factory)) as rig:
            rig.start()
            for index in range(KEYS):
                key, start = keys[index % len(keys)], time.monotonic()
                bench.down(key)
                seconds.append(posted.get(timeout=_TIMEOUT_SECONDS) - start)
                bench.up(key)
                time.sleep(_KEY_UP_SECONDS)
    if faulty != {reader.name for reader in readers}:
        raise RuntimeError(f"The silent reader, and nothing else, should have failed, not {sorted(faulty)}.")
    return seconds
