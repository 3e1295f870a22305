"""Telling systemd that the table is up, and that it still is. Outside systemd, nothing is sent."""

import os
import socket
from collections.abc import Mapping
from contextlib import suppress

# A worn SD card can hold one write for tens of seconds, and a restart would lose the keys waiting behind
# it and mend nothing. Only a state thread that is silent for far longer is taken to be stuck.
STUCK_SECONDS = 120.0


class Notifier:
    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        # A quarter of the limit, so that one lost datagram costs nothing.
        self._interval = int(microseconds) / 4e6 if ours and microseconds.isdecimal() else 0.0
        self._due = 0.0

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self, now: float, state_thread_seen: float) -> None:
        """`state_thread_seen` is when the state thread last finished an input or a tick."""
        if self._interval and now >= self._due and now - state_thread_seen < STUCK_SECONDS:
            self._due = now + self._interval
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        """From here the last save is timed by the unit's stop limit, and not by the watchdog."""
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            # A systemd that is busy or gone must neither hold up the screen nor end the night.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message, socket.MSG_DONTWAIT, self._address)
