"""A night's reports and its backup, from its journal and the archives beside it.

Taking a `NightDocuments` costs nothing, so the state thread can do it. The reading is for any other thread.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.files import people
from tablectl.files.reports.data import Kept, Logged, ReportData
from tablectl.files.room_files import Account
from tablectl.files.season import Season, SeasonNight
from tablectl.model.events import Ruling
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.storage import backup, held_certificates, seasons, stored_log, stored_night, whole_box
from tablectl.storage.backup import Backup
from tablectl.storage.journal import Entry, Journal, JournalReader
from tablectl.storage.nights import Nights, all_nights, origin_of, result_of
from tablectl.storage.packed_nights import LOG_CUT_SHORT
from tablectl.storage.stored_log import Origin


class NightDocuments:
    def __init__(self, night: Night, journal: JournalReader | None) -> None:
        """Without a journal there is no log, and no earlier night."""
        self._night, self._journal = night, journal and journal.snapshot()

    def report_data(self) -> ReportData:
        """A report that needs the log raises `SetupError` if it cannot be read."""
        return ReportData(self._night, self._tonight.date, lambda: tuple(self._log()), self.season)

    def backup(self, accounts: dict[str, Account] | None = None) -> bytes:
        return backup.encode(self.whole_box(accounts))

    def whole_box(self, accounts: dict[str, Account] | None = None) -> Backup:
        """It is most needed when the disk is failing, so it takes as much of the log as can be read."""
        log: list[Logged] = []
        try:
            log += self._log()
        except SetupError:
            log.append(Logged(self._night.now, Ruling(LOG_CUT_SHORT, "tablectl")))
        earlier = self._origin.earlier
        with suppress(SetupError):
            earlier = tuple(n for n in self.season().nights if n.finished and n.id != self._origin.id)
        origin = replace(self._origin, earlier=earlier, restored_from="")
        tonight = Backup(origin, self._night, tuple(log), accounts or {})
        if (journal := self._journal) is None:
            return tonight
        origin = held_certificates.with_corrections(origin, self._night, journal)
        return whole_box.gathered(replace(tonight, origin=origin), journal.path.parent, journal.id)

    def is_unplayed_restore_of(self, found: Backup) -> bool:
        """A room's boxes change the night with no command here, so such a night never is."""
        unplayed = self._journal is not None and self._journal.commands == 1 and not self._night.boxes
        return unplayed and self._origin.restored_from == found.digest()

    def nights(self) -> Nights:
        """Every night on the box. Raises `SetupError`."""
        if self._journal is None:
            return Nights([], ())
        return all_nights(self._journal.path.parent, (self._night, self._journal, self._origin))

    @cached_property
    def _origin(self) -> Origin:
        if self._journal:
            with suppress(SetupError):
                return origin_of(self._journal)
        return Origin(self._journal.id if self._journal else uuid.uuid4().hex, date.today().isoformat())

    @cached_property
    def _tonight(self) -> SeasonNight:
        return result_of(self._night, self._origin)

    def season(self) -> Season:
        """The one that this night counts in. Raises `SetupError`."""
        league, tonight = self._night.house.league, self._tonight
        if league.points == "none" or self._night.joined:
            return Season()
        if self._journal is None:
            return Season((tonight,), name=league.season or tonight.title, best_nights=league.best_nights)
        folder, found = self._journal.path.parent, self.nights()
        filed = seasons.read(folder, [*found.of_leagues, tonight])
        return found.season(filed, filed.nights[tonight.id], people.read(folder), tonight)

    def file_in_season(self) -> None:
        """In the one that its house means. Raises `SetupError`."""
        house = self._night.house
        if self._journal and house.league.points != "none" and not self._night.joined:
            folder, night = self._journal.path.parent, self._origin.id
            unfiled = [] if (folder / seasons.NAME).exists() else self.nights().of_leagues
            with seasons.changing(folder, (each for each in unfiled if each.id != night)) as filed:
                if house.league.season or night not in filed.nights:
                    filed.open_night(night, house.title, house.league.season)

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


def last_put_away(folder: Path) -> NightDocuments | None:
    """What a box with no open night backs up as its own."""
    for path in reversed(Journal.archives(folder)):
        with suppress(SetupError):
            journal = Journal.read_file(path)
            if (night := stored_night.decode(journal.parts(), str(path))) and not night.joined:
                return NightDocuments(night, journal)
    return None


def restored_entries(restored: Backup, digest: str, utc_ms: int) -> Sequence[Entry]:
    """The beginning of a restored night's journal."""
    origin = replace(restored.origin, restored_from=digest)
    entries = [Entry(0, utc_ms, True, stored_log.encode_restore(origin), b"[]")]
    for at, logged in groupby(restored.log, lambda each: each.at):
        events = stored_log.encode_events([each.event for each in logged])
        entries.append(Entry(at, utc_ms, False, b'{"do":"restored"}', events))
    return entries
