"""A broker and a room's Wi-Fi, on simulated time: it delays, reorders, repeats and loses messages."""

import heapq
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from tablectl.files import link_json
from tablectl.runtime.room.host import FLOOR


@dataclass(frozen=True, slots=True)
class NetworkFaults:
    """Delays are in seconds, each way. The rest are chances, for each message."""

    jitter: float = 0.0
    lost: float = 0.0
    repeated: float = 0.0
    held_up: float = 0.0
    longest_hold: float = 30.0

    def delays(self, rng: random.Random) -> list[float]:
        """One for each copy of a message that gets through."""
        copies = (rng.random() >= self.lost) * (1 + (rng.random() < self.repeated))
        return [
            rng.uniform(0, self.longest_hold if rng.random() < self.held_up else self.jitter)
            for _ in range(copies)
        ]


class SimBroker:
    def __init__(self, clock: Callable[[], float], rng: random.Random, network_faults: NetworkFaults) -> None:
        self._clock, self._rng, self.network_faults = clock, rng, network_faults
        self._in_flight: list[tuple[float, int, str, str, bytes]] = []
        self._serial = count()
        self.boxes: list[str] = []
        # The floor or boxes whose link is down.
        self.cut: set[str] = set()
        self.broker_is_up = True
        self.overhear: Callable[[str, bytes], None] = lambda topic, payload: None

    @property
    def next_due(self) -> float:
        return self._in_flight[0][0] if self._in_flight else float("inf")

    def send(self, sender: str, topic: str, payload: bytes, retain: bool) -> None:
        self.overhear(topic, payload)
        if sender in self.cut or not self.broker_is_up:
            return
        for receiver in self._subscribers(topic):
            for delay in self.network_faults.delays(self._rng):
                due = self._clock() + 0.001 + delay
                heapq.heappush(self._in_flight, (due, next(self._serial), receiver, topic, payload))

    def arrivals(self) -> Iterator[tuple[str, str, bytes]]:
        """The receiver, the topic and the payload of each that is due."""
        while self.next_due <= self._clock():
            _, _, receiver, topic, payload = heapq.heappop(self._in_flight)
            if receiver not in self.cut and self.broker_is_up:
                yield receiver, topic, payload

    def _subscribers(self, topic: str) -> list[str]:
        if topic == link_json.EVENT_TOPIC:
            return self.boxes
        box, _, way = topic.removeprefix(f"{link_json.ROOT}/").rpartition("/")
        return {"up": [FLOOR], "down": [box]}.get(way, [])
