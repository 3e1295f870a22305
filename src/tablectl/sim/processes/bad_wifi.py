"""A real connection to the broker, made to lose, delay and repeat what passes through it."""

import random
import time
from pathlib import Path

from tablectl.runtime.room.floor_link import Send
from tablectl.runtime.room.host import Host
from tablectl.runtime.room.member import Member
from tablectl.sim.pipe import NetworkFaults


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


class FlakyHost(Host):
    def __init__(self, data: Path, seed: int) -> None:
        super().__init__(data)
        self.wifi = BadWifi(super()._send, seed)

    def _send(self, topic: str, payload: bytes, retain: bool) -> None:
        self.wifi.send(topic, payload, retain)


class FlakyMember(Member):
    def __init__(self, data: Path, seed: int) -> None:
        super().__init__(data)
        self.wifi = BadWifi(super()._send, seed)

    def _send(self, topic: str, payload: bytes, retain: bool) -> None:
        self.wifi.send(topic, payload, retain)
