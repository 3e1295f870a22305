"""Past nights in a backup: each is its whole journal, with no hidden card, compressed on its own.

A night keeps its journal's id, so a box knows one that it has already.
"""

import hashlib
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from tablectl.files.json_limits import within_limits
from tablectl.files.reports.data import Kept
from tablectl.model.events import Ruling
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.storage import hidden_cards, migrations, stored, stored_log, stored_night
from tablectl.storage.journal import Entry, JournalReader, files
from tablectl.storage.journal.faults import Damaged, disk_trouble
from tablectl.storage.journal.mirror import earlier_nights
from tablectl.storage.journal.schema import Head
from tablectl.storage.migrations import Data
from tablectl.storage.nights import origin_of

LARGEST = 64 * 1024 * 1024
DEEPEST = 32
LOG_CUT_SHORT = "The journal was damaged, so some earlier rulings and chip lines may be missing."
_NAME = r"\Ajournal-[0-9-]{1,40}\.sqlite\Z"
# For a file that someone has renamed. It sorts before every other.
_UNDATED = "journal-0000-00-00-000000.sqlite"


class Line(Struct, array_like=True):
    night_ms: int
    # Within what a date can hold.
    utc_ms: Annotated[int, Meta(ge=0, lt=2**47)]
    is_command: bool
    command: Raw
    events: Raw


class Packed(Struct):
    version: int
    name: Annotated[str, Meta(pattern=_NAME)]
    journal: str
    night: Raw
    entries: Annotated[list[Line], Meta(min_length=1)]


class Unpacked(NamedTuple):
    name: str
    journal: str
    night: Night
    entries: list[Entry]

    def head(self) -> Head:
        parts = stored_night.NightEncoder(keep_hands=False).encode(self.night)
        return Head(self.journal, len(self.entries), sum(each.is_command for each in self.entries), parts)

    def reader(self) -> JournalReader:
        return JournalReader(Path(self.name), Head(self.journal, len(self.entries), 0, {}), self.entries)


def pack(journal: JournalReader) -> bytes | None:
    """None if no night began in it. Raises `SetupError` for one that could not be restored."""
    if (night := stored_night.decode(journal.parts(), str(journal.path))) is None:
        return None
    lines = [
        Line(e.night_ms, e.utc_ms, e.is_command, Raw(hidden_cards.without_cards(e.command)), Raw(e.events))
        for e in _readable_entries(journal)
    ]
    name = journal.path.name if re.match(_NAME, journal.path.name) else _UNDATED
    public = Raw(msgspec.json.encode(hidden_cards.public_night(night)))
    data = zlib.compress(msgspec.json.encode(Packed(migrations.VERSION, name, journal.id, public, lines)))
    # One bad night would have the whole backup refused, on the day that it is needed.
    check(data)
    return data


def check(data: bytes) -> None:
    """Raises `SetupError`."""
    try:
        found = unpack(data)
        origin_of(found.reader())
        list(stored_log.decode_events(((each.night_ms, each.events) for each in found.entries), Kept))
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
        raise SetupError("A past night is damaged.") from error
    if not can_be_shown(found.night):
        raise SetupError("A past night cannot be shown.")


def can_be_shown(night: Night) -> bool:
    """A night whose views fail would, once restored, fail at every restart."""
    try:
        desk_view(night)
        for table in (night.table, *night.tables.values()):
            public_view(night, table.number)
    except Exception:
        return False
    return night.current in night.tables or night.current in night.boxes


def unpack(data: bytes) -> Unpacked:
    stream = zlib.decompressobj()
    text = stream.decompress(data, LARGEST)
    if not (stream.eof and within_limits(text, DEEPEST)):
        raise ValueError("It is too large, or cut short")
    packed = msgspec.json.decode(text, type=Packed)
    night = msgspec.json.decode(packed.night, type=Data)
    stored.migrate(night, "night", packed.version)
    entries = [
        Entry(e.night_ms, e.utc_ms, e.is_command, bytes(e.command), bytes(e.events)) for e in packed.entries
    ]
    return Unpacked(packed.name, packed.journal, stored.convert(night, Night), entries)


def restore(folder: Path, packed: Sequence[bytes], tonight: str) -> int:
    """Adds what the box lacks, and returns how many nights that was. Raises `SetupError`."""
    here, added = earlier_nights(folder), 0
    try:
        for found in map(unpack, packed):
            have = here.get(found.journal)
            if found.journal == tonight or (have and _includes(have, found.reader())):
                continue
            if have and _includes(found.reader(), have):
                # It has been played on or corrected since, and the box's copy holds nothing else.
                files.rewrite(have.path, found.head(), found.entries)
            elif (new := _as_another_copy(found) if have else found).journal not in here:
                files.create(files.unused(folder / new.name), new.head(), new.entries)
            else:
                continue
            added += 1
    except (OSError, sqlite3.Error, Damaged) as error:
        raise SetupError(f"A past night cannot be saved: {disk_trouble(error, folder) or error}.") from None
    return added


def _includes(longer: JournalReader, shorter: JournalReader) -> bool:
    last = shorter.head.entries
    with suppress(SetupError):
        ours, theirs = (next(each.entries(last), None) for each in (longer, shorter))
        # Only one of them may have had the cards taken out of its command.
        return bool(ours and theirs and replace(ours, command=b"") == replace(theirs, command=b""))
    return False


def _as_another_copy(found: Unpacked) -> Unpacked:
    """For a night that has been changed on both boxes. Its id is the same at every restore."""
    last = found.entries[-1]
    journal = hashlib.sha256(f"{found.journal} {len(found.entries)} {last.utc_ms}".encode()).hexdigest()[:32]
    first = replace(found.entries[0], command=stored_log.encode_restore(origin_of(found.reader())))
    return found._replace(journal=journal, entries=[first, *found.entries[1:]])


def _readable_entries(journal: JournalReader) -> Iterator[Entry]:
    last = None
    try:
        for last in journal.entries():
            yield last
    except SetupError:
        if last is None:
            raise
        events = stored_log.encode_events([Ruling(LOG_CUT_SHORT, "tablectl")])
        yield Entry(last.night_ms, last.utc_ms, False, b'{"do":"restored"}', events)
