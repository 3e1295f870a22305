"""The folded cards, for the director. They take the dealer's whole screen, until the next key."""

from tablectl.ui.screens import card_row, theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Secret


def draw(canvas: Canvas, box: Rect, secret: Secret) -> None:
    title, rest = box.split_top(46)
    text, rest = rest.split_top(64, 10)
    canvas.text(secret.title, title, 34, theme.GOLD)
    canvas.paragraph(secret.text, text, 23)
    count = len(secret.rows)
    columns = 2 if count * 70 > rest.h else 1
    for row, cell in zip(secret.rows, rest.grid(count, columns, 100, 4), strict=True):
        canvas.fill(cell, theme.PANEL, 8)
        label, value = cell.inset(14, 4).split_left(cell.w * 0.5, 10)
        canvas.text(row.label, label, min(28, label.h * 0.7), bold=False)
        card_row.draw(canvas, value, row.cards)
