"""A floor served on loopback, with its real threads, whose clock a test can jump."""

import random
import threading
import time
from contextlib import ExitStack, closing, contextmanager

import httpx

from tablectl.files.house_file import load_house
from tablectl.files.script import OpenHouse, parse_line
from tablectl.runtime.floor_loop import LiveFloor
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.network import Network
from tablectl.runtime.session import Session
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support.live import TIMEOUT


class Served:
    def __init__(self, data, stack, has_table, host=None, stick=None):
        self.data, self._stack, self._ahead = data, stack, 0.0
        session = stack.enter_context(Session(data, stick=stick))
        runner = NightRunner(
            session, lambda: time.monotonic() + self._ahead, random.Random(0), has_table=has_table
        )
        network = self.keep(Network(data, host))
        floor, self.host = LiveFloor(runner, network), network.host
        owner = threading.Thread(target=floor.run)
        owner.start()
        stack.callback(owner.join)
        stack.callback(floor.stop)
        # Even when it is open to the room, it listens on loopback.
        self.pins = None
        self.gateway = floor.gateway
        self.server = WebServer(data, 0, LOOPBACK, show_pins=lambda pins: setattr(self, "pins", pins))
        self.server.start(floor.gateway)
        stack.callback(self.server.close)
        assert self.server.settled.wait(TIMEOUT)
        assert not self.server.problem()
        self.url = self.server.url().rstrip("/")

    def keep(self, thing):
        """It is closed with the floor."""
        return self._stack.enter_context(closing(thing))

    @property
    def night(self):
        return self.gateway.latest.night

    def ask(self, job):
        return self.gateway.ask(job).result(TIMEOUT)

    def do(self, *lines):
        """Lines of a script, such as `house charity`, or commands."""
        for line in lines:
            command = parse_line(line) if isinstance(line, str) else line
            if isinstance(command, OpenHouse):
                self.ask(lambda runner, name=command.name: runner.open_house(load_house(name)))
            else:
                self.ask(lambda runner, command=command: runner.submit(command))

    def jump(self, seconds):
        self._ahead += seconds
        self.ask(lambda runner: None)

    def client(self, who=None):
        """An HTTP client: of nobody, of "director", or of the dealer of that table number."""
        client = httpx.Client(
            base_url=self.url, headers={"X-Tablectl": "1"}, timeout=TIMEOUT, trust_env=False
        )
        self._stack.enter_context(client)
        if who == "director":
            client.post("/sign-in", data={"pin": self.pins.director}).raise_for_status()
        elif who:
            pin = self.pins.dealer if who == 1 else self.server.access.renew(f"dealer-{who}")
            client.post("/sign-in", data={"pin": pin, "table": who}).raise_for_status()
        return client


@contextmanager
def serving(data, has_table=False, host=None, stick=None):
    with ExitStack() as stack:
        yield Served(data, stack, has_table, host, stick)
