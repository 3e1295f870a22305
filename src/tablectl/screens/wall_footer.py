"""The wall's lower strip: the night's figures, unless there is news."""

from typing import NamedTuple

from tablectl.amounts import say
from tablectl.screens import card_row, theme, words
from tablectl.screens.box import Box
from tablectl.screens.canvas import Canvas
from tablectl.screens.scene import Odds
from tablectl.views import EventView, HighHandView, PublicView, TableView

_PRIZE_WIDTH = 190
# More than this many would be too small to read. The rest are still marked at their seats.
_MOST_SHOWN = 4


class _Win(NamedTuple):
    name: str
    amount: int
    hand_name: str
    five: tuple[str, ...]


def draw(canvas: Canvas, box: Box, view: PublicView, *, winners: bool, odds: Odds | None = None) -> None:
    table = view.table
    canvas.fill(box, theme.PANEL)
    notices = []
    if table.floor_call is not None:
        reason = words.joined(f"Table {table.number}", table.floor_call)
        notices.append(("FLOOR", reason, theme.WHITE, theme.RED))
    if table.announcement:
        notices.append(("RULING", table.announcement, theme.INK, theme.WHITE))
    if notices:
        for (label, text, ink, ground), cell in zip(notices, box.columns(len(notices)), strict=True):
            canvas.fill(cell, ground)
            badge, rest = cell.inset(30, 6).split_left(200, 26)
            canvas.tag(label, badge.inset(0, 18), 42, ground, ink, 10)
            canvas.paragraph(text, rest, 44, ink, bold=True)
    elif odds and len(odds.shares) <= _MOST_SHOWN:
        _race(canvas, box, table, odds)
    elif winners and not words.in_hand(table) and (wins := _wins(table)):
        _winners(canvas, box, wins, view.event)
    elif view.event.format == "tournament":
        _figures(canvas, box.inset(40), view)
    else:
        _side_games(canvas, box.inset(40), view)


def _wins(table: TableView) -> list[_Win]:
    """The largest, but every half's best comes before any half's second."""
    if not table.halves:
        shown = sorted((seat for seat in table.seats if seat.won and seat.best_five), key=lambda s: -s.won)
        return [_Win(seat.name, seat.won, seat.hand_name, seat.best_five) for seat in shown[:3]]
    halves: dict[str, dict[int, _Win]] = {}
    for award in table.awards:
        if award.five:
            half = halves.setdefault(award.half, {})
            amount = award.amount + (half[award.seat].amount if award.seat in half else 0)
            name = words.joined(words.HALVES[award.half], award.hand_name)
            half[award.seat] = _Win(award.name, amount, name, award.five)
    each = _MOST_SHOWN // max(1, len(halves))
    return [win for half in halves.values() for win in sorted(half.values(), key=lambda w: -w.amount)[:each]]


def _race(canvas: Canvas, box: Box, table: TableView, odds: Odds) -> None:
    seats = [seat for seat in table.seats if seat.seat in odds.shares]
    for seat, cell in zip(seats, box.inset(40, 10).columns(len(seats), 50), strict=True):
        share = odds.shares[seat.seat]
        colour = theme.GREEN if share > max(odds.shares.values()) - 1e-9 else theme.WHITE
        line, bar = cell.split_top(cell.h - 14)
        taken = canvas.text(words.chance(odds, seat.seat), line, 76, colour, "right")
        canvas.text(seat.name, line._replace(w=line.w - taken - 20), 50, least=0.6)
        canvas.fill(bar, theme.RAISED)
        canvas.fill(bar._replace(w=bar.w * share), colour)


def _side_games(canvas: Canvas, box: Box, view: PublicView) -> None:
    event, table = view.event, view.table
    if event.high_hand:
        cell, box = box.split_left(min(760, box.w * 0.4), 20)
        _high_hand(canvas, cell, event, event.high_hand)
    if event.finished:
        canvas.text("Thank you for playing", box, 44, theme.SOFT, "right" if event.high_hand else "centre")
        return
    for game in table.side_games:
        if game.name != "high-hand":
            cell, box = box.split_left(190)
            _figure(canvas, cell, game.title.upper(), words.money(event, game.amount), theme.GOLD)
    if event.conduct:
        # A new one with each hand, so that nothing moves on the wall while someone is thinking.
        rule = event.conduct[table.hand_number % len(event.conduct)]
        canvas.text("HOUSE RULE", box.band(10, 28), 24, theme.SKY, "right")
        canvas.paragraph(rule, box.inset(10)._replace(w=box.w - 10).band(40, 70), 40, align="right")


def _high_hand(canvas: Canvas, box: Box, event: EventView, best: HighHandView) -> None:
    if best.five:
        cards, box = box.split_left(box.w * 0.4, 16)
        card_row.hand(canvas, cards.inset(0, 16), 0, best.five)
    label = "HIGH HAND" if event.finished or not best.five else "HIGH HAND TO BEAT"
    canvas.text(words.joined(label, words.money(event, best.prize)), box.band(8, 30), 26, theme.GOLD)
    canvas.text(best.hand_name or "None yet", box.band(40, 38), 36)
    canvas.text(" & ".join(best.names), box.band(80, 30), 28, theme.SOFT, bold=False, least=0.7)


def _winners(wall: Canvas, box: Box, seats: list[_Win], event: EventView) -> None:
    wall.fill(box.band(0, 3), theme.GOLD)
    for seat, cell in zip(seats, box.inset(30, 12).columns(len(seats), 30), strict=True):
        canvas = wall.within(cell, 720, 92)
        won = f"+{say(seat.amount)}" if event.show_pot else "wins"
        cards_width = min(364, canvas.box.w * 0.4)
        room = canvas.box.w - cards_width - 20
        won_width = canvas.measure(won, 40, room / 2)
        name_width = canvas.measure(seat.name, 40, room - won_width - 14)
        width = max(name_width + 14 + won_width, canvas.measure(seat.hand_name, 34, room))
        whole = Box.around(canvas.box.cx, canvas.box.cy, cards_width + 20 + width, 92)
        cards, text = whole.split_left(cards_width, 20)
        card_row.draw(canvas, cards, seat.five)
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
