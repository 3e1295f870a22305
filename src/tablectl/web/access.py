"""Stores and checks the PINs, signs phones in, and records whether other devices may connect."""

import hashlib
import hmac
import re
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.model.refusal import Refusal
from tablectl.runtime.web_control import Pins
from tablectl.web.guessing import DESK, Guesses
from tablectl.web.sign_ins import SignIns

VERSION = 1
DIRECTOR = "director"
PIN_DIGITS = 6
# As many as the keypad takes.
MOST_PIN_DIGITS = 12
NO_DIRECTOR_PIN = (
    "The director has no PIN yet. Choose one at the box: between hands, press MENU, SHOW, 2. "
    "At a box in a room, press MENU, FIX, 4."
)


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

    def __init__(
        self, data: Path, clock: Callable[[], float] = time.monotonic, date: Callable[[], float] = time.time
    ) -> None:
        self.sign_ins = SignIns(data, date)
        self._path = data / "access.json"
        self._lock = threading.RLock()
        self._guesses = Guesses(clock)
        self._stored = Stored(VERSION)
        self._stamp: tuple[int, int] | None = None

    @property
    def is_open(self) -> bool:
        return self._stored.open

    def has_pin(self, role: str) -> bool:
        return role in self._stored.pins

    def refresh(self) -> None:
        """Reads the file again if it has changed. Raises `SetupError` if it cannot be read."""
        fix = "Make a new one with: tablectl access --new-pins"
        with self._lock:
            if (stamp := private_file.stamp(self._path)) and stamp == self._stamp:
                return
            if stored := private_file.read_json(self._path, Stored, VERSION, fix):
                self._stored, self._stamp = stored, stamp

    def set_open(self, is_open: bool) -> None:
        with self._lock:
            self.refresh()
            self._save(replace(self._stored, open=is_open))

    def new_pins(self) -> Pins:
        pins = Pins(_new_pin(), _new_pin())
        hashed = {DIRECTOR: _hashed(pins.director), dealer(1): _hashed(pins.dealer)}
        with self._lock:
            self._save(replace(self._stored, pins=hashed))
        return pins

    def renew(self, role: str) -> str:
        """Makes a new PIN for the role, and signs out whoever used the old one."""
        self.refresh()
        self._set(role, pin := _new_pin())
        return pin

    def set_director_pin(self, typed: str) -> None:
        """Sets a chosen PIN, and signs out whoever used the old one. Raises `Refusal` and `SetupError`."""
        self._set(DIRECTOR, _chosen(typed))

    def claim(self, typed: str) -> str:
        """Sets the first PIN, opens the box, and returns a token. Raises `Refusal` and `SetupError`."""
        hashed = _hashed(_chosen(typed))
        with self._lock:
            self.refresh()
            if self.has_pin(DIRECTOR):
                raise Refusal("claimed", "Somebody else has just chosen this box's PIN.")
            self._save(replace(self._stored, open=True, pins=self._stored.pins | {DIRECTOR: hashed}))
        return self.sign_ins.begin(DIRECTOR, hashed.salt)

    def director_salt(self) -> bytes:
        return self._stored.pins[DIRECTOR].salt

    def check(self, role: str, pin: str, guesser: str, *, known: bool = False) -> bytes | None:
        """The PIN's salt, if it is right. Raises `Refusal` after too many wrong guesses.

        A `known` guesser is a keypad or a phone that is signed in, which the room's guesses cannot lock out.
        """
        if (stored := self._stored.pins.get(role)) is None:
            if role == DIRECTOR:
                raise Refusal("no_pin", NO_DIRECTOR_PIN)
            raise Refusal("no_pin", "That table has no PIN yet. The director makes one under PINs.")
        # Counted before the slow hash, so that guesses sent all at once gain nothing.
        self._guesses.count(guesser, stored.salt, known=known)
        if not hmac.compare_digest(_hash("".join(pin.split()), stored.salt), stored.scrypt):
            return None
        self._guesses.forgive(guesser, stored.salt)
        return stored.salt

    def sign_in(self, role: str, pin: str, guesser: str, replaces: str = "") -> str | None:
        """A new token, if the PIN is right. Raises `Refusal` after too many wrong guesses."""
        salt = self.check(role, pin, guesser)
        return self.sign_ins.begin(role, salt, replaces) if salt else None

    def change_director_pin(self, old: str, new: str, token: str) -> str:
        """Signs out the director's other phones, and returns a new token. Raises `Refusal`, `SetupError`."""
        if not self.check(DIRECTOR, old, DESK, known=True):
            raise Refusal("wrong_pin", "That is not the present PIN, so nothing was changed.")
        self.set_director_pin(new)
        return self.sign_ins.begin(DIRECTOR, self._stored.pins[DIRECTOR].salt, token)

    def role_of(self, token: str) -> str:
        """The role that the token is signed in as. Empty if it is unknown or has ended."""
        found = self.sign_ins.find(token)
        pin = self._stored.pins.get(found.role) if found else None
        return found.role if found and pin and pin.salt == found.salt else ""

    def _set(self, role: str, pin: str) -> None:
        hashed = _hashed(pin)
        with self._lock:
            self._save(replace(self._stored, pins=self._stored.pins | {role: hashed}))

    def _save(self, stored: Stored) -> None:
        self._stamp, self._stored = private_file.write_json(self._path, stored), stored


def _chosen(typed: str) -> str:
    pin = "".join(typed.split())
    if not re.fullmatch(f"[0-9]{{{PIN_DIGITS},{MOST_PIN_DIGITS}}}", pin):
        raise Refusal("bad_pin", f"A PIN is {PIN_DIGITS} to {MOST_PIN_DIGITS} digits, and nothing else.")
    if len(set(pin)) == 1 or pin in "01234567890" or pin in "09876543210":
        raise Refusal("bad_pin", "That PIN is the first that anyone would guess. Choose another.")
    return pin


def _new_pin() -> str:
    return f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"


def _hash(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt, n=2**13, r=8, p=1, dklen=32)


def _hashed(pin: str) -> Hashed:
    salt = secrets.token_bytes(16)
    return Hashed(salt, _hash(pin, salt))
