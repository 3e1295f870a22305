"""The boxes that a floor has let in, and the codes that will let in more. Safe from any thread."""

import hmac
import math
import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.files import mosquitto_files, private_file
from tablectl.files.room_files import CODE_DIGITS, DISPLAY, HASH, VERSION, Account, Boxes
from tablectl.model.refusal import Refusal

CODE_SECONDS = 15 * 60
_FIX = "Delete it, and then join each box again."


class Invitation(NamedTuple):
    code: str
    ends: float
    # The hash that used it. That box may ask again, since the answer may have been lost.
    used_by: str = ""


def new_password() -> tuple[str, str]:
    """A new password, and its hash."""
    password = secrets.token_hex(24)
    return password, mosquitto_files.hashed(password, secrets.token_bytes(mosquitto_files.SALT_BYTES))


class BoxList:
    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = data / "boxes.json", clock
        self._lock = threading.RLock()
        self._invited: dict[str, Invitation] = {}
        self.stored = Boxes(VERSION, new_password()[0])
        self._loaded = False

    def load(self) -> None:
        """Raises `SetupError`, and so does every change until the file can be read."""
        with self._lock:
            if not self._loaded:
                self.stored = private_file.read_json(self._path, Boxes, VERSION, _FIX) or self.stored
                self._loaded = True

    @property
    def accounts(self) -> dict[str, Account]:
        return {name: account for name, account in self.stored.accounts.items() if not account.revoked}

    def code_for(self, box: str) -> tuple[str, int] | None:
        """While it can be used: the code, and its minutes left."""
        invitation, now = self._invited.get(box), self._clock()
        if invitation and not invitation.used_by and now < invitation.ends:
            return invitation.code, math.ceil((invitation.ends - now) / 60)
        return None

    def gave(self, code: str) -> bool:
        return any(each.code == code for each in list(self._invited.values()))

    def invite(self, box: str) -> str:
        """Makes a join code for this name, and shuts out any box that had the name."""
        with self._lock:
            self._change(box)
            while self.gave(code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"):
                pass
            self._invited[box] = Invitation(code, self._clock() + CODE_SECONDS)
            return code

    def admit(self, code: str, hashed: str) -> str:
        """The name of the box. It chose its own password, which so never crosses the web port."""
        if not re.fullmatch(HASH, hashed):
            raise Refusal("bad_form", "That did not come from a box. Join with its keypad or tablectl join.")
        with self._lock:
            for box, each in self._invited.items():
                fresh = self._clock() < each.ends and each.used_by in ("", hashed)
                if hmac.compare_digest(each.code, code) and fresh:
                    self._change(box, hashed)
                    self._invited[box] = each._replace(used_by=hashed)
                    return box
        raise Refusal(
            "wrong_code", "That code is wrong, used or too old. The desk's Boxes page has new ones."
        )

    def revoke(self, name: str) -> None:
        with self._lock:
            self._change(name, revoked=True)
            self._invited.pop(name, None)

    def renew_display(self) -> str:
        password, hashed = new_password()
        self._change(DISPLAY, hashed)
        return password

    def for_backup(self) -> dict[str, Account]:
        """Which boxes there are, with nothing that would let one in."""
        return {name: replace(each, hash="") for name, each in self.stored.accounts.items()}

    def invite_missing(self, restored: Mapping[str, Account]) -> list[str]:
        """Makes a code for each box of a backup that this floor has never heard of, and names them.

        A backup's passwords are never taken: it cannot know which were revoked or replaced after it.
        """
        with self._lock:
            self.load()
            known = {*self.stored.accounts, DISPLAY}
            missing = [name for name, each in restored.items() if name not in known and not each.revoked]
            for name in missing:
                self.invite(name)
            return missing

    def keep_port(self, port: int) -> None:
        with self._lock:
            self._save(replace(self.stored, port=port))

    def _change(self, name: str, hashed: str = "", *, revoked: bool = False) -> None:
        with self._lock:
            self.load()
            accounts = self.stored.accounts
            # Later than the last, even on a Pi whose date has gone back.
            changed = max(time.time_ns() // 1_000_000, accounts.get(name, Account(0)).changed + 1)
            self._save(replace(self.stored, accounts=accounts | {name: Account(changed, hashed, revoked)}))

    def _save(self, stored: Boxes) -> None:
        private_file.write_json(self._path, stored)
        self.stored = stored
