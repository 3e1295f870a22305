"""One real reader driver and its simulator, stepped together on simulated time."""

from tablectl.devices.inputs import DeviceHealth, TagArrived, TagLeft
from tablectl.devices.rig import Rig
from tablectl.files.table_settings import TableSettings
from tablectl.sim.clock import SimClock


class Wired:
    def __init__(self, sim, settings):
        self.sim, self.clock, self.posted = sim, SimClock(), []
        self.rig = Rig(TableSettings(readers=(settings,)), self.posted.append, clock=self.clock)
        self.rig.poll()

    def run(self, seconds):
        end = self.clock.now + seconds
        while True:
            due = self.rig.poll()
            if self.sim.serve():
                self.sim.await_delivery()
            elif due <= end:
                self.clock.now = due
            else:
                self.clock.now = end
                return

    def arrived(self):
        return [(each.uid, each.antenna) for each in self.posted if isinstance(each, TagArrived)]

    def left(self):
        return [(each.uid, each.antenna) for each in self.posted if isinstance(each, TagLeft)]

    def problems(self):
        return [each.problem for each in self.posted if isinstance(each, DeviceHealth)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.rig.close()
        self.sim.unplug()
