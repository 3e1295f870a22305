"""The bytes of a reader that prints one tag a line. No I/O."""

import re
from functools import reduce
from operator import xor

from tablectl.files.table_settings import Spelling
from tablectl.files.uid import read_hex, uid_of

LONGEST_LINE = 96

_STX = b"\x02"
_BOUNDARY = re.compile(rb"([\r\n\x02\x03])")
# No word of a label is all hex letters: the DE of `UID DE:AD:...` is a byte, and losing it makes another UID.
_WORD = r"(?![a-f]+\b)[a-z]+\b"
_LABEL = re.compile(rf"^[a-z ]*\b(?:n?uid|id|rfid|tag|card|hex)\b(?: +{_WORD})*(?: *[:=#]| )", re.IGNORECASE)
# Ten hex digits and a check byte after STX is the frame of the RDM6300 and the ID-12.
_FRAMED_LENGTH = 12


class LineCodec:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._line = b""
        self._framed = False

    @property
    def pending(self) -> int:
        """How many bytes of an unfinished line are held."""
        return len(self._line)

    def feed(self, data: bytes) -> list[str | None]:
        """The UID of each line that `data` completes, or None for a line that is no UID."""
        found: list[str | None] = []
        first, *rest = _BOUNDARY.split(data)
        self._add(first)
        for boundary, piece in zip(rest[::2], rest[1::2], strict=True):
            if self._line.strip():
                # STX starts a frame, so whatever it interrupts was cut short.
                found.append(None if boundary == _STX else self._read())
            self._line, self._framed = b"", boundary == _STX
            self._add(piece)
        return found

    def abandon(self) -> bool:
        """Drop an unfinished line, so that it cannot spoil the next. Says whether it held anything."""
        line, self._line, self._framed = self._line, b"", False
        return bool(line.strip())

    def _add(self, piece: bytes) -> None:
        # One byte over is kept, to mark the line as too long.
        self._line = (self._line + piece)[: LONGEST_LINE + 1]

    def _read(self) -> str | None:
        if len(self._line) > LONGEST_LINE or not self._line.isascii():
            return None
        text = _LABEL.sub("", self._line.decode()).strip()
        if self._spelling == "decimal":
            return _from_decimal(text)
        raw = read_hex(text)
        if raw and (self._spelling == "hex-xor" or (self._framed and len(text) == _FRAMED_LENGTH)):
            return uid_of(raw[:-1]) if reduce(xor, raw) == 0 else None
        return uid_of(raw)


def _from_decimal(text: str) -> str | None:
    if not text.isdigit() or int(text) >= 1 << 32:
        return None
    return uid_of(int(text).to_bytes(4))
