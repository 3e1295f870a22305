"""The hands in a journal, and the statistics that they make."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from tablectl.files import private_file
from tablectl.files.hands import ended_hands
from tablectl.files.statistics import Figures, of_records
from tablectl.model.events import HandRecorded
from tablectl.model.houses.settings import House
from tablectl.model.records import HandRecord
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.storage import stored_log, stored_night
from tablectl.storage.journal import Journal, JournalReader, files

_TAG = f'"{HandRecorded.__struct_config__.tag}"'.encode()


class Counted(NamedTuple):
    house: House
    players: dict[str, Figures]


def recorded_hands(journal: JournalReader, night: Night | None = None) -> list[HandRecord]:
    """Every hand that has ended. `night` saves reading the journal's own. Raises `SetupError`."""
    folder = str(journal.path.parent)
    night = night or stored_night.decode(journal.parts(), folder)
    entries = ((entry.night_ms, entry.events) for entry in journal.entries() if _TAG in entry.events)
    try:
        records = [event.record for _, event in stored_log.decode_events(entries, HandRecorded)]
    except msgspec.DecodeError:
        raise SetupError(
            f"The journal in {folder} holds a hand that this version cannot read. Upgrade tablectl."
        ) from None
    return ended_hands(night, records) if night else []


def count_archive(path: Path) -> Counted | None:
    """An archive is read once, unless it changes. Raises `SetupError` or `OSError`."""
    return _remembered(path, private_file.stamp(path), files.size_of(path))


@lru_cache(maxsize=2000)
def _remembered(path: Path, *_changed: object) -> Counted | None:
    journal = Journal.read_file(path)
    night = stored_night.decode(journal.parts(), str(path))
    return Counted(night.house, of_records(recorded_hands(journal, night))) if night else None
