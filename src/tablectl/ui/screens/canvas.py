"""What layouts draw on. It only lists fills and sprites (marks), for `Picture` to paint."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec

from pygame import Surface

from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.ui.screens import artwork, faces, lettering, qr_code, shapes, theme
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.theme import Colour

Align = Literal["left", "centre", "right"]
Pixels = tuple[int, int, int, int]
# A canvas's left and top in pixels, and its pixels to the unit.
_Frame = tuple[float, float, float]
_SLACK_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
# The widest digit and a colon, as shares of the size.
_DIGIT, _COLON = 0.66, 0.3


class Fill(NamedTuple):
    rect: Pixels
    colour: Colour
    radius: int
    # What a click or a touch on it presses.
    key: Key | None = None


class Stamp(NamedTuple):
    """The sprite `make(*args)`."""

    rect: Pixels
    make: Callable[..., Surface]
    args: tuple[Any, ...]


Mark = Fill | Stamp
Given = ParamSpec("Given")


class MarkList:
    """A frame's marks, and for each of its parts what it was given and the marks that it made."""

    def __init__(self, last: "MarkList | None" = None) -> None:
        self.marks: list[Mark] = []
        self.parts: dict[Hashable, tuple[object, list[Mark]]] = {}
        self.last_parts: dict[Hashable, tuple[object, list[Mark]]] = last.parts if last else {}


class Canvas:
    """Part of a screen, with its own origin and unit. Later marks cover earlier ones."""

    def __init__(self, mark_list: MarkList, pixels: Rect, scale: float = 1) -> None:
        self._mark_list = mark_list
        self._marks = mark_list.marks
        self._frame = pixels.x, pixels.y, scale
        self._scale = scale
        self.box = Rect(0, 0, pixels.w / scale, pixels.h / scale)

    def within(self, box: Rect, width: float, height: float) -> "Canvas":
        """`box` as a canvas of at least `width` by `height` units, and exactly one of the two."""
        pixels = Rect(*_pixels(self._frame, box))
        return Canvas(self._mark_list, pixels, max(0.01, min(pixels.w / width, pixels.h / height)))

    def part(
        self, draw: Callable[Concatenate["Canvas", Given], None], *args: Given.args, **kwargs: Given.kwargs
    ) -> None:
        """Calls `draw(self, ...)`, or reuses its marks if the last frame made the same call."""
        place, given = (draw, self._frame), (args, kwargs)
        start = len(self._marks)
        last_given, marks = self._mark_list.last_parts.get(place, (None, []))
        if last_given == given:
            self._marks.extend(marks)
        else:
            draw(self, *args, **kwargs)
        self._mark_list.parts[place] = given, self._marks[start:]

    def fill(self, box: Rect, colour: Colour, radius: float = 0) -> None:
        self._marks.append(_fill(self._frame, box, colour, radius))

    def button(self, key: Key, box: Rect, colour: Colour, radius: float) -> None:
        self._marks.append(_fill(self._frame, box, colour, radius)._replace(key=key))

    def text(
        self,
        text: str,
        box: Rect,
        size: float,
        colour: Colour = theme.WHITE,
        align: Align = "left",
        *,
        bold: bool = True,
        least: float = 0.5,
    ) -> float:
        """One line, its capitals centred on the box's height. Returns the width that it took."""
        stamp = _line(self._frame, text[: lettering.LONGEST], box, size, colour, align, bold, least)
        if stamp.rect[2]:
            self._marks.append(stamp)
        return stamp.rect[2] / self._scale

    def measure(self, text: str, size: float, room: float) -> float:
        """The width of a box that just holds this bold text."""
        return min(room, (_fit(self._scale, text, size, True, room, 0.5).width + 2) / self._scale)

    def paragraph(
        self,
        text: str,
        box: Rect,
        size: float,
        colour: Colour = theme.WHITE,
        align: Align = "left",
        *,
        bold: bool = False,
    ) -> None:
        """Wrapped, and centred on the box's height."""
        _, _, width, height = _pixels(self._frame, box)
        runs = lettering.wrap(text[: lettering.LONGEST], round(size * self._scale), bold, width, height)
        pitch = max((run.size for run in runs), default=0) * lettering.LINE_PITCH / self._scale
        top = (box.h - pitch * len(runs)) / 2
        for index, run in enumerate(runs):
            if run.width:
                self._marks.append(
                    _placed(self._frame, run, box.band(top + index * pitch, pitch), colour, align)
                )

    def digits(self, text: str, box: Rect, size: float, colour: Colour) -> None:
        """A time, centred, with each digit in a cell of one width so that nothing shifts as it counts."""
        shares = [_COLON if digit == ":" else _DIGIT for digit in text]
        size = min(size, box.w / sum(shares))
        x = box.cx - size * sum(shares) / 2
        for digit, share in zip(text, shares, strict=True):
            # A colon sits on the baseline, which looks low between figures.
            lift = size * 0.09 if digit == ":" else 0
            cell = Rect.around(x + size * share / 2, box.cy - lift, size, box.h)
            self.text(digit, cell, size, colour, "centre")
            x += size * share

    def tag(self, text: str, box: Rect, size: float, ink: Colour, ground: Colour, radius: float = 99) -> None:
        self.fill(box, ground, radius)
        self.text(text, box.inset(min(box.h, box.w) * 0.12), size, ink, "centre")

    def card(self, card: Card, box: Rect, *, dimmed: bool = False) -> None:
        width, height = self._size(box)
        self._stamp(box, width, height, faces.face, card, width, height, dimmed)

    def suit(self, letter: str, box: Rect, colour: Colour) -> None:
        side = min(self._size(box))
        self._stamp(box, side, side, shapes.suit, letter, side, colour)

    def qr_code(self, address: str, box: Rect) -> None:
        side = min(self._size(box))
        self._stamp(box, side, side, qr_code.sprite, address, side)

    def artwork(self, path: str, box: Rect) -> None:
        """One of the club's pictures. `Picture` leaves it out until it is ready."""
        width, height = self._size(box)
        self._stamp(box, width, height, artwork.fitted, path, width, height)

    def felt(self, box: Rect, rail: float, *, flat_top: bool = False) -> None:
        (width, height), pixels = self._size(box), max(1, round(rail * self._scale))
        self._stamp(box, width, height, shapes.felt, width, height, pixels, flat_top)

    def sprite(self, box: Rect, make: Callable[..., Surface], *args: Hashable) -> None:
        """`make` is given the box's width and height in pixels, and then `args`."""
        width, height = self._size(box)
        self._stamp(box, width, height, make, width, height, *args)

    def _stamp(
        self, box: Rect, width: int, height: int, make: Callable[..., Surface], *args: Hashable
    ) -> None:
        x, y, _, _ = _pixels(self._frame, box)
        self._marks.append(Stamp((x, y, width, height), make, args))

    def _size(self, box: Rect) -> tuple[int, int]:
        """The box's size in pixels. It does not depend on position, so one sprite serves everywhere."""
        return max(4, round(box.w * self._scale)), max(4, round(box.h * self._scale))


def _pixels(frame: _Frame, box: Rect) -> Pixels:
    x, y, scale = frame
    x, y = x + box.x * scale, y + box.y * scale
    left, top = round(x), round(y)
    return left, top, max(0, round(x + box.w * scale) - left), max(0, round(y + box.h * scale) - top)


# Most of what a hand draws, an earlier hand drew in the same place.
@lru_cache(maxsize=1024)
def _fill(frame: _Frame, box: Rect, colour: Colour, radius: float) -> Fill:
    rect = _pixels(frame, box)
    return Fill(rect, colour, min(round(radius * frame[2]), rect[2] // 2, rect[3] // 2))


@lru_cache(maxsize=1024)
def _line(
    frame: _Frame, text: str, box: Rect, size: float, colour: Colour, align: Align, bold: bool, least: float
) -> Stamp:
    return _placed(frame, _fit(frame[2], text, size, bold, box.w, least), box, colour, align)


def _fit(scale: float, text: str, size: float, bold: bool, room: float, least: float) -> lettering.Run:
    return lettering.fit(text[: lettering.LONGEST], round(size * scale), bold, int(room * scale), least)


def _placed(frame: _Frame, run: lettering.Run, box: Rect, colour: Colour, align: Align) -> Stamp:
    left, top, scale = frame
    x = left + box.x * scale + (box.w * scale - run.width) * _SLACK_BEFORE[align]
    y = top + box.cy * scale - run.size * (lettering.ASCENT - lettering.CAP_HEIGHT / 2)
    return Stamp((round(x), round(y - 0.5), run.width, run.height), lettering.render, (run, colour))
