"""A night that has been put away, opened to be read or corrected. It shares nothing with tonight's.

Its time stands still, its clock stays paused, and every table is worked from the desk.
"""

import random
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.model.commands import Abandon, At, Command, Desk, DropBox, Pause, SetTime
from tablectl.model.events import Event
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.night import Night, desk_view
from tablectl.runtime.local_time import local_time
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.session import Session
from tablectl.storage import held_certificates, hidden_cards, stored_log, stored_night
from tablectl.storage.documents import NightDocuments
from tablectl.storage.journal import Entry, Journal, JournalReader, files
from tablectl.storage.journal.faults import Damaged, disk_trouble

_CERTIFICATES = ". The certificates follow"


class PastSession(Session):
    """Reading changes no file. A correction replaces the whole file, or is refused and changes nothing."""

    def __init__(self, path: Path) -> None:
        """Raises `SetupError`."""
        super().__init__()
        self._path = path
        # Those that the file lacks.
        self._entries: list[Entry] = []
        self._read()

    def refresh(self) -> None:
        """Follows the file, if it has been deleted or replaced."""
        if not self._path.exists():
            self.night = None
        elif private_file.stamp(self._path) != self._stamp:
            self._read()

    def documents(self) -> NightDocuments | None:
        return NightDocuments(self.night, self._reader()) if self.night else None

    def correct(self, command: Command, when: str) -> str:
        """`when` is shown as the time of whatever it records. Raises `Refusal`."""
        if (before := self.night) is None:
            raise Refusal("no_such_night", "That night has been deleted. See More, then All nights.")
        entries = list(self._entries)
        try:
            self.night = _stamped(before, when)
            echo = self.submit(command)
            self._stop_play()
            self._write()
        except BaseException:
            self.night, self._entries = before, entries
            raise
        return echo + _CERTIFICATES * held_certificates.pass_on_correction(self._file, before, self.night)

    def _read(self) -> None:
        self._stamp = private_file.stamp(self._path)
        self._file = Journal.read_file(self._path)
        self.night = stored_night.decode(self._file.parts(), str(self._path))
        self._entries = []
        self._stop_play()

    def _stop_play(self) -> None:
        if (night := self.night) is None or night.joined:
            return
        stopping: list[Command] = [DropBox(number) for number in night.boxes]
        stopping += [At(number, Abandon()) for number, each in night.tables.items() if each.state.in_play]
        for command in (*stopping, Pause()):
            with suppress(Refusal):
                self.submit(command, counted=False)

    def _commit(self, command: object, events: list[Event], *, is_command: bool) -> None:
        assert self.night
        utc, logged = time.time_ns() // 1_000_000, hidden_cards.without_cards(msgspec.json.encode(command))
        self._entries.append(Entry(self.night.now, utc, is_command, logged, stored_log.encode_events(events)))

    def _reader(self) -> JournalReader:
        head, added = self._file.head, self._entries
        commands = head.commands + sum(each.is_command for each in added)
        return JournalReader(
            self._path, replace(head, entries=head.entries + len(added), commands=commands), added
        )

    def _write(self) -> None:
        assert self.night
        reader = self._reader()
        head = replace(reader.head, parts=stored_night.NightEncoder(keep_hands=False).encode(self.night))
        try:
            files.rewrite(self._path, head, list(reader.entries()))
        except (OSError, sqlite3.Error, Damaged) as error:
            why = disk_trouble(error, self._path.parent) or "its file is damaged"
            raise SetupError(f"That night cannot be saved, so nothing changed: {why}.") from None
        if (stamp := private_file.stamp(self._path)) == self._stamp:
            raise SetupError("Another program is reading that night, so nothing changed. Try again.")
        self._stamp, self._file, self._entries = stamp, JournalReader(self._path, head), []


class PastRunner(NightRunner):
    def __init__(self, path: Path, now: Callable[[], datetime | None] = local_time) -> None:
        self._past, self._now = PastSession(path), now
        # The time on the director's phone, for a box that does not know its own.
        self.phone_time: datetime | None = None
        super().__init__(self._past, time.monotonic, random.SystemRandom(), has_table=False)

    def submit(self, command: Command) -> str:
        if isinstance(command, Desk) and isinstance(command.command, SetTime):
            return "A past night keeps its own times"
        now = self._now() or self.phone_time
        when = f"{now.day} {now:%b %Y %H:%M}" if now else "Afterwards"
        return self._past.correct(self._seeded(command), when)

    def keep_time(self, *, idle: bool) -> None:
        self._past.refresh()

    def _go_live(self) -> None:
        pass


def take_corrected_certificates(tonight: NightRunner) -> str:
    """Chips that are on the felt are left to the director, who is told whose they are."""
    if (night := tonight.session.night) is None:
        return ""
    if not (due := held_certificates.due_tonight(night, tonight.session.journal_now())):
        return ""
    for command in due:
        tonight.submit(command)
    seated = {each.name for each in desk_view(night).players if each.status != "ticket"}
    names = [each.name for each in due if each.name in seated and night.floor.is_grand(night.house)]
    return f". Already in tonight's grand final, so check their chips: {', '.join(names)}" * bool(names)


def _stamped(night: Night, when: str) -> Night:
    """One millisecond on, which tells each correction from the night's own entries, and from the others."""
    now, directives = night.now + 1, night.floor.directives
    daytime = replace(directives.daytime, afterwards=(*directives.daytime.afterwards, (now, when)))
    return replace(
        night, now=now, floor=replace(night.floor, directives=replace(directives, daytime=daytime))
    )
