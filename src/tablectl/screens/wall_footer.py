"""The wall's lower strip: the tournament's figures, unless there is news."""

from tablectl.amounts import say
from tablectl.screens import card_row, theme, words
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas
from tablectl.views import EventView, PublicView, SeatView

_PRIZE_WIDTH = 190


def draw(canvas: Canvas, box: Box, view: PublicView, *, winners: bool) -> None:
    table = view.table
    canvas.fill(box, theme.PANEL)
    notices = []
    if table.floor_call is not None:
        reason = words.joined(f"Table {table.number}", table.floor_call)
        notices.append(("FLOOR", reason, theme.WHITE, theme.RED))
    if table.announcement:
        notices.append(("RULING", table.announcement, theme.INK, theme.WHITE))
    shown = [seat for seat in table.seats if seat.won and seat.best_five]
    if notices:
        for (label, text, ink, ground), cell in zip(notices, box.columns(len(notices)), strict=True):
            canvas.fill(cell, ground)
            badge, rest = cell.inset(30, 6).split_left(200, 26)
            canvas.tag(label, badge.inset(0, 18), 42, ground, ink, 10)
            canvas.paragraph(text, rest, 44, ink, bold=True)
    elif winners and shown and not words.in_hand(table):
        _winners(canvas, box, sorted(shown, key=lambda seat: -seat.won)[:3], view.event)
    else:
        _figures(canvas, box.inset(40), view)


def _winners(wall: Canvas, box: Box, seats: list[SeatView], event: EventView) -> None:
    """The three largest. Any others are still marked at their seats."""
    wall.fill(box.band(0, 3), theme.GOLD)
    for seat, cell in zip(seats, box.inset(30, 12).columns(len(seats), 30), strict=True):
        canvas = wall.within(cell, 720, 92)
        won = f"+{say(seat.won)}" if event.show_pot else "wins"
        cards_width = min(364, canvas.box.w * 0.4)
        room = canvas.box.w - cards_width - 20
        won_width = canvas.measure(won, 40, room / 2)
        name_width = canvas.measure(seat.name, 40, room - won_width - 14)
        width = max(name_width + 14 + won_width, canvas.measure(seat.hand_name, 34, room))
        whole = Box.around(canvas.box.cx, canvas.box.cy, cards_width + 20 + width, 92)
        cards, text = whole.split_left(cards_width, 20)
        card_row.draw(canvas, cards, seat.best_five)
        name, amount = text.band(0, 48).split_left(name_width, 14)
        canvas.text(seat.name, name, 40, least=0.7)
        canvas.text(won, amount, 40, theme.GOLD)
        canvas.text(seat.hand_name, text.band(50, 42), 34, theme.SOFT, bold=False)


def _figures(canvas: Canvas, box: Box, view: PublicView) -> None:
    event, to_break = view.event, view.clock.seconds_to_break
    if event.finished:
        figures = [("ENTRANTS", str(event.entrants))]
        if event.payouts:
            figures.append(("PRIZE POOL", words.money(event, sum(event.payouts))))
    else:
        figures = [("PLAYERS", f"{event.players_left} / {event.entrants}")]
        if view.clock.status == "waiting":
            figures.append(("STARTING STACK", say(event.starting_stack)))
        else:
            figures.append(("AVERAGE STACK", say(event.average_stack)))
        if to_break is not None and not view.clock.on_break:
            figures.append(("NEXT BREAK", _minutes(to_break)))
    prizes = () if event.finished else event.payouts[: int((box.w - 300 * len(figures)) / _PRIZE_WIDTH)]
    left, right = box.split_left(box.w - len(prizes) * _PRIZE_WIDTH)
    for (label, value), cell in zip(figures, left.columns(len(figures)), strict=True):
        _figure(canvas, cell, label, value, theme.WHITE)
    if prizes:
        canvas.fill(Box(right.x - 2, box.y + 22, 2, box.h - 44), theme.LINE)
    for index, cell in enumerate(right.columns(len(prizes))):
        label = f"{words.ordinal(index + 1).upper()} PRIZE"
        _figure(canvas, cell, label, words.money(event, prizes[index]), theme.GOLD)


def _figure(canvas: Canvas, cell: Box, label: str, value: str, colour: theme.Colour) -> None:
    canvas.text(label, cell.inset(10).band(14, 30), 24, theme.SOFT, "centre")
    canvas.text(value, cell.inset(12).band(46, 58), 52, colour, "centre", least=0.35)


def _minutes(seconds: int) -> str:
    """Not to the second: one running clock on a wall is enough."""
    hours, minutes = divmod(-(-seconds // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes} min"
