"""The wall: picks the page that suits the moment, and frames it."""

from tablectl.model.views import PublicView
from tablectl.ui.blackjack.screens import felt as blackjack_felt
from tablectl.ui.blackjack.screens import header as blackjack_header
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import (
    boards,
    ledger_page,
    set_up_codes,
    theme,
    wall_board,
    wall_clock,
    wall_club,
    wall_footer,
    wall_game,
    wall_pages,
    wall_story,
    wall_table,
    words,
)
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Scene

_TITLE_HEIGHT = 54
_FOOTER_HEIGHT = 116
_RULES_WIDTH = 540


def draw(screen: Canvas, scene: Scene) -> None:
    screen = wall_club.under_message(screen, scene.look.message)
    canvas = screen.within(screen.box, 1600, 1080)
    title, page = canvas.box.split_top(_TITLE_HEIGHT)
    view = scene.view
    if scene.codes:
        set_up_codes.draw(canvas, page, scene.codes)
    elif view is None:
        wall_pages.welcome(canvas, canvas.box, scene.look.logo)
    elif view.event.called_off:
        wall_pages.called_off(canvas, page, view.event)
    else:
        _current_page(canvas, page, view, scene)
    canvas.fill(title, theme.RED if scene.not_saving else theme.PANEL if view else theme.NIGHT)
    if scene.broadcast:
        notice, title = title.split_left(560)
        canvas.fill(notice, theme.GOLD)
        canvas.text(scene.broadcast, notice.inset(16), 28, theme.INK, "centre")
    line = title.inset(40)
    if view and view.event.licence:
        licence = f"Licence {view.event.licence}"
        line = line._replace(w=line.w - 40 - canvas.text(licence, line.columns(3)[2], 30, align="right"))
    if scene.not_saving:
        canvas.text(words.joined("NOT SAVING", scene.not_saving), line, 36, align="centre", least=0.8)
    elif scene.wall_only and scene.offline:
        canvas.text(
            "Out of touch with the floor: a pause would not show here", line, 30, theme.AMBER, "centre"
        )
    elif view is not None:
        _title(canvas, line, view)


def _current_page(canvas: Canvas, page: Rect, view: PublicView, scene: Scene) -> None:
    """The usual page, then each list that matters now, then the QR code."""
    body, footer = page.split_top(page.h - _FOOTER_HEIGHT)
    sponsor, scene = wall_club.sponsor_turn(scene)
    if sponsor:
        canvas.artwork(sponsor, wall_board.heading(canvas, body, view, "WITH THANKS TO").inset(0, 12))
        wall_footer.draw(canvas, footer, view, scene, winners=False)
        return
    urgent = boards.urgent(view) * 2
    if urgent:
        # The blinds get a turn too, in case nobody confirms the moves.
        turn, at = divmod(scene.beat, len(urgent) + 1)
        if at == len(urgent):
            _page(canvas, body, footer, view, scene, turn)
            return
        board: boards.Board | wall_story.StoryPage = urgent[at]
    else:
        lists: list[boards.Board | wall_story.StoryPage] = [*boards.in_turn(view)]
        lists += [*wall_story.pages(view, scene.story), *boards.season(view, scene.season)]
        idle = not view.event.finished and (words.before_play(view) or view.table.phase == "break")
        turn, at = divmod(scene.beat, 1 + len(lists) + (idle and bool(scene.players_url)))
        if not at:
            _page(canvas, body, footer, view, scene, turn)
            return
        board = lists[at - 1] if at <= len(lists) else boards.Board("ON YOUR PHONE", (), ())
    body = wall_board.heading(canvas, body, view, board.title, board.page)
    if isinstance(board, wall_story.StoryPage):
        canvas.part(board.draw, body, board.story)
    elif board.lines:
        canvas.part(wall_board.draw, body, board)
    else:
        wall_board.address(canvas, body, scene.players_url)
    wall_footer.draw(canvas, footer, view, scene, winners=False)


def _page(canvas: Canvas, body: Rect, footer: Rect, view: PublicView, scene: Scene, turn: int) -> None:
    event, table = view.event, view.table
    game, winners = table.blackjack, False
    if game and not table.seats and not event.finished and (tables := boards.tables(event)):
        board = tables[turn % len(tables)]
        canvas.part(wall_board.draw, wall_board.heading(canvas, body, view, board.title, board.page), board)
    # The hand that decided a final gets a turn among the results.
    elif game and (not event.finished or (game.over and game.spots and turn % 3 == 2)):
        header, felt = body.split_top(blackjack_header.HEIGHT)
        canvas.part(blackjack_header.draw, header, table, game, paused=view.clock.status == "paused")
        rule = event.conduct[turn % len(event.conduct)] if event.conduct and words.before_play(view) else ""
        stacks = event.show_stacks and words.counts_chips(table)
        canvas.part(blackjack_felt.draw, felt, table, game, rule, stacks=stacks)
    elif event.finished:
        if event.ledger and event.show_results:
            ledger_page.draw(canvas, body.inset(40, 20), event, event.ledger)
        elif event.features.ledger:
            middle = Rect.around(body.cx, body.cy, body.w - 160, 260)
            canvas.text("The game is closed", middle.band(0, 150), 120, theme.GOLD, "centre")
            canvas.text("See the host to settle up", middle.band(170, 90), 64, theme.SOFT, "centre")
        elif event.features.rounds and not event.places:
            wall_clock.chip_counts(canvas, Rect.around(body.cx, body.cy, 900, body.h - 60), table.seats)
        else:
            wall_pages.results(canvas, body, event)
        winners = table.tracking != "clock" and event.features.plays_to_one
    elif not event.features.ledger and (table.tracking == "clock" or table.phase == "break"):
        wall_clock.page(canvas, _beside_rules(canvas, body, view, turn), view)
    else:
        header, felt = body.split_top(min(290, 214 + (canvas.box.h - 1080) / 4))
        if event.features.rising_blinds:
            canvas.part(wall_clock.header, header, view.clock)
        else:
            wall_game.header(canvas, header, view, scene.beat)
        felt = _beside_rules(canvas, felt, view, turn).inset(0, 10)
        started = view.clock.status != "waiting" or table.hand_number > 0
        canvas.part(wall_table.draw, felt, table, event, scene.odds, started=started)
        winners = True
    wall_footer.draw(canvas, footer, view, scene, winners=winners)


def _beside_rules(canvas: Canvas, box: Rect, view: PublicView, turn: int) -> Rect:
    """Shows the house's rules before play and in breaks, and returns the room that is left."""
    if not view.event.conduct or not (words.before_play(view) or view.table.phase == "break"):
        return box
    rules, rest = box.split_left(_RULES_WIDTH)
    wall_game.conduct(canvas, rules.inset(16, 16), view.event.conduct, turn)
    return rest


def _title(canvas: Canvas, box: Rect, view: PublicView) -> None:
    left, right = box.columns(2, 30)
    canvas.text(view.event.title, left, 30, theme.GOLD, least=0.8)
    if game := view.table.blackjack:
        canvas.text(phrases.stage(game), right, 30, theme.SOFT, "right")
    elif view.table.tracking != "clock" and not view.event.finished:
        last_hand = wall_table.outcome(view.table, view.event) if view.table.phase == "break" else ""
        text = f"Last hand: {last_hand}" if last_hand else words.hand(view.table, view.event.title)
        canvas.text(text, right, 28, theme.SOFT, "right", bold=False, least=0.8)
