"""A floor and its boxes on a simulated network, worked in the script language."""

import pytest

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view, public_view
from tablectl.runtime.room.host import FLOOR
from tablectl.storage import backup
from tests.support.sim.broker import NetworkFaults
from tests.support.sim.network import Network

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


class Hall(Network):
    def __init__(self, folder, house="charity", tables=2, each=3, start=True):
        """Ann, Bob and Cy sit at table 1, and Di, Ed and Flo at table 2."""
        super().__init__(load_house(house), folder, 1, NetworkFaults(jitter=0.05))
        for number in range(1, tables + 1):
            self.switch_on(f"table/{number}")
        self.wait(3)
        for index, name in enumerate(NAMES[: tables * each]):
            self.desk(commands.CheckIn(name, table=index // each + 1, seat=index % each + 1), settle=False)
        self.wait(3)
        if start:
            self.desk("start")

    def box(self, number):
        return self.on[f"table/{number}"]

    def desk(self, *lines, table=None, settle=True):
        for line in lines:
            self.floor.runner.keep_time(idle=False)
            self.floor.runner.submit(commands.Desk(_command(line), table))
            self.floor.turn()
        self.wait(3 * settle)

    def key(self, number, *lines):
        box = self.box(number)
        for line in lines:
            box.runner.keep_time(idle=False)
            box.runner.submit(_command(line))
            box.turn()
        self.wait(3)

    def desk_refuses(self, line, **options):
        with pytest.raises(Refusal) as raised:
            self.desk(line, **options)
        return raised.value.code

    def wall(self, number):
        return public_view(self.box(number).night)

    def stacks(self, number):
        return {seat.name: seat.stack // 100 for seat in self.box(number).night.table.state.seats.values()}

    @property
    def event(self):
        return public_view(self.floor.night).event

    @property
    def desk_view(self):
        return desk_view(self.floor.night)

    @property
    def conflicts(self):
        return [need.text for need in self.desk_view.needs if need.kind == "conflict"]

    def cut(self, number):
        self.pipe.cut.add(f"table/{number}")

    def mend(self):
        self.pipe.cut.clear()
        self.wait(5)

    def back_up(self):
        return self.floor.session.documents().backup()

    def restore(self, data):
        self.pull_plug(FLOOR)
        self.wait(10)
        self.switch_on(FLOOR, spare=True).runner.restore(backup.decode(data))
        self.wait(6)


def _command(line):
    return parse_line(line) if isinstance(line, str) else line
