"""Memory over a ten-hour night of 120 players, with the screens drawn and the desk in use.

The night is simulated here. The box that is measured is another process, which is given the same inputs.
"""

import pickle
import re
import sys
from itertools import cycle
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.figures import Figure, folder_on_disk
from tablectl.devices.inputs import Input
from tablectl.model.commands import Command
from tablectl.rules.timetable import HOUR
from tablectl.runtime.session import Session
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat

HOURS, PLAYERS, SEED = 10, 120, 1
# The charity night, slowed down and with no curfew, so that it is still going after ten hours.
_HOUSE = """extends = "charity"
levels = [{levels}]
chips.stack = 200000
chips.set = []
schedule.curfew = ""
"""
_PAGES = ("desk", "desk/players", "desk/tables", "desk/tables/1", "desk/end", "dealer/1", "clock", "")


class CopiedSeat(DealerSeat):
    """Sends every input, and every command of the desk and the other tables, on to the measured box."""

    def __init__(self, session: Session, house: str, data: Path, box: Popen[bytes]) -> None:
        self._copy, self._begun, self._taking = box, False, False
        self._opening = data, house
        super().__init__(session, house, SEED, lambda scene, seconds: self.send("show"))
        submit = self.runner.submit

        def copied(command: Command) -> str:
            echo = submit(command)
            if not self._taking:
                self.send("command", command)
            return echo

        self.runner.submit = copied  # type: ignore[method-assign]
        self.wait(0)

    def send(self, what: str, given: object = None) -> None:
        assert self._copy.stdin
        if not self._begun:
            self._begun = True
            pickle.dump((*self._opening, self.bench.settings, SEED, self.bench.clock()), self._copy.stdin)
        pickle.dump((self.bench.clock(), what, given), self._copy.stdin)

    def answer(self) -> Any:
        assert self._copy.stdin
        assert self._copy.stdout
        self._copy.stdin.flush()
        return pickle.load(self._copy.stdout)

    def _take(self, item: Input | None) -> None:
        self.send("input", item)
        self._taking = True
        super()._take(item)
        self._taking = False


def measure() -> list[Figure]:
    levels = ", ".join(f"{{ minutes = 30, small = {25 * n}, big = {50 * n} }}" for n in range(1, 25))
    with (
        folder_on_disk() as data,
        Session() as session,
        Popen([sys.executable, "-m", "benchmarks.lone_box"], stdin=PIPE, stdout=PIPE) as box,
    ):
        (house := data / "long.toml").write_text(_HOUSE.format(levels=levels))
        with CopiedSeat(session, str(house), data, box) as seat:
            address, pin = seat.answer()
            phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            form = urlencode({"pin": pin}).encode()
            phone.open(Request(f"{address}sign-in", form, {"X-Tablectl": "1"})).close()
            room, pages, hourly = SimRoom(session, seat, SEED), cycle(_PAGES), []
            room.set_up(PLAYERS)
            while len(hourly) < HOURS:
                room.take_turn()
                seat.send("publish")
                frames, view = seat.answer()
                assert view == session.view(), "The measured box is not playing the same night."
                assert not view.event.finished, "The night ended early."
                for _ in range(len(_PAGES) // 2):
                    with phone.open(url := address + next(pages)) as page:
                        assert page.read()
                        assert page.url == url
                assert session.night
                if session.night.now >= (len(hourly) + 1) * HOUR:
                    # Not the libraries' pages, which the kernel may drop, and so hide growth.
                    hourly.append(_mib(box, "RssAnon"))
                    most = _mib(box, "VmHWM")
                    print(f"  Hour {len(hourly)}: {most:.1f} MiB at most so far", file=sys.stderr)
    return [
        Figure("frames drawn", frames, ""),
        *(Figure(f"without libraries, after hour {n}", mib, "MiB") for n, mib in enumerate(hourly, 1)),
        Figure("most resident", most, "MiB", 95),
        Figure("growth after the first hour", 100 * (max(hourly) / hourly[0] - 1), "%", 5),
    ]


def _mib(process: Popen[bytes], field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024
