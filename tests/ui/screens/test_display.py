import os
import subprocess
import sys
import threading

import pygame
import pytest

from tablectl.files.keymap_file import load_keymap
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tablectl.ui.screens import sounds
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.video import has_screen
from tests.support.pixels import drawn, pixels
from tests.support.scenes import FLOP, SCENES, WAITING, vary

# A wait that nothing ends would hang the run for this long, which nobody could miss.
FOR_EVER = 3600


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    displays = []

    def open_display(layout="wall", sound=False, headless=False):
        displays.append(Display(layout, False, (640, 360), load_keymap(), True, sound, headless))
        displays[-1].wait(0)
        return displays[-1]

    yield open_display
    for display in displays:
        display.close()


def test_it_draws_only_when_the_scene_or_window_changes(opened):
    display = opened()
    assert [display.draw(scene) for scene in (FLOP, vary(FLOP), WAITING)] == [True, False, True]
    pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
    display.wait(FOR_EVER)
    assert display.draw(WAITING)


def test_separate_screens_save_what_they_show(opened, tmp_path):
    display = opened("separate", headless=True)
    display.draw(FLOP)
    wall, dealer = display.save(tmp_path / "new", "flop")
    assert (wall.name, dealer.name) == ("flop-wall.png", "flop-dealer.png")
    assert pixels(pygame.image.load(wall)) == pixels(drawn(FLOP, "wall", (640, 360)).surface)
    with pytest.raises(SetupError, match="Pick another folder"):
        display.save(wall, "flop")


@pytest.mark.parametrize("headless", [True, False])
def test_a_wake_from_another_thread_ends_the_wait(opened, headless):
    display = opened(headless=headless)
    threading.Thread(target=display.wake).start()
    assert display.wait(FOR_EVER) == []


def test_a_key_ends_the_wait(opened):
    display = opened()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_f, mod=0))
    assert [press.key for press in display.wait(FOR_EVER)] == [Key.FOLD]


@pytest.mark.parametrize(
    "event",
    [pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LCTRL)],
)
def test_closing(opened, event):
    display = opened("separate")
    assert not display.closed
    pygame.event.post(event)
    assert display.wait(FOR_EVER) == []
    assert display.closed


def test_a_driver_that_shows_nothing_is_no_screen(opened):
    opened()
    assert not has_screen()


def clock(**fields):
    return vary(FLOP, clock=fields)


def shot_clock(seconds):
    return vary(FLOP, table={"shot_clock_seconds": seconds})


@pytest.mark.parametrize(
    ("before", "after", "cue"),
    [
        (clock(seconds_left=1), clock(level=8), "level"),
        (clock(status="waiting"), FLOP, "level"),
        (FLOP, clock(on_break=True), "break"),
        (clock(on_break=True), clock(level=8), "resume"),
        (clock(seconds_left=61), clock(seconds_left=60), "last minute"),
        (clock(seconds_left=63), clock(seconds_left=58), "last minute"),
        (shot_clock(1), shot_clock(0), "shot clock"),
        (clock(seconds_left=60), clock(seconds_left=59), None),
        (clock(seconds_left=30, status="paused"), clock(seconds_left=30), None),
        (shot_clock(0), shot_clock(0), None),
        (shot_clock(1), shot_clock(None), None),
        (SCENES["welcome"], clock(seconds_left=30), None),
    ],
)
def test_cues(before, after, cue):
    assert sounds.cue(before.view, after.view) == cue


def test_a_new_level_is_heard(opened):
    display = opened(sound=True)
    display.draw(FLOP)
    assert not pygame.mixer.get_init() or not pygame.mixer.get_busy()
    display.draw(clock(level=8))
    assert any(pygame.mixer.Channel(0).get_sound().get_raw())


def test_with_no_sound_card_it_runs_and_logs_one_line():
    program = (
        "from tablectl.ui.screens.display import Display\n"
        "from tablectl.files.keymap_file import load_keymap\n"
        "from tablectl.ui.screens.sounds import Speaker\n"
        "Display('both', False, None, load_keymap(), True, True).close()\n"
        "Speaker().play('level')"
    )
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "alsa", "AUDIODEV": "absent"}
    env.pop("PYGAME_HIDE_SUPPORT_PROMPT", None)
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (0, "", 1)
    assert done.stderr.startswith("No chimes: the sound device absent cannot be opened")
