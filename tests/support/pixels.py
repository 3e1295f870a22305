"""Reads a drawn screen back: its lettering, and its pixels."""

from functools import partial

import pygame

from tablectl.files.keymap_file import load_keymap
from tablectl.ui.screens import both, dealer, lettering, wall
from tablectl.ui.screens.canvas import Stamp
from tablectl.ui.screens.key_caps import KeyCaps
from tablectl.ui.screens.picture import Picture

_CAPS = KeyCaps(load_keymap())
PAINTERS = {
    "wall": wall.draw,
    "dealer": partial(dealer.draw, caps=None),
    "dealer with keys": partial(dealer.draw, caps=_CAPS),
    "both": partial(both.draw, caps=_CAPS),
}


def drawn(scene, screen="wall", size=(1280, 720)):
    picture = Picture(PAINTERS[screen], pygame.Surface(size))
    picture.draw(scene)
    return picture


def lines(picture):
    return [mark for mark in picture.marks if isinstance(mark, Stamp) and mark.make is lettering.render]


def wording(picture):
    return "\n".join(mark.args[0].text for mark in lines(picture))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def share_of(surface, colour):
    matching = pygame.mask.from_threshold(surface, colour, (2, 2, 2)).count()
    return matching / (surface.get_width() * surface.get_height())
