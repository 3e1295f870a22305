"""A menu or question on the dealer's screen."""

from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.screens import theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.key_caps import KeyCaps
from tablectl.ui.screens.rect import Rect

_ROOMY = 100


def is_long(pad: PadView) -> bool:
    """Whether it needs the room of the stacks and the key map too."""
    details = sum(bool(choice.detail) for choice in pad.choices)
    return details > 6 or (details > 0 and len(pad.choices) > 8)


def height_of(text: str, size: float, width: float) -> float:
    """Estimates the height of wrapped text. Inter's letters are a little over half as wide as tall."""
    return (int(len(text) * size * 0.56 / max(1, width)) + 1) * size * 1.3


def draw(canvas: Canvas, box: Rect, pad: PadView, caps: KeyCaps | None) -> None:
    title, rest = box.split_top(46)
    canvas.paragraph(pad.title, title, 34, theme.GOLD, bold=True)
    if pad.text:
        size = 21 if pad.choices else 28
        room = max(rest.h * 0.35, rest.h - 70 * len(pad.choices))
        height = min(height_of(pad.text, size, rest.w), room)
        text, rest = rest.split_top(height + 4, 10)
        canvas.paragraph(pad.text, text, size)
    count = len(pad.choices)
    detailed = any(choice.detail for choice in pad.choices)
    columns = 2 if count * (70 if detailed else 50) > rest.h and (rest.w > 800 or not detailed) else 1
    for choice, cell in zip(pad.choices, rest.grid(count, columns, 110 if detailed else 60, 4), strict=True):
        _choice(canvas, cell, choice, caps.name(choice.key) if caps else "")


def _choice(canvas: Canvas, cell: Rect, choice: Choice, keyboard: str) -> None:
    canvas.button(choice.key, cell, theme.PANEL, 8)
    inner = cell.inset(5, 1)
    if choice.detail and cell.h < _ROOMY and not keyboard:
        # With little height, the sentence runs under the key as well, to stay large enough to read.
        inner, detail = inner.split_top(inner.h * 0.36)
        canvas.paragraph(choice.detail, detail.inset(3), 22, theme.SOFT)
        choice = Choice(key=choice.key, label=choice.label)
    side, text = inner.split_left(42 if len(choice.key.value) < 3 else 76, 9)
    cap = Rect.around(side.cx, side.cy, side.w, min(46, side.h - 4))
    canvas.fill(cap, theme.WHITE, 7)
    if keyboard:
        cap, hint = cap.split_top(cap.h * 0.55)
        canvas.text(keyboard, hint.inset(3), hint.h * 0.8, theme.LINE, "centre")
    canvas.text(choice.key.value, cap.inset(4), min(32, cap.h * 0.85), theme.INK, "centre")
    if choice.detail:
        text = text.inset(0, max(0, text.h - 86) / 3)
        label, detail = text.split_top(text.h * 0.33)
        canvas.text(choice.label, label, min(26, label.h * 0.98), least=0.7)
        canvas.paragraph(choice.detail, detail, 22, theme.SOFT)
    else:
        canvas.text(choice.label, text, min(26, text.h * 0.85), least=0.6)
