"""Keeps a surface up to date with a layout, repainting only where its marks have changed."""

from collections.abc import Callable

from pygame import Rect, Surface

from tablectl.screens import shapes, theme
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas, Fill, Mark, Sheet
from tablectl.screens.scene import Scene
from tablectl.screens.sprites import SMALLEST_BUDGET, Sprites

Painter = Callable[[Canvas, Scene], None]


class Picture:
    def __init__(self, painter: Painter, surface: Surface) -> None:
        self.surface = surface
        self._sheet = Sheet()
        self._painter = painter
        self._sprites = Sprites(max(SMALLEST_BUDGET, surface.get_width() * surface.get_height() * 6))

    @property
    def marks(self) -> list[Mark]:
        return self._sheet.marks

    def draw(self, scene: Scene) -> list[Rect]:
        """Returns the areas repainted."""
        whole = self.surface.get_rect()
        before = self.marks
        sheet = Sheet(self._sheet)
        canvas = Canvas(sheet, Box(0, 0, whole.w, whole.h))
        canvas.fill(canvas.box, theme.NIGHT)
        self._painter(canvas, scene)
        self._sheet, marks = sheet, sheet.marks
        changed = (whole.clip(mark.rect) for mark in set(marks).symmetric_difference(before))
        areas = _merged([rect for rect in changed if rect])
        rects = [mark.rect for mark in marks]
        for area in areas:
            self.surface.set_clip(area)
            for index in area.collidelistall(rects):
                self._paint(marks[index], Rect(rects[index]))
        self.surface.set_clip(None)
        return areas

    def _paint(self, mark: Mark, rect: Rect) -> None:
        if not isinstance(mark, Fill):
            self.surface.blit(self._sprites.get(mark.make, *mark.args), rect, ((0, 0), rect.size))
        elif mark.radius:
            corners = self._sprites.get(shapes.disc, mark.radius, mark.colour)
            shapes.fill_rounded(self.surface, rect, self._sprites.get(shapes.swatch, mark.colour), corners)
        else:
            shapes.fill(self.surface, rect, self._sprites.get(shapes.swatch, mark.colour))


def _merged(rects: list[Rect]) -> list[Rect]:
    """Areas that cover all the rectangles and do not overlap."""
    areas: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(areas)) >= 0:
            rect.union_ip(areas.pop(index))
        areas.append(rect)
    return areas
