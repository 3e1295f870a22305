"""The PN532's serial frames, in either direction. A body is D4 or D5, a command, and its parameters."""

from enum import Enum

# The chip's own limit.
LONGEST_BODY = 265
WAKE_UP = b"\x55\x55" + bytes(14)
_START = b"\x00\xff"
_LONG = b"\xff\xff"
# From the host, from the chip, and the chip's syntax error.
_FIRST_BYTES = b"\xd4\xd5\x7f"


class Signal(Enum):
    """The two frames that have no body."""

    ACK = b"\x00\x00\xff\x00\xff\x00"
    NACK = b"\x00\x00\xff\xff\x00\x00"


_SIGNALS = {signal.value[3:5]: signal for signal in Signal}


def encode(body: bytes) -> bytes:
    is_long = len(body) > 0xFF
    length = len(body).to_bytes(1 + is_long)
    return b"\x00" + _START + _LONG * is_long + _summed(length) + _summed(body) + b"\x00"


class FrameCodec:
    """Splits bytes into frames, skipping any that are incomplete or fail their checksum."""

    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[bytes | Signal]:
        buffer = self.pending + data
        found: list[bytes | Signal] = []
        # Noise can look like the start of a long frame, so the search goes on past an unfinished one.
        unfinished: int | None = None
        at = used = 0
        while (start := buffer.find(_START, at)) >= 0:
            frame, end = _frame_at(buffer, start + len(_START))
            at = start + 1
            if end > len(buffer):
                unfinished = start if unfinished is None else unfinished
            # A UID may hold the four bytes of a signal, which have no checksum to tell them by.
            elif frame is not None and (unfinished is None or isinstance(frame, bytes)):
                found.append(frame)
                unfinished, at, used = None, end, end
        self.pending = buffer[max(used, len(buffer) - 1) if unfinished is None else unfinished :]
        return found


def _summed(data: bytes) -> bytes:
    return data + bytes([-sum(data) & 0xFF])


def _frame_at(buffer: bytes, at: int) -> tuple[bytes | Signal | None, int]:
    """The frame (None if invalid) and its end, which is past the buffer's end if it is incomplete."""
    mark = buffer[at : at + 2]
    if mark in _SIGNALS:
        return _SIGNALS[mark], at + 2
    first, body_at = (at + 2, at + 5) if mark == _LONG else (at, at + 2)
    header = buffer[first:body_at]
    length = int.from_bytes(header[:-1])
    if body_at > len(buffer) or sum(header) & 0xFF or not 0 < length <= LONGEST_BODY:
        return None, body_at
    end = body_at + length + 1
    if end > len(buffer) or buffer[body_at] not in _FIRST_BYTES or sum(buffer[body_at:end]) & 0xFF:
        return None, end
    return buffer[body_at : end - 1], end
