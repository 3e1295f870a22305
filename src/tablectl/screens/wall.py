"""The wall: picks the page that suits the moment, and frames it."""

from tablectl.screens import (
    ledger_page,
    theme,
    wall_clock,
    wall_footer,
    wall_game,
    wall_pages,
    wall_table,
    words,
)
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas
from tablectl.screens.scene import Odds, Scene
from tablectl.views import PublicView

_TITLE_HEIGHT = 54
_FOOTER_HEIGHT = 116
_RULES_WIDTH = 540


def draw(screen: Canvas, scene: Scene) -> None:
    canvas = screen.within(screen.box, 1600, 1080)
    title, page = canvas.box.split_top(_TITLE_HEIGHT)
    view = scene.view
    if view is None:
        wall_pages.welcome(canvas, canvas.box)
    else:
        _page(canvas, page, view, scene.odds)
    if scene.not_saving:
        canvas.fill(title, theme.RED)
        canvas.text(
            words.joined("NOT SAVING", scene.not_saving), title.inset(40), 36, align="centre", least=0.8
        )
    elif view is not None:
        _title(canvas, title, view)


def _page(canvas: Canvas, page: Box, view: PublicView, odds: Odds | None) -> None:
    event, table = view.event, view.table
    body, footer = page.split_top(page.h - _FOOTER_HEIGHT)
    if event.finished:
        if event.ledger:
            ledger_page.draw(canvas, body.inset(40, 20), event, event.ledger)
        elif event.format == "rounds":
            wall_clock.chip_counts(canvas, Box.around(body.cx, body.cy, 900, body.h - 60), table.seats)
        else:
            wall_pages.results(canvas, body, event)
        wall_footer.draw(
            canvas, footer, view, winners=table.tracking != "clock" and event.format == "tournament"
        )
    elif event.format != "cash" and (table.tracking == "clock" or table.phase == "break"):
        wall_clock.page(canvas, _beside_rules(canvas, body, view), view)
        wall_footer.draw(canvas, footer, view, winners=False)
    else:
        header, felt = body.split_top(min(290, 214 + (canvas.box.h - 1080) / 4))
        if event.format == "tournament":
            canvas.part(wall_clock.header, header, view.clock)
        else:
            wall_game.header(canvas, header, view)
        felt = _beside_rules(canvas, felt, view).inset(0, 10)
        started = view.clock.status != "waiting" or table.hand_number > 0
        canvas.part(wall_table.draw, felt, table, event, odds, started=started)
        wall_footer.draw(canvas, footer, view, winners=True, odds=odds)


def _beside_rules(canvas: Canvas, box: Box, view: PublicView) -> Box:
    """Shows the house's rules before play and in breaks, and returns the room that is left."""
    before_play = view.clock.status == "waiting" and not view.table.hand_number
    if not view.event.conduct or not (before_play or view.table.phase == "break"):
        return box
    rules, rest = box.split_left(_RULES_WIDTH)
    wall_game.conduct(canvas, rules.inset(16, 16), view.event.conduct)
    return rest


def _title(canvas: Canvas, box: Box, view: PublicView) -> None:
    canvas.fill(box, theme.PANEL)
    left, right = box.inset(40).columns(2, 30)
    canvas.text(view.event.title, left, 30, theme.GOLD, least=0.8)
    if view.table.tracking != "clock" and not view.event.finished:
        last_hand = wall_table.outcome(view.table, view.event) if view.table.phase == "break" else ""
        text = f"Last hand: {last_hand}" if last_hand else words.hand(view.table, view.event.title)
        canvas.text(text, right, 28, theme.SOFT, "right", bold=False, least=0.8)
