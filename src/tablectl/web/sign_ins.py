"""The phones that are signed in. Each has a token of its own, of which only a hash is kept."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from tablectl.files import private_file
from tablectl.model.refusal import SetupError

log = logging.getLogger(__name__)

VERSION = 1
LIFETIME_SECONDS = 24 * 3600
# For each role, so that a dealer cannot push the director's out. Past this the oldest ends.
MOST_EACH = 50


class SignIn(msgspec.Struct, frozen=True):
    role: str
    # The salt of the PIN that was given. A new PIN has another, which ends the sign-in.
    salt: bytes
    # UTC seconds.
    began: int


class Stored(private_file.Versioned, frozen=True):
    # By the token's SHA-256, oldest first.
    sign_ins: dict[str, SignIn] = {}


class SignIns:
    """Safe from any thread. Only `begin` and `end` write to the disk."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = data / "sign-ins.json", clock
        self._lock = threading.Lock()
        try:
            stored = private_file.read_json(self._path, Stored, VERSION, "Each phone must sign in again.")
        except SetupError as error:
            log.warning("%s", error)
            stored = None
        self._all = stored.sign_ins if stored else {}

    def find(self, token: str) -> SignIn | None:
        found = self._all.get(_digest(token))
        return found if found and self._is_current(found) else None

    def begin(self, role: str, salt: bytes, replaces: str = "") -> str:
        """Signs a phone in, and returns its token. `replaces` is the token that it had before."""
        token = secrets.token_urlsafe(32)
        with self._lock:
            kept = self._without(replaces)
            for oldest in [key for key, each in kept.items() if each.role == role][: 1 - MOST_EACH]:
                del kept[oldest]
            try:
                self._save(kept | {_digest(token): SignIn(role, salt, int(self._clock()))})
            except SetupError as error:
                # Signing in must work on a failing SD card, so that the director can take a backup.
                log.warning("%s This sign-in will not outlast a restart.", error)
        return token

    def end(self, token: str) -> None:
        """Signs a phone out. Raises `SetupError` if that was not saved, as a restart would undo it."""
        with self._lock:
            if _digest(token) in self._all:
                self._save(self._without(token))

    def _is_current(self, sign_in: SignIn) -> bool:
        # A Pi's date may go back a little after a power cut. Going back a long way must not prolong it.
        return abs(self._clock() - sign_in.began) < LIFETIME_SECONDS

    def _without(self, token: str) -> dict[str, SignIn]:
        gone = _digest(token)
        return {key: each for key, each in self._all.items() if key != gone and self._is_current(each)}

    def _save(self, sign_ins: dict[str, SignIn]) -> None:
        self._all = sign_ins
        private_file.write_json(self._path, Stored(VERSION, sign_ins))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
