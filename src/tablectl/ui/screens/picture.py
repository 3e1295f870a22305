"""Keeps a surface up to date with a layout, repainting only where its marks have changed."""

from collections.abc import Callable
from concurrent.futures import Future, wait

from pygame import Rect, Surface

from tablectl.model.card import DECK, RANKS, SUITS, Card
from tablectl.model.club_wall import USUAL_THEME
from tablectl.model.keys import Key
from tablectl.ui.screens import artwork, faces, lettering, shapes, theme
from tablectl.ui.screens.canvas import Canvas, Fill, Mark, MarkList, Stamp
from tablectl.ui.screens.rect import Rect as LayoutRect
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.sprites import SMALLEST_BUDGET, Sprites

Painter = Callable[[Canvas, Scene], None]
# Every rank and every suit.
_SAMPLE_CARDS = [rank + SUITS[index % len(SUITS)] for index, rank in enumerate(RANKS)]


class Picture:
    def __init__(self, painter: Painter, surface: Surface, wake: Callable[[], None] = lambda: None) -> None:
        """`wake` is called, on another thread, when one of the club's pictures is ready to be drawn."""
        self.surface = surface
        self._theme = theme.named(USUAL_THEME)
        self._swaps = theme.swaps(self._theme)
        self._artwork = artwork.Artwork(wake)
        self._awaited: list[Future[Surface]] = []
        self._ready: dict[Mark, Surface] = {}
        self._mark_list = MarkList()
        self._painter = painter
        budget = max(SMALLEST_BUDGET, surface.get_width() * surface.get_height() * 4)
        # Apart, so that sentences, which are seldom seen twice, never push out names, figures and corners.
        self._small, self._large = Sprites(budget * 2 // 3), Sprites(budget * 5 // 6)
        self._small_pixels = budget // 1600
        self._last: set[Mark] = set()
        self._card_sizes: set[tuple[int, int]] = set()
        self._cards_to_prepare: list[tuple[Card, int, int]] = []

    @property
    def marks(self) -> list[Mark]:
        return self._mark_list.marks

    @property
    def has_new_artwork(self) -> bool:
        return any(each.done() for each in self._awaited)

    def draw_whole(self, scene: Scene) -> None:
        """For a still: it waits for the club's pictures."""
        self.draw(scene)
        wait(self._awaited)
        self.draw(scene)

    def draw(self, scene: Scene) -> list[Rect]:
        """Returns the areas repainted."""
        whole = self.surface.get_rect()
        mark_list = MarkList(self._mark_list)
        canvas = Canvas(mark_list, LayoutRect(0, 0, whole.w, whole.h))
        canvas.fill(canvas.box, theme.NIGHT)
        self._painter(canvas, scene)
        self._mark_list, marks = mark_list, mark_list.marks
        if (colours := theme.named(scene.look.theme)) is not self._theme:
            self._theme, self._swaps, self._last = colours, theme.swaps(colours), set()
        self._awaited, self._ready = [], {}
        if scene.look.logo or scene.look.sponsors:
            marks = [mark for mark in marks if isinstance(mark, Fill) or self._is_ready(mark)]
        before, self._last = self._last, set(marks)
        changed = before ^ self._last
        areas = _merged([rect for mark in changed if (rect := whole.clip(mark.rect))])
        rects = [Rect(mark.rect) for mark in marks] if areas else []
        for area in areas:
            self.surface.set_clip(area)
            self.surface.blits(self._showing(area, marks, rects), False)
        self.surface.set_clip(None)
        return areas

    def key_at(self, x: float, y: float) -> Key | None:
        buttons = (mark for mark in reversed(self.marks) if isinstance(mark, Fill) and mark.key)
        return next((mark.key for mark in buttons if Rect(mark.rect).collidepoint(x, y)), None)

    def warm(self) -> bool:
        """Gets a rank and a suit ready, in a size that has been seen. False once there are none left.

        They are what makes a card slow to draw, and take far less memory than a deck in every size.
        """
        if not self._cards_to_prepare:
            return False
        faces.face(*self._cards_to_prepare.pop(), dimmed=False)
        return True

    def _is_ready(self, mark: Stamp) -> bool:
        if mark.make is not artwork.fitted:
            return True
        if not (sprite := self._artwork.sprite(*mark.args)).done():
            self._awaited.append(sprite)
            return False
        self._ready[mark] = sprite.result()
        return True

    def _painted(self, colour: theme.Colour) -> theme.Colour:
        return self._swaps.get(colour, colour)

    def _showing(self, area: Rect, marks: list[Mark], rects: list[Rect]) -> list[shapes.Blit]:
        """What paints the area, leaving out all that lies under a mark that covers it."""
        blits: list[shapes.Blit] = []
        for index in reversed(area.collidelistall(rects)):
            mark, rect = marks[index], rects[index]
            hides = rect.contains(area) and _hides(mark, rect, area)
            if isinstance(mark, Fill) and (hides or not mark.radius):
                own = shapes.tiled(
                    rect.clip(area), self._large.get(shapes.swatch, self._painted(mark.colour))
                )
            else:
                own = self._blits_of(mark, rect)
            blits[:0] = own
            if hides:
                break
        return blits

    def _blits_of(self, mark: Mark, rect: Rect) -> list[shapes.Blit]:
        if isinstance(mark, Fill):
            colour = self._painted(mark.colour)
            corners = self._small.get(shapes.disc, mark.radius, colour)
            return shapes.rounded(rect, self._large.get(shapes.swatch, colour), corners)
        if mark.make is faces.face and mark.args[0] in DECK and rect.size not in self._card_sizes:
            self._card_sizes.add(rect.size)
            self._cards_to_prepare += [(card, *rect.size) for card in _SAMPLE_CARDS]
        args = mark.args
        if mark.make is lettering.render or mark.make is shapes.suit:
            args = *args[:-1], self._painted(args[-1])
        elif mark.make is shapes.felt:
            args = *args, self._theme
        get = (self._small if rect.w * rect.h <= self._small_pixels else self._large).get
        sprite = self._ready[mark] if mark.make is artwork.fitted else get(mark.make, *args)
        return [(sprite, rect.topleft, (0, 0, *rect.size))]


def _hides(mark: Mark, rect: Rect, area: Rect) -> bool:
    """Whether the mark is solid all over this part of it."""
    if isinstance(mark, Fill):
        corners = -2 * mark.radius
        return rect.inflate(corners, 0).contains(area) or rect.inflate(0, corners).contains(area)
    return mark.make is shapes.felt


def _merged(rects: list[Rect]) -> list[Rect]:
    """Areas that cover all the rectangles and do not overlap."""
    areas: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(areas)) >= 0:
            rect.union_ip(areas.pop(index))
        areas.append(rect)
    return areas
