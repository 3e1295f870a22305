"""A page of a list on the wall, and the page with the QR code. Both keep the clock in sight."""

from tablectl.model.views import PublicView
from tablectl.ui.screens import theme, wall_clock, words
from tablectl.ui.screens.boards import LINES, Board, Line
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_SIZE = 60
_FIGURE = 0.64 * _SIZE


def heading(canvas: Canvas, box: Rect, view: PublicView, title: str, page: str = "") -> Rect:
    """Draws the title and the clock, and returns the space under them."""
    top, rest = box.inset(40, 8).split_top(100)
    clock, style = view.clock, wall_clock.style_of(view.clock)
    left, right = top.split_left(top.w * 0.66, 20)
    canvas.text(words.joined(title, page), left, 72, theme.GOLD)
    features = view.event.features
    if view.event.finished or not (features.rising_blinds or features.rounds):
        return rest
    if clock.status != "running" or clock.seconds_left is None:
        canvas.text(style.note, right, 52, style.accent, "right")
    else:
        stage, time = right.split_left(right.w - 260, 10)
        canvas.text(wall_clock.stage(clock, view.event.round), stage, 48, style.accent, "right")
        canvas.digits(words.time(clock.seconds_left), time, 80, style.digits)
    return rest


def draw(wall: Canvas, box: Rect, board: Board) -> None:
    count = 1 if len(board.lines) <= LINES else 2
    rows = -(-len(board.lines) // count)
    # A short list is drawn larger.
    canvas = wall.within(box, 1840 if count == 2 or len(board.headings) > 2 else 1100, 34 + 76 * max(rows, 6))
    area = canvas.box
    if count == 1 and len(board.headings) <= 2:
        area = Rect.around(area.cx, area.cy, min(area.w, 1300), area.h)
    widths = [
        max(len(text) * 19, *(len(line.figures[n]) * _FIGURE for line in board.lines))
        + (24 if count == 2 else 50)
        for n, text in enumerate(board.headings)
    ]
    rank = max(len(line.rank) for line in board.lines) * 28
    for index, lane in enumerate(area.columns(count, 36)):
        for text, cell in zip(board.headings, _cells(lane.band(0, 30).inset(18), widths), strict=True):
            canvas.text(text, cell, 28, theme.SOFT, "right")
        for row, line in enumerate(board.lines[index * rows : (index + 1) * rows]):
            _line(canvas, lane.band(34 + row * 76, 71), line, rank, widths)


def _cells(row: Rect, widths: list[float]) -> list[Rect]:
    """The cells for a row's figures: at its right, and never more than two thirds of it."""
    share = min(1, row.w * 0.66 / max(1, sum(widths)))
    return [row._replace(x=row.right - sum(widths[n:]) * share, w=w * share) for n, w in enumerate(widths)]


def _line(canvas: Canvas, box: Rect, line: Line, rank_width: float, widths: list[float]) -> None:
    canvas.fill(box, theme.PANEL, 10)
    row = box.inset(18)
    cells = _cells(row, widths)
    used = [cell.x for cell, figure in zip(cells, line.figures, strict=True) if figure]
    rank, name = row._replace(w=min(used, default=row.right) - row.x).split_left(
        rank_width, 16 if rank_width else 0
    )
    canvas.text(line.rank, rank, 44, theme.SOFT)
    canvas.text(line.name, name, _SIZE, least=0.6)
    for left, (figure, cell) in enumerate(zip(line.figures, cells, strict=True), -len(cells)):
        # In turn, so that table 2, seat 10 is never read as 210.
        canvas.text(figure, cell, _SIZE, theme.GOLD if left % 2 else theme.SKY, "right")


def address(canvas: Canvas, box: Rect, url: str) -> None:
    side = min(box.h - 30, box.w * 0.45)
    code, text = Rect.around(box.cx, box.cy, min(box.w, 1700), side).split_left(side, 60)
    canvas.qr_code(url, code)
    canvas.paragraph(
        "Scan for your seat, the clock and the standings", text.band(0, side * 0.55), 84, bold=True
    )
    canvas.paragraph("Join the room's Wi-Fi first", text.band(side * 0.58, 80), 56, theme.SOFT)
    canvas.text(url, text.band(side * 0.58 + 110, 80), 64, theme.SKY)
