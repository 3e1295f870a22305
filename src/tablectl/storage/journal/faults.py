"""What can go wrong with a journal, in plain words."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tablectl.model.refusal import SetupError


class NotSaved(Exception):
    """A commit that did not reach the disk. The journal holds it, and the next commit tries again."""


class Damaged(Exception):
    """The file is not as we wrote it. The message completes "is damaged: ..."."""


_FULL = "the disk is full"
_READ_ONLY = "the disk or the journal is read-only"
_FAILING = "the disk is full or failing"
_SQLITE_TROUBLE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_IOERR: _FAILING,
    sqlite3.SQLITE_CANTOPEN: "the journal is missing, or this user may not open it",
    sqlite3.SQLITE_BUSY: "another program has the journal locked",
}
_SYSTEM_TROUBLE: dict[int | None, str] = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EIO: _FAILING,
    errno.EROFS: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EACCES: "this user lacks permission",
    errno.ENOENT: "the journal has been moved or deleted",
    errno.EEXIST: "a file is in the way of the folder",
    errno.ENOTDIR: "a file is in the way of the folder",
}


def disk_trouble(error: BaseException, where: Path) -> str | None:
    """The reason, if the fault lies with the disk or the system and not with what the file holds."""
    if isinstance(error, OSError):
        return _SYSTEM_TROUBLE.get(error.errno) or str(error.strerror).lower()
    trouble = _SQLITE_TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return _READ_ONLY if trouble and is_read_only(where) else trouble


def is_the_disks_fault(error: BaseException, where: Path) -> bool:
    """Whether the disk is full, read-only or failing, and it is not just a wrong folder or user."""
    return disk_trouble(error, where) in (_FULL, _READ_ONLY, _FAILING)


def is_read_only(where: Path) -> bool:
    with suppress(OSError):
        return bool(os.statvfs(where).f_flag & os.ST_RDONLY)
    return False


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns any failure to use the file into a SetupError."""
    try:
        yield
    # SQLite quotes a damaged schema in its message, which Python may then fail to decode.
    except (OSError, sqlite3.Error, Damaged, UnicodeDecodeError) as error:
        if trouble := disk_trouble(error, path.parent):
            raise SetupError(
                f"Cannot use {path}: {trouble}. Put that right, or choose another data folder."
            ) from None
        what = error if isinstance(error, Damaged) else "it cannot be read as a database"
        raise SetupError(
            f"{path} is damaged: {what}. It has been left as it is. "
            "Restore the folder from a copy, or start again in another data folder."
        ) from None
