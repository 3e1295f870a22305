"""A running clock, with the devices open, the desk served, and nothing else happening."""

import time
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.timed_table import TimedSeat, at_a_table, deal
from tablectl.runtime.gateway import StateGateway
from tablectl.web.web_server import LOOPBACK, WebServer

SECONDS = 60
# The pause in which the cards are drawn ahead of need.
_SETTLING_SECONDS = 3


def measure() -> list[Figure]:
    return [Figure(f"of one core, over {SECONDS} s", 100 * at_a_table(_idle)[1], "%", 2)]


def _idle(seat: TimedSeat, gateway: StateGateway, data: Path) -> float:
    with closing(WebServer(data, 0, LOOPBACK)) as web_server:
        web_server.start(gateway)
        web_server.settled.wait()
        deal(seat, 1)
        if seat.view.clock.status != "running" or web_server.problem():
            raise RuntimeError("The clock is not running, or the desk is not served.")
        time.sleep(_SETTLING_SECONDS)
        began, used = time.monotonic(), time.process_time()
        time.sleep(SECONDS)
        return (time.process_time() - used) / (time.monotonic() - began)
