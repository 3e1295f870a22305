"""Every night in a data folder, and the seasons that they make.

A restore leaves two copies of one night, each in a journal of its own. All are listed, and one counts.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablectl.files import people, private_file
from tablectl.files.season import Season, SeasonNight, season_night
from tablectl.model.refusal import SetupError
from tablectl.model.views import EventView, PlaceView
from tablectl.rules.night import Night, public_view
from tablectl.storage import night_marks, seasons, stored_log, stored_night
from tablectl.storage.journal import Journal, JournalReader, files
from tablectl.storage.journal.mirror import remove_night
from tablectl.storage.night_marks import Marks
from tablectl.storage.stored_log import Origin

FINISHED, UNFINISHED, IN_A_ROOM = "Finished", "Not finished", "A table in a room"


class Listed(Struct, frozen=True, kw_only=True):
    """One copy of a night."""

    result: SeasonNight
    state: str
    players: int
    in_a_league: bool
    # None and empty if only its results are here, having come with another night's backup.
    path: Path | None = None
    journal: str = ""
    came_with: tuple[SeasonNight, ...] = ()
    # UTC milliseconds: when the night began, and when this copy was last written to.
    began: int = 0
    written: int = 0
    # Whether it has been changed since it was put away.
    corrected: bool = False
    # From 1, oldest first.
    number: int = 0
    winners: tuple[str, ...] = ()
    dropped: bool = False
    # Whether another copy counts in its place.
    other_copy: bool = False

    @property
    def key(self) -> str:
        """For an address. Unlike the number, it never passes to another night."""
        return hashlib.sha256(f"{self.journal} {self.result.id}".encode()).hexdigest()[:12]

    @property
    def is_tonight(self) -> bool:
        return self.path is not None and self.path.name == files.NAME

    @property
    def about(self) -> str:
        won = f", won by {' and '.join(self.winners)}" * bool(self.winners)
        return f"{self.players} player{'s' * (self.players != 1)}{won}"

    @property
    def notes(self) -> list[str]:
        notes = {
            "Tonight": self.is_tonight,
            self.state: True,
            "Corrected": self.corrected,
            "Dropped from the season": self.dropped,
            "Results only": self.path is None,
            "Another copy counts": self.other_copy,
        }
        return [note for note, applies in notes.items() if applies]


class Nights(NamedTuple):
    # Oldest first.
    listed: list[Listed]
    # The files that could not be read.
    unread: tuple[str, ...]

    @property
    def of_leagues(self) -> list[SeasonNight]:
        """The copies that count come first, since the first copy decides an unfiled night's season."""
        own = (each for each in self.listed if each.in_a_league)
        return [each.result for each in sorted(own, key=lambda each: each.other_copy)]

    def season(
        self, filed: seasons.Seasons, season: str, register: people.Register, of: SeasonNight | None = None
    ) -> Season:
        """Tonight counts as it stands. Any other night counts only once it is finished."""
        record = filed.get(season)
        own = [each for each in self.listed if each.in_a_league and filed.nights[each.result.id] == season]
        tonight = [each for each in own if each.is_tonight]
        # Tonight's own report shows tonight's copy, whatever another came to.
        shown = {each.result.id for each in tonight if each.result == of or not each.other_copy}
        counted, left_out = [], []
        for each in sorted(own, key=lambda each: each.is_tonight):
            if each.is_tonight != (each.result.id in shown) or (each.other_copy and not each.is_tonight):
                continue
            if each.dropped:
                left_out.append((each.result, "Dropped"))
            elif each.is_tonight or (each.result.finished and each.result.places):
                counted.append(each.result)
            elif each.players:
                left_out.append((each.result, each.state))
        # A night whose house says nothing of it must not change how the whole season is counted.
        best = next((each.best_nights for each in reversed(counted) if each.best_nights), 0)
        best = best if record.best_nights is None else record.best_nights
        return Season(tuple(counted), self.unread, tuple(left_out), season, record.name, best, register)


def all_nights(folder: Path, known: tuple[Night, JournalReader, Origin] | None = None) -> Nights:
    """`known` stands for its file, which may be behind it. Raises `SetupError`."""
    marks, unread = night_marks.read(folder), []
    # Taking up a stick's night puts away an earlier state of the same journal.
    journals: dict[str, Listed] = {}
    for path in (*Journal.archives(folder), folder / files.NAME):
        try:
            if known and path == known[1].path:
                found: Listed | None = _listed(*known)
            elif path.name == files.NAME:
                found = _read(path) if path.exists() else None
            else:
                found = _archived(path)
        except (OSError, SetupError):
            unread.append(path.name)
        else:
            if found:
                journals.pop(found.journal, None)
                journals[found.journal] = found
    copies: dict[str, list[Listed]] = {}
    for each in (*_results_only(marks, list(journals.values())), *journals.values()):
        copies.setdefault(each.result.id, []).append(each)
    listed = []
    for night_id, same in copies.items():
        counts = _that_counts(same)
        listed += [
            replace(each, dropped=night_id in marks.dropped, other_copy=each is not counts)
            for each in same
            if each.path or each is counts
        ]
    listed.sort(key=lambda each: (each.result.date, each.began))
    return Nights([replace(each, number=n) for n, each in enumerate(listed, 1)], tuple(unread))


def read_ahead(folder: Path) -> Iterator[None]:
    """Reads one archive at each step, so that `all_nights` then has them all in memory."""
    for path in Journal.archives(folder):
        with suppress(OSError, SetupError):
            _archived(path)
        yield


def file_in_seasons(folder: Path, found: Nights | None = None) -> None:
    """Stores a season for each league night that has none. Raises `SetupError`."""
    found = found or all_nights(folder)
    if found.of_leagues or found.listed[1:]:
        with seasons.changing(folder, found.of_leagues):
            pass


def set_dropped(folder: Path, night: Listed, dropped: bool) -> None:
    marks = night_marks.read(folder)
    others = tuple(each for each in marks.dropped if each != night.result.id)
    night_marks.write(folder, replace(marks, dropped=others + (night.result.id,) * dropped))


def copies_deleted_with(night: Listed, listed: Iterable[Listed]) -> list[Listed]:
    """The copy that counts takes the others with it, or one of them would count instead."""
    same = (each for each in listed if each.result.id == night.result.id and not each.is_tonight)
    return [each for each in same if each.key != night.key and not night.other_copy]


def delete(folder: Path, night: Listed, listed: Iterable[Listed]) -> None:
    """It must have been put away. Raises `SetupError`."""
    # The copy that counts goes last, so that a power cut never leaves another counting.
    going = [*copies_deleted_with(night, listed), night]
    journals = [each.journal for each in going if each.journal]
    ids = (*journals, *([] if night.other_copy else [night.result.id]))
    kept = tuple(result for each in going for result in each.came_with)
    marks = night_marks.merged(Marks(deleted=ids, results_only=kept), night_marks.read(folder))
    kept = tuple(each for each in marks.results_only if each.id not in marks.deleted)
    night_marks.write(folder, replace(marks, results_only=kept))
    for journal in journals:
        for path in archives_of(folder, journal):
            remove_night(path)


def archives_of(folder: Path, journal: str) -> Iterator[Path]:
    for path in Journal.archives(folder):
        with suppress(SetupError):
            if (found := _archived(path)) and found.journal == journal:
                yield path


def origin_of(journal: JournalReader) -> Origin:
    first = next(journal.entries())
    day = date.fromtimestamp(first.utc_ms / 1000).isoformat()
    try:
        return stored_log.decode_origin(first.command) or Origin(journal.id, day, began=first.utc_ms)
    except msgspec.DecodeError:
        raise SetupError(
            f"{journal.path} begins in a way that this version cannot read. Upgrade tablectl."
        ) from None


def result_of(night: Night, origin: Origin, event: EventView | None = None) -> SeasonNight:
    return season_night(night, origin.id, night.house.schedule.date or origin.date, event)


def _that_counts(copies: list[Listed]) -> Listed:
    """The latest that is finished, unless the last thing done to any of them was a correction."""
    last = max(reversed(copies), key=lambda each: each.written)
    finished = [each for each in copies if each.result.finished]
    return last if last.corrected else (finished or copies)[-1]


def _winners(places: Iterable[PlaceView]) -> tuple[str, ...]:
    return tuple(each.name for each in places if each.place == 1)


def _results_only(marks: Marks, journals: list[Listed]) -> list[Listed]:
    carried = (*marks.results_only, *(result for each in journals for result in each.came_with))
    return [
        Listed(
            result=each,
            state=FINISHED,
            players=len(each.places),
            in_a_league=True,
            winners=_winners(each.places),
        )
        for each in carried
        if each.id not in marks.deleted
    ]


def _archived(path: Path) -> Listed | None:
    """An archive is read once, unless it changes."""
    return _remembered(path, private_file.stamp(path), files.size_of(path))


@lru_cache(maxsize=2000)
def _remembered(path: Path, *_changed: object) -> Listed | None:
    return _read(path)


def _read(path: Path) -> Listed | None:
    journal = Journal.read_file(path)
    if (night := stored_night.decode(journal.parts(), str(path))) is None:
        return None
    return _listed(night, journal, origin_of(journal))


def _listed(night: Night, journal: JournalReader, origin: Origin) -> Listed:
    event, written = public_view(night).event, 0
    with suppress(SetupError):
        written = next(journal.entries(journal.head.entries)).utc_ms
    state = FINISHED if event.finished else UNFINISHED if event.entrants else "Not started"
    return Listed(
        result=result_of(night, origin, event),
        state=IN_A_ROOM if night.joined else event.called_off.capitalize() or state,
        players=event.entrants,
        in_a_league=night.house.league.points != "none" and not night.joined,
        winners=_winners(event.places) if event.finished and not event.ledger else (),
        path=journal.path,
        journal=journal.id,
        came_with=origin.earlier,
        began=origin.began,
        written=written,
        corrected=bool(night.floor.directives.daytime.afterwards),
    )
