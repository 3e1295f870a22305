"""B18: certificates pass from night to night, and restoring a backup neither drops one nor brings one back.

A restore rewinds one night. What every other night won and spent still stands.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model.commands import Certify, Desk
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.night import Night, desk_view, public_view, step
from tablectl.storage import night_marks, stored_night
from tablectl.storage.backup import Backup
from tablectl.storage.journal import Journal, JournalReader
from tablectl.storage.night_marks import CertificateChange
from tablectl.storage.nights import origin_of
from tablectl.storage.stored_log import Origin

# How many of each holder's name and place. In a change, a count may be negative.
Counts = Counter[tuple[str, int]]


class _Copy(NamedTuple):
    """A night as one journal or backup has it."""

    origin: Origin
    finished: bool
    before: Counts
    after: Counts
    restored: bool
    journal: str = ""
    # From corrections to earlier nights, made since it began.
    corrections: Counts | None = None

    @property
    def change(self) -> Counts:
        return _sum(self.after, minus=self.before)

    @property
    def since(self) -> Counts:
        return Counter({(name, place): count for name, place, count in self.origin.certificates_since})


def for_next_night(night: Night | None, journal: JournalReader | None) -> dict[str, tuple[int, ...]]:
    return _by_name(_held(_copies(night, journal)))


def brought_up_to_date(backup: Backup, night: Night | None, journal: JournalReader | None) -> Backup:
    """With what the box has seen won and spent on other nights."""
    restored, copies = _copy(backup.night, backup.origin), list(_copies(night, journal))
    held, began = _held(iter(copies)), (backup.origin.date, backup.origin.began)
    if same := [each for each in copies if each.origin.id == backup.origin.id]:
        before = _sum(held, minus=next((each for each in same if each.finished), same[0]).change)
    elif later := [each for each in copies if (each.origin.date, each.origin.began) > began]:
        spent = _sum(*(-each.change for each in later))
        before = _sum(held | _sum(restored.after, restored.since, minus=spent), minus=restored.change)
    elif backup.origin.certificates_since:
        before = _sum(restored.before, restored.since)
    else:
        return backup

    updated, was, wanted = backup.night, _by_name(restored.before), _by_name(before)
    for name in sorted(was.keys() | wanted.keys()):
        if was.get(name) != wanted.get(name):
            with suppress(Refusal):
                tried = step(updated, Desk(Certify(name, wanted.get(name, ())))).night
                # A grand final would use up those that its players won after it.
                if _copy(tried, backup.origin).change == restored.change:
                    updated = replace(tried, desk_steps=())
    rest = _sum(before, minus=_copy(updated, backup.origin).before)
    return replace(backup, night=updated, origin=_with_since(backup.origin, rest))


def with_corrections(origin: Origin, night: Night, journal: JournalReader) -> Origin:
    """For a backup: what corrections to past nights have left for the next event must travel too."""
    copy = _corrected(_copy(night, origin), journal)
    return _with_since(origin, _sum(copy.since, copy.corrections or Counter()))


def _with_since(origin: Origin, counts: Counts) -> Origin:
    since = tuple((name, place, count) for (name, place), count in sorted(counts.items()) if count)
    return replace(origin, certificates_since=since)


def pass_on_correction(archive: JournalReader, before: Night, after: Night) -> bool:
    """Leaves for the next night whatever a correction changed. Returns whether there was anything."""
    origin, folder = origin_of(archive), archive.path.parent
    change = _sum(_copy(after, origin).after, minus=_copy(before, origin).after)
    if not any(change.values()):
        return False
    tonight = Journal.read(folder)
    last = next(_copies(stored_night.decode(tonight.parts(), str(folder)), tonight), None)
    if last and last.origin.id != origin.id:
        change.update(last.corrections)
        marks = night_marks.read(folder)
        kept = [each for each in marks.certificates if each.journal != last.journal]
        kept += [CertificateChange(last.journal, *key, last.before[key], n) for key, n in change.items() if n]
        night_marks.write(folder, replace(marks, certificates=tuple(kept)))
    return True


def due_tonight(night: Night, journal: JournalReader | None) -> list[Certify]:
    """What corrections to past nights mean for a contest that is being played. Once given, none is due."""
    if night.joined or night.floor.directives.finished or not night.house.features.contests:
        return []
    copy = _corrected(_copy(night, Origin("", "")), journal)
    was, now = _by_name(copy.before), _by_name(_sum(copy.before, copy.corrections or Counter()))
    return [
        Certify(name, now.get(name, ()), "A past night was corrected")
        for name in sorted(was.keys() | now.keys())
        if was.get(name) != now.get(name)
    ]


def _corrected(copy: _Copy, journal: JournalReader | None) -> _Copy:
    """Leaves out any change that the director has since made by hand."""
    if journal is None:
        return copy
    changes: Counts = Counter()
    with suppress(SetupError):
        for each in night_marks.read(journal.path.parent).certificates:
            if each.journal == journal.id and copy.before[each.name, each.place] == each.had:
                changes[each.name, each.place] = each.more
    return copy._replace(journal=journal.id, corrections=changes)


def _held(copies: Iterator[_Copy]) -> Counts:
    if (last := next(copies, None)) is None:
        return Counter()
    # As in a season, a finished copy of a night stands until the restored one finishes too.
    others = copies if last.restored and not last.finished else ()
    snapshot = next((each for each in others if each.origin.id == last.origin.id and each.finished), last)
    return _sum(last.before, last.since, snapshot.change, last.corrections or Counter())


def _copies(night: Night | None, journal: JournalReader | None) -> Iterator[_Copy]:
    """The box's own nights, latest first. One played as a table in a room is the floor's."""
    if night and not night.joined:
        origin = Origin("", "")
        if journal:
            with suppress(SetupError):
                origin = origin_of(journal)
        yield _corrected(_copy(night, origin, journal), journal)
    for path in reversed(Journal.archives(journal.path.parent) if journal else ()):
        with suppress(SetupError):
            archive = Journal.read_file(path)
            if (earlier := stored_night.decode(archive.parts(), str(path))) and not earlier.joined:
                yield _corrected(_copy(earlier, origin_of(archive)), archive)


def _copy(night: Night, origin: Origin, journal: JournalReader | None = None) -> _Copy:
    event = public_view(night).event
    before, after = _counts(desk_view(night).certificates), _counts(event.certificates)
    return _Copy(origin, event.finished, before, after, bool(journal and journal.id != origin.id))


def _counts(held: Mapping[str, tuple[int, ...]]) -> Counts:
    return Counter((name, place) for name, places in held.items() for place in places)


def _by_name(counts: Counts) -> dict[str, tuple[int, ...]]:
    held: dict[str, tuple[int, ...]] = {}
    for name, place in counts.elements():
        held[name] = tuple(sorted((*held.get(name, ()), place)))
    return held


def _sum(*counts: Counts, minus: Counts | None = None) -> Counts:
    """Unlike `+` and `-`, it keeps negative counts."""
    total: Counts = Counter()
    for each in counts:
        total.update(each)
    total.subtract(minus)
    return total
