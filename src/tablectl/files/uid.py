"""A tag's UID, which is kept as upper-case hex with no separators."""

import re

# ISO 14443A has 4, 7 or 10 bytes, ISO 15693 has 8, and a 125 kHz tag 5.
UID_LENGTHS = (4, 5, 7, 8, 10)

_SEPARATORS = re.compile(r"[\s:,-]+")
_RUN = re.compile(r"(?:0x)?((?:[0-9a-f]{2})+)", re.IGNORECASE)
# An Arduino prints the byte 04 as `4`.
_BYTE = re.compile(r"(?:0x)?[0-9a-f]{1,2}", re.IGNORECASE)


def read_hex(text: str) -> bytes | None:
    """Bytes spelt as one run of hex, or one by one with separators."""
    parts = _SEPARATORS.split(text.strip())
    if len(parts) == 1:
        run = _RUN.fullmatch(parts[0])
        return bytes.fromhex(run[1]) if run else None
    if all(_BYTE.fullmatch(part) for part in parts):
        return bytes(int(part, 16) for part in parts)
    return None


def uid_of(raw: bytes | None) -> str | None:
    """None unless some family of tags has UIDs of this length."""
    return raw.hex().upper() if raw and len(raw) in UID_LENGTHS else None
