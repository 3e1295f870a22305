"""Erasing a person from a data folder, a stick or a backup.

One write takes them out of the register and records the erasure as not done. Each night is then replaced
whole, which does nothing a second time, so after a power cut the box simply goes through them again.
"""

import re
import secrets
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.files import people, private_file
from tablectl.files.people import ERASED, Erasure, Person, Register, spelling
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.night import Night
from tablectl.storage import eraser, night_marks, packed_nights, register, stored_log, stored_night
from tablectl.storage.backup import Backup
from tablectl.storage.eraser import Eraser
from tablectl.storage.journal import Entry, Journal, JournalReader, files
from tablectl.storage.journal.faults import Damaged, disk_trouble
from tablectl.storage.night_marks import Marks
from tablectl.storage.nights import IN_A_ROOM, all_nights, origin_of
from tablectl.storage.register import Known
from tablectl.storage.stored_log import Origin

# Each goes with every message to every box.
_SENT_TO_BOXES = 20


class Unreadable(SetupError):
    """Trying that night again will not help."""


def begin(known: Known, person: str) -> str:
    """Returns the name that their results will be under. Raises `Refusal` and `SetupError`."""
    if (regular := known.get(person)).erased:
        raise Refusal("erased", "That person has been erased already.")
    group = known.register.with_merged(regular.id)
    records = [known.register.people[each] for each in group]
    placeholder = known.free_spelling(f"{ERASED} {secrets.randbelow(9000) + 1000}")
    # Each spelling has its own, since two of them may be in one night.
    spellings = dict.fromkeys(map(spelling, (*(each.name for each in regular.visits), *regular.spellings)))
    stand_ins = {
        name: f"{placeholder} ({n})" if n > 1 else placeholder for n, name in enumerate(spellings, 1)
    }
    theirs = set(map(spelling, regular.spellings))
    texts = {f"name {name}": stand_ins[name] for name in theirs}
    texts |= {
        f"night {each.roster.night} {each.name}": stand_ins[spelling(each.name)]
        for each in regular.visits
        if each.name in known.stored.played_by.get(each.roster.night, {})
    }
    called = {name for each in records for name in (each.name, each.nickname) if name}
    # A name that they share is still the other person's.
    words = {name for name in called if spelling(name) not in known.register.by_spelling}
    texts |= {f"word {_trimmed(name)}": placeholder for name in words}
    phones = [each.phone for each in records] + [each.roster.phones[each.name] for each in regular.visits]
    texts |= {eraser.digits(each): "" for each in phones if each} | {f"id {each}": "" for each in group}

    nights = (*(each.night for each in known.rosters), *night_marks.read(known.folder).deleted)
    most = max(len(re.findall(r"\w+", each)) for each in (*theirs, *words))
    erasure = Erasure(secrets.token_hex(8), time.time_ns() // 1_000_000, nights, {}, most)
    erasure = replace(erasure, marks={erasure.mark(text): new for text, new in texts.items()})
    rest = register.without(known.stored, set(group))
    left = {rest.id_of(placeholder): Person(placeholder, tuple(reversed(stand_ins.values())))}
    people.write(known.folder, replace(rest, people=rest.people | left, erasures=(*rest.erasures, erasure)))
    return placeholder


def from_journal(path: Path, erasures: Sequence[Erasure], known: Register) -> list[Eraser]:
    """Nothing may have it open to write. Returns those that changed it. Raises `SetupError`."""
    try:
        journal = Journal.read_file(path)
        if (night := stored_night.decode(journal.parts(), str(path))) is None:
            return []
        entries = list(journal.entries())
        erased, new_entries, erasers = _from_night(night, entries, journal, erasures, known)
    except (SetupError, msgspec.MsgspecError) as error:
        raise Unreadable(str(error)) from None
    if (erased, new_entries) == (night, entries):
        return []
    before = private_file.stamp(path)
    try:
        files.rewrite(
            path, replace(journal.head, parts=stored_night.NightEncoder().encode(erased)), new_entries
        )
    except (OSError, sqlite3.Error, Damaged) as error:
        raise SetupError(
            f"{path.name} cannot be written: {disk_trouble(error, path.parent) or error}."
        ) from None
    if private_file.stamp(path) == before:
        raise SetupError(f"Another program is reading {path.name}. Try again.")
    return erasers


def from_past_nights(folder: Path, erasures: Sequence[Erasure], known: Register) -> tuple[str, ...]:
    """Returns the files that cannot be read. Raises `SetupError`."""
    unread = []
    for path in Journal.archives(folder):
        try:
            from_journal(path, erasures, known)
        except Unreadable:
            unread.append(path.name)
    if (new := _from_marks(marks := night_marks.read(folder), erasures, known)) != marks:
        night_marks.write(folder, new)
    # What a power cut left half written.
    for name in (people.NAME, night_marks.NAME):
        for draft in folder.glob(f".{name}.*.new"):
            private_file.remove(draft)
    return tuple(unread)


def for_boxes(known: Register) -> tuple[str, ...]:
    """Without the ids of the floor's nights, which are many, and mean nothing to a box."""
    latest = known.erasures[-_SENT_TO_BOXES:]
    return tuple(
        msgspec.json.encode(replace(each, nights=(), done=True, unread=())).decode() for each in latest
    )


def from_room_copies(folder: Path, sent: Sequence[str]) -> None:
    """A floor's erasures, once each, in the nights that this box played as a table. Raises `SetupError`."""
    known = people.read(folder)
    try:
        theirs = [msgspec.json.decode(each, type=Erasure) for each in sent]
    except msgspec.MsgspecError:
        raise SetupError("The floor sent an erasure that cannot be read.") from None
    if due := [each for each in theirs if each.salt not in {had.salt for had in known.erasures}]:
        for night in all_nights(folder).listed:
            if night.path and night.state == IN_A_ROOM and not night.is_tonight:
                from_journal(night.path, due, known)
        people.write(folder, replace(known, erasures=(*known.erasures, *due)))


def unfinished(known: Register) -> list[Erasure]:
    return [each for each in known.erasures if not each.done]


def finish(folder: Path, unread: tuple[str, ...]) -> None:
    """Call it once tonight's journal has been done, or is in `unread`. Raises `SetupError`."""
    if due := unfinished(known := people.read(folder)):
        unread += from_past_nights(folder, due, known)
        erasures = tuple(replace(e, done=True, unread=unread) if e in due else e for e in known.erasures)
        people.write(folder, replace(known, erasures=erasures))


def reopen(folder: Path, stick: Path | None = None) -> None:
    """Has every night gone through again: for all erasures before a stick's nights are taken in, and
    otherwise for those that met a file that could not be read.
    """
    known = own = people.read(folder)
    if stick:
        known = register.joined(own, people.read(stick))
    heard = {each.salt for each in people.read(stick).erasures} if stick else set()
    erasures = tuple(
        replace(each, done=False) if each.unread or (stick and each.salt not in heard) else each
        for each in known.erasures
    )
    if (new := replace(known, erasures=erasures)) != own:
        people.write(folder, new)


def from_stick(known: Register, folder: Path) -> str:
    """A stick's `people.json` lists only the erasures that it has had. Raises `SetupError`."""
    had = people.read(folder).erasures
    if not (due := [each for each in known.erasures if each.salt not in {done.salt for done in had}]):
        return ""
    files.remove_drafts(folder)
    for draft in folder.glob(f".{people.NAME}.*.new"):
        private_file.remove(draft)
    if (folder / files.NAME).exists():
        from_journal(folder / files.NAME, due, known)
    if unread := from_past_nights(folder, due, known):
        return f"{unread[0]} on the stick is damaged, and may name an erased person. Empty the stick."
    # Until the box has finished, it may yet copy a night that names them.
    people.write(folder, replace(known, erasures=(*had, *(each for each in due if each.done))))
    return ""


def from_backup(found: Backup, folder: Path) -> Backup:
    """Without anyone whom this box has erased since the backup was made. Raises `SetupError`."""
    known, theirs = people.read(folder), found.box.get("people")
    had = msgspec.json.decode(theirs[people.NAME], type=Register).erasures if theirs else ()
    if not (due := [each for each in known.erasures if each.salt not in {e.salt for e in had if e.done}]):
        return found
    night, origin, log, box = found.night, found.origin, found.log, dict(found.box)
    for erasure in due:
        if eraser.covers(erasure, origin):
            each = eraser.for_night(erasure, night, origin, known.played_by, [msgspec.json.encode(log)])
            night, log = each.value(night), each.value(log)
        origin = _from_origin(origin, erasure, known)
    if marks := box.get("season marks"):
        erased = _from_marks(msgspec.json.decode(marks[night_marks.NAME], type=Marks), due, known)
        box["season marks"] = marks | {night_marks.NAME: msgspec.json.encode(erased)}
    past = tuple(_from_packed(each, due, known) for each in found.past)
    return replace(found, night=night, origin=origin, log=log, past=past, box=box)


def _from_packed(data: bytes, erasures: Sequence[Erasure], known: Register) -> bytes:
    found = packed_nights.unpack(data)
    night, entries, _ = _from_night(found.night, found.entries, found.reader(), erasures, known)
    if (night, entries) == (found.night, found.entries):
        return data
    head = found._replace(night=night).head()
    return packed_nights.pack(JournalReader(Path(found.name), head, entries)) or data


def _from_night(
    night: Night, entries: list[Entry], journal: JournalReader, erasures: Sequence[Erasure], known: Register
) -> tuple[Night, list[Entry], list[Eraser]]:
    origin = was = origin_of(journal)
    # A restore's first entry holds other nights, in which the name may be someone else's.
    first = int(stored_log.decode_origin(entries[0].command) is not None)
    opening, log, erasers = entries[:first], entries[first:], []
    for erasure in erasures:
        if eraser.covers(erasure, origin):
            documents = (data for entry in log for data in (entry.command, entry.events))
            if (each := eraser.for_night(erasure, night, origin, known.played_by, documents)).finds_them:
                night = each.value(night)
                log = [
                    replace(e, command=each.document(e.command), events=each.document(e.events)) for e in log
                ]
                erasers.append(each)
        origin = _from_origin(origin, erasure, known)
    if erasers and not packed_nights.can_be_shown(night):
        raise SetupError("That night could not be shown without them, so it is as it was.")
    if origin != was:
        opening = [replace(opening[0], command=stored_log.encode_restore(origin))]
    return night, opening + log, erasers


def _from_origin(origin: Origin, erasure: Erasure, known: Register) -> Origin:
    earlier = tuple(eraser.from_results(erasure, each, known.played_by) for each in origin.earlier)
    since = tuple(
        (erasure.stand_in(f"name {name}") or name, place, n) for name, place, n in origin.certificates_since
    )
    return replace(origin, earlier=earlier, certificates_since=since)


def _from_marks(marks: Marks, erasures: Sequence[Erasure], known: Register) -> Marks:
    for erasure in erasures:
        results = tuple(eraser.from_results(erasure, each, known.played_by) for each in marks.results_only)
        held = tuple(
            replace(c, name=erasure.stand_in(f"name {c.name}") or c.name) for c in marks.certificates
        )
        marks = replace(marks, results_only=results, certificates=held)
    return marks


def _trimmed(name: str) -> str:
    return re.sub(r"^\W+|\W+$", "", name) or name
