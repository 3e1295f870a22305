"""The director's message and the sponsors, on the wall."""

from msgspec.structs import replace

from tablectl.ui.screens import boards, theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.scene import Scene

# In a break, a sponsor gets one page in this many.
SPONSOR_EVERY = 3
_MESSAGE_HEIGHT = 130


def under_message(screen: Canvas, message: str) -> Canvas:
    """Draws any message, and returns the rest of the screen. The wall shrinks, so nothing is covered."""
    if not message:
        return screen
    canvas = screen.within(screen.box, 1600, 1080)
    band, rest = canvas.box.split_top(_MESSAGE_HEIGHT)
    canvas.fill(band, theme.WHITE)
    canvas.paragraph(message, band.inset(40, 4), 92, theme.INK, "centre", bold=True)
    return canvas.within(rest, rest.w, rest.h)


def sponsor_turn(scene: Scene) -> tuple[str, Scene]:
    """The sponsor whose turn it is, if any, and the scene with a beat that counts only the other pages."""
    view, sponsors = scene.view, scene.look.sponsors
    if not (sponsors and view and view.table.phase == "break") or view.event.finished or boards.urgent(view):
        return "", scene
    turn, at = divmod(scene.beat, SPONSOR_EVERY)
    if at == SPONSOR_EVERY - 1:
        return sponsors[turn % len(sponsors)], scene
    return "", replace(scene, beat=scene.beat - turn)
