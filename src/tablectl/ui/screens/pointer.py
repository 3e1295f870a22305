"""Turns clicks and touches on the drawn keys into the keypad's presses and holds."""

from collections.abc import Callable, Iterable

import pygame

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.model.keys import Key

_MOUSE = "mouse"


class Pointer:
    def __init__(self, key_under: Callable[[pygame.Event], Key | None]) -> None:
        self._key_under = key_under
        # The finger that is down, or the mouse.
        self._down: object = None
        self._hold: KeyHold | None = None

    @property
    def hold_due(self) -> float | None:
        return self._hold.at if self._hold else None

    def read(self, events: Iterable[pygame.Event], now: float) -> list[KeyPress | KeyHold]:
        inputs: list[KeyPress | KeyHold] = []
        for event in events:
            source = _source(event)
            if event.type in (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN):
                if source is not None and (key := self._key_under(event)):
                    self._down, self._hold = source, KeyHold(key, now + HOLD_SECONDS)
                    inputs.append(KeyPress(key, now))
            elif event.type in (pygame.KEYDOWN, pygame.WINDOWFOCUSLOST) or (source and source == self._down):
                self._down = self._hold = None
        if self._hold and now >= self._hold.at:
            inputs.append(self._hold)
            self._hold = None
        return inputs


def _source(event: pygame.Event) -> object:
    if event.type in (pygame.FINGERDOWN, pygame.FINGERUP):
        return event.touch_id, event.finger_id
    # On a desktop SDL repeats each touch as a click, which would press the key twice.
    clicked = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and not event.touch
    return _MOUSE if clicked and event.button == pygame.BUTTON_LEFT else None
