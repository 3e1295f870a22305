"""Who may do what: the PINs, the proof that one was given, and whether the room may connect."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.formats import private_file
from tablectl.live.doorway import Pins
from tablectl.refusal import Refusal
from tablectl.web.guessing import Guesses

VERSION = 1
DIRECTOR = "director"
PIN_DIGITS = 6


def dealer(table: int) -> str:
    return f"dealer-{table}"


class Hashed(msgspec.Struct, frozen=True):
    salt: bytes
    scrypt: bytes


class Stored(private_file.Versioned, frozen=True):
    open: bool = False
    pins: dict[str, Hashed] = {}


class Access:
    """Safe from any thread. The file is read again when it changes, as `tablectl access` may change it."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = data / "access.json"
        self._lock = threading.RLock()
        self._guesses = Guesses(clock)
        self._stored = Stored(VERSION)
        self._stamp: tuple[int, int] | None = None
        self.unseen: Pins | None = None

    @property
    def is_open(self) -> bool:
        return self._stored.open

    def has_pin(self, role: str) -> bool:
        return role in self._stored.pins

    def refresh(self) -> None:
        """Raises `SetupError`."""
        fix = "Make a new one with: tablectl access --new-pins"
        with self._lock:
            if (stamp := private_file.stamp(self._path)) and stamp == self._stamp:
                return
            if stored := private_file.read_json(self._path, Stored, VERSION, fix):
                self._stored, self._stamp, self.unseen = stored, stamp, None

    def set_open(self, is_open: bool) -> None:
        with self._lock:
            self.refresh()
            self._save(replace(self._stored, open=is_open))

    def new_pins(self) -> Pins:
        pins = Pins(_new_pin(), _new_pin())
        hashed = {DIRECTOR: _hashed(pins.director), dealer(1): _hashed(pins.dealer)}
        with self._lock:
            self._save(replace(self._stored, pins=hashed))
            self.unseen = None
        return pins

    def renew(self, role: str) -> str:
        """Signs out whoever gave the old one."""
        hashed = _hashed(pin := _new_pin())
        with self._lock:
            self.refresh()
            self._save(replace(self._stored, pins=self._stored.pins | {role: hashed}))
        return pin

    def sign_in(self, role: str, pin: str, guesser: str) -> str | None:
        """A token, if the PIN is right. Raises `Refusal` after too many that were not."""
        if (stored := self._stored.pins.get(role)) is None:
            raise Refusal("no_pin", "That table has no PIN yet. The director makes one under PINs.")
        # Counted before the slow hash, so that guesses sent all at once gain nothing.
        self._guesses.count(guesser, stored.salt)
        if not hmac.compare_digest(_hash("".join(pin.split()), stored.salt), stored.scrypt):
            return None
        self._guesses.forgive(guesser, stored.salt)
        if role == DIRECTOR:
            self.unseen = None
        return _token(role, stored)

    def role_of(self, token: str) -> str:
        """Empty for a token that proves nothing."""
        role = token.partition(".")[0]
        stored = self._stored.pins.get(role)
        return role if stored and token.isascii() and hmac.compare_digest(token, _token(role, stored)) else ""

    def _save(self, stored: Stored) -> None:
        self._stamp, self._stored = private_file.write_json(self._path, stored), stored


def _new_pin() -> str:
    return f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"


def _hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt, n=2**13, r=8, p=1, dklen=32)


def _hashed(pin: str) -> Hashed:
    salt = secrets.token_bytes(16)
    return Hashed(salt, _hash(pin, salt))


def _token(role: str, stored: Hashed) -> str:
    # The salt never leaves the box, so a token tells nothing of the PIN. It outlives a power cut.
    return f"{role}.{hmac.new(stored.salt + stored.scrypt, role.encode(), 'sha256').hexdigest()}"
