"""The journal's tables, and how rows are written and checked.

Opening must cost the same all night, so it checks only what play depends on: all of the state, the counts,
the newest entries (where the next is added) and the file's length. A small file has every page checked
too. An older entry is checked when it is read; damage there spoils a report, not the game.
"""

import sqlite3
import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from zlib import crc32

from msgspec import Struct

from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError
from tablectl.storage.journal.faults import Damaged

APPLICATION_ID = int.from_bytes(b"TBLC")
_NEWEST_ENTRIES = 200
_SMALL_FILE_PAGES = 256

# Version 1 has the same tables, but hidden cards in its entries and free space. It can be read and added to,
# and only writing the file afresh makes it version 2.
VERSION = 2
_TABLES = f"""
    PRAGMA user_version = {VERSION};
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE meta (
        id TEXT NOT NULL, entries INTEGER NOT NULL, commands INTEGER NOT NULL, checksum INTEGER NOT NULL
    );
    CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE entries (
        number INTEGER PRIMARY KEY, night_ms INTEGER NOT NULL, utc_ms INTEGER NOT NULL,
        is_command INTEGER NOT NULL, command BLOB NOT NULL, events BLOB NOT NULL, checksum INTEGER NOT NULL
    );
    CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END;
    CREATE TRIGGER entries_last BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END;
"""


class Entry(Struct, frozen=True):
    """A command and its events, each as JSON. Entries are numbered from 1 in the order committed."""

    night_ms: int
    utc_ms: int
    is_command: bool
    command: bytes
    events: bytes

    def __repr__(self) -> str:
        # Those of version 1 hold hidden cards, and reprs end up in logs.
        return f"Entry(night_ms={self.night_ms}, ...)"


class Head(Struct, frozen=True):
    """Where a journal stands: its counts and its current state."""

    id: str
    entries: int
    commands: int
    parts: dict[str, bytes]

    def __repr__(self) -> str:
        return f"Head(id={self.id!r}, entries={self.entries}, ...)"

    def checksum(self) -> int:
        """Covers the names of the parts, so that a lost part is noticed."""
        return _checksum(self.id, self.entries, self.commands, *sorted(self.parts))


def new_head() -> Head:
    return Head(uuid.uuid4().hex, 0, 0, {})


def create_tables(db: sqlite3.Connection) -> None:
    db.executescript(f"BEGIN; {_TABLES} COMMIT;")


def save(
    db: sqlite3.Connection, head: Head, entries: Sequence[Entry], stored: Mapping[str, bytes] | None
) -> None:
    """One transaction. `entries` are the last of `head`; `stored` is the parts on disk, if that is known."""
    db.execute("BEGIN IMMEDIATE")
    # A commit that reported failure may still have reached the disk: its numbers are then taken.
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (number) DO NOTHING",
        (_row(number, entry) for number, entry in enumerate(entries, head.entries - len(entries) + 1)),
    )
    if stored is None:
        db.execute("DELETE FROM parts")
        stored = {}
    db.executemany("DELETE FROM parts WHERE name = ?", ((name,) for name in stored.keys() - head.parts))
    db.executemany(
        "INSERT INTO parts VALUES (?, ?, ?) "
        "ON CONFLICT (name) DO UPDATE SET data = excluded.data, checksum = excluded.checksum",
        (
            (name, data, _checksum(name, data))
            for name, data in head.parts.items()
            if stored.get(name) != data
        ),
    )
    db.execute(
        "REPLACE INTO meta (rowid, id, entries, commands, checksum) VALUES (1, ?, ?, ?, ?)",
        (head.id, head.entries, head.commands, head.checksum()),
    )
    db.execute("COMMIT")


def load(db: sqlite3.Connection, path: Path) -> Head:
    """Only reads. Call it inside a transaction if a writer may be at work."""
    if _pragma(db, "application_id") != APPLICATION_ID:
        raise SetupError(
            f"{path} is not a tablectl journal, and has been left as it is. Choose another data folder."
        )
    version = _pragma(db, "user_version")
    if version < 1:
        raise Damaged("it has no version")
    check_version(path, version, VERSION)
    small = _pragma(db, "page_count") <= _SMALL_FILE_PAGES
    if small and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("some of its pages are broken")

    parts = {}
    for name, data, checksum in db.execute("SELECT CAST(name AS TEXT), data, checksum FROM parts"):
        if not isinstance(name, str) or checksum != _checksum(name, data):
            raise Damaged("the saved state does not match its checksum")
        parts[name] = data
    meta = db.execute("SELECT id, entries, commands, checksum FROM meta").fetchone()
    if meta is None or (head := Head(meta[0], meta[1], meta[2], parts)).checksum() != meta[3]:
        raise Damaged("part of the saved state is missing or wrong")
    for _ in read_entries(db, max(1, head.entries - _NEWEST_ENTRIES), head.entries):
        pass
    return head


def stored_id(db: sqlite3.Connection) -> object:
    return db.execute("SELECT max(id) FROM meta").fetchone()[0]


def read_entries(db: sqlite3.Connection, first: int, last: int) -> Iterator[Entry]:
    rows = db.execute(
        "SELECT night_ms, utc_ms, is_command, command, events, checksum FROM entries "
        "WHERE number BETWEEN ? AND ? ORDER BY number",
        (first, last),
    )
    for number in range(first, last + 1):
        row = rows.fetchone()
        if row is None or row[-1] != _checksum(number, *row[:-1]):
            raise Damaged(f"entry {number} is missing or does not match its checksum")
        yield Entry(row[0], row[1], bool(row[2]), row[3], row[4])


def _row(number: int, entry: Entry) -> tuple[object, ...]:
    row = (number, entry.night_ms, entry.utc_ms, int(entry.is_command), entry.command, entry.events)
    return (*row, _checksum(*row))


def _checksum(*values: object) -> int:
    checksum = 0
    for value in values:
        # Damage can turn a value into any type, which must change the sum and not raise.
        data = value if isinstance(value, bytes) else f"{type(value).__name__}:{value};".encode()
        checksum = crc32(data, checksum)
    return checksum


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])
