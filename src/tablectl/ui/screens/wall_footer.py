"""The wall's lower strip: the night's figures, unless there is news."""

from typing import NamedTuple

from tablectl.model.amounts import say
from tablectl.model.season_views import SeasonView
from tablectl.model.views import EventView, HighHandView, PublicView, TableView
from tablectl.ui.blackjack.screens import strip
from tablectl.ui.screens import boards, card_row, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Odds, Scene

_PRIZE_WIDTH = 190
_LOGO_WIDTH = 200
# More than this many would be too small to read. The rest are still marked at their seats.
_MOST_SHOWN = 4
# Between hands, the season's leaders get one turn in this many.
_SEASON_EVERY = 4


class _Win(NamedTuple):
    name: str
    amount: int
    hand_name: str
    five: tuple[str, ...]


class _Notice(NamedTuple):
    label: str
    text: str
    ink: theme.Colour
    ground: theme.Colour


def draw(canvas: Canvas, box: Rect, view: PublicView, scene: Scene, *, winners: bool) -> None:
    table, odds = view.table, scene.odds if winners else None
    canvas.fill(box, theme.PANEL)
    if scene.players_url:
        box, corner = box.split_left(box.w - box.h)
        canvas.qr_code(scene.players_url, corner)
    notices = _notices(view, scene.beat)
    if scene.look.logo and not notices:
        corner, box = box.split_left(_LOGO_WIDTH)
        canvas.artwork(scene.look.logo, corner.inset(10, 10)._replace(x=corner.x + 20))
    if notices:
        for (label, text, ink, ground), cell in zip(notices, box.columns(len(notices)), strict=True):
            canvas.fill(cell, ground)
            badge, rest = cell.inset(30, 6).split_left(200, 26)
            canvas.tag(label, badge.inset(0, 18), 42, ground, ink, 10)
            canvas.paragraph(text, rest, 60 if len(notices) == 1 else 44, ink, bold=True)
    elif table.blackjack:
        strip.draw(canvas, box, view, table.blackjack, scene.beat)
    elif odds and len(odds.shares) <= _MOST_SHOWN:
        _race(canvas, box, table, odds)
    elif view.bounty_news and (scene.beat % 2 or not _has_other_news(view)):
        canvas.fill(box, theme.GOLD)
        text = view.bounty_news[-1 - scene.beat // 2 % len(view.bounty_news)]
        canvas.paragraph(text, box.inset(40, 4), 60, theme.INK, "centre", bold=True)
    elif view.event.hand_for_hand and not view.event.finished and (not _wins(table) or scene.beat % 2):
        canvas.fill(box, theme.GOLD)
        seats = view.event.seats_to_win
        paid = f"{seats} seat{'s' * (seats > 1)}" if seats else f"{len(view.event.payouts)} paid"
        text = words.joined("HAND FOR HAND", f"{view.event.players_left} left, {paid}")
        canvas.text(text, box.inset(40), 68, theme.INK, "centre")
    elif winners and not table.in_hand and (wins := _wins(table)):
        _winners(canvas, box, wins, view.event)
    elif scene.season and scene.beat % _SEASON_EVERY == _SEASON_EVERY - 1 and _between_hands(view):
        _season(canvas, box.inset(40), scene.season)
    elif view.event.features.plays_to_one:
        _figures(canvas, box.inset(40), view)
    else:
        _side_games(canvas, box.inset(40), view, scene.beat)


def _notices(view: PublicView, beat: int) -> list[_Notice]:
    """A call or a ruling stays up. The others take turns in the room that is left."""
    table, event = view.table, view.event
    fixed, others = [], []
    if table.floor_call is not None:
        reason = words.joined(f"Table {table.number}", table.floor_call)
        fixed.append(_Notice("FLOOR", reason, theme.WHITE, theme.RED))
    if table.announcement:
        fixed.append(_Notice("RULING", table.announcement.removeprefix("Ruling: "), theme.INK, theme.WHITE))
    if event.finished:
        return fixed
    for move in event.moves if not boards.urgent(view) else ():
        text = (
            f"{move.name} to table {move.table}, seat {move.seat}{', after the hand' * (not move.released)}"
        )
        others.append(_Notice("MOVE", text, theme.INK, theme.SKY))
    for seat in table.seats:
        if seat.deciding:
            text = (
                f"{seat.name}: {words.money(event, event.rebuy_price)} for {say(event.rebuy_chips)}, or out"
            )
            others.append(_Notice("RE-BUY?", text, theme.INK, theme.AMBER))
        elif seat.overdue:
            text = f"{seat.name}, table {table.number}, seat {seat.seat}"
            others.append(_Notice("OVERDUE", text, theme.INK, theme.AMBER))
    for offer in event.purchases if view.clock.add_on == "open" and not event.finished else ():
        if offer.kind == "addon":
            text = f"{words.money(event, offer.price)} for {say(offer.chips)}, until this break ends"
            others.append(_Notice("ADD-ON", text, theme.INK, theme.AMBER))
    return fixed + ([others[beat % len(others)]] if others and len(fixed) < 2 else [])


def _has_other_news(view: PublicView) -> bool:
    return view.event.hand_for_hand or (not view.table.in_hand and bool(_wins(view.table)))


def _rebuys(view: PublicView) -> list[tuple[str, str]]:
    seconds, price = view.clock.rebuy_seconds, view.event.reentry_price
    # There is room for one, and the re-buys have a time to beat.
    if not seconds and price is not None and view.clock.reentry_open and not view.event.finished:
        return [("RE-ENTRY", words.money(view.event, price))]
    return [("RE-BUYS CLOSE", words.minutes(seconds))] if seconds and not view.event.finished else []


def _wins(table: TableView) -> list[_Win]:
    """The largest wins to show. In a split pot, each half gets an equal share of the places."""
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


def _race(canvas: Canvas, box: Rect, table: TableView, odds: Odds) -> None:
    seats = [seat for seat in table.seats if seat.seat in odds.shares]
    for seat, cell in zip(seats, box.inset(40, 10).columns(len(seats), 50), strict=True):
        share = odds.shares[seat.seat]
        colour = theme.GREEN if share > max(odds.shares.values()) - 1e-9 else theme.WHITE
        line, bar = cell.split_top(cell.h - 14)
        taken = canvas.text(words.chance(odds, seat.seat), line, 76, colour, "right")
        canvas.text(seat.name, line._replace(w=line.w - taken - 20), 50, least=0.6)
        canvas.fill(bar, theme.RAISED)
        canvas.fill(bar._replace(w=bar.w * share), colour)


def _side_games(canvas: Canvas, box: Rect, view: PublicView, beat: int) -> None:
    event, table = view.event, view.table
    if event.high_hand:
        cell, box = box.split_left(min(760, box.w * 0.4) if event.high_hand.five else 300, 20)
        _high_hand(canvas, cell, event, event.high_hand)
    if event.finished:
        canvas.text("Thank you for playing", box, 44, theme.SOFT, "right" if event.high_hand else "centre")
        return
    for game in table.side_games:
        if game.name != "high-hand":
            cell, box = box.split_left(190)
            _figure(canvas, cell, game.title.upper(), words.money(event, game.amount), theme.GOLD)
    for label, value in _rebuys(view):
        cell, box = box.split_left(230)
        _figure(canvas, cell, label, value, theme.WHITE)
    notes = [("HOUSE RULE", rule) for rule in event.conduct]
    if event.officials:
        # Every other turn, since a player may need one at any moment.
        names = ", ".join(f"{table} {name}" for table, name in sorted(event.officials.items()))
        officials = ("OFFICIALS, BY TABLE", names)
        notes = [each for note in notes for each in (officials, note)] or [officials]
    if notes:
        label, text = notes[beat % len(notes)]
        canvas.text(label, box.band(4, 26), 24, theme.SKY, "right")
        canvas.paragraph(text, box.inset(10)._replace(w=box.w - 10).band(28, 88), 50, align="right")


def _high_hand(canvas: Canvas, box: Rect, event: EventView, best: HighHandView) -> None:
    if best.five:
        cards, box = box.split_left(box.w * 0.4, 16)
        card_row.hand(canvas, cards.inset(0, 16), 0, best.five)
    label = "HIGH HAND" if event.finished or not best.five else "HIGH HAND TO BEAT"
    canvas.text(words.joined(label, words.money(event, best.prize)), box.band(8, 30), 26, theme.GOLD)
    canvas.text(best.hand_name or "None yet", box.band(40, 38), 36)
    canvas.text(" & ".join(best.names), box.band(80, 30), 28, theme.SOFT, bold=False, least=0.7)


def _winners(wall: Canvas, box: Rect, wins: list[_Win], event: EventView) -> None:
    wall.fill(box.band(0, 3), theme.GOLD)
    for win, cell in zip(wins, box.inset(30, 12).columns(len(wins), 30), strict=True):
        canvas = wall.within(cell, 720, 92)
        won = f"+{say(win.amount)}" if event.show_pot else "wins"
        cards_width = min(364, canvas.box.w * 0.4)
        room = canvas.box.w - cards_width - 20
        won_width = canvas.measure(won, 40, room / 2)
        name_width = canvas.measure(win.name, 40, room - won_width - 14)
        width = max(name_width + 14 + won_width, canvas.measure(win.hand_name, 34, room))
        whole = Rect.around(canvas.box.cx, canvas.box.cy, cards_width + 20 + width, 92)
        cards, text = whole.split_left(cards_width, 20)
        card_row.draw(canvas, cards, win.five)
        name, amount = text.band(0, 48).split_left(name_width, 14)
        canvas.text(win.name, name, 40, least=0.7)
        canvas.text(won, amount, 40, theme.GOLD)
        canvas.text(win.hand_name, text.band(50, 42), 34, theme.SOFT, bold=False)


def _between_hands(view: PublicView) -> bool:
    table = view.table
    return not (table.in_hand or table.phase == "break" or view.event.finished or words.before_play(view))


def _season(canvas: Canvas, box: Rect, season: SeasonView) -> None:
    leaders = season.leaders[:_MOST_SHOWN]
    title, *cells = box.columns(len(leaders) + 1)
    _figure(canvas, title, "SEASON", season.name, theme.GOLD)
    for each, cell in zip(leaders, cells, strict=True):
        label = words.joined(words.ordinal(each.rank), words.points(each.points), each.movement)
        _figure(canvas, cell, label.upper(), each.name, theme.WHITE)


def _figures(canvas: Canvas, box: Rect, view: PublicView) -> None:
    event, to_break = view.event, view.clock.seconds_to_break
    if event.finished:
        figures = [("ENTRANTS", str(event.entrants))]
        if event.payouts:
            figures.append(("PRIZE POOL", words.money(event, sum(event.payouts))))
    else:
        figures = [("PLAYERS", f"{event.players_left} / {event.entrants}")]
        if view.clock.status == "waiting" and event.bounties.amount:
            figures.append(("BOUNTY", words.money(event, event.bounties.amount)))
        if view.clock.status == "waiting":
            figures.append(("STARTING STACK", say(event.starting_stack)))
        else:
            figures.append(("AVERAGE STACK", say(event.average_stack)))
        if to_break is not None and not view.clock.on_break:
            figures.append(("NEXT BREAK", words.minutes(to_break)))
        figures += _rebuys(view)
        if event.places and (last := event.places[0]).points is not None:
            figures.append(
                (f"{words.ordinal(last.place)}, for {words.points(last.points)}".upper(), last.name)
            )
    ladder = [(f"{words.ordinal(n).upper()} PRIZE", prize) for n, prize in enumerate(event.payouts, 1)]
    if seats := event.seats_to_win:
        ladder[:seats] = [(f"{seats} SEAT{'S' * (seats > 1)} OF", event.payouts[0])]
    prizes = [] if event.finished else ladder[: int((box.w - 300 * len(figures)) / _PRIZE_WIDTH)]
    left, right = box.split_left(box.w - len(prizes) * _PRIZE_WIDTH)
    for (label, value), cell in zip(figures, left.columns(len(figures)), strict=True):
        _figure(canvas, cell, label, value, theme.WHITE)
    if prizes:
        canvas.fill(Rect(right.x - 2, box.y + 22, 2, box.h - 44), theme.LINE)
    for (label, prize), cell in zip(prizes, right.columns(len(prizes)), strict=True):
        _figure(canvas, cell, label, words.money(event, prize), theme.GOLD)


def _figure(canvas: Canvas, cell: Rect, label: str, value: str, colour: theme.Colour) -> None:
    canvas.text(label, cell.inset(10).band(14, 30), 24, theme.SOFT, "centre")
    canvas.text(value, cell.inset(12).band(46, 58), 52, colour, "centre", least=0.35)
