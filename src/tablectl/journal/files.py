"""The data folder: its lock, and the ways to open, create and set aside the journal in it."""

import fcntl
import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.journal import schema
from tablectl.journal.faults import Damaged
from tablectl.refusal import SetupError

NAME = "journal.sqlite"
PAGE_SIZE = 4096
LOG_HEADER = 32


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def lock(folder: Path) -> int:
    """Held until the descriptor is closed or the process dies. Locking the folder leaves no stale file."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise SetupError(
            f"Another tablectl is already using {folder}. Stop it first, or choose another data folder."
        ) from None
    return descriptor


def connect_to_write(path: Path) -> sqlite3.Connection:
    # Play waits for a commit, so a lock held by another program fails it quickly.
    db = _connect(path, "mode=rw", patience=0.2)
    try:
        db.execute("PRAGMA synchronous = FULL")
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
        if size_of(log_of(path)) <= LOG_HEADER:
            options = "immutable=1"
        elif rebuild_index:
            options = "mode=ro"
        elif size_of(index_of(path)):
            options = "mode=ro&readonly_shm=1"
        else:
            # SQLite cannot read a log without making an index beside it.
            copy = Path(stack.enter_context(TemporaryDirectory())) / NAME
            shutil.copyfile(path, copy)
            shutil.copyfile(log_of(path), log_of(copy))
            path, options = copy, "mode=ro"
        db = stack.enter_context(closing(_connect(path, options, patience=5)))
        db.execute("BEGIN")
        yield db


def create(path: Path) -> None:
    """Built under another name and then renamed, so that a journal is either whole or absent."""
    # A log left by a journal that was moved away would be played into the new one.
    set_aside(path)
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    # It holds hidden cards. SQLite gives the log the same mode.
    draft.touch(mode=0o600)
    with closing(_connect(draft, "mode=rw", patience=0)) as db:
        db.executescript(
            f"PRAGMA page_size = {PAGE_SIZE}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
        )
        schema.migrate(db)
        schema.save(db, schema.Head(uuid.uuid4().hex, 0, 0, {}), (), {})
        db.execute("PRAGMA journal_mode = WAL")
    _sync(draft)
    draft.rename(path)
    _sync(path.parent)
    if os.access(path.parent.parent, os.R_OK):
        # The folder may be new too.
        _sync(path.parent.parent)


def set_aside(path: Path) -> Path:
    """Moves whatever there is of a journal to a dated name that nothing has yet."""
    stem = f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (path.with_stem(stem if copy == 1 else f"{stem}-{copy}") for copy in count(1))
    aside = next(name for name in names if not name.exists() and not log_of(name).exists())
    for old, new in ((path, aside), (log_of(path), log_of(aside))):
        if old.exists():
            old.rename(new)
    index_of(path).unlink(missing_ok=True)
    _sync(path.parent)
    return aside


def _connect(path: Path, options: str, *, patience: float) -> sqlite3.Connection:
    # The thread that opens a journal need not be the one that then owns it.
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=patience,
        isolation_level=None,
        check_same_thread=False,
    )


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
