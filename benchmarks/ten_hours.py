"""Memory over a ten-hour night of 120 players, with the screens drawn and the desk in use."""

import os
from contextlib import closing
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.figures import Figure, folder_on_disk, peak_mib
from tablectl.files.keymap_file import load_keymap
from tablectl.rules.timetable import HOUR
from tablectl.runtime.frame import Anchor, Frame
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.session import Session
from tablectl.sim.demo_output import with_odds
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.video import has_screen
from tablectl.web.web_server import LOOPBACK, WebServer

HOURS, PLAYERS, SEED = 10, 120, 1
# The charity night, slowed down and with no curfew, so that it is still going after ten hours.
_HOUSE = """extends = "charity"
levels = [{levels}]
chips.stack = 200000
chips.set = []
schedule.curfew = ""
"""
_PAGES = ("desk", "desk/players", "desk/tables", "desk/tables/1", "desk/end", "dealer/1", "clock", "")


class Screens:
    """Draws every key and scan, and every second of the clock between them."""

    def __init__(self, session: Session, display: Display) -> None:
        self._session, self._display = session, display
        self._drawn_to = 0
        self.frames = 0

    def watch(self, scene: Scene, _: float) -> None:
        night = self._session.night
        assert night
        scene = with_odds(scene)
        frame = Frame(scene, Anchor(night.table.directives.clock, night.house, 0))
        for second in [*range(self._drawn_to, night.now // 1000), night.now / 1000]:
            self.frames += self._display.draw(frame.scene_at(second))
        self._drawn_to = night.now // 1000
        self._display.wait(0.001)


def measure() -> list[Figure]:
    levels = ", ".join(f"{{ minutes = 30, small = {25 * n}, big = {50 * n} }}" for n in range(1, 25))
    with folder_on_disk() as data, Session(data) as session:
        (house := data / "long.toml").write_text(_HOUSE.format(levels=levels))
        display = Display("both", False, (1920, 1080), load_keymap(), False, True, not has_screen())
        screens = Screens(session, display)
        with (
            closing(display),
            DealerSeat(session, str(house), SEED, screens.watch) as seat,
            closing(WebServer(data, 0, LOOPBACK)) as web_server,
        ):
            # This thread waits for each page, so the web's own may do the jobs.
            gateway: StateGateway = StateGateway(seat.runner, lambda job: gateway.serve(job))
            web_server.start(gateway)
            web_server.settled.wait()
            phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            pin = urlencode({"pin": web_server.new_pins().director}).encode()
            phone.open(Request(f"{web_server.url()}sign-in", pin, {"X-Tablectl": "1"})).close()
            room, pages, hourly = SimRoom(session, seat, SEED), cycle(_PAGES), []
            room.set_up(PLAYERS)
            while len(hourly) < HOURS:
                room.take_turn()
                gateway.publish()
                for _ in range(len(_PAGES) // 2):
                    with phone.open(url := web_server.url() + next(pages)) as page:
                        assert page.read()
                        assert page.url == url
                assert session.night
                assert not seat.view.event.finished, "The night ended early."
                if session.night.now >= (len(hourly) + 1) * HOUR:
                    hourly.append(_resident_mib())
    return [
        Figure("frames drawn", screens.frames, ""),
        *(Figure(f"resident after hour {hour}", mib, "MiB") for hour, mib in enumerate(hourly, 1)),
        Figure("most resident", peak_mib(), "MiB", 120),
        Figure("growth after the first hour", 100 * (max(hourly) / hourly[0] - 1), "%", 5),
    ]


def _resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
