"""What a backup holds that belongs to the box, and to no one night. To add a kind, add it to `KINDS`.

A kind's `restore` only ever adds: it changes nothing that the box has, and does nothing a second time.
"""

import os
import re
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tablectl.files import people, private_file
from tablectl.files.house_file import house_from_text
from tablectl.files.toml_file import LARGEST_TOML
from tablectl.files.versions import check_version
from tablectl.storage import club_wall, night_marks, register, saved_events, seasons
from tablectl.storage.night_marks import Marks
from tablectl.storage.nights import all_nights

Files = dict[str, bytes]


class Target(NamedTuple):
    """The box that is being restored to."""

    folder: Path
    # The ids of the nights that it had before the restore began.
    nights: frozenset[str]


class Kind(NamedTuple):
    """Each may raise `SetupError` or `OSError`."""

    collect: Callable[[Path], Files]
    # Runs before anything changes. It may raise `ValueError` or `LookupError` too.
    check: Callable[[Files], object]
    # Returns phrases for what it added, such as "2 decks".
    restore: Callable[[Target, Files], list[str]]


def counted(number: int, thing: str) -> list[str]:
    return [f"{number} {thing}{'s' * (number > 1)}"] if number else []


def _collect_marks(folder: Path) -> Files:
    results = tuple(each.result for each in all_nights(folder).listed if each.path is None)
    # Changes to certificates name a journal of this box, so they travel in the night's origin.
    marks = replace(night_marks.read(folder), results_only=results, certificates=())
    return {night_marks.NAME: msgspec.json.encode(marks)} if marks != Marks() else {}


def _read_marks(files: Files) -> Marks:
    marks = msgspec.json.decode(files[night_marks.NAME], type=Marks)
    check_version("That backup", marks.version, night_marks.VERSION)
    return marks


def _restore_marks(target: Target, files: Files) -> list[str]:
    """Of a night that the box has, the box knows best whether it counts."""
    theirs, own = _read_marks(files), night_marks.read(target.folder)
    new = Marks(
        dropped=tuple(each for each in theirs.dropped if each not in target.nights),
        deleted=tuple(each for each in theirs.deleted if each not in target.nights),
        results_only=tuple(each for each in theirs.results_only if each.id not in target.nights),
    )
    night_marks.write(target.folder, night_marks.merged(own, new))
    return []


def _collect_seasons(folder: Path) -> Files:
    own = seasons.read(folder, all_nights(folder).of_leagues)
    return {seasons.NAME: msgspec.json.encode(own)} if own.seasons else {}


def _read_seasons(files: Files) -> seasons.Seasons:
    version = msgspec.json.decode(files[seasons.NAME], type=private_file.Versioned).version
    check_version("That backup", version, seasons.VERSION)
    return msgspec.json.decode(files[seasons.NAME], type=seasons.Seasons)


def _restore_seasons(target: Target, files: Files) -> list[str]:
    with seasons.changing(target.folder) as own:
        added = own.take_in(_read_seasons(files), target.nights)
    return counted(added, "season")


def _collect_events(folder: Path) -> Files:
    return {str(number): text.encode() for number, text in enumerate(saved_events.for_backup(folder), 1)}


def _check_events(files: Files) -> None:
    for data in files.values():
        house_from_text(data.decode(), "A saved event in that backup")


def _restore_events(target: Target, files: Files) -> list[str]:
    return counted(
        saved_events.restore(target.folder, [each.decode() for each in files.values()]), "saved event"
    )


def _collect_decks(folder: Path) -> Files:
    """A deck says which tag is in which card. No night in a backup has a tag to look up in it."""
    paths = (path for path in sorted(folder.glob("decks/*.toml")) if path.is_file())
    return {path.name: path.read_bytes() for path in paths if _can_be_a_deck(path.name, path.stat().st_size)}


def _can_be_a_deck(name: str, size: int) -> bool:
    return (
        size <= LARGEST_TOML and bool(re.fullmatch(r"[^/\0]+\.toml", name)) and len(os.fsencode(name)) <= 200
    )


def _check_decks(files: Files) -> None:
    if not all(_can_be_a_deck(name, len(data)) for name, data in files.items()):
        raise ValueError("That is no deck file")


def _restore_decks(target: Target, files: Files) -> list[str]:
    held, added, renamed = _collect_decks(target.folder), 0, []
    for name, data in files.items():
        own = target.folder / "decks" / name
        others = (own.with_stem(f"{own.stem}-restored-{number}") for number in count(1))
        path = next(each for each in chain([own], others) if held.get(each.name) == data or not each.exists())
        if not path.exists():
            private_file.write(path, data)
            if path == own:
                added += 1
            else:
                renamed.append(f"{path.name} (this box's own {name} differs, and stays in use)")
    return counted(added, "deck") + renamed


def _collect_people(folder: Path) -> Files:
    own = people.read(folder)
    return {people.NAME: msgspec.json.encode(own)} if own != people.Register() else {}


def _read_people(files: Files) -> people.Register:
    version = msgspec.json.decode(files[people.NAME], type=private_file.Versioned).version
    check_version("That backup", version, people.VERSION)
    return msgspec.json.decode(files[people.NAME], type=people.Register)


def _restore_people(target: Target, files: Files) -> list[str]:
    """It may bring erasures, which are then due on this box's own nights."""
    own = people.read(target.folder)
    if (both := register.joined(own, _read_people(files))) != own:
        people.write(target.folder, both)
    return counted(len(both.people.keys() - own.people.keys()), "register line")


def _restore_wall(target: Target, files: Files) -> list[str]:
    return ["the club's wall"] * club_wall.restore(target.folder, files)


# The keys are stored in backups, and shown when one could not be read.
KINDS = {
    "season marks": Kind(_collect_marks, _read_marks, _restore_marks),
    "seasons": Kind(_collect_seasons, _read_seasons, _restore_seasons),
    "saved events": Kind(_collect_events, _check_events, _restore_events),
    "people": Kind(_collect_people, _read_people, _restore_people),
    "decks": Kind(_collect_decks, _check_decks, _restore_decks),
    "wall settings": Kind(club_wall.for_backup, club_wall.from_backup, _restore_wall),
}
