"""The journal's one writer, and its readers."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from tablectl.model.refusal import SetupError
from tablectl.storage.journal import files, schema
from tablectl.storage.journal.faults import (
    Damaged,
    NotSaved,
    disk_trouble,
    explained,
    is_read_only,
    is_the_disks_fault,
)
from tablectl.storage.journal.redaction import Redactor
from tablectl.storage.journal.schema import Entry, Head
from tablectl.storage.journal.wal import check_length, check_log

# Past this much unsaved log, only the state is kept up, so that a dead card cannot use up the memory.
MOST_HELD_BYTES = 16 << 20
# Trying a long backlog again takes long enough to be felt, so then it is left to the commits between keys.
_LONG_BACKLOG = 200
_ENTRY_OVERHEAD = 200


class JournalReader:
    """A journal as it stood at one commit. Between calls it holds nothing open."""

    def __init__(self, path: Path, head: Head, unsaved: Sequence[Entry] = ()) -> None:
        self.path = path
        self._head = head
        self._unsaved = list(unsaved)

    @property
    def head(self) -> Head:
        return self._head

    @property
    def id(self) -> str:
        return self._head.id

    @property
    def commands(self) -> int:
        return self._head.commands

    def parts(self) -> dict[str, bytes]:
        return dict(self._head.parts)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        unsaved = list(self._unsaved)
        stored = self._head.entries - len(unsaved)
        if first <= stored:
            yield from self._stored_entries(first, stored)
        yield from unsaved[max(0, first - stored - 1) :]

    def snapshot(self) -> "JournalReader":
        """As it stands now, for another thread to read while this one goes on writing."""
        return JournalReader(self.path, self._head, self._unsaved)

    def close(self) -> None:
        """A reader has nothing to release."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _stored_entries(self, first: int, last: int) -> Iterator[Entry]:
        with explained(self.path), files.reading(self.path) as db:
            # Only another id calls for the slow checks, which tell damage from a new night.
            if schema.stored_id(db) != self.id and schema.load(db, self.path).id != self.id:
                raise SetupError(f"A new night has begun in {self.path.parent}. Try again.")
            yield from schema.read_entries(db, first, last)


class Journal(JournalReader):
    """The writer. Its counts, parts and entries include any commits that are still waiting to be saved."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, schema.new_head())
        # Why the last commit is not on the disk, while it is not.
        self.trouble = ""
        self._lock: int | None = None
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        # None after a failed write, which may or may not have reached the disk.
        self._stored: dict[str, bytes] | None = None
        # Nights that are over but not yet put away, oldest first, each with its unsaved entries.
        self._over: list[tuple[Head, list[Entry]]] = []
        # The nights that have no file yet.
        self._without_file = {self.id}
        self._held_bytes = 0
        # Whether the file or its log may still hold what a commit was to forget.
        self._parts_stale = self._log_stale = False
        self._log_waits = False
        self._closed = False

    @classmethod
    def open(
        cls,
        folder: Path,
        check: Callable[[dict[str, bytes]], object] | None = None,
        *,
        anyway: bool = False,
        redactor: Redactor | None = None,
    ) -> Self:
        """Creates the journal if there is none. `check` sees the parts, and may refuse, before any write.

        With `anyway`, a full or read-only disk is only `trouble`, as it would be later in the night.
        With a `redactor`, files of an earlier version lose their hidden cards, but for tonight's parts.
        """
        journal = cls(folder / files.NAME)
        with ExitStack() as on_failure, explained(journal.path):
            on_failure.callback(journal._release)
            with journal._tolerating_disk_faults(anyway):
                journal._hold_lock()
                files.finish_creating(journal.path)
            if journal.path.exists():
                journal._head, journal._without_file = _inspect(journal.path), set()
            if check:
                check(journal.parts())
            with journal._tolerating_disk_faults(anyway):
                if redactor and not _takes_no_writes(journal.path):
                    files.remove_drafts(folder)
                    redactor.rewrite_archives(folder)
                    if files.is_outdated(journal.path):
                        redactor.rewrite(journal.path, keep_parts=True)
                if journal._without_file or _takes_no_writes(journal.path):
                    journal._write(journal._head, [], None)
                else:
                    journal._connect()
                journal._stored = journal._head.parts
            on_failure.pop_all()
        return journal

    @staticmethod
    def read(folder: Path) -> JournalReader:
        """Works beside a writer or after a crash, and creates and changes nothing."""
        return Journal.read_file(folder / files.NAME)

    @staticmethod
    def archives(folder: Path) -> list[Path]:
        """The nights that have been put away, oldest first."""
        return files.archives(folder)

    @staticmethod
    def read_file(path: Path) -> JournalReader:
        with explained(path):
            if not path.exists():
                raise SetupError(f"There is no journal in {path.parent}. Check the name of the data folder.")
            # A writer that starts or stops in mid-read can fail it; real damage fails every time.
            for _ in range(2):
                with suppress(sqlite3.Error, Damaged, FileNotFoundError), files.reading(path) as db:
                    return JournalReader(path, schema.load(db, path))
            with files.reading(path) as db:
                return JournalReader(path, schema.load(db, path))

    @property
    def saved(self) -> bool:
        """Whether every commit so far is on the disk."""
        return self._stored is not None

    def commit(self, entries: Sequence[Entry], parts: Mapping[str, bytes], *, forget: bool = False) -> None:
        """Appends the entries and replaces the whole state, durably, or raises NotSaved.

        Never pass an entry twice: after NotSaved it is held here, and goes with the next commit.
        With `forget`, nothing of any earlier state is left in the file or its log.
        """
        if self._closed:
            raise ValueError("The journal is closed")
        commands = self.commands + sum(entry.is_command for entry in entries)
        kept = entries if self._held_bytes < MOST_HELD_BYTES else ()
        self._held_bytes += sum(len(each.command) + len(each.events) + _ENTRY_OVERHEAD for each in kept)
        self._head = Head(self.id, self._head.entries + len(kept), commands, dict(parts))
        self._unsaved += kept
        self._parts_stale |= forget
        if self.trouble and entries and len(self._unsaved) > _LONG_BACKLOG:
            raise NotSaved(self.trouble)
        if self._unsaved or self._parts_stale or self._log_stale or self._stored != self._head.parts:
            self._save()

    @contextmanager
    def emptying_log_afterwards(self) -> Iterator[None]:
        """Commits are durable as ever, but one that forgets leaves the log's slow emptying to the end."""
        self._log_waits = True
        try:
            yield
        finally:
            self._log_waits = False
            self._empty_log()

    def begin_again(self, parts: Mapping[str, bytes]) -> None:
        """The next commit starts a new night, and puts this one away under a dated name, with these parts."""
        self._over.append((replace(self._head, parts=dict(parts)), self._unsaved))
        self._head, self._unsaved, self._stored = schema.new_head(), [], None
        self._without_file.add(self.id)
        # A night's first entry says which night it is, so there must be room for that.
        self._held_bytes = min(self._held_bytes, MOST_HELD_BYTES - 1)

    def close(self) -> None:
        """Tries once more to save anything held; `saved` then says whether it did."""
        if not self.saved and not self._closed:
            with suppress(NotSaved):
                self._save()
        self._release()

    @contextmanager
    def _tolerating_disk_faults(self, anyway: bool) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if not (anyway and is_the_disks_fault(error, self.path.parent)):
                raise
            self._fail(error)

    def _save(self) -> None:
        stored, self._stored = self._stored, None
        try:
            while self._over:
                db = self._write(*self._over[0], None)
                # Closing does this too, but not while a reader is at work.
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._disconnect()
                del self._over[0]
            # SQLite leaves copies of rows that it has moved, so only clearing the whole table is sure.
            self._write(self._head, self._unsaved, None if self._parts_stale else stored)
        except (OSError, sqlite3.Error, Damaged, SetupError) as error:
            self._fail(error)
            raise NotSaved(self.trouble) from error
        self._stored, self.trouble, self._held_bytes = self._head.parts, "", 0
        self._parts_stale, self._log_stale = False, self._log_stale or self._parts_stale
        if not self._log_waits:
            self._empty_log()

    def _empty_log(self) -> None:
        if self._log_stale and self._db and not files.stopped(self.path):
            # The commit is safe either way, and the next one tries again.
            with suppress(sqlite3.Error):
                self._log_stale = not files.empty_log(self._db)

    def _fail(self, error: Exception) -> None:
        self._disconnect()
        self.trouble = disk_trouble(error, self.path.parent) or "the journal has been damaged or replaced"
        if self._held_bytes >= MOST_HELD_BYTES:
            self.trouble += ", and the log of hands has stopped"

    def _write(self, head: Head, unsaved: list[Entry], stored: dict[str, bytes] | None) -> sqlite3.Connection:
        if error := files.stopped(self.path):
            raise error
        if head.id in self._without_file:
            self._hold_lock()
            files.create(self.path, head, unsaved)
            self._without_file.remove(head.id)
            unsaved.clear()
            return self._connect()
        db = self._db
        # Writes to a deleted file succeed, and are lost.
        if not (db and self._file and os.path.samestat(self._file, self.path.stat())):
            db, stored = self._reconnect(head, len(unsaved)), None
        schema.save(db, head, unsaved, stored)
        unsaved.clear()
        return db

    def _reconnect(self, head: Head, unsaved: int) -> sqlite3.Connection:
        self._disconnect()
        with files.reading(self.path, rebuild_index=True) as db:
            found = schema.load(db, self.path)
        if found.id != head.id or not 0 <= head.entries - found.entries <= unsaved:
            raise Damaged("it has been replaced")
        self._hold_lock()
        return self._connect()

    def _connect(self) -> sqlite3.Connection:
        self._file = self.path.stat()
        self._db = files.connect_to_write(self.path)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            files.disconnect(self._db, self.path)
            self._db = None

    def _hold_lock(self) -> None:
        """Taken afresh if the folder is not the one that was locked, as when a disk is mounted again."""
        folder, held = self.path.parent, self._lock
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if held is None or not os.path.samestat(os.fstat(held), folder.stat()):
            self._lock = files.lock(folder)
            if held is not None:
                os.close(held)

    def _release(self) -> None:
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
        self._lock, self._closed = None, True


def _takes_no_writes(path: Path) -> bool:
    return is_read_only(path.parent) or files.stopped(path) is not None


def _inspect(path: Path) -> Head:
    check_length(path)
    try:
        if not _takes_no_writes(path):
            return _checked(path, path)
    except (OSError, sqlite3.Error) as error:
        if not is_the_disks_fault(error, path.parent):
            raise
    # The checks need the log's index rebuilt, and this disk cannot take it.
    with files.copied(path) as copy:
        return _checked(copy, path)


def _checked(file: Path, called: Path) -> Head:
    with files.reading(file, rebuild_index=True) as db:
        head = schema.load(db, called)
        pages, free = db.execute("SELECT * FROM pragma_page_count, pragma_freelist_count").fetchone()
    check_log(file, pages, free)
    return head
