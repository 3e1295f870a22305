"""The desk's preview: a sample night, drawn by the wall's own code. It runs in `club_worker`."""

import io
from pathlib import Path

from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.club_wall import Look
from tablectl.model.commands import Command
from tablectl.model.views import PublicView
from tablectl.rules.night import open_night, public_view, step
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.theme import THEMES

_SIZE = (960, 540)
_NAMES = ("Anna", "Marcus", "Priya", "Tom", "Mei", "Olu")
_HAND = (
    *(f"seat {number} {name}" for number, name in enumerate(_NAMES, 1)),
    "button 1", "track cards", "start", "hand",
    "card 2c 3c 4c 5c 6c 7c 2d 3d 4d 5d 6d 7d",
    "call", "fold", "call", "fold", "call", "check",
    "card 8c As Kh 9d",
)  # fmt: skip


def pictures(look: Look) -> dict[str, bytes]:
    """JPEGs of a hand, by the name of each theme, and of a break, by the file name of each sponsor."""
    import pygame

    from tablectl.ui.screens import wall, wall_club
    from tablectl.ui.screens.picture import Picture

    picture = Picture(wall.draw, pygame.Surface(_SIZE))

    def drawn(view: PublicView, look: Look, beat: int = 0) -> bytes:
        picture.draw_whole(Scene(view=view, pad=PadView(), look=look, beat=beat))
        pygame.image.save(picture.surface, file := io.BytesIO(), "wall.jpg")
        return file.getvalue()

    hand = _sample_hand()
    pause = replace(
        hand, clock=replace(hand.clock, on_break=True), table=replace(hand.table, phase="break", turn=None)
    )
    return {name: drawn(hand, replace(look, theme=name)) for name in THEMES} | {
        Path(path).name: drawn(pause, replace(look, sponsors=(path,)), wall_club.SPONSOR_EVERY - 1)
        for path in look.sponsors
    }


def _sample_hand() -> PublicView:
    night = open_night(load_house("standard"))
    for line in _HAND:
        command = parse_line(line)
        assert isinstance(command, Command)
        night = step(night, command).night
    return public_view(night)
