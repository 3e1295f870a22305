"""The real PN532 and ACR122U drivers, each plugged into its simulator and stepped on simulated time."""

from tablectl.devices.catalogue import reader_device
from tablectl.devices.gpio import Gpio
from tablectl.devices.inputs import DeviceHealth, TagArrived, TagLeft
from tablectl.devices.worker import Worker
from tablectl.files.table_settings import Acr122uSettings, Pn532Settings
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.reader_faults import Field
from tests.support.sim.acr122u import SimAcr122u

CARDS = [f"04{serial:04X}D2286B85" for serial in range(52, 0, -1)]


class Plugged:
    def __init__(self, sim, settings, usb=None):
        self.sim, self.field = sim, sim.field
        self.posted = []
        self.now = 0.0
        self.worker = Worker(reader_device(settings), self.posted.append, Gpio(None, "lgpio"), usb)

    def run(self, seconds):
        end = self.now + seconds
        while True:
            due = self.worker.poll(self.now)
            if isinstance(self.sim, SimPn532) and self.sim.serve():
                self.sim.await_delivery()
            elif due <= end:
                self.now = due
            else:
                break
        self.now = end

    def deal(self, uids, seconds):
        for uid in uids:
            self.field.put(uid)
            self.run(seconds)
            self.field.take(uid)

    @property
    def arrived(self):
        return [each.uid for each in self.posted if isinstance(each, TagArrived)]

    @property
    def left(self):
        return [each.uid for each in self.posted if isinstance(each, TagLeft)]

    @property
    def problems(self):
        return [each.problem for each in self.posted if isinstance(each, DeviceHealth)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.worker.release()
        self.sim.unplug()


def pn532(folder):
    sim = SimPn532(folder / "pn532", Field())
    return Plugged(sim, Pn532Settings(port=str(sim.path)))


def acr122u(port="any"):
    sim = SimAcr122u(Field())
    return Plugged(sim, Acr122uSettings(port=port), sim)
