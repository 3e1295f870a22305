"""A second copy of the data folder on a stick, written by a thread of its own.

It is fed from the writer's memory, so it goes on when the card has stopped saving. It only ever adds to a
night that it can show to be an earlier state of this box's own. Anyone can pull a stick out, so no
hidden card is ever written to it.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from tablectl.files import people, private_file
from tablectl.model.refusal import Refusal, SetupError
from tablectl.storage import club_wall, night_marks, saved_events, seasons
from tablectl.storage.journal import files, schema
from tablectl.storage.journal.faults import Damaged, disk_trouble, explained
from tablectl.storage.journal.journal import Journal, JournalReader
from tablectl.storage.journal.redaction import Redactor

NAME = "USB stick"
FOLDER = "tablectl"
EVERY_SECONDS = 2.0
STUCK_SECONDS = 15.0
_PATIENCE_SECONDS = 5.0
_REST_PER_WORK = 20
# What else a night needs on another box. PINs and passwords stay behind.
_DECK_FILES = "decks/*.toml"
_EVENTS = "events"
# Version 1 copied it too, with the floor's password in it.
_LEFT_BY_VERSION_1 = "boxes.json*"
ANOTHER_NIGHT = "The stick holds another box's night."
WAY_OUT = "Carry it on from the desk's Reports page, or use an empty stick."

Parts = dict[str, bytes]
# Takes erased people out of the nights in a folder, and returns any warning. It may raise `SetupError`.
Erase = Callable[[Path], str]


class _Redacted(JournalReader):
    """A night as a stick may hold it. `parts` have no hidden card."""

    def __init__(self, night: JournalReader, parts: Parts, redactor: Redactor) -> None:
        super().__init__(night.path, replace(night.head, parts=parts))
        self._night, self._redactor = night, redactor

    def entries(self, first: int = 1) -> Iterator[schema.Entry]:
        return self._redactor.entries(self._night.entries(first))


class Stick:
    """The copying itself. Every call may wait on the stick for as long as the stick likes."""

    def __init__(self, root: Path, data: Path, redactor: Redactor) -> None:
        self._redactor = redactor
        self.root, self._data, self._path = root, data, root / FOLDER / files.NAME
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        self._copied: schema.Head | None = None
        self._stamps: dict[Path, int] = {}
        self._past_stamps: list[object] | None = None
        self._club_stamps: dict[str, object] = {}
        self._erased: Erase | None = None
        self._warning = ""

    def copy(self, night: JournalReader, public_parts: Parts, erase: Erase | None = None) -> str:
        """Returns what went wrong, if anything."""
        night = _Redacted(night, public_parts, self._redactor)
        try:
            if problem := absence(self.root, self._data):
                raise SetupError(problem)
            if erase and erase is not self._erased and self._is_own(night):
                self._warning = erase(self._path.parent)
            same_night = self._copied and self._copied.id == night.id
            if not (same_night and self._file and os.path.samestat(self._file, self._path.stat())):
                self._attach(night)
            self._add(night)
            self._copy_past_nights()
            self._copy_decks_and_events()
            self._copy_register_and_wall()
            self._erased = erase
        except (OSError, sqlite3.Error, Damaged, UnicodeDecodeError, SetupError) as error:
            self.close()
            if isinstance(error, SetupError):
                return str(error)
            trouble = disk_trouble(error, self.root) or "the copy on it is damaged"
            return f"The stick cannot be written: {trouble}."
        return self._warning

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._file = self._past_stamps = None
        self._stamps.clear()
        self._club_stamps.clear()
        self._erased, self._warning = None, ""

    def _is_own(self, night: JournalReader) -> bool:
        """Another box's stick is left as it is."""
        self.close()
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        files.finish_creating(self._path)
        own = (night.id, *earlier_nights(self._data), *night_marks.read(self._data).deleted)
        return not (found := night_on(self.root)) or not found.head.parts or found.id in own

    def _attach(self, night: JournalReader) -> None:
        self.close()
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        files.finish_creating(self._path)
        earlier, last = earlier_nights(self._data), self._copied
        # Closing a file drops its locks, so this is asked before it is opened.
        outdated = files.is_outdated(self._path)
        if outdated and self._open().id in (night.id, *earlier):
            self.close()
            self._redactor.rewrite(self._path)
            if files.is_outdated(self._path):
                raise SetupError(
                    "The stick's old copy has hidden cards, and cannot be replaced. Empty the stick."
                )
        self.close()
        if self._path.exists() and (found := self._open()).id != night.id:
            if own := earlier.get(found.id):
                own = _Redacted(own, self._redactor.parts(own.parts()), self._redactor)
                self._check(own)
                self._add(own)
            elif found.parts and found.id not in (last and last.id, *night_marks.read(self._data).deleted):
                self._copied = last
                raise SetupError(f"{ANOTHER_NIGHT} {WAY_OUT}")
            self.close()
        if self._db is None:
            files.create(self._path, night.head, list(night.entries()))
            self._open()
        self._check(night)
        files.remove_drafts(self._path.parent)
        for path in self._path.parent.glob(_LEFT_BY_VERSION_1):
            path.unlink()

    def _open(self) -> schema.Head:
        self._db = files.connect_to_write(self._path, alone=True)
        self._file, self._copied = self._path.stat(), schema.load(self._db, self._path)
        return self._copied

    def _check(self, night: JournalReader) -> None:
        assert self._db
        assert self._copied
        last = self._copied.entries
        if last and next(schema.read_entries(self._db, last, last)) != next(night.entries(last), None):
            self._copied = None
            raise SetupError(f"The stick holds play from this night that this box lacks. {WAY_OUT}")

    def _add(self, night: JournalReader) -> None:
        assert self._db
        assert self._copied
        if night.head != self._copied:
            # Read first, so that a slow stick never keeps the box's own journal open.
            entries = list(night.entries(self._copied.entries + 1))
            schema.save(self._db, night.head, entries, self._copied.parts)
            self._copied = night.head

    def _copy_past_nights(self) -> None:
        """Again whenever one has been corrected, dropped or deleted."""
        folder = self._path.parent
        watched = self._data / night_marks.NAME, self._data / seasons.NAME, *Journal.archives(self._data)
        if (stamps := [(path, private_file.stamp(path)) for path in watched]) == self._past_stamps:
            return
        earlier, marks = earlier_nights(self._data), night_marks.read(self._data)
        _bring_earlier_nights(earlier, folder, self._redactor)
        if stamps[0][1]:
            night_marks.write(folder, marks)
        if stamps[1][1]:
            files.copy_whole(self._data / seasons.NAME, folder / seasons.NAME)
        gone = set(marks.deleted) - earlier.keys()
        for path in Journal.archives(folder) if gone else ():
            with suppress(SetupError):
                if Journal.read_file(path).id in gone:
                    remove_night(path)
        self._past_stamps = list(stamps)

    def _copy_decks_and_events(self) -> None:
        events = _events(self._data)
        for name in (*_belongings(self._data), *events):
            if self._stamps.get(name) != (stamp := (self._data / name).stat().st_mtime_ns):
                files.copy_whole(self._data / name, self._path.parent / name)
                self._stamps[name] = stamp
        # A card that has failed lists none, and that removes none.
        if (self._data / _EVENTS).is_dir():
            for name in _events(self._path.parent) - events:
                (self._path.parent / name).unlink()
                self._stamps.pop(name, None)

    def _copy_register_and_wall(self) -> None:
        """A card that has failed has neither, and that changes nothing on the stick."""
        for name, copy in (people.NAME, _copy_register), (club_wall.NAME, club_wall.copy):
            if (stamp := private_file.stamp(self._data / name)) and stamp != self._club_stamps.get(name):
                copy(self._data, self._path.parent)
                self._club_stamps[name] = stamp


class Mirror:
    """`follow` and `problem` touch no file, so the stick can never hold up their caller."""

    def __init__(self, stick: Stick, clock: Callable[[], float] = time.monotonic) -> None:
        self._stick, self._clock = stick, clock
        self._latest: tuple[JournalReader, Callable[[], Parts], Erase | None] | None = None
        self._problem = ""
        # When the copy that is under way began.
        self._began: float | None = None
        self._using, self._stopping = threading.Lock(), threading.Event()
        # A daemon, since a write to a dying stick may never return.
        self._thread = threading.Thread(target=self._run, name="mirror", daemon=True)

    @property
    def problem(self) -> str:
        if (began := self._began) is not None and self._clock() - began > STUCK_SECONDS:
            return "The stick is too slow, and its copy is behind."
        return self._problem

    def follow(
        self, night: JournalReader, public_parts: Callable[[], Parts], erase: Erase | None = None
    ) -> None:
        """`public_parts` is called on the mirror's thread, and so is `erase`, once for each stick."""
        first, self._latest = self._latest is None, (night, public_parts, erase)
        if first:
            self._thread.start()

    @contextmanager
    def lent(self) -> Iterator[Path]:
        """Gives the caller the stick, and holds up the copying meanwhile."""
        if not self._using.acquire(timeout=_PATIENCE_SECONDS):
            raise SetupError("The stick is not answering. Plug it in again.")
        try:
            self._stick.close()
            yield self._stick.root
            self._problem = ""
        finally:
            self._using.release()

    def close(self) -> None:
        self._stopping.set()
        if self._latest:
            self._thread.join(_PATIENCE_SECONDS)
            if self._thread.is_alive():
                self._problem = "The stick is not answering, and its copy is behind."

    def _run(self) -> None:
        stopping = False
        while not stopping:
            stopping, worked = self._stopping.is_set(), time.thread_time()
            with self._using:
                self._copy()
            # A full stick is offered the whole night at every try, which must not take the core from play.
            self._stopping.wait(max(EVERY_SECONDS, _REST_PER_WORK * (time.thread_time() - worked)))
        self._stick.close()

    def _copy(self) -> None:
        assert self._latest
        (night, public_parts, erase), self._began = self._latest, self._clock()
        problem = self._stick.copy(night, public_parts(), erase)
        # A night that was put away in mid-copy could not be read, and that is no fault of the stick.
        self._problem, self._began = problem if self._latest[0].id == night.id else "", None


def absence(root: Path, data: Path) -> str:
    """With the stick out, its mount point is a folder on the card, where a copy would protect nothing."""
    home = next(path for path in (data, *data.absolute().parents) if path.exists())
    if not root.is_dir() or root.stat().st_dev == home.stat().st_dev:
        return f"No stick is plugged in at {root}."
    return ""


def night_on(root: Path) -> JournalReader | None:
    """Raises `SetupError` if it cannot be read."""
    path = root / FOLDER / files.NAME
    with explained(path):
        found = next((each for each in (path, files.next_of(path)) if each.exists()), None)
    return Journal.read_file(found) if found else None


def take_over(night: JournalReader, data: Path, redactor: Redactor) -> None:
    """Makes a stick's night this box's. Any night here is put away, and the stick is left as it is."""
    stick, path = night.path.parent, data / files.NAME
    entries = list(redactor.entries(night.entries()))
    with explained(path):
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = files.lock(data)
        try:
            with suppress(Damaged, sqlite3.Error, FileNotFoundError), files.reading(path) as db:
                here = schema.load(db, path)
                if here.id == night.id and here.entries > len(entries):
                    raise SetupError(f"{data} holds more of this night than the stick, so nothing changed.")
            own = marks = night_marks.Marks()
            # Tonight must go on, even if these cannot be read.
            with suppress(SetupError):
                own = marks = night_marks.read(data)
                marks = night_marks.merged(own, night_marks.read(stick))
            kept = {each: past for each, past in earlier_nights(stick).items() if each not in own.deleted}
            _bring_earlier_nights(kept, data, redactor)
            if marks != own:
                night_marks.write(data, marks)
            if (stick / seasons.NAME).exists():
                with suppress(SetupError), seasons.changing(data) as filed:
                    filed.take_in(seasons.read(stick), frozenset())
            for name in _belongings(stick):
                files.copy_whole(stick / name, data / name)
            with suppress(SetupError, Refusal):
                saved_events.restore(data, saved_events.for_backup(stick))
            with suppress(SetupError, OSError):
                if wall := club_wall.for_backup(stick):
                    club_wall.restore(data, wall)
            # The night here is about to be put away.
            redactor.rewrite(path)
            files.create(path, night.head, entries)
        finally:
            os.close(lock)


def _copy_register(data: Path, stick: Path) -> None:
    """The stick keeps its own list of erasures, which says how far its nights have been gone through."""
    there = people.Register()
    with suppress(SetupError):
        there = people.read(stick)
    if (new := replace(people.read(data), erasures=there.erasures)) != there:
        people.write(stick, new)


def _belongings(folder: Path) -> Iterator[Path]:
    return (path.relative_to(folder) for path in folder.glob(_DECK_FILES))


def _events(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.glob(f"{_EVENTS}/*.toml")}


def remove_night(path: Path) -> None:
    """Raises `SetupError`."""
    for file in (files.index_of(path), files.log_of(path), path):
        private_file.remove(file)


def earlier_nights(folder: Path) -> dict[str, JournalReader]:
    nights = {}
    for path in Journal.archives(folder):
        # One that is damaged must not keep tonight from being copied.
        with suppress(SetupError):
            night = Journal.read_file(path)
            nights[night.id] = night
    return nights


def _bring_earlier_nights(nights: dict[str, JournalReader], folder: Path, redactor: Redactor) -> None:
    redactor.rewrite_archives(folder)
    there = earlier_nights(folder)
    for night in nights.values():
        have = there.get(night.id)
        if night.head.parts and (have is None or have.head.entries < night.head.entries):
            with suppress(SetupError):
                public = _Redacted(night, redactor.parts(night.parts()), redactor)
                entries = list(public.entries())
                if have is None:
                    files.create(files.unused(folder / night.path.name), public.head, entries)
                elif next(have.entries(have.head.entries)) == entries[have.head.entries - 1]:
                    # It has been corrected since, and this copy holds nothing else.
                    files.rewrite(have.path, public.head, entries)
