"""The QR codes that bring a phone to the box's set-up."""

from tablectl.ui.screens import theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Codes


def draw(screen: Canvas, box: Rect, codes: Codes) -> None:
    canvas = screen.within(box, 1500, 1000)
    title, rest = canvas.box.inset(40, 20).split_top(100, 10)
    canvas.text(codes.title, title, 76, theme.GOLD, "centre")
    if codes.failure:
        failure, rest = rest.split_top(110, 10)
        canvas.fill(failure, theme.AMBER, 12)
        canvas.paragraph(codes.failure, failure.inset(20, 4), 38, theme.INK, "centre", bold=True)
    if not codes.codes:
        canvas.paragraph(codes.note, rest.inset(120, 120), 64, align="centre")
        return
    rest, note = rest.split_top(rest.h - 100)
    canvas.paragraph(codes.note, note, 42, theme.SOFT, "centre")
    for number, (code, cell) in enumerate(
        zip(codes.codes, rest.columns(len(codes.codes), 60), strict=True), 1
    ):
        heading, cell = cell.split_top(80, 10)
        canvas.text(f"{number}. " * (len(codes.codes) > 1) + code.title, heading, 54, align="centre")
        picture, words = cell.split_top(min(cell.h - 140, cell.w), 10)
        canvas.qr_code(code.data, Rect.around(picture.cx, picture.cy, picture.h, picture.h))
        for index, line in enumerate(code.lines):
            canvas.text(line, words.band(60 * index, 60), 46, theme.SKY, "centre")
