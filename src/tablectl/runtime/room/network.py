"""A computer's part in a room: it may host one, or be a box in one, or neither."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.host import Host
from tablectl.runtime.room.member import Member


class Network:
    def __init__(self, data: Path, host: Host | None = None) -> None:
        """With no `host`, any broker that it comes to need is on a free port of loopback."""
        self.host = host or Host(data)
        self.member = Member(data, self.host.box_list.gave)
        self._not_before = 0.0

    def start(self, wake: Callable[[], None]) -> None:
        """`wake` is called from other threads, and should make the state thread call `tick`."""
        self.member.wake = wake
        self.host.start(wake)

    def close(self) -> None:
        self.member.close()
        self.host.close()

    def seconds_until_due(self) -> float:
        return max(0.0, max(self._not_before, min(self.host.due, self.member.due)) - time.monotonic())

    def tick(self, runner: NightRunner, faults: Sequence[str] = ()) -> None:
        """Call it on the state thread, after every input."""
        with self._guarded():
            if runner.has_table:
                self.member.tick(runner, faults)
                self.host.resting = bool(self.member.title)
            self.host.hear(runner)
            self.host.tick()

    def hear(self, runner: NightRunner) -> None:
        """For a floor with no table, between ticks."""
        with self._guarded():
            self.host.hear(runner)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A fault must not stop play, or leave work always due so that the state thread spins."""
        try:
            yield
        except Exception as error:
            log_fault("the link", error)
            self._not_before = time.monotonic() + 1
