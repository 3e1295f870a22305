"""Keeps a surface up to date with a layout, repainting only where its marks have changed."""

from collections.abc import Callable

from pygame import Rect, Surface

from tablectl.screens import shapes, theme
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas, Fill, Mark
from tablectl.screens.scene import Scene
from tablectl.screens.sprites import SMALLEST_BUDGET, Sprites

Painter = Callable[[Canvas, Scene], None]


class Picture:
    def __init__(self, painter: Painter, surface: Surface) -> None:
        self.surface = surface
        self.marks: list[Mark] = []
        self._painter = painter
        self._sprites = Sprites(max(SMALLEST_BUDGET, surface.get_width() * surface.get_height() * 6))

    def draw(self, scene: Scene) -> bool:
        """Whether any of the surface was repainted."""
        whole = self.surface.get_rect()
        marks: list[Mark] = [Fill((0, 0, whole.w, whole.h), theme.NIGHT, 0)]
        self._painter(Canvas(marks, Box(0, 0, whole.w, whole.h)), scene)
        changed = set(marks).symmetric_difference(self.marks)
        self.marks = marks
        rects = [Rect(mark.rect) for mark in marks]
        for area in _merged([Rect(mark.rect) for mark in changed]):
            self.surface.set_clip(area)
            for index in area.collidelistall(rects):
                self._paint(marks[index], rects[index])
        self.surface.set_clip(None)
        return bool(changed)

    def _paint(self, mark: Mark, rect: Rect) -> None:
        if not isinstance(mark, Fill):
            self.surface.blit(self._sprites.get(mark.make, *mark.args), rect, ((0, 0), rect.size))
        elif mark.radius:
            corners = self._sprites.get(shapes.disc, mark.radius, mark.colour)
            shapes.fill_rounded(self.surface, rect, mark.colour, corners)
        else:
            self.surface.fill(mark.colour, rect.clip(self.surface.get_clip()))


def _merged(rects: list[Rect]) -> list[Rect]:
    """Areas that cover all the rectangles and do not overlap."""
    areas: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(areas)) >= 0:
            rect.union_ip(areas.pop(index))
        areas.append(rect)
    return areas
