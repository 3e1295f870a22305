"""The far end of a serial cable, for any simulated serial device."""

import contextlib
import os
import select
import tty
from pathlib import Path


class PtyPort:
    """`path` is a link, so it survives replugging as a name under /dev/serial/by-path does."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ends: tuple[int, int] | None = None
        self.plug()

    def plug(self) -> None:
        if self._ends is None:
            self._ends = device, host = os.openpty()
            tty.setraw(host)
            os.set_blocking(device, False)
            self.path.symlink_to(os.ttyname(host))

    def unplug(self) -> None:
        ends, self._ends = self._ends, None
        if ends is not None:
            self.path.unlink(missing_ok=True)
            for end in ends:
                os.close(end)

    def send(self, data: bytes) -> None:
        """Sends to the host. As on a real line, bytes are lost if nobody reads them."""
        if self._ends is not None:
            with contextlib.suppress(BlockingIOError):
                os.write(self._ends[0], data)

    def receive(self) -> bytes:
        """What the host has sent, which may be nothing."""
        if self._ends is None or not select.select([self._ends[0]], [], [], 0)[0]:
            return b""
        return os.read(self._ends[0], 4096)

    def descriptors(self) -> tuple[int, ...]:
        """Readable when there is something to `receive`."""
        return self._ends[:1] if self._ends else ()

    def serve(self) -> bool:
        """Answer what the host has sent, without waiting. Says whether anything was sent back."""
        return False

    def await_delivery(self) -> None:
        """The kernel passes bytes across in its own time. Call this between a `send` and a stepped read."""
        if self._ends is not None:
            select.select([self._ends[1]], [], [], 5.0)
