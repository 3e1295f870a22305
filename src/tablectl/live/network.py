"""A computer's part in a room: it may host one, or be a box in one, or neither."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tablectl.live.faults import log_fault
from tablectl.live.host import Host
from tablectl.live.keeper import Keeper
from tablectl.live.member import Member


class Network:
    def __init__(self, data: Path, host: Host | None = None) -> None:
        """With no `host`, any broker that it comes to need is on a free port of loopback."""
        self.host = host or Host(data)
        self.member = Member(data, self.host.roster.gave)
        self._not_before = 0.0

    def start(self, wake: Callable[[], None]) -> None:
        """`wake` is called from other threads, and should bring the owner round to `tick`."""
        self.member.wake = wake
        self.host.start(wake)

    def close(self) -> None:
        self.member.close()
        self.host.close()

    def seconds_until_due(self) -> float:
        return max(0.0, max(self._not_before, min(self.host.due, self.member.due)) - time.monotonic())

    def tick(self, keeper: Keeper, faults: Sequence[str] = ()) -> None:
        """On the owner's thread, after every input."""
        with self._guarded():
            if keeper.has_table:
                self.member.tick(keeper, faults)
                self.host.resting = bool(self.member.title)
            self.host.hear(keeper)
            self.host.tick()

    def hear(self, keeper: Keeper) -> None:
        """For a floor with no table, between ticks."""
        with self._guarded():
            self.host.hear(keeper)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A fault must neither stop play nor, by leaving its work for ever due, make the owner spin."""
        try:
            yield
        except Exception as error:
            log_fault("the link", error)
            self._not_before = time.monotonic() + 1
