"""Cards side by side."""

from collections.abc import Collection, Sequence

from tablectl.cards.card import Card
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas

_SHAPE = 0.74
_GAP = 0.06


def places(box: Box, count: int, *, centred: bool = True) -> list[Box]:
    """As tall as the box, or smaller if so many would not fit across it."""
    across = count * (_SHAPE + _GAP) - _GAP
    height = min(box.h, box.w / across) if count else 0
    left = box.cx - height * across / 2 if centred else box.x
    pitch = height * (_SHAPE + _GAP)
    return [Box(left + index * pitch, box.cy - height / 2, height * _SHAPE, height) for index in range(count)]


def draw(
    canvas: Canvas, box: Box, cards: Sequence[Card], *, lit: Collection[Card] = (), centred: bool = True
) -> None:
    """If any cards are `lit`, the others are dimmed."""
    for card, place in zip(cards, places(box, len(cards), centred=centred), strict=True):
        canvas.card(card, place, dimmed=bool(lit) and card not in lit)
