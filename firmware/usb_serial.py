"""The USB serial port, without ever waiting on it."""

import select
import sys

# Neither a babbling host nor a deaf one may hold up the scan or fill the memory.
MOST_BYTES = 256


class UsbSerial:
    def __init__(self):
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._unsent = b""

    def read(self):
        data = b""
        while len(data) < MOST_BYTES and _ready(self._readable, select.POLLIN):
            byte = sys.stdin.buffer.read(1)
            if not byte:
                break
            data += byte
        return data

    def write(self, data):
        """What finds no room is lost, and the protocol sends it again."""
        if len(self._unsent) + len(data) <= MOST_BYTES:
            self._unsent += data
        sent = 0
        # Being writable promises room for one byte only.
        while sent < len(self._unsent) and _ready(self._writable, select.POLLOUT):
            sys.stdout.buffer.write(self._unsent[sent : sent + 1])
            sent += 1
        self._unsent = self._unsent[sent:]


def _ready(poller, event):
    return any(found[1] & event for found in poller.poll(0))
