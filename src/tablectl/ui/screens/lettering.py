"""Measures, fits and renders text, in pixels."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import pygame

from tablectl.ui.screens import typefaces
from tablectl.ui.screens.theme import Colour

# Inter's proportions, as shares of its size.
ASCENT = 0.969
CAP_HEIGHT = 0.727
LINE_PITCH = 1.24
# Text comes only in these sizes, so that few fonts are ever open.
_SIZES = sorted({round(5 * 1.07**step) for step in range(88)})
# No box holds more, and it bounds what the caches below keep.
LONGEST = 600


class Run(NamedTuple):
    """One line, as it will be drawn."""

    text: str
    size: int
    bold: bool
    width: int
    height: int


def _size(text: str, size: int, bold: bool) -> tuple[int, int]:
    sizes = [font.size(piece) for font, piece in typefaces.pieces(text, size, bold)]
    return sum(width for width, _ in sizes), max(height for _, height in sizes)


def _step_down(size: float) -> int:
    return _SIZES[max(0, bisect_right(_SIZES, size) - 1)]


def _printable(text: str) -> str:
    """SDL_ttf refuses a null or half a surrogate pair, and would break the line at a newline."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(letter if letter.isprintable() else " " for letter in composed).strip()


@lru_cache(maxsize=1024)
def _run(text: str, size: int, bold: bool) -> Run:
    return Run(text, size, bold, *_size(text, size, bold))


def _cut(text: str, size: int, bold: bool, width: int) -> Run:
    def shortened(length: int) -> Run:
        return _run(text[:length].rstrip() + "…", size, bold)

    fitting = bisect_right(range(len(text)), width, key=lambda length: shortened(length).width)
    return shortened(fitting - 1) if fitting else _run("", size, bold)


@lru_cache(maxsize=1024)
def fit(text: str, size: int, bold: bool, width: int, least: float) -> Run:
    """Shrinks to no less than the share `least` of `size`, and then ends in an ellipsis."""
    text = _printable(text)
    smallest = _step_down(size * least)
    run = _run(text, _step_down(size), bold)
    while run.width > width and run.size > smallest:
        guess = min(run.size - 1, run.size * width / run.width)
        run = _run(text, max(smallest, _step_down(guess)), bold)
    return run if run.width <= width else _cut(text, run.size, bold, width)


@lru_cache(maxsize=128)
def wrap(text: str, size: int, bold: bool, width: int, height: int) -> tuple[Run, ...]:
    """Lines that fit the box, at down to half of `size`; what is left then is cut with an ellipsis."""
    words = _printable(text).split()
    size = measured = _step_down(size)
    smallest = _step_down(size / 2)
    widths = _widths(words, size, bold)
    while True:
        # Scaling the widths finds a likely size cheaply, but hinting can change them, so it is then measured.
        across = width * measured / size
        lines = _break(words, widths, across)
        room = max(1, int(height / (size * LINE_PITCH)))
        if size > smallest and (len(lines) > room or max(widths, default=0) > across):
            size = _step_down(size - 1)
        elif size != measured:
            measured, widths = size, _widths(words, size, bold)
        else:
            break
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    return tuple(fit(line, size, bold, width, 0.9) for line in lines)


def _widths(words: list[str], size: int, bold: bool) -> list[int]:
    return [_size(word + " ", size, bold)[0] for word in words]


def _break(words: list[str], widths: list[int], room: float) -> list[str]:
    lines: list[str] = []
    used = 0
    for word, width in zip(words, widths, strict=True):
        if lines and used + width <= room:
            lines[-1] += " " + word
            used += width
        else:
            lines.append(word)
            used = width
    return lines


def render(run: Run, colour: Colour) -> pygame.Surface:
    inter = typefaces.font(typefaces.INTER, run.size, run.bold, "")
    pieces = typefaces.pieces(run.text, run.size, run.bold)
    if len(pieces) == 1 and pieces[0][0] is inter:
        return inter.render(run.text, True, colour)
    surface, x = pygame.Surface((run.width, run.height), pygame.SRCALPHA), 0
    for font, piece in pieces:
        if width := font.size(piece)[0]:
            surface.blit(font.render(piece, True, colour), (x, inter.get_ascent() - font.get_ascent()))
            x += width
    return surface
