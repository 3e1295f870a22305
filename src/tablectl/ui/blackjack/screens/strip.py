"""The wall's lower strip at blackjack: who went out, what is played for, and who is waiting."""

from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.views import PublicView
from tablectl.ui.screens import theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_NAME_WIDTH = 290


def draw(canvas: Canvas, box: Rect, view: PublicView, game: BlackjackView, beat: int) -> None:
    table, event = view.table, view.event
    if table.news and not event.finished:
        canvas.fill(box, theme.GOLD)
        canvas.paragraph(words.joined(*table.news), box.inset(40, 4), 68, theme.INK, "centre", bold=True)
        return
    if event.finished:
        canvas.text("Thank you for playing", box, 44, theme.SOFT, "centre")
        return
    prize, rest = box.inset(40).split_left(300, 30)
    label, figure = "PLAYERS", str(sum(seat.status != "out" for seat in table.seats))
    if game.stage == "qualifier":
        label, figure = "TO THE FINAL TABLE", f"Top {game.advance}"
    elif game.host_prize:
        label, figure = "THE HOST'S PRIZE", game.host_prize
    canvas.text(label, prize.band(12, 28), 24, theme.SOFT)
    canvas.paragraph(figure, prize.band(42, 70), 52, theme.GOLD, bold=True)
    if game.waiting:
        _waiting(canvas, rest, game.waiting, beat)
    elif event.conduct and not words.before_play(view):
        canvas.text("HOUSE RULE", rest.band(12, 28), 24, theme.SKY, "right")
        canvas.paragraph(event.conduct[beat % len(event.conduct)], rest.band(42, 70), 50, align="right")


def _waiting(canvas: Canvas, box: Rect, names: tuple[str, ...], beat: int) -> None:
    """Draws the waiting list. The first name is always shown, and the rest take turns."""
    cells = box.band(44, 62).columns(max(2, int(box.w / _NAME_WIDTH)), 10)
    first, *others = enumerate(names, 1)
    each = len(cells) - 1
    start = beat % max(1, -(-len(others) // each)) * each
    canvas.text(words.joined("WAITING LIST", str(len(names))), box.band(12, 28), 24, theme.SKY)
    for (place, name), cell in zip([first, *others[start:]], cells, strict=False):
        canvas.fill(cell, theme.RAISED, 10)
        taken = canvas.text(str(place), cell.inset(14), 34, theme.SKY)
        canvas.text(name, cell.inset(14).split_left(taken, 14)[1], 44, least=0.6)
