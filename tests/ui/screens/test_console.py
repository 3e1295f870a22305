"""Drawing straight to a TV: its mode, vsync and its sound."""

import os
from contextlib import closing

import pygame
import pytest

from tablectl.files.keymap_file import load_keymap
from tablectl.ui.screens import sounds, video
from tablectl.ui.screens.display import Display

TV = [(4096, 2160), (3840, 2160), (2560, 1440), (1920, 1080), (1680, 1050), (1280, 720)]


@pytest.fixture
def console(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(pygame.display, "list_modes", lambda display: TV)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    monkeypatch.setattr(sounds, "hdmi_device", lambda: "sysdefault:CARD=vc4hdmi1")


@pytest.fixture(autouse=True)
def _no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.delenv("AUDIODEV", raising=False)


def test_a_4k_tv_is_drawn_at_1080p_with_vsync_and_gets_the_chimes(console, monkeypatch):
    with closing(Display("both", True, None, load_keymap(), True, True)) as display:
        assert display.surfaces["both"].size == (1920, 1080)
        assert (os.environ["SDL_RENDER_VSYNC"], os.environ["AUDIODEV"]) == ("1", "sysdefault:CARD=vc4hdmi1")
        for smaller in ((1920, 1080), (1080, 1920), (800, 480)):
            monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda size=smaller: [size])
            assert video.capped_mode(0) is None


def test_sound_goes_to_the_socket_that_has_the_tv(tmp_path):
    for socket, status in ((1, "disconnected\n"), (2, "connected\n")):
        (folder := tmp_path / f"sys/class/drm/card1-HDMI-A-{socket}").mkdir(parents=True)
        (folder / "status").write_text(status)
    assert sounds.hdmi_device(tmp_path) is None
    for card in ("Headphones", "vc4hdmi0", "vc4hdmi1"):
        (tmp_path / "proc/asound" / card).mkdir(parents=True)
    assert sounds.hdmi_device(tmp_path) == "sysdefault:CARD=vc4hdmi1"
