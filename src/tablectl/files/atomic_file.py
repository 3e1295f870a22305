"""Writing a small file so that a power cut leaves the old one or the new, never a part of either."""

import os
from contextlib import suppress
from pathlib import Path


def write(path: Path, data: bytes, *, private: bool) -> os.stat_result:
    """Only its owner may read a `private` one. Gives the status of what was written. Raises `OSError`."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            if not private:
                # A deck enrolled under sudo must stay readable by the table, and by nobody new.
                with suppress(FileNotFoundError, PermissionError):
                    old = path.stat()
                    draft.chmod(old.st_mode)
                    os.chown(draft, old.st_uid, old.st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        written = draft.stat()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)
    return written


def sync(path: Path) -> None:
    """Waits until a file's contents, or a folder's names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
