"""Why the table cannot start, on the TV. Under systemd nobody is there to read standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import pygame

from tablectl.model.refusal import SetupError
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens import theme, video
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.picture import Picture
from tablectl.ui.screens.scene import Scene

# Long enough to read and photograph, and short enough that a corrected file is soon picked up.
SECONDS = 30.0


@contextmanager
def shown_on_screen() -> Iterator[None]:
    """Shows a `SetupError` on the screen, and then raises it again."""
    try:
        yield
    except SetupError as error:
        # Not standard input, which the systemd unit ties to the console.
        if not sys.stderr.isatty() and video.has_screen():
            with suppress(SetupError, pygame.error):
                _show(str(error))
        raise


def draw(screen: Canvas, scene: Scene, message: str) -> None:
    canvas = screen.within(screen.box, 1600, 900)
    title, rest = canvas.box.split_top(170)
    canvas.fill(title, theme.RED)
    canvas.text("The table cannot start", title.inset(80), 92)
    text, hint = rest.inset(80, 30).split_top(rest.h - 150)
    canvas.paragraph(message, text, 60)
    canvas.text("Correct the file, and the table starts at its next try.", hint, 44, theme.SOFT, bold=False)


def _show(message: str) -> None:
    window = video.open_window("tablectl", pygame.display.get_desktop_sizes()[0], 0)
    deadline, stale = time.monotonic() + SECONDS, True
    try:
        while True:
            if stale:
                picture = Picture(partial(draw, message=message), window.get_surface())
                picture.draw(Scene(view=None, pad=PadView()))
                window.flip()
            kinds = {event.type for event in pygame.event.get()}
            if kinds & {pygame.QUIT, pygame.WINDOWCLOSE, pygame.KEYDOWN} or time.monotonic() >= deadline:
                return
            stale = bool(kinds & {pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED})
            time.sleep(0.1)
    finally:
        window.destroy()
