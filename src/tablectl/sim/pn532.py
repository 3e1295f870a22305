"""A PN532 board at the far end of a serial cable."""

from collections import deque
from pathlib import Path

from tablectl.devices.pn532.frames import FrameCodec, Signal, encode
from tablectl.sim.pn532_chip import SimChip
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field

# Either gives a sleeping chip time to start before the frame that follows.
_PREAMBLES = (b"\x55\x55", bytes(10))


class SimPn532(PtyPort):
    """Call `serve` again for as long as it returns True: a split frame goes out a piece at a time."""

    def __init__(self, path: Path, field: Field) -> None:
        self.field = field
        self.chip = SimChip(field)
        self.sleep()
        super().__init__(path)

    def sleep(self) -> None:
        self.chip.sleep()
        self._codec = FrameCodec()
        self._heard_asleep = b""
        self._running: bytes | None = None
        self._last_reply: bytes | None = None
        self._pieces: deque[bytes] = deque()

    def unplug(self) -> None:
        super().unplug()
        self.sleep()

    def serve(self) -> bool:
        for frame in self._codec.feed(self._hear()):
            if frame is Signal.ACK:
                self._running = None
            elif isinstance(frame, bytes):
                self._running = frame
                self._queue(Signal.ACK.value)
            elif self._last_reply:
                self._queue(self._last_reply)
        if self._running and (reply := self.chip.answer(self._running)):
            self._running, self._last_reply = None, encode(reply)
            self._queue(self._last_reply)
        if not self._pieces:
            return False
        self.send(self._pieces.popleft())
        return True

    def _hear(self) -> bytes:
        data = self.receive()
        if not self.chip.asleep:
            return data
        data = self._heard_asleep + data
        starts = [data.find(preamble) for preamble in _PREAMBLES if preamble in data]
        self.chip.asleep = not starts
        self._heard_asleep = b"" if starts else data[-max(map(len, _PREAMBLES)) :]
        return data[min(starts) :] if starts else b""

    def _queue(self, frame: bytes) -> None:
        first, *rest = self.field.reader_faults.pieces(frame)
        self._pieces.append(self._pieces.pop() + first if self._pieces else first)
        self._pieces.extend(rest)
