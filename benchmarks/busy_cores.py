"""Key to screen while other programs keep every core busy, against the floor under the same load."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.figures import Figure, latencies
from benchmarks.key_to_screen import HANDS, against_the_floor
from benchmarks.timed_table import at_a_table, deal

_UNIT = Path(__file__).parents[1] / "systemd" / "tablectl.service"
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
        nice = _as_on_a_box(stack)
        seat, _ = at_a_table(lambda seat, gateway, data: deal(seat, HANDS))
        return [
            Figure("the table's and the floor's nice value", nice, ""),
            *latencies("key to screen and LEDs", seat.keys),
            *latencies("scan to screen and LEDs", seat.scans),
            *against_the_floor(seat, 2),
        ]


def _as_on_a_box(stack: ExitStack) -> int:
    """Takes the priority that the unit gives the table, which only root may do."""
    before = os.getpriority(os.PRIO_PROCESS, 0)
    [wanted] = re.findall(r"^Nice=(.+)", _UNIT.read_text(), re.MULTILINE)
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, int(wanted))
        stack.callback(os.setpriority, os.PRIO_PROCESS, 0, before)
    return os.getpriority(os.PRIO_PROCESS, 0)
