"""The real panel driver and the real firmware on one simulated clock, under CPython or MicroPython."""

import json
import os
import select
import shutil
import subprocess
import tty
from pathlib import Path

import pytest

from tablectl.devices.inputs import DeviceHealth, KeyPress
from tablectl.devices.rig import Rig
from tablectl.files.table_settings import PanelSettings, TableSettings
from tablectl.sim.clock import SimClock
from tablectl.sim.panel import DOWN_SECONDS, UP_SECONDS, SimPanel
from tablectl.sim.panel_board import FIRMWARE

ROOT = Path(__file__).parents[2]


def tool(name):
    found = shutil.which(name, path=ROOT / ".tools/bin") or shutil.which(name)
    return found or pytest.skip(f"{name} is neither in .tools/bin nor on PATH")


class MicroBoard:
    """firmware/main.py on the real interpreter, with a Pico's heap and a pty for its USB port."""

    def __init__(self, ticks, closed):
        program = tool("micropython")
        self.usb, far = os.openpty()
        tty.setraw(far)
        (orders, self._orders), (answers, answering) = os.pipe(), os.pipe()
        path = f"{ROOT / 'tests/firmware/stand_ins'}:{FIRMWARE}"
        self.process = subprocess.Popen(
            [program, "-X", "heapsize=190K", FIRMWARE / "main.py"],
            stdin=far,
            stdout=far,
            pass_fds=(orders, answering),
            env={"MICROPYPATH": path, "ORDERS": str(orders), "ANSWERS": str(answering)},
        )
        self._far = far
        os.close(orders)
        os.close(answering)
        self._answers = os.fdopen(answers)
        self.running = self.turn(ticks, closed)

    def turn(self, ticks, closed):
        os.write(self._orders, json.dumps([ticks, closed]).encode() + b"\n")
        assert select.select([self._answers], [], [], 20)[0], "the firmware is blocked"
        if answer := self._answers.readline():
            self._rest_ms, pixels, self.buzzing, fed = json.loads(answer)
            self.pixels = [tuple(pixel) for pixel in pixels]
            assert fed
        return bool(answer)

    def step(self, ticks, closed, received):
        os.write(self.usb, received)
        assert self.turn(ticks, closed), self.sent()
        return self.sent(), self._rest_ms

    def sent(self):
        data = b""
        while select.select([self.usb], [], [], 0)[0]:
            data += os.read(self.usb, 4096)
        return data

    def close(self):
        self.process.kill()
        self.process.wait()
        self._answers.close()
        for end in (self._orders, self.usb, self._far):
            os.close(end)


class MicroPanel(SimPanel):
    board_type = MicroBoard
    board = None

    def reboot(self):
        if self.board:
            self.board.close()
        super().reboot()


class Desk:
    def __init__(self, path, panel_type=SimPanel):
        self.clock = SimClock()
        self.panel = panel_type(path, self.clock)
        self.inputs, self.problems = [], []
        self.rig = None

    def start_host(self, **settings):
        self.stop_host()
        panel = PanelSettings(kind="pico", port=str(self.panel.path), **settings)
        self.rig = Rig(TableSettings(panel=panel), self._post, None, self.clock)

    def stop_host(self):
        if self.rig:
            self.rig.close()
        self.rig = None

    def run(self, seconds, host=True, watch=lambda: None):
        """Returns each successive value of `watch`."""
        end, seen = self.clock.now + seconds, []
        poll = self.rig.poll if host and self.rig else lambda: end
        while self.clock.now < end:
            due = poll()
            while self.panel.serve():
                due = poll()
            if seen[-1:] != [watch()]:
                seen.append(watch())
            self.clock.now = min(due, self.panel.due, end)
        return seen

    def press(self, row, column, host=True):
        self.panel.down(row, column)
        self.run(DOWN_SECONDS, host)
        self.panel.up(row, column)
        self.run(UP_SECONDS, host)

    @property
    def keys(self):
        return [str(one.key) for one in self.inputs if isinstance(one, KeyPress)]

    def close(self):
        self.stop_host()
        self.panel.unplug()
        if isinstance(self.panel, MicroPanel):
            self.panel.board.close()

    def _post(self, one):
        if isinstance(one, DeviceHealth):
            self.problems.append(one.problem)
        else:
            self.inputs.append(one)
