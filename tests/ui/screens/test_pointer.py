"""Clicks and touches on the keypad that is drawn in the window."""

import pygame
import pytest
from msgspec.structs import replace

from tablectl.devices.debounce import HOLD_SECONDS
from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.files.keymap_file import load_keymap
from tablectl.model.keys import Key
from tablectl.ui.screens import video
from tablectl.ui.screens.canvas import Fill
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.pointer import Pointer
from tests.support.pixels import drawn, lines
from tests.support.scenes import FLOP, SCENES


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    displays = []

    def open_display(layout="dealer", size=(1000, 600)):
        displays.append(display := Display(layout, False, size, load_keymap(), True, False))
        display.wait(0)
        display.draw(FLOP)
        pygame.mouse.set_visible(True)
        return display

    yield open_display
    for display in displays:
        display.close()


def mouse(kind=pygame.MOUSEBUTTONDOWN, **fields):
    return pygame.Event(kind, {"button": 1, "touch": False} | fields)


def finger(kind=pygame.FINGERDOWN, **fields):
    return pygame.Event(kind, {"touch_id": 1, "finger_id": 0} | fields)


def label(display, text):
    """Found by its lettering, as a person would."""
    marks = [mark for mark in lines(display._screens[-1].picture) if mark.args[0].text == text]
    return pygame.Rect(marks[0].rect).center


def pressed(display, *events):
    for event in events:
        pygame.event.post(event)
    return [each.key for each in display.wait(0)]


def click(display, text, screen=-1, **fields):
    return mouse(pos=label(display, text), window=display._screens[screen].window, **fields)


def touch(display, text, window):
    (x, y), (width, height) = label(display, text), display._screens[-1].window.size
    return finger(x=x / width, y=y / height, window=window)


@pytest.mark.parametrize("layout", ["dealer", "both"])
@pytest.mark.parametrize("size", [(320, 240), (600, 1024), (1920, 1080)])
def test_a_click_or_touch_presses_the_key_under_it_after_any_resize(opened, layout, size):
    display = opened(layout)
    window = display._screens[0].window
    window.size = size
    pressed(display, pygame.Event(pygame.WINDOWSIZECHANGED))
    display.draw(FLOP)
    assert display.surfaces[layout].get_size() == size
    for key in (Key.OK, Key.D00, Key.FIX, Key.BET):
        assert pressed(display, click(display, key.value)) == [key]
        echoed = click(display, key.value, touch=True)
        assert pressed(display, touch(display, key.value, window), echoed) == [key]


def test_what_is_not_a_left_click_on_a_drawn_key_presses_nothing(opened):
    display = opened("separate")
    beside = mouse(pos=(1, 1), window=display._screens[1].window)
    on_the_wall, trackpad = click(display, "FOLD", screen=0), touch(display, "FOLD", None)
    assert not pressed(display, beside, on_the_wall, trackpad, click(display, "FOLD", button=4))


def test_a_consoles_touch_goes_to_the_dealers_screen(opened, monkeypatch):
    display = opened("separate")
    monkeypatch.setattr(video, "is_console", lambda: True)
    assert pressed(display, touch(display, "FOLD", None)) == [Key.FOLD]


def test_a_hidden_pointer_is_shown_before_it_presses_anything(opened):
    display = opened()
    pygame.mouse.set_visible(False)
    assert [pressed(display, click(display, "FOLD")) for _ in range(2)] == [[], [Key.FOLD]]


@pytest.mark.parametrize(
    ("down", "then", "held"),
    [
        (mouse(), [], True),
        (finger(), [finger(pygame.FINGERUP, finger_id=1), mouse(pygame.MOUSEBUTTONUP, touch=True)], True),
        (mouse(), [mouse(pygame.MOUSEBUTTONUP)], False),
        (finger(), [finger(pygame.FINGERUP)], False),
        (mouse(), [pygame.Event(pygame.WINDOWFOCUSLOST)], False),
    ],
)
def test_a_key_that_stays_down_is_held_once(down, then, held):
    pointer = Pointer(lambda event: Key.SHOW)
    assert pointer.read([down], 0) == [KeyPress(Key.SHOW, 0)]
    assert pointer.read(then, HOLD_SECONDS / 2) == []
    assert pointer.read([], HOLD_SECONDS) == [KeyHold(Key.SHOW, HOLD_SECONDS)] * held
    assert pointer.read([], 9) == []


@pytest.mark.parametrize("name", [name for name, scene in SCENES.items() if scene.pad.choices])
def test_every_choice_and_the_way_out_can_be_clicked(name):
    scene = replace(SCENES[name], secret=None)
    picture = drawn(scene, "dealer with keys")
    centres = [pygame.Rect(mark.rect).center for mark in picture.marks if isinstance(mark, Fill)]
    assert {picture.key_at(*at) for at in centres} >= {Key.CLR, *(each.key for each in scene.pad.choices)}
