"""The journal's one writer, and its readers."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from tablectl.journal import files, schema
from tablectl.journal.faults import Damaged, NotSaved, disk_trouble, explained
from tablectl.journal.schema import Entry, Head
from tablectl.journal.wal import check_log
from tablectl.refusal import SetupError


class JournalReader:
    """A journal as it stood at one commit. Between calls it holds nothing open."""

    def __init__(self, path: Path, head: Head, unsaved: Sequence[Entry] = ()) -> None:
        self.path = path
        self._head = head
        self._unsaved = list(unsaved)

    @property
    def id(self) -> str:
        return self._head.id

    @property
    def commands(self) -> int:
        return self._head.commands

    def parts(self) -> dict[str, bytes]:
        return dict(self._head.parts)

    def entries(self) -> Iterator[Entry]:
        unsaved = list(self._unsaved)
        yield from self._stored_entries(self._head.entries - len(unsaved))
        yield from unsaved

    def snapshot(self) -> "JournalReader":
        """As it stands now, for another thread to read while this one goes on writing."""
        return JournalReader(self.path, self._head, self._unsaved)

    def close(self) -> None:
        """A reader has nothing to release."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _stored_entries(self, last: int) -> Iterator[Entry]:
        with explained(self.path), files.reading(self.path) as db:
            if schema.load(db, self.path).id != self.id:
                raise SetupError(f"A new night has begun in {self.path.parent}. Try again.")
            yield from schema.read_entries(db, 1, last)


class Journal(JournalReader):
    """The writer. Its counts, parts and entries include any commits that are still waiting to be saved."""

    def __init__(self, path: Path, head: Head, lock: int, db: sqlite3.Connection) -> None:
        super().__init__(path, head)
        self._lock: int | None = lock
        self._db: sqlite3.Connection | None = db
        self._file = path.stat()
        # None after a failed write, which may or may not have reached the disk.
        self._stored: dict[str, bytes] | None = head.parts

    @classmethod
    def open(cls, folder: Path, check: Callable[[dict[str, bytes]], object] | None = None) -> Self:
        """Creates the journal if there is none. `check` sees the parts, and may refuse, before any write."""
        path = folder / files.NAME
        with ExitStack() as on_failure:
            with explained(path):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock = files.lock(folder)
                on_failure.callback(os.close, lock)
                head = _inspect(path) if path.exists() else None
            if check:
                check(dict(head.parts) if head else {})
            with explained(path):
                if head is None:
                    files.create(path)
                    head = _inspect(path)
                db = files.connect_to_write(path)
                on_failure.callback(db.close)
                schema.migrate(db)
                journal = cls(path, head, lock, db)
            on_failure.pop_all()
        return journal

    @staticmethod
    def read(folder: Path) -> JournalReader:
        """Works beside a writer or after a crash, and creates and changes nothing."""
        return Journal.read_file(folder / files.NAME)

    @staticmethod
    def archives(folder: Path) -> list[Path]:
        """The nights that have been put away, oldest first."""
        return sorted(folder.glob(files.NAME.replace(".", "-*.")), key=lambda path: path.stem)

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

    def commit(self, entries: Sequence[Entry], parts: Mapping[str, bytes]) -> None:
        """Appends the entries and replaces the whole state, durably, or raises NotSaved.

        Never pass an entry twice: after NotSaved it is held here, and goes with the next commit.
        """
        if self._lock is None:
            raise ValueError("The journal is closed")
        commands = self.commands + sum(entry.is_command for entry in entries)
        self._head = Head(self.id, self._head.entries + len(entries), commands, dict(parts))
        self._unsaved += entries
        if self._unsaved or self._stored != self._head.parts:
            self._save()

    def close(self) -> None:
        """Tries once more to save anything held; `saved` then says whether it did."""
        if self._lock is None:
            return
        if not self.saved:
            with suppress(NotSaved):
                self._save()
        self._disconnect()
        os.close(self._lock)
        self._lock = None

    def archive(self) -> Path:
        """Closes the journal and moves it to a dated name, which is returned. May raise NotSaved first."""
        self.commit((), self._head.parts)
        with self, explained(self.path):
            if self._db:
                # Closing does this too, but not while a reader is at work.
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._disconnect()
            return files.set_aside(self.path)

    def _save(self) -> None:
        stored, self._stored = self._stored, None
        try:
            # Writes to a deleted file succeed, and are lost.
            if not os.path.samestat(self._file, self.path.stat()):
                self._disconnect()
                stored = None
            schema.save(self._db or self._reconnect(), self._head, self._unsaved, stored)
        except (OSError, sqlite3.Error, Damaged, SetupError) as error:
            self._disconnect()
            raise NotSaved(disk_trouble(error) or "the journal has been damaged or replaced") from error
        self._stored = self._head.parts
        self._unsaved.clear()

    def _reconnect(self) -> sqlite3.Connection:
        with files.reading(self.path, rebuild_index=True) as db:
            found = schema.load(db, self.path)
        if found.id != self.id or not 0 <= self._head.entries - found.entries <= len(self._unsaved):
            raise Damaged("it has been replaced")
        self._file = self.path.stat()
        self._db = files.connect_to_write(self.path)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


def _inspect(path: Path) -> Head:
    with files.reading(path, rebuild_index=True) as db:
        head = schema.load(db, path)
        pages, free = db.execute("SELECT * FROM pragma_page_count, pragma_freelist_count").fetchone()
    check_log(path, pages, free)
    return head
