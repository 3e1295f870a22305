"""A live table with its desk, whose simulated USB devices answer from a thread of their own."""

import random
import threading
import time
from contextlib import ExitStack, closing, contextmanager

from tablectl.files.table_settings import load_table_settings
from tablectl.runtime.box import TableBox
from tablectl.runtime.loop import LiveTable
from tablectl.runtime.room.network import Network
from tablectl.runtime.session import Session
from tablectl.sim.pins import sim_pin_factory
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support.live import TIMEOUT
from tests.support.web import Served


class NoDisplay:
    closed = False

    def __init__(self):
        self._woken, self.scene, self.keymap_shown = threading.Event(), None, None

    def draw(self, scene):
        self.scene = scene

    def show_keymap(self, shown):
        self.keymap_shown = shown

    def wait(self, seconds):
        self._woken.wait(seconds)
        self._woken.clear()
        return []

    def wake(self):
        self._woken.set()


class WiredBox(Served):
    def __init__(self, folder, stack, text, networked):
        self.data, self._stack, self._ahead = folder / "data", stack, 0.0
        self.root, self.config, self._devices = folder, folder / "table.toml", []
        self.config.write_text(text)
        (folder / "dev/serial/by-path").mkdir(parents=True)
        settings, session = load_table_settings(self.config), stack.enter_context(Session(self.data))
        network = self.keep(Network(self.data)) if networked else None
        box = TableBox(
            session,
            settings,
            lambda: time.monotonic() + self._ahead,
            random.Random(0),
            network=network,
            config=self.config,
        )
        self.setup, self.display, self.pin_factory = box.setup, NoDisplay(), sim_pin_factory()
        self.setup.root = folder
        self.server = WebServer(self.data, 0, LOOPBACK, show_pins=lambda pins: setattr(self, "pins", pins))
        self.table = LiveTable(box, settings, self.display, self.pin_factory, self._start)
        self.wire, self._stopping = threading.Lock(), threading.Event()
        for work, stop in ((self._serve, self._stopping.set), (self.table.run, self.table.stop)):
            thread = threading.Thread(target=work)
            thread.start()
            stack.callback(thread.join)
            stack.callback(stop)
        stack.enter_context(closing(self.server))
        assert self.server.settled.wait(TIMEOUT)
        self.url = self.server.url().rstrip("/")

    def socket(self, number):
        return self.root / f"dev/serial/by-path/platform-pcie-usb-0:1.{number}:1.0-port0"

    def plug(self, device):
        with self.wire:
            self._devices.append(device)
        return device

    def until(self, happened):
        deadline = time.monotonic() + TIMEOUT
        while not happened():
            assert time.monotonic() < deadline
            self._stopping.wait(0.005)

    def _start(self, gateway):
        self.gateway = gateway
        self.server.start(gateway)

    def _serve(self):
        while not self._stopping.wait(0.002):
            with self.wire:
                for device in self._devices:
                    device.serve()
        for device in self._devices:
            device.unplug()


@contextmanager
def wired_box(folder, text="", networked=False):
    with ExitStack() as stack:
        yield WiredBox(folder, stack, text, networked)
