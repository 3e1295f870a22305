"""The Pepper C1's frames, which have the same shape in both directions. No I/O."""

import binascii
from enum import IntEnum

from tablectl.files.uid import uid_of

LONGEST_FRAME = 1100
MOST_TAGS_A_SCAN = 5
ISO_15693_BYTES = 8

_START = 0xF5
_HEADER = 5
_CRC = 2
_TEXT = bytes(range(0x20, 0x7F)) + b"\r\n\t"
_ISO_15693_MARK = 0xE0


class Command(IntEnum):
    PING = 0x01
    SCAN = 0x02
    TAG = 0x03
    ACTIVATE = 0x04
    HALT = 0x05
    OWN_POLLING = 0x06
    REBOOT = 0x0A
    VERSION = 0x0B
    ANTENNA = 0x0F
    SETTINGS = 0x13
    INVENTORY = 0x90
    INVENTORY_NEXT = 0x91


class Reply(IntEnum):
    DONE = 0x00
    EVENT = 0xFE
    FAILED = 0xFF


def frame(payload: bytes) -> bytes:
    length = len(payload) + _CRC
    header = bytes([_START]) + length.to_bytes(2, "little") + (length ^ 0xFFFF).to_bytes(2, "little")
    return header + payload + _crc(payload)


def uid_from_wire(raw: bytes) -> str | None:
    """An ISO 15693 UID travels low byte first, and is printed with its E0 first."""
    if len(raw) == ISO_15693_BYTES and (raw[-1] == _ISO_15693_MARK or raw[0] != _ISO_15693_MARK):
        raw = raw[::-1]
    return uid_of(raw)


class PepperCodec:
    def __init__(self) -> None:
        self._held = b""

    @property
    def pending(self) -> int:
        return len(self._held)

    def feed(self, data: bytes) -> list[bytes | None]:
        """Each good frame's payload, and None for damage. Plain text comes as an event, without its words."""
        held = self._held + data
        found: list[bytes | None] = []
        taken, at, unfinished = 0, -1, len(held)
        # The search goes on past an unfinished frame, so that one cut short cannot swallow the next.
        while (at := held.find(_START, max(taken, at + 1))) >= 0:
            length = int.from_bytes(held[at + 1 : at + 3], "little")
            inverse = int.from_bytes(held[at + 3 : at + _HEADER], "little")
            end = at + _HEADER + length
            whole_header = at + _HEADER <= len(held)
            if whole_header and (length ^ inverse != 0xFFFF or not _CRC < length <= LONGEST_FRAME - _HEADER):
                continue
            if end > len(held):
                unfinished = min(unfinished, at)
            elif _crc(payload := held[at + _HEADER : end - _CRC]) == held[end - _CRC : end]:
                found += [*_between_frames(held[taken:at]), payload]
                taken, unfinished = end, len(held)
        self._held = held[unfinished:]
        return found + _between_frames(held[taken:unfinished])


def _between_frames(data: bytes) -> list[bytes | None]:
    if not data:
        return []
    return [None if data.translate(None, _TEXT) else bytes([Reply.EVENT])]


def _crc(payload: bytes) -> bytes:
    return binascii.crc_hqx(payload, 0xFFFF).to_bytes(_CRC, "little")
