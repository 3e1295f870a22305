"""A PN532 board on a serial port."""

from tablectl.devices.driver import NEVER, Wiring
from tablectl.devices.pn532 import commands
from tablectl.devices.pn532.frames import WAKE_UP, FrameCodec, Signal, encode
from tablectl.devices.pn532.sweep import REPLY_SECONDS, ChipReader, NoAnswer, Steps
from tablectl.devices.serial_port import SerialPort
from tablectl.files.table_settings import Pn532Settings

# Longer than the 16 ms for which a USB adapter may hold back part of a frame.
QUIET_SECONDS = 0.02
# An ACK and the shortest reply.
_FEWEST_BYTES = len(Signal.ACK.value + encode(b"\xd5\x33"))


class Pn532Reader(ChipReader):
    def __init__(self, settings: Pn532Settings, wiring: Wiring) -> None:
        super().__init__(
            settings,
            wiring,
            f"The PN532 at {settings.port} does not answer properly. Check its power, that TX goes to RX, "
            f"that its switches are set to HSU, and the baud ({settings.baud}).",
        )
        self._data = b""
        self._port = SerialPort(settings.port, settings.baud)

    def poll(self, now: float) -> float:
        # Read even while resting: bytes left unread would call for one poll after another.
        self._data = self._port.read()
        return super().poll(now)

    def descriptors(self) -> tuple[int, ...]:
        return (self._port.fileno(),)

    def close(self) -> None:
        self._port.close()

    def _wake(self) -> Steps[None]:
        yield from self._ask(commands.SAM_NORMAL, WAKE_UP)

    def _ask(self, command: bytes, preamble: bytes = b"") -> Steps[bytes]:
        self._port.write(preamble + encode(command))
        codec, heard = FrameCodec(), 0
        give_up_at, repeat_at = self._now + REPLY_SECONDS, NEVER
        while self._now < give_up_at:
            if self._now >= repeat_at:
                # The reply came damaged. The card that it named may be gone by the next look.
                self._port.write(Signal.NACK.value)
                codec, repeat_at = FrameCodec(), NEVER
            yield min(give_up_at, repeat_at)
            for frame in codec.feed(self._data):
                if isinstance(frame, bytes) and commands.answers(command, frame):
                    return frame
            heard += len(self._data)
            if self._data and heard >= _FEWEST_BYTES:
                repeat_at = self._now + QUIET_SECONDS
        # An ACK from the host cancels the command, should it still be running.
        self._port.write(Signal.ACK.value)
        raise NoAnswer
