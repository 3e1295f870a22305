"""Small files in the data folder that only its owner may read, and that a power cut leaves whole."""

from pathlib import Path
from typing import TypeVar

import msgspec

from tablectl.files import atomic_file
from tablectl.files.json_limits import within_limits
from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError

_DEEPEST = 16


class Versioned(msgspec.Struct, frozen=True):
    version: int


Stored = TypeVar("Stored", bound=Versioned)


def stamp(path: Path) -> tuple[int, int] | None:
    """A value that changes whenever the file does. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def write(path: Path, data: bytes) -> tuple[int, int] | None:
    """Writes the file, and returns its `stamp`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        written = atomic_file.write(path, data, private=True)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None
    return written.st_ino, written.st_mtime_ns


def write_json(path: Path, stored: object) -> tuple[int, int] | None:
    return write(path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def read_json(path: Path, kind: type[Stored], version: int, fix: str) -> Stored | None:
    """None if there is no such file. `fix` is a sentence that says how to mend a bad one."""
    try:
        data = path.read_bytes()
        check_version(path, msgspec.json.decode(data, type=Versioned).version, version, f"Or: {fix}")
        stored = msgspec.json.decode(data, type=kind)
        # It may go into a backup, which would then be refused whole.
        if not within_limits(data, _DEEPEST):
            raise ValueError("a number is too large, or it nests too deep")
        return stored
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise SetupError(f"{path} cannot be read ({error}). {fix}") from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"{path} cannot be removed: {error.strerror}.") from None
