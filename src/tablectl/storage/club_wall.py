"""The club's theme, pictures and sounds: `wall.json`, and the files in `wall/` that it names."""

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.files.versions import check_version
from tablectl.model.club_wall import USUAL_THEME, Cue, Look
from tablectl.model.refusal import SetupError

NAME, FOLDER = "wall.json", "wall"
VERSION = 1
MOST_SPONSORS = 12
FileName = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\.(png|jpg|wav)\Z")]
# The desk and a restore change it from different threads.
_changing = threading.Lock()


class ClubWall(private_file.Versioned, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    theme: str = USUAL_THEME
    logo: FileName | None = None
    sponsors: tuple[FileName, ...] = ()
    sounds: dict[Cue, FileName] = {}

    @property
    def files(self) -> set[str]:
        return {*filter(None, [self.logo]), *self.sponsors, *self.sounds.values()}

    def look(self, folder: Path) -> Look:
        def path(name: str) -> str:
            return str(folder / FOLDER / name)

        return Look(
            theme=self.theme,
            logo=path(self.logo) if self.logo else "",
            sponsors=tuple(map(path, self.sponsors)),
            sounds={cue: path(name) for cue, name in self.sounds.items()},
        )


def name_for(data: bytes, suffix: str) -> str:
    """By content, so that a picture sent twice is kept once, and nothing cached under a name goes stale."""
    return hashlib.sha256(data).hexdigest()[:16] + suffix


def read(folder: Path) -> ClubWall:
    fix = "Press Reset under More, then The club's wall."
    return private_file.read_json(folder / NAME, ClubWall, VERSION, fix) or ClubWall()


def change(folder: Path, edit: Callable[[ClubWall], ClubWall], new: dict[str, bytes]) -> None:
    """The files go first, so a power cut never leaves a name without its file."""
    with _changing:
        wall = edit(read(folder))
        for name in wall.files & new.keys():
            private_file.write(folder / FOLDER / name, new[name])
        _write(folder, wall)


def copy(folder: Path, stick: Path) -> None:
    """The desk never waits for the stick, as the lock is not held while it is written."""
    files = for_backup(folder)
    wall = from_backup(files) if files else ClubWall()
    for name in wall.files:
        if not (path := stick / FOLDER / name).exists() or path.read_bytes() != files[name]:
            private_file.write(path, files[name])
    _write(stick, wall)


def reset(folder: Path) -> None:
    with _changing:
        _write(folder, ClubWall())


def _write(folder: Path, wall: ClubWall) -> None:
    private_file.write_json(folder / NAME, wall)
    for path in (folder / FOLDER).glob("?" * 16 + ".???"):
        if path.name not in wall.files:
            private_file.remove(path)


def for_backup(folder: Path) -> dict[str, bytes]:
    with _changing:
        if (wall := read(folder)) == ClubWall():
            return {}
        files = {name: (folder / FOLDER / name).read_bytes() for name in sorted(wall.files)}
    return {NAME: msgspec.json.encode(wall), **files}


def from_backup(files: dict[str, bytes]) -> ClubWall:
    version = msgspec.json.decode(files[NAME], type=private_file.Versioned).version
    check_version("That backup", version, VERSION)
    wall = msgspec.json.decode(files[NAME], type=ClubWall)
    if any(name != name_for(files[name], Path(name).suffix) for name in wall.files):
        raise SetupError("A picture or sound of the club's wall is damaged. Upload it again.")
    return wall


def restore(folder: Path, files: dict[str, bytes]) -> bool:
    """Fills in what this box has not chosen for itself. Returns whether there was any."""
    theirs, before = from_backup(files), read(folder)

    def joined(own: ClubWall) -> ClubWall:
        return replace(
            own,
            theme=theirs.theme if own.theme == USUAL_THEME else own.theme,
            logo=own.logo or theirs.logo,
            sponsors=tuple(dict.fromkeys(own.sponsors + theirs.sponsors))[:MOST_SPONSORS],
            sounds=theirs.sounds | own.sounds,
        )

    change(folder, joined, files)
    return read(folder) != before
