"""Gathers a backup's past nights and box files, and adds them to a box. Keep it off the state thread."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.model.refusal import Refusal, SetupError
from tablectl.storage import backup, packed_nights
from tablectl.storage.backup import Backup
from tablectl.storage.box_files import KINDS, Target, counted
from tablectl.storage.journal import Journal
from tablectl.storage.nights import all_nights, file_in_seasons

# For the file's own fields, and the names of what is left out.
_SPARE_BYTES = 64 * 1024


def gathered(tonight: Backup, folder: Path, journal: str) -> Backup:
    """What cannot be read or does not fit is named in `left_out`, so a bad card still gives the rest."""
    room = backup.LARGEST - _SPARE_BYTES - len(backup.encode(tonight))
    box, past, left_out, seen = {}, [], [], {journal}

    def take(thing: object) -> None:
        nonlocal room
        if (size := len(msgspec.json.encode(thing)) + 1) > room:
            raise SetupError(backup.TOO_LARGE)
        room -= size

    for name, kind in KINDS.items():
        try:
            if found := kind.collect(folder):
                kind.check(found)
                take(found)
                box[name] = found
        except (OSError, ValueError, SetupError):
            left_out.append(name)
    # The latest first: of two states of one journal it is the later, and the oldest nights are missed least.
    for path in reversed(Journal.archives(folder)):
        try:
            archive = Journal.read_file(path)
            if archive.id not in seen and (packed := packed_nights.pack(archive)):
                take(packed)
                seen.add(archive.id)
                past.append(packed)
        except (OSError, ValueError, SetupError):
            left_out.append(path.name)
    return replace(tonight, past=tuple(reversed(past)), box=box, left_out=tuple(left_out))


def before_restore(folder: Path) -> Target:
    """Call it before the backup's own night is opened."""
    nights: frozenset[str] = frozenset()
    with suppress(SetupError):
        nights = frozenset(each.result.id for each in all_nights(folder).listed)
    return Target(folder, nights)


def restore(target: Target, found: Backup, tonight: str) -> str:
    """Call it once the backup's own night is open, in the journal `tonight`. Returns what to say."""
    added, problems = [], []
    for name, files in found.box.items():
        try:
            added += KINDS[name].restore(target, files)
        except (OSError, Refusal, SetupError) as error:
            problems.append(f"The {name} were not restored. {error}")
    try:
        added = counted(packed_nights.restore(target.folder, found.past, tonight), "past night") + added
        if not problems:
            file_in_seasons(target.folder)
    except SetupError as error:
        problems.append(str(error))
    if problems:
        raise SetupError(
            f"{found.night.house.title} is restored, but not all that came with it. {' '.join(problems)} "
            "Put that right, and restore the same file again."
        )
    said = f" Added: {', '.join(added)}." * bool(added)
    if found.left_out:
        more = f" and {len(found.left_out) - 3} more" * (len(found.left_out) > 3)
        said += (
            f" The backup was made without {', '.join(found.left_out[:3])}{more}: unreadable, or too much."
        )
    return said
