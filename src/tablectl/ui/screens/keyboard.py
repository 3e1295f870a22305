"""Turns a computer keyboard's events into the keypad's."""

from collections.abc import Iterable

import pygame
from msgspec.structs import replace

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.model.keymap import KeyMap

# Not the right Alt key, which types accented letters on many layouts.
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Keyboard:
    def __init__(self, keymap: KeyMap) -> None:
        self._keys = keymap.keyboard
        # The key pressed last, while it is down, and whether it has typed its character yet.
        self._down: int | None = None
        self._typed = False
        self._hold: KeyHold | None = None

    @property
    def hold_due(self) -> float | None:
        return self._hold.at if self._hold else None

    def read(self, events: Iterable[pygame.Event], now: float) -> list[KeyPress | KeyHold]:
        presses: list[KeyPress] = []
        # SDL sends a key and then, separately, what it typed: after a dead key, the two differ.
        awaiting_text = False
        for event in events:
            if event.type == pygame.KEYDOWN and event.key != self._down:
                shortcut = bool(event.mod & _SHORTCUT and not event.mod & pygame.KMOD_RALT)
                key = None if shortcut else self._keys.get(pygame.key.name(event.key))
                self._down, self._typed = event.key, shortcut
                self._hold = KeyHold(key, now + HOLD_SECONDS) if key else None
                awaiting_text = not shortcut
                presses.append(KeyPress(key, now))
            elif event.type == pygame.KEYUP and event.key == self._down:
                self._down, self._hold, awaiting_text = None, None, False
            elif event.type == pygame.TEXTINPUT:
                if awaiting_text:
                    presses[-1] = replace(presses[-1], text=event.text)
                elif self._down is None or not self._typed:
                    presses.append(KeyPress(None, now, event.text))
                self._typed, awaiting_text = True, False
        inputs: list[KeyPress | KeyHold] = [press for press in presses if press.key or press.text]
        if self._hold and now >= self._hold.at:
            inputs.append(self._hold)
            self._hold = None
        return inputs
