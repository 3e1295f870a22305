"""`nights.json`: what the director has done about past nights that no one night's journal holds."""

from pathlib import Path

from msgspec import Struct

from tablectl.files import private_file
from tablectl.files.private_file import Versioned
from tablectl.files.season import SeasonNight

NAME = "nights.json"
VERSION = 1


class CertificateChange(Struct, frozen=True):
    """From correcting a past night. It takes effect once the night that was then open is put away."""

    # The open night's journal, and how many of this certificate that night began with.
    journal: str
    name: str
    place: int
    had: int
    more: int


class Marks(Versioned, frozen=True):
    version: int = VERSION
    # The ids of nights, so that every copy of one is dropped.
    dropped: tuple[str, ...] = ()
    # The ids of nights and of journals, so that neither a stick nor another night's backup brings one back.
    deleted: tuple[str, ...] = ()
    # Results that came with a restored night, and were kept when that night was deleted.
    results_only: tuple[SeasonNight, ...] = ()
    certificates: tuple[CertificateChange, ...] = ()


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
        certificates=tuple(
            {(c.journal, c.name, c.place): c for c in second.certificates + first.certificates}.values()
        ),
    )
