"""Journals with no hidden card: copies for a stick, and files from before cards were forgotten."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model.refusal import SetupError
from tablectl.storage.journal import files, schema
from tablectl.storage.journal.faults import Damaged
from tablectl.storage.journal.schema import Entry


class Redactor(NamedTuple):
    """Each takes out hidden cards, and changes nothing the second time. `parts` may raise `SetupError`."""

    parts: Callable[[dict[str, bytes]], dict[str, bytes]]
    command: Callable[[bytes], bytes]

    def entries(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (replace(entry, command=self.command(entry.command)) for entry in entries)

    def rewrite(self, path: Path, *, keep_parts: bool = False) -> None:
        """A file that cannot be read, or has no room for its copy, is left for the next try."""
        with suppress(OSError, sqlite3.Error, Damaged, UnicodeDecodeError, SetupError):
            with files.reading(path) as db:
                head = schema.load(db, path)
                entries = list(self.entries(schema.read_entries(db, 1, head.entries)))
            files.rewrite(path, head if keep_parts else replace(head, parts=self.parts(head.parts)), entries)

    def rewrite_archives(self, folder: Path) -> None:
        for path in files.archives(folder):
            # A log beside one was kept from being emptied, by a reader or a power cut.
            if files.is_outdated(path) or files.size_of(files.log_of(path)):
                self.rewrite(path)
