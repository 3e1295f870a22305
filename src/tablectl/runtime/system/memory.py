"""What the service remembers across restarts, in a file that only root may read."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.model.refusal import SetupError

VERSION = 1
# None that can be mistaken for another on a TV.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Stored(private_file.Versioned, frozen=True):
    hotspot: str
    password: str
    # Whether the hotspot was asked for, and so stays on even where a saved network is in reach.
    hotspot_chosen: bool = False
    # It becomes a program's argument.
    country: Annotated[str, Meta(pattern=r"\A[A-Z]{0,2}\Z")] = ""
    installing: str = ""
    outcome: str = ""


def readable_secret(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


class Memory:
    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / "system.json", threading.Lock()
        self.stored = Stored(VERSION, f"tablectl-{readable_secret(4)}", readable_secret(12))
        # The hotspot is the only way in, so it must come up even with a damaged file or a full card.
        with suppress(SetupError):
            self.stored = private_file.read_json(self._path, Stored, VERSION, "") or self.stored
        self.change()

    def change(self, **values: Any) -> None:
        with self._lock, suppress(SetupError):
            self.stored = replace(self.stored, **values)
            private_file.write_json(self._path, self.stored)
