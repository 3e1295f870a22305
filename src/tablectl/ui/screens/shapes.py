"""Smooth-edged shapes, in pixels. pygame's polygons are jagged, so they are drawn large and scaled down."""

import math

import pygame
from pygame import Surface

from tablectl.ui.screens import theme
from tablectl.ui.screens.theme import Colour, Theme

Outline = list[tuple[float, float]]
# A surface, where it goes, and the part of it to copy.
Blit = tuple[Surface, tuple[int, int], tuple[int, int, int, int]]


def clear(size: tuple[int, int], colour: Colour) -> Surface:
    """Transparent, but of the colour to come, so that scaling leaves no dark fringe."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


def disc(radius: int, colour: Colour) -> Surface:
    large = clear((radius * 6, radius * 6), colour)
    pygame.draw.circle(large, colour, (radius * 3, radius * 3), radius * 3)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


def _solid(width: int, height: int) -> Surface:
    """An opaque surface with an odd row length. SDL copies aligned rows uncached, which is far slower."""
    return Surface((width | 1, height)).subsurface(0, 0, width, height)


def swatch(colour: Colour) -> Surface:
    surface = _solid(384, 48)
    surface.fill(colour)
    return surface


def tiled(rect: pygame.Rect, tile: Surface) -> list[Blit]:
    """Fills a rectangle with copies of a swatch. SDL's own fill is uncached, and several times slower."""
    left, top, width, height = rect
    across, down = tile.get_size()
    if width <= across and height <= down:
        return [(tile, (left, top), (0, 0, width, height))]
    return [
        (tile, (left + x, top + y), (0, 0, width - x, height - y))
        for y in range(0, height, down)
        for x in range(0, width, across)
    ]


def rounded(rect: pygame.Rect, tile: Surface, corners: Surface) -> list[Blit]:
    """`corners` is a disc of the swatch's colour, whose quarters round the rectangle."""
    radius = corners.get_width() // 2
    blits: list[Blit] = [
        (corners, (x, y), (left, top, radius, radius))
        for x, left in ((rect.left, 0), (rect.right - radius, radius))
        for y, top in ((rect.top, 0), (rect.bottom - radius, radius))
    ]
    for y in (rect.top, rect.bottom - radius):
        blits += tiled(pygame.Rect(rect.left + radius, y, rect.width - 2 * radius, radius), tile)
    return blits + tiled(rect.inflate(0, -2 * radius), tile)


def _curve(*points: tuple[float, float]) -> Outline:
    """A cubic Bézier curve."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = points
    outline = []
    for step in range(13):
        t = step / 12
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        outline.append((a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy))
    return outline


def _mirrored(half: Outline) -> Outline:
    return half + [(1 - x, y) for x, y in reversed(half)]


def _circle(x: float, y: float, radius: float) -> Outline:
    turns = (step * math.tau / 36 for step in range(36))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


_HEART = _mirrored(
    _curve((0.5, 0.24), (0.58, -0.06), (0.98, -0.02), (0.98, 0.32))
    + _curve((0.98, 0.32), (0.98, 0.56), (0.66, 0.72), (0.5, 0.99))
)
_STEM = _mirrored(_curve((0.53, 0.4), (0.52, 0.8), (0.56, 0.9), (0.69, 0.99)))
_DIAMOND = _mirrored(
    _curve((0.5, 0), (0.62, 0.19), (0.76, 0.36), (0.91, 0.5))
    + _curve((0.91, 0.5), (0.76, 0.64), (0.62, 0.81), (0.5, 1))
)
_SUITS = {
    "c": [_circle(0.5, 0.24, 0.23), _circle(0.25, 0.58, 0.23), _circle(0.75, 0.58, 0.23),
          _circle(0.5, 0.5, 0.13), _STEM],
    "d": [_DIAMOND],
    "h": [_HEART],
    "s": [[(0.5 + (x - 0.5) * 0.96, 0.85 - y * 0.86) for x, y in _HEART], _STEM],
}  # fmt: skip


def suit(letter: str, size: int, colour: Colour) -> Surface:
    side = size * 4
    large = clear((side, side), colour)
    for outline in _SUITS[letter]:
        pygame.draw.polygon(large, colour, [(x * side, y * side) for x, y in outline])
    return pygame.transform.smoothscale(large, (size, size))


def felt(width: int, height: int, rail: int, flat_top: bool, colours: Theme) -> Surface:
    """The table from above: a padded rail, a brass line, and cloth lit from the middle."""
    if not flat_top:
        return _oval(width, height, rail, colours)
    radius = max(1, min(height * 3 // 4, width // 2))
    oval, table = _oval(width, radius * 2, rail, colours), _solid(width, height)
    table.blit(oval, (0, height - radius), (0, radius, width, radius))
    table.blits([(oval, (0, y), (0, radius, width, 1)) for y in range(height - radius)], False)
    return table


def _oval(width: int, height: int, rail: int, colours: Theme) -> Surface:
    radius = (min(width, height) + 1) // 2
    # Every ring is a circle pulled apart at its middle, so one quarter is drawn and the rest copied.
    quarter = Surface((radius * 2, radius * 2))
    quarter.fill(colours.night)
    for inset in range(0, radius * 2, 2):
        colour = _felt_colour(inset / 2 / rail, inset / 2 / radius, colours)
        # Each ring is wider than the step, so that none leaves a gap.
        pygame.draw.circle(
            quarter, colour, (radius * 2, radius * 2), radius * 2 - inset, 5, draw_top_left=True
        )
    quarter = pygame.transform.smoothscale(quarter, (radius, radius))
    table = _solid(width, height)
    table.fill(quarter.get_at((radius - 1, radius - 1)))
    for y in range(radius):
        table.fill(quarter.get_at((radius - 1, y)), (0, y, width, 1))
        table.fill(quarter.get_at((radius - 1, y)), (0, height - 1 - y, width, 1))
    for right, x in enumerate((0, width - radius)):
        for low, y in enumerate((0, height - radius)):
            table.blit(pygame.transform.flip(quarter, bool(right), bool(low)), (x, y))
    return table


def _felt_colour(rails: float, depth: float, colours: Theme) -> Colour:
    """At `rails` rail-widths in from the edge, which is the share `depth` of the way to the middle."""
    if rails < 1:
        return theme.mix((17, 21, 30), (50, 57, 72), math.sin(rails * math.pi))
    if rails < 1.1:
        return theme.mix(theme.GOLD, colours.night, 0.35)
    cloth = theme.mix(colours.felt_edge, colours.felt, math.sin(depth * math.pi / 2))
    return theme.mix(cloth, colours.night, max(0.0, 1.7 - rails))
