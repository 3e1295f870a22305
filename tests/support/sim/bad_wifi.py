"""A real connection to the broker, made to lose, delay and repeat what passes through it."""

import os
import random
import signal
import time
from contextlib import suppress

from tablectl.model.commands import Command
from tablectl.model.refusal import Refusal
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.floor_link import Send
from tablectl.runtime.room.host import Host
from tablectl.runtime.room.member import Member
from tablectl.sim.processes.floor import FloorActor
from tablectl.sim.processes.table import TableActor
from tablectl.web.web_server import WebServer
from tests.support.sim.broker import NetworkFaults
from tests.support.sim.leading_dealer import LeadingDealer
from tests.support.sim.mending_director import Mend, mend_something


class BadWifi:
    def __init__(self, send: Send, seed: int) -> None:
        self._send, self._rng = send, random.Random(seed)
        self.network_faults = NetworkFaults()
        self._held: list[tuple[float, str, bytes, bool]] = []

    def send(self, topic: str, payload: bytes, retain: bool) -> None:
        """One that is held up goes out with the first that is sent after it is due."""
        now = time.monotonic()
        self._held += [
            (now + delay, topic, payload, retain) for delay in self.network_faults.delays(self._rng)
        ]
        due, self._held = [e for e in self._held if e[0] <= now], [e for e in self._held if e[0] > now]
        for each in due:
            self._send(*each[1:])


class FlakyFloor(FloorActor):
    def __init__(self, runner: NightRunner, host: Host, web_server: WebServer, seed: int) -> None:
        super().__init__(runner, host, web_server, seed)
        self._wifi = BadWifi(host._send, seed)
        host._send = self._wifi.send  # type: ignore[method-assign]

    def mend(self, tables: int, seed: int) -> Mend | None:
        with suppress(Refusal):
            return mend_something(self._runner, self._runner.submit, tables, random.Random(seed))
        return None

    def set_network_faults(self, network_faults: NetworkFaults) -> None:
        self._wifi.network_faults = network_faults

    def kill_broker(self) -> None:
        if (broker := self._host.broker) and broker.is_running:
            os.kill(broker.pid, signal.SIGKILL)


class FlakyTable(TableActor):
    def __init__(self, runner: NightRunner, member: Member, seed: int) -> None:
        super().__init__(runner, member, seed)
        self._wifi = BadWifi(member._send, seed)
        member._send = self._wifi.send  # type: ignore[method-assign]

    def set_network_faults(self, network_faults: NetworkFaults) -> None:
        self._wifi.network_faults = network_faults


class LedTable(FlakyTable):
    """The cards lead its hands, which it records while it is broadcast."""

    def __init__(self, runner: NightRunner, member: Member, seed: int) -> None:
        super().__init__(runner, member, seed)
        # It is started again and again, and must not deal the same hands each time.
        self._dealer._dealer = LeadingDealer(self._view, self._submit, "cards", seed + os.getpid())

    def _submit(self, command: Command) -> None:
        self._runner.submit(command)
        self._runner.broadcasts.follow()
