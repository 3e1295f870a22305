"""CCID messages, in which the ACR122U talks over USB."""

import struct
from collections.abc import Collection
from typing import NamedTuple

POWER_ON = 0x62
TRANSFER = 0x6F
DATA_BLOCK = 0x80
LONGEST_PAYLOAD = 271

# Type, length, slot, sequence, and three bytes that depend on the type.
HEADER = struct.Struct("<BIBB3s")


class Message(NamedTuple):
    kind: int
    sequence: int
    payload: bytes = b""
    # In a reply, a status and an error. Good replies carry errors too, so only the payload tells.
    detail: bytes = bytes(3)

    def encode(self) -> bytes:
        return HEADER.pack(self.kind, len(self.payload), 0, self.sequence, self.detail) + self.payload


class CcidCodec:
    """Splits bytes into messages of the given kinds, and skips anything else."""

    def __init__(self, kinds: Collection[int]) -> None:
        self._kinds = kinds
        self.pending = b""

    def feed(self, data: bytes) -> list[Message]:
        buffer, at, found = self.pending + data, 0, []
        while at + HEADER.size <= len(buffer):
            kind, length, slot, sequence, detail = HEADER.unpack_from(buffer, at)
            end = at + HEADER.size + length
            if kind not in self._kinds or slot or length > LONGEST_PAYLOAD:
                at += 1
            elif end > len(buffer):
                break
            else:
                found.append(Message(kind, sequence, buffer[at + HEADER.size : end], detail))
                at = end
        self.pending = buffer[at:]
        return found
