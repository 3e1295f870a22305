"""A night's reports and its backup, from its journal and the archives beside it.

Taking a `NightDocuments` costs nothing, so the state thread can do it. The reading is for any other thread.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.files.reports.data import Kept, Logged, ReportData
from tablectl.files.room_files import Account
from tablectl.files.season import Season, SeasonNight, earlier_nights, season_night
from tablectl.model.events import Ruling
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.storage import backup, stored_log, stored_night
from tablectl.storage.backup import Backup
from tablectl.storage.journal import Entry, Journal, JournalReader
from tablectl.storage.stored_log import Origin

_LOG_CUT_SHORT = "The journal was damaged, so some earlier rulings and chip lines may be missing."


class NightDocuments:
    def __init__(self, night: Night, journal: JournalReader | None) -> None:
        """Without a journal there is no log, and no earlier night."""
        self._night, self._journal = night, journal and journal.snapshot()

    def report_data(self) -> ReportData:
        """A report that needs the log raises `SetupError` if it cannot be read."""
        return ReportData(self._night, self._tonight.date, lambda: tuple(self._log()), self._season)

    def backup(self, accounts: dict[str, Account] | None = None) -> bytes:
        """It is most needed when the disk is failing, so it takes as much of the log as can be read."""
        log: list[Logged] = []
        try:
            log += self._log()
        except SetupError:
            log.append(Logged(self._night.now, Ruling(_LOG_CUT_SHORT, "tablectl")))
        origin = replace(self._origin, earlier=self._season().nights[:-1])
        return backup.encode(Backup(origin, self._night, tuple(log), accounts or {}))

    @cached_property
    def _origin(self) -> Origin:
        if self._journal:
            with suppress(SetupError):
                return origin_of(self._journal)
        return Origin(self._journal.id if self._journal else uuid.uuid4().hex, date.today().isoformat())

    @cached_property
    def _tonight(self) -> SeasonNight:
        return _season_night(self._night, self._origin)

    def _season(self) -> Season:
        """The season's nights, with tonight last."""
        if self._night.house.league.points == "none":
            return Season()
        carried, unread = list(self._origin.earlier), []
        played: list[SeasonNight] = []
        for path in Journal.archives(self._journal.path.parent) if self._journal else ():
            try:
                stat = path.stat()
                came_with, own = _archived(path, stat.st_mtime_ns, stat.st_size)
            except (OSError, SetupError):
                unread.append(path.name)
            else:
                carried[:0] = came_with
                played += own
        return Season((*earlier_nights(self._tonight, [*carried, *played]), self._tonight), tuple(unread))

    def _log(self) -> Iterator[Logged]:
        if self._journal is None:
            return
        entries = ((entry.night_ms, entry.events) for entry in self._journal.entries())
        try:
            yield from (Logged(*each) for each in stored_log.decode_events(entries, Kept))
        except msgspec.DecodeError:
            raise SetupError(
                f"{self._journal.path} holds an event that this version cannot read. Upgrade tablectl."
            ) from None


def restored_entries(restored: Backup, utc_ms: int) -> Sequence[Entry]:
    """The beginning of a restored night's journal."""
    entries = [Entry(0, utc_ms, True, stored_log.encode_restore(restored.origin), b"[]")]
    for at, logged in groupby(restored.log, lambda each: each.at):
        events = stored_log.encode_events([each.event for each in logged])
        entries.append(Entry(at, utc_ms, False, b'{"do":"restored"}', events))
    return entries


def origin_of(journal: JournalReader) -> Origin:
    first = next(journal.entries())
    day = date.fromtimestamp(first.utc_ms / 1000).isoformat()
    try:
        return stored_log.decode_origin(first.command) or Origin(journal.id, day, began=first.utc_ms)
    except msgspec.DecodeError:
        raise SetupError(
            f"{journal.path} begins in a way that this version cannot read. Upgrade tablectl."
        ) from None


def _season_night(night: Night, origin: Origin) -> SeasonNight:
    return season_night(night, origin.id, night.house.schedule.date or origin.date)


@lru_cache(maxsize=2000)
def _archived(path: Path, *_changed: int) -> tuple[tuple[SeasonNight, ...], tuple[SeasonNight, ...]]:
    """The nights that came with it, and its own. An archive is read once, unless it changes."""
    journal = Journal.read_file(path)
    night = stored_night.decode(journal.parts(), str(path))
    if night is None:
        return (), ()
    origin = origin_of(journal)
    return origin.earlier, (_season_night(night, origin),)
