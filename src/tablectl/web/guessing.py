"""Limits on guessing a PIN or a join code."""

import math
import threading
from collections.abc import Callable

from tablectl.model.refusal import Refusal

WINDOW_SECONDS = 300
MOST_EACH = 5
# A phone can change its address, so the room as a whole has a limit too.
MOST_IN_ALL = 30
# Guessers that have no address: the box's own keypad, and the director's phones once signed in.
KEYPAD, DESK = "keypad", "desk"


class Guesses:
    def __init__(self, clock: Callable[[], float], what: str = "PINs") -> None:
        self._clock, self._what = clock, what
        self._lock = threading.Lock()
        # When, by whom and at which PIN. A new PIN thus starts afresh.
        self._made: list[tuple[float, str, bytes]] = []

    def count(self, guesser: str, target: bytes, *, known: bool = False) -> None:
        """Raises `Refusal` if this guess is one too many. A `known` guesser has only their own limit."""
        with self._lock:
            now = self._clock()
            self._made = [guess for guess in self._made if now - guess[0] < WINDOW_SECONDS]
            everyone = [guess for guess in self._made if guess[2] == target]
            own = [guess for guess in everyone if guess[1] == guesser]
            for made, most in ((own, MOST_EACH), ([] if known else everyone, MOST_IN_ALL)):
                if len(made) >= most:
                    minutes = math.ceil((made[-most][0] + WINDOW_SECONDS - now) / 60)
                    raise Refusal(
                        "too_many_guesses", f"Too many wrong {self._what}. Try again in {minutes} min."
                    )
            self._made.append((now, guesser, target))

    def forgive(self, guesser: str, target: bytes) -> None:
        with self._lock:
            self._made = [guess for guess in self._made if guess[1:] != (guesser, target)]
