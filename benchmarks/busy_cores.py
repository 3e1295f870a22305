"""Key to screen while other programs keep every core busy, against the floor under the same load."""

import os
import subprocess
import sys
from contextlib import ExitStack

from benchmarks.figures import Figure, latencies
from benchmarks.key_to_screen import HANDS, against_the_floor
from benchmarks.timed_table import at_a_table, deal

# It ends by itself if the benchmark is killed.
_SPIN = """
import os
parent = os.getppid()
while os.getppid() == parent:
    sum(range(100_000))
"""


def measure() -> list[Figure]:
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", _SPIN])).kill)
        seat, _ = at_a_table(lambda seat, gateway, data: deal(seat, HANDS))
        return [
            *latencies("key to screen and LEDs", seat.keys),
            *latencies("scan to screen and LEDs", seat.scans),
            *against_the_floor(seat, 2),
        ]
