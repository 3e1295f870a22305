"""`nights.json`: which nights the director has dropped from a season, or deleted."""

from pathlib import Path

from tablectl.files import private_file
from tablectl.files.private_file import Versioned
from tablectl.files.season import SeasonNight

NAME = "nights.json"
VERSION = 1


class Marks(Versioned, frozen=True):
    version: int = VERSION
    # The ids of nights, so that every copy of one is dropped.
    dropped: tuple[str, ...] = ()
    # The ids of nights and of journals, so that neither a stick nor another night's backup brings one back.
    deleted: tuple[str, ...] = ()
    # Results that came with a restored night, and were kept when that night was deleted.
    results_only: tuple[SeasonNight, ...] = ()


def read(folder: Path) -> Marks:
    """Raises `SetupError`."""
    fix = "Delete it, and then drop again any nights that were dropped from a season."
    return private_file.read_json(folder / NAME, Marks, VERSION, fix) or Marks()


def write(folder: Path, marks: Marks) -> None:
    """Raises `SetupError`."""
    private_file.write_json(folder / NAME, marks)


def merged(first: Marks, second: Marks) -> Marks:
    return Marks(
        dropped=tuple(dict.fromkeys(first.dropped + second.dropped)),
        deleted=tuple(dict.fromkeys(first.deleted + second.deleted)),
        results_only=tuple({each.id: each for each in first.results_only + second.results_only}.values()),
    )
