import pygame
import pytest

from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.files.keymap_file import load_keymap
from tablectl.model.keys import Key
from tablectl.ui.screens.keyboard import Keyboard


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield Keyboard(load_keymap())
    pygame.display.quit()


def down(key, mod=0):
    return pygame.Event(pygame.KEYDOWN, key=key, mod=mod)


def up(key):
    return pygame.Event(pygame.KEYUP, key=key)


def text(typed):
    return pygame.Event(pygame.TEXTINPUT, text=typed)


def test_every_name_in_the_key_map_is_a_key_that_works(keyboard):
    for name, key in load_keymap().keyboard.items():
        code = pygame.key.key_code(name)
        assert keyboard.read([down(code), up(code)], 1) == [KeyPress(key, 1)], name


def test_typing_ahead_keeps_each_key_with_its_own_text(keyboard):
    events = [down(pygame.K_6), text("6"), down(pygame.K_RETURN), up(pygame.K_6), down(pygame.K_f), text("F")]
    assert keyboard.read(events, 1) == [
        KeyPress(Key.D6, 1, "6"),
        KeyPress(Key.OK, 1),
        KeyPress(Key.FOLD, 1, "F"),
    ]


def test_accented_letters_arrive_whole(keyboard):
    dead_key = [down(0), up(0), down(pygame.K_c), text("ć"), up(pygame.K_c)]
    alt_gr = [down(pygame.K_a, pygame.KMOD_RALT | pygame.KMOD_LCTRL), text("ą"), up(pygame.K_a)]
    composed = [text("ễ")]
    assert [press.text for press in keyboard.read(dead_key + alt_gr + composed, 1)] == ["ć", "ą", "ễ"]


def test_a_held_key_does_not_repeat_and_holds_once(keyboard):
    keyboard.read([down(pygame.K_f), text("f")], 0)
    assert keyboard.read([down(pygame.K_f), text("f")], 0.59) == []
    assert keyboard.read([text("f")], 0.61) == [KeyHold(Key.FOLD, 0.6)]
    assert keyboard.read([text("f")], 5) == []


@pytest.mark.parametrize("event", [up(pygame.K_f), down(pygame.K_LSHIFT)])
def test_letting_go_or_another_key_cancels_the_hold(keyboard, event):
    keyboard.read([down(pygame.K_f)], 0)
    assert keyboard.read([event], 0.3) + keyboard.read([], 1) == []


def test_a_shortcut_is_not_a_keypad_key(keyboard):
    assert (
        keyboard.read([down(pygame.K_c, pygame.KMOD_LCTRL), down(pygame.K_f, pygame.KMOD_LALT), text("f")], 0)
        == []
    )
