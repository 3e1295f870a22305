"""What a room costs its floor, at the charity night's size and at ten times that. Linux only."""

import os
import random
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.figures import Figure
from tablectl.files.house_file import load_house
from tablectl.model.refusal import Refusal
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.host import FLOOR
from tablectl.runtime.room.member import Member
from tablectl.runtime.session import Session
from tablectl.sim.box_dealer import BoxDealer
from tablectl.sim.processes.room import ProcessRoom

SECONDS = 60
# About three times the pace of a real table.
SECONDS_A_HAND = 40


class Table(Member):
    """A real link over its own connection, with no journal."""

    def __init__(self, data: Path, seed: int) -> None:
        super().__init__(data)
        self.runner, self.table_messages = NightRunner(Session(), time.monotonic, random.Random(seed)), 0
        self.dealer = BoxDealer(self.runner.session.view, self.runner.submit, seed)
        self.woken = True
        self.wake = lambda: setattr(self, "woken", True)

    def turn(self) -> None:
        if self.woken or time.monotonic() >= self.due:
            self.woken = False
            self.runner.keep_time(idle=False)
            self.tick(self.runner)

    def _send(self, topic: str, payload: bytes, retain: bool) -> None:
        self.table_messages += topic.endswith("/up")
        super()._send(topic, payload, retain)


def measure() -> list[Figure]:
    (small, _, _, _), (large, core, peak, behind) = _room_of(12), _room_of(120)
    return [
        Figure("floor's time for a message, 12 tables", small, "ms"),
        Figure("floor's time for a message, 120 tables", large, "ms"),
        Figure("the second over the first", large / small, "x", 1.5),
        Figure("share of one core, 120 tables", core, "%", 100),
        Figure("floor's peak memory, 120 tables", peak, "MiB", 200),
        Figure("tables unheard 3 s after the last hand", behind, "", 0),
    ]


def _room_of(count: int) -> tuple[float, float, float, int]:
    house = load_house("charity")
    house = replace(house, entry=replace(house.entry, most_players=count * house.seats))
    with TemporaryDirectory() as folder, ExitStack() as stack:
        room = stack.enter_context(closing(ProcessRoom(house, count * house.seats, Path(folder), 1)))
        room.switch_on(FLOOR)
        floor, tables = room.on[FLOOR], []
        for seed, box in enumerate(room.boxes):
            room.join(box)
            tables.append(stack.enter_context(closing(Table(room.folder(box), seed))))
        _run(tables, 5)
        floor.ask("check_in_players", count * house.seats)
        while floor.ask("night").floor.directives.moves:
            _run(tables, 2)
        floor.ask("start")
        _run(tables, 5)
        used, sent, began = _seconds_used(floor.pid), sum(t.table_messages for t in tables), time.monotonic()
        for turn in range(SECONDS * count // SECONDS_A_HAND):
            table = tables[turn % count]
            with suppress(Refusal):
                table.dealer.take_turn()
            table.woken = True
            _run(tables, SECONDS_A_HAND / count)
        used, sent = _seconds_used(floor.pid) - used, sum(t.table_messages for t in tables) - sent
        share = 100 * used / (time.monotonic() - began)
        _run(tables, 3)
        peak, records = _peak_mib(floor.pid), floor.ask("night").floor.tables
        nights = [table.runner.session.night for table in tables]
        behind = sum(records[night.current].heard != night.table.outbox.last for night in nights)
    return 1000 * used / sent, share, peak, behind


def _run(tables: list[Table], seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for table in tables:
            table.turn()
        time.sleep(0.005)


def _seconds_used(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
