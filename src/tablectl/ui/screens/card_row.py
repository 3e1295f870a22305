"""Cards side by side."""

from collections.abc import Collection, Sequence

from tablectl.model.card import Card
from tablectl.ui.screens import faces, theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_SHAPE = 0.74
_GAP = 0.06
# In a crowded hand: the slimmest card, and how much of each face-down card shows.
_SLIMMEST = 0.46
_PEEK = 0.16


def places(box: Rect, count: int, *, centred: bool = True) -> list[Rect]:
    """As tall as the box, or smaller if so many would not fit across it."""
    across = count * (_SHAPE + _GAP) - _GAP
    height = min(box.h, box.w / across) if count else 0
    left = box.cx - height * across / 2 if centred else box.x
    pitch = height * (_SHAPE + _GAP)
    return [
        Rect(left + index * pitch, box.cy - height / 2, height * _SHAPE, height) for index in range(count)
    ]


def draw(
    canvas: Canvas, box: Rect, cards: Sequence[Card], *, lit: Collection[Card] = (), centred: bool = True
) -> None:
    """If any cards are `lit`, the others are dimmed."""
    for card, place in zip(cards, places(box, len(cards), centred=centred), strict=True):
        canvas.card(card, place, dimmed=bool(lit) and card not in lit)


def hand(canvas: Canvas, box: Rect, down: int, up: Sequence[Card], *, lit: Collection[Card] = ()) -> None:
    """Face-down cards overlap, and all grow slimmer before they grow shorter, to keep the ranks large."""
    whole, tucked = len(up) + bool(down), max(0, down - 1)
    if not whole or box.h <= 0:
        return
    fixed = tucked * _PEEK + (whole - 1) * _GAP
    shape = max(_SLIMMEST, min(_SHAPE, (box.w / box.h - fixed) / whole))
    height = min(box.h, box.w / (fixed + whole * shape))
    x = box.cx - height * (fixed + whole * shape) / 2
    for index, card in enumerate((faces.BACK,) * down + tuple(up)):
        place = Rect(x, box.bottom - height, height * shape, height)
        canvas.card(card, place, dimmed=bool(lit) and card not in lit)
        x += height * (_PEEK if index < tucked else shape + _GAP)


def fan(canvas: Canvas, box: Rect, cards: Sequence[Card], *, dimmed: bool = False) -> None:
    """In the order dealt. They grow slimmer before they grow shorter, to keep the ranks large."""
    if not cards or box.h <= 0 or box.w <= 0:
        return
    gaps = (len(cards) - 1) * _GAP / 2
    shape = max(_SLIMMEST, min(_SHAPE, (box.w / box.h - gaps) / len(cards)))
    height = min(box.h, box.w / (gaps + len(cards) * shape))
    row = Rect.around(box.cx, box.cy, height * (gaps + len(cards) * shape), height)
    for card, place in zip(cards, row.columns(len(cards), height * _GAP / 2), strict=True):
        canvas.card(card, place, dimmed=dimmed)


def felt_suits(canvas: Canvas, x: float, y: float) -> None:
    """The four suits printed on an empty felt, centred on this point."""
    for index, suit in enumerate("shcd"):
        place = Rect.around(x + (index - 1.5) * 96, y, 70, 70)
        canvas.suit(suit, place, theme.mix(theme.FELT, theme.FELT_EDGE, 0.7))
