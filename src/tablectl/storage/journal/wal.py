"""Damage that SQLite passes over in silence, found from its documented file formats.

SQLite takes the first bad frame of a log for the torn end of a power cut, and drops all that follows.
It also reads a page beyond the end of a shortened file as zeros.
"""

import struct
from pathlib import Path

from tablectl.storage.journal.faults import Damaged
from tablectl.storage.journal.files import LOG_HEADER, PAGE_SIZE, index_of, log_of, size_of

_FRAME_HEADER = 24
_FRAME = _FRAME_HEADER + PAGE_SIZE
# Where the index begins its list of each frame's page, and how many its first block lists.
_INDEX_PAGES, _INDEX_BLOCK = 136, 4062


def check_length(path: Path) -> None:
    """Call it before any connection rebuilds the index, which is the only witness to the log's length.

    A commit enters the index after it is synced, so a power cut can leave the index behind but never ahead.
    """
    if size_of(log_of(path)) < LOG_HEADER or size_of(index_of(path)) < _INDEX_PAGES + 4 * _INDEX_BLOCK:
        return
    with log_of(path).open("rb") as log, index_of(path).open("rb") as index:
        salt, header = log.read(LOG_HEADER)[16:24], index.read(_INDEX_PAGES)
        pages = struct.unpack(f"={_INDEX_BLOCK}I", index.read(4 * _INDEX_BLOCK))
    frames, known_salt = struct.unpack_from("=16xI12x8s", header)
    missing = [page for page in pages[(size_of(log_of(path)) - LOG_HEADER) // _FRAME : frames] if page]
    # A page comes once in a commit. The last commit alone may have been torn by a card that lies about syncs.
    if known_salt == salt and len(set(missing)) < len(missing):
        raise Damaged(f"its log, {log_of(path).name}, has been cut short")


def check_log(path: Path, pages: int, free_pages: int) -> None:
    """Call it with no connection open, just after one has recovered the log and counted the pages."""
    logged: set[int] = set()
    if size_of(log_of(path)) > LOG_HEADER:
        log = log_of(path).read_bytes()
        with index_of(path).open("rb") as index:
            (accepted,) = struct.unpack("=16xI", index.read(20))
        starts = range(LOG_HEADER, len(log) - _FRAME + 1, _FRAME)
        logged = {int.from_bytes(log[at : at + 4]) for at in starts[:accepted]}
        if _holds_finished_commit(log, starts[accepted:]):
            raise Damaged(f"its log, {log_of(path).name}, is broken part-way through")
    absent = set(range(size_of(path) // PAGE_SIZE + 1, pages + 1)) - logged
    if len(absent) > (free_pages if logged else 0):
        raise Damaged("it has been cut short")


def _holds_finished_commit(log: bytes, starts: range) -> bool:
    """A commit that the next frame builds on was synced and acknowledged, so no power cut tore it."""
    order = ">" if log[3] & 1 else "<"
    header_sound = any(log[:24]) and _checksum(log[:24], bytes(8), order) == log[24:32]
    for at in starts[:-1]:
        is_commit = any(log[at + 4 : at + 8])
        after = log[at + _FRAME : at + 2 * _FRAME]
        # Frames under another salt are left over from before the last checkpoint.
        current = after[8:16] == log[16:24] or not header_sound
        if is_commit and current:
            expected = _checksum(after[:8] + after[_FRAME_HEADER:], log[at + 16 : at + 24], order)
            if expected == after[16:24]:
                return True
    return False


def _checksum(data: bytes, previous: bytes, order: str) -> bytes:
    first, second = struct.unpack(">II", previous)
    for one, two in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + two + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
