"""Which readers the live loop opens, and what it lets through from the keyboard."""

import random
import time
from types import SimpleNamespace

import pygame
import pytest

from tablectl.devices import catalogue
from tablectl.devices.inputs import KeyPress
from tablectl.files.table_settings import Pn532Settings, TableSettings, WedgeSettings
from tablectl.model.keys import Key
from tablectl.runtime import loop
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.sim.clock import SimClock
from tablectl.ui.screens.keyboard import Keyboard
from tests.support.game import table


class Typist:
    """A display whose keyboard types each (second, character), and whose waits jump the clock."""

    def __init__(self, clock, strokes):
        self._clock, self._strokes = clock, [(clock.now + at, character) for at, character in strokes]
        self._keyboard = Keyboard(TableSettings().load_keymap())
        self._end = max([at for at, _ in self._strokes], default=clock.now) + 0.1
        self.closed = False

    def wait(self, seconds):
        until = self._clock.now + max(0, seconds)
        if self._strokes and self._strokes[0][0] <= until:
            self._clock.now, character = self._strokes.pop(0)
            events = [pygame.Event(pygame.KEYDOWN, key=ord(character), mod=0)]
            events += [] if character == "\r" else [pygame.Event(pygame.TEXTINPUT, text=character)]
            events += [pygame.Event(pygame.KEYUP, key=ord(character))]
            return self._keyboard.read(events, self._clock.now)
        self._clock.now, self.closed = until, until >= self._end
        return []

    def draw(self, scene):
        pass

    def wake(self):
        pass


@pytest.fixture
def taken(monkeypatch):
    """Runs a table with these readers, and gives every input that reached the box."""

    def run(readers, strokes=()):
        clock, settings, inputs = SimClock(), TableSettings(readers=readers), []
        monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=clock))
        box = TableBox(table(1000, 1000).session, settings, time.monotonic, random.Random(0))
        frame = box.take(None)
        monkeypatch.setattr(box, "take", lambda item: inputs.append(item) or frame)
        loop.LiveTable(box, settings, Typist(clock, strokes)).run()
        return inputs

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield run
    pygame.display.quit()


def keys(inputs):
    return [item.key for item in inputs if isinstance(item, KeyPress)]


def burst(text):
    return [(0.004 * n, character) for n, character in enumerate(text)]


@pytest.mark.parametrize("role", ["shoe", "desk"])
@pytest.mark.parametrize(("spelling", "text"), [("decimal", "0450524228\r"), ("hex", "fcda7444\r")])
def test_a_wedges_digits_never_reach_the_keypad_and_a_persons_do(taken, tmp_path, role, spelling, text):
    wedge = WedgeSettings(port=str(tmp_path / "not-grabbed"), role=role, spelling=spelling)
    assert keys(taken((wedge,), [*burst(text), (0.5, "f"), (0.7, "2"), (0.9, "5")])) == [
        Key.FOLD,
        Key.D2,
        Key.D5,
    ]


def test_with_no_wedge_the_fastest_typing_passes(taken):
    assert keys(taken((), burst("0450524228\r"))) == [*map(Key, "0450524228"), Key.OK]


def test_of_the_idle_readers_only_a_wedge_is_opened_and_none_is_missed(taken, tmp_path, monkeypatch):
    opened, real = set(), catalogue.resolve_name

    def noting(name):
        return lambda settings, wiring: opened.add(settings.name) or real(name)(settings, wiring)

    monkeypatch.setattr(catalogue, "resolve_name", noting)
    chips = [
        Pn532Settings(name=role, role=role, port=str(tmp_path / role)) for role in ("shoe", "desk", "off")
    ]
    readers = (*chips, WedgeSettings(name="wedge", role="desk", port=str(tmp_path / "wedge")))
    inputs = taken(readers)
    assert opened == {"shoe", "wedge"}
    box = TableBox(Session(), TableSettings(readers=readers), SimClock(), random.Random(0))
    assert set([box.take(item) for item in inputs][-1].scene.faults) == {"shoe"}
