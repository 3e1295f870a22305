"""The wall: picks the page that suits the moment, and frames it."""

from tablectl.screens import theme, wall_clock, wall_footer, wall_pages, wall_table, words
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas
from tablectl.screens.scene import Scene
from tablectl.views import PublicView

_TITLE_HEIGHT = 54
_FOOTER_HEIGHT = 116


def draw(screen: Canvas, scene: Scene) -> None:
    canvas = screen.within(screen.box, 1600, 1080)
    title, page = canvas.box.split_top(_TITLE_HEIGHT)
    view = scene.view
    if view is None:
        wall_pages.welcome(canvas, canvas.box)
    else:
        _page(canvas, page, view)
    if scene.not_saving:
        canvas.fill(title, theme.RED)
        canvas.text(
            words.joined("NOT SAVING", scene.not_saving), title.inset(40), 36, align="centre", least=0.8
        )
    elif view is not None:
        _title(canvas, title, view)


def _page(canvas: Canvas, page: Box, view: PublicView) -> None:
    body, footer = page.split_top(page.h - _FOOTER_HEIGHT)
    if view.event.finished:
        wall_pages.results(canvas, body, view.event)
        wall_footer.draw(canvas, footer, view, winners=view.table.tracking != "clock")
    elif view.table.tracking == "clock" or view.table.phase == "break":
        wall_clock.page(canvas, body, view)
        wall_footer.draw(canvas, footer, view, winners=False)
    else:
        header, table = body.split_top(min(290, 214 + (canvas.box.h - 1080) / 4))
        canvas.part(wall_clock.header, header, view.clock)
        started = view.clock.status != "waiting"
        canvas.part(wall_table.draw, table.inset(0, 10), view.table, view.event, started=started)
        wall_footer.draw(canvas, footer, view, winners=True)


def _title(canvas: Canvas, box: Box, view: PublicView) -> None:
    canvas.fill(box, theme.PANEL)
    left, right = box.inset(40).columns(2, 30)
    canvas.text(view.event.title, left, 30, theme.GOLD, least=0.8)
    if view.table.tracking != "clock" and not view.event.finished:
        last_hand = wall_table.outcome(view.table, view.event) if view.table.phase == "break" else ""
        text = f"Last hand: {last_hand}" if last_hand else words.hand(view.table, view.event.title)
        canvas.text(text, right, 28, theme.SOFT, "right", bold=False, least=0.8)
