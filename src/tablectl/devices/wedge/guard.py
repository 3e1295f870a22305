"""Keeps a keyboard-type reader that is not set up from pressing keypad keys. No I/O and no clock."""

import string
from collections.abc import Iterable

from tablectl.devices.driver import NEVER
from tablectl.devices.inputs import KeyHold, KeyPress

# A wedge takes some 2 to 20 ms a character. Nobody keeps that up for as long as the shortest UID.
GAP_SECONDS = 0.035
SHORTEST_UID = 8

_DIGITS = frozenset(string.digits)
_HEX = frozenset(string.hexdigits)


class BurstGuard:
    """Drops keys typed too fast for a person. Digits wait `GAP_SECONDS`; other keys pass at once.

    With `in_hex`, A to F are digits too: they include FOLD and CALL.
    """

    def __init__(self, *, in_hex: bool = False) -> None:
        self._openers = _HEX if in_hex else _DIGITS
        # When to call `sift` again, with or without keys.
        self.due = NEVER
        self._held: list[KeyPress | KeyHold] = []
        self._digits = 0
        self._dropped_last_press = False

    def sift(self, keys: Iterable[KeyPress | KeyHold], now: float) -> list[KeyPress | KeyHold]:
        """The keys that a person pressed, in order."""
        passed: list[KeyPress | KeyHold] = []
        # Keys come before the clock, so that a late call cannot cut a burst in two.
        for key in keys:
            if isinstance(key, KeyHold):
                if not self._dropped_last_press:
                    (self._held or passed).append(key)
            elif self.due != NEVER or _character(key) in self._openers:
                self.due = now + GAP_SECONDS
                self._digits += _character(key) in _HEX
                self._dropped_last_press = self._digits >= SHORTEST_UID
                self._held = [] if self._dropped_last_press else [*self._held, key]
            else:
                self._dropped_last_press = False
                passed.append(key)
        if now >= self.due:
            passed += self._held
            self.due, self._held, self._digits = NEVER, [], 0
        return passed


def _character(press: KeyPress) -> str:
    """A digit key acts even if it types nothing, as on a number pad with Num Lock off."""
    return press.key.value if press.key and press.key.value in _DIGITS else press.text
