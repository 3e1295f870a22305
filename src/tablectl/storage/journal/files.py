"""The data folder: its lock, and the ways to open, create and set aside the journal in it."""

import ctypes
import errno
import fcntl
import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.files import atomic_file
from tablectl.model.refusal import SetupError
from tablectl.storage.journal import schema
from tablectl.storage.journal.faults import Damaged

NAME = "journal.sqlite"
PAGE_SIZE = 4096
LOG_HEADER = 32
_MEMORY = "/dev/shm"


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def next_of(path: Path) -> Path:
    return path.with_name(path.name + ".next")


def archives(folder: Path) -> list[Path]:
    return sorted(folder.glob(NAME.replace(".", "-*.")), key=lambda path: path.stem)


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def lock(folder: Path) -> int:
    """Locks the folder until the descriptor is closed or the process dies, leaving no stale file."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise SetupError(
            f"Another tablectl is already using {folder}. Stop it first, or choose another data folder."
        ) from None
    return descriptor


def stopped(path: Path) -> OSError | None:
    """Why the disk under this journal takes no more writes, if so. Ask before any use of a connection.

    SQLite maps the log's index into memory, and even reading or closing writes to it. On a disk that the
    kernel has stopped, that is no error but SIGBUS. The log is asked, since closing the others drops locks.
    """
    try:
        os.close(os.open(log_of(path), os.O_WRONLY))
    except OSError as error:
        if error.errno in (errno.EROFS, errno.EIO, errno.EPERM):
            return error
    return None


def disconnect(db: sqlite3.Connection, path: Path) -> None:
    if stopped(path):
        # Never freed, not even as Python exits, since freeing it would close it.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(db))
    else:
        db.close()


def connect_to_write(path: Path, *, alone: bool = False) -> sqlite3.Connection:
    """`alone` keeps the log's index in memory. Mapped from a stick that is pulled, it would kill us."""
    # Play waits for a commit, so a lock held by another program fails it quickly.
    db = _connect(path, "mode=rw", patience=0.2)
    try:
        if alone:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        # The log only grows at its end, so older pages would be kept for nothing.
        db.execute("PRAGMA cache_size = 64")
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def reading(path: Path, *, rebuild_index: bool = False) -> Iterator[sqlite3.Connection]:
    """One read transaction that leaves the folder as it was, but for the log's index if that is allowed.

    An ordinary connection would checkpoint as it closed, and even a read-only one creates a log and an index.
    """
    # SQLite would take an empty file for a new database, and delete its log.
    if path.stat().st_size < PAGE_SIZE:
        raise Damaged("it has been cut short, or is not a journal")
    with ExitStack() as stack:
        # A writer that has just emptied the log may go on to change the file, so then its locks are needed.
        may_change = log_of(path).exists() and size_of(index_of(path))
        if size_of(log_of(path)) <= LOG_HEADER and not may_change:
            options = "immutable=1"
        elif stopped(path) or not (rebuild_index or size_of(index_of(path))):
            # SQLite cannot read a log without making an index beside it.
            path, options = stack.enter_context(copied(path)), "mode=ro"
        else:
            options = "mode=ro" if rebuild_index else "mode=ro&readonly_shm=1"
        db = stack.enter_context(closing(_connect(path, options, patience=5)))
        db.execute("BEGIN")
        yield db


@contextmanager
def copied(path: Path) -> Iterator[Path]:
    """A temporary copy, in memory if possible, since the usual temporary folder may be on a failed card."""
    with TemporaryDirectory(dir=_MEMORY if os.access(_MEMORY, os.W_OK) else None) as folder:
        copy = Path(folder, NAME)
        shutil.copyfile(path, copy)
        if log_of(path).exists():
            shutil.copyfile(log_of(path), log_of(copy))
        yield copy


def create(path: Path, head: schema.Head, entries: Sequence[schema.Entry] = ()) -> None:
    """Writes a new journal, and sets aside any that is there. A power cut leaves one or the other whole."""
    _write_draft(path, head, entries).replace(next_of(path))
    atomic_file.sync(path.parent)
    _take_next(path)
    if os.access(path.parent.parent, os.R_OK):
        # The folder may be new too.
        atomic_file.sync(path.parent.parent)


def rewrite(path: Path, head: schema.Head, entries: Sequence[schema.Entry]) -> None:
    """The same night in a fresh file. A power cut leaves the old one or the new, and either is whole."""
    try:
        draft = _write_draft(path, head, entries)
        # The old file's log must not outlive it, or it would be played into the new one.
        if log_of(path).exists():
            with closing(connect_to_write(path, alone=True)) as db:
                if not empty_log(db):
                    return
        for left in (log_of(path), index_of(path)):
            left.unlink(missing_ok=True)
        atomic_file.sync(path.parent)
        draft.replace(path)
        atomic_file.sync(path.parent)
    finally:
        _draft_of(path).unlink(missing_ok=True)


def empty_log(db: sqlite3.Connection) -> bool:
    """Empties the write-ahead log of its old pages. Returns False at once if a reader is using it."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")


def is_outdated(path: Path) -> bool:
    """Whether its version is old. Call it with no connection open, since closing the file drops locks."""
    with suppress(OSError), path.open("rb") as file:
        return int.from_bytes(file.read(64)[60:]) < schema.VERSION
    return False


def remove_drafts(folder: Path) -> None:
    """Deletes journals that a power cut left half written. Call it after `finish_creating`."""
    for ending in ("new", "next"):
        for draft in folder.glob(f"{NAME.replace('.', '*.')}.{ending}"):
            draft.unlink()


def finish_creating(path: Path) -> None:
    """Puts the new journal in place, if a power cut came just after the old one was set aside."""
    if not path.exists() and next_of(path).exists():
        _take_next(path)


def unused(path: Path) -> Path:
    """This name for a journal, or one like it that nothing has yet."""
    names = (path if copy == 1 else path.with_stem(f"{path.stem}-{copy}") for copy in count(1))
    return next(name for name in names if not name.exists() and not log_of(name).exists())


def copy_whole(source: Path, target: Path) -> None:
    """Copies a file atomically. A different file that was there is kept beside it."""
    data = source.read_bytes()
    if target.exists() and target.read_bytes() == data:
        return
    target.parent.mkdir(mode=0o700, exist_ok=True)
    if target.exists():
        shutil.copyfile(target, target.with_name(target.name + ".before"))
    atomic_file.write(target, data, private=True)


def _draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".new")


def _write_draft(path: Path, head: schema.Head, entries: Sequence[schema.Entry]) -> Path:
    draft = _draft_of(path)
    draft.unlink(missing_ok=True)
    # It may hold hidden cards. SQLite gives the log the same mode.
    draft.touch(mode=0o600)
    with closing(_connect(draft, "mode=rw", patience=0)) as db:
        db.executescript(
            f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = {PAGE_SIZE}; "
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
        )
        schema.create_tables(db)
        schema.save(db, head, entries, {})
        db.execute("PRAGMA journal_mode = WAL")
    atomic_file.sync(draft)
    return draft


def _take_next(path: Path) -> None:
    # Even with no journal here, a log left by one that was moved away would be played into the new one.
    _set_aside(path)
    next_of(path).rename(path)
    atomic_file.sync(path.parent)


def _set_aside(path: Path) -> None:
    stem = f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    # The names give the nights their order, even if the clock has gone back.
    stem = max([stem, *(earlier.stem[: len(stem)] for earlier in archives(path.parent))])
    aside = unused(path.with_stem(stem))
    for old, new in ((path, aside), (log_of(path), log_of(aside))):
        if old.exists():
            old.rename(new)
    index_of(path).unlink(missing_ok=True)
    atomic_file.sync(path.parent)


def _connect(path: Path, options: str, *, patience: float) -> sqlite3.Connection:
    # The thread that opens a journal need not be the one that then owns it.
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=patience,
        isolation_level=None,
        check_same_thread=False,
    )
