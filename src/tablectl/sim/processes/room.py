"""Starts a floor and its tables as processes, joins them by code, and tells each when to play."""

import time
from collections.abc import Callable
from pathlib import Path

from tablectl.files.room_files import read_address
from tablectl.model.houses.settings import House
from tablectl.model.refusal import SetupError
from tablectl.model.views import PublicView
from tablectl.rules.night import Night
from tablectl.runtime.room import membership
from tablectl.runtime.room.host import FLOOR
from tablectl.sim.director import tables_needed
from tablectl.sim.processes import floor, table
from tablectl.sim.processes.child import Child

HAND_SECONDS = 120
# Real time, for messages to get through.
_DELIVERY_SECONDS = 0.08
_TIMEOUT_SECONDS = 120
_MOST_TURNS = 3000
_CASH_TURNS = 30


class LocalTable:
    """A table that runs in the caller's own process. This base class stands for having none."""

    box = ""

    def tick(self) -> None:
        """Sends and receives its messages."""

    def take_turn(self) -> None:
        """Plays a hand, if the table may."""


class ProcessRoom:
    # Tests swap these for actors whose links fail.
    floor_type, table_type = floor.FloorActor, table.TableActor

    def __init__(self, house: House, players: int, data: Path, seed: int) -> None:
        """The floor keeps its journal in `data`, and each table in a folder under it."""
        self._house, self._players, self._data, self._seed = house, players, data, seed
        self.boxes = [f"table/{number}" for number in range(1, 1 + tables_needed(house, players))]
        self.on: dict[str, Child] = {}
        self._local = LocalTable()
        self._turns = 0

    def folder(self, box: str) -> Path:
        return self._data / box.replace("/", "-")

    def open(self, local: LocalTable | None = None) -> None:
        self._local = local or self._local
        self.switch_on(FLOOR)
        for box in self.boxes:
            self.join(box)
            if box != self._local.box:
                self.switch_on(box)
        self.until(lambda night: sum(box.caught_up for box in night.boxes.values()) == len(self.boxes))
        self.on[FLOOR].ask("check_in_players", self._players)
        self.until(lambda night: not night.floor.directives.moves)
        self.on[FLOOR].ask("start")
        self.wait(_DELIVERY_SECONDS)

    def join(self, box: str) -> None:
        address, code = self.on[FLOOR].ask("invite", box)
        membership.join(self.folder(box), read_address(address), code)

    def switch_on(self, name: str) -> None:
        if name == FLOOR:
            self.on[name] = Child(name, floor.main, self.floor_type, self._data, self._house, self._seed)
        else:
            seed = self._seed * 1000 + self.boxes.index(name)
            self.on[name] = Child(name, table.main, self.table_type, self.folder(name), seed)

    def play(self, enough: Callable[[], bool] = lambda: False) -> None:
        while not self.view.event.finished and not enough():
            self.take_turn()
        self.wait(1.5)

    def take_turn(self) -> None:
        self._turns += 1
        if self._turns > _MOST_TURNS:
            raise SetupError("The simulated night does not end. Give the house higher blinds.")
        tables = [child for name, child in self.on.items() if name != FLOOR]
        closing_time = self._house.features.ledger and self._turns > _CASH_TURNS
        if not closing_time:
            for child in tables:
                child.request("take_turn")
            self._local.take_turn()
            for child in tables:
                child.answer()
        self.wait(_DELIVERY_SECONDS)
        if FLOOR in self.on:
            self.on[FLOOR].ask("finish" if closing_time else "answer_needs")
        self.wait(_DELIVERY_SECONDS)
        clock = self.view.clock if FLOOR in self.on else None
        # Finishing waits to hear from every box, and skipping time makes each seem long silent.
        if not closing_time and not (clock and clock.seconds_left == 0):
            for child in self.on.values():
                child.ask("skip", (clock and clock.on_break and clock.seconds_left) or HAND_SECONDS)

    @property
    def view(self) -> PublicView:
        view: PublicView = self.on[FLOOR].ask("view")
        return view

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._local.tick()
            time.sleep(0.02)

    def close(self) -> None:
        for child in self.on.values():
            child.disconnect()
        while self.on:
            self.on.popitem()[1].close()

    def until(self, holds: Callable[[Night], bool]) -> None:
        end = time.monotonic() + _TIMEOUT_SECONDS
        while not holds(self.on[FLOOR].ask("night")):
            if time.monotonic() > end:
                raise SetupError("The demo's tables could not reach its floor on loopback.")
            self.wait(_DELIVERY_SECONDS)
