"""Small files in the data folder that only its owner may read, and that a power cut leaves whole."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

from tablectl.refusal import SetupError


class Versioned(msgspec.Struct, frozen=True):
    version: int


Stored = TypeVar("Stored", bound=Versioned)


def stamp(path: Path) -> tuple[int, int] | None:
    """It changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def write(path: Path, data: bytes) -> tuple[int, int] | None:
    """Returns its stamp."""
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        written = stamp(draft)
        draft.replace(path)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None
    return written


def write_json(path: Path, stored: object) -> tuple[int, int] | None:
    return write(path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def read_json(path: Path, kind: type[Stored], version: int, fix: str) -> Stored | None:
    """None if there is no such file. `fix` is a sentence that says how to mend a bad one."""
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=Versioned).version != version:
            raise SetupError(f"{path} is from another version of tablectl. Upgrade. Or: {fix}")
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise SetupError(f"{path} cannot be read ({error}). {fix}") from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"{path} cannot be removed: {error.strerror}.") from None
