"""One blackjack player on the wall: their hands on the felt, above a name plate."""

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView, SpotView
from tablectl.model.views import SeatView, TableView
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import card_row, faces, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.theme import Colour

_PLATE, _STATUS = 124, 42
_Tag = tuple[str, Colour, Colour]


def draw(
    canvas: Canvas, box: Rect, seat: SeatView, table: TableView, game: BlackjackView, *, stacks: bool
) -> None:
    above, below = box.split_top(box.h - _PLATE - _STATUS)
    plate, status_box = below.split_top(_PLATE)
    if tag := _status(seat, table, game, stacks):
        text, ink, ground = tag
        canvas.fill(status_box.inset(6).band(-20, _STATUS + 20), ground, 12)
        canvas.text(text, status_box.inset(14).band(2, _STATUS - 2), 30, ink, "centre", least=0.4)
    _plate(canvas, plate, seat, table, game, stacks)
    above = above.inset(2)._replace(h=above.h - 10)
    if note := _note(seat, table, game):
        above, line = above.split_top(above.h - 42, 4)
        canvas.tag(note[0], line, 30, note[1], note[2], 10)
    spots = [spot for spot in game.spots if (spot.seat, spot.name) == (seat.seat, seat.name)]
    if len(spots) == 1:
        _hand(canvas, above, spots[0])
    elif spots:
        height = min(above.h, len(spots) * 170)
        cells = above.band(above.h - height, height).grid(len(spots), 1, height, 5)
        for spot, cell in zip(spots, cells, strict=True):
            _split_hand(canvas, cell, spot)


def _plate(
    canvas: Canvas, plate: Rect, seat: SeatView, table: TableView, game: BlackjackView, stacks: bool
) -> None:
    edge, ground, name, chips = theme.LINE, theme.PANEL, theme.WHITE, theme.GOLD
    if table.points_at(seat.seat):
        canvas.fill(plate.inset(-4, -5), theme.GOLD, 18)
        edge, ground, name, chips = theme.WHITE, theme.WHITE, theme.INK, theme.INK
    elif seat.status == "out" or (game.playoff and seat.seat not in game.playoff):
        edge, ground, name, chips = theme.RAISED, theme.NIGHT, theme.FAINT, theme.FAINT
    elif seat.status == "all-in":
        chips = theme.CORAL
    canvas.fill(plate, edge, 14)
    canvas.fill(plate.inset(2, 2), ground, 12)
    upper, lower = plate.inset(8, 4).split_top(66)
    if canvas.measure(seat.name, 32, plate.w * 2) < upper.w or " " not in seat.name.replace("-", " "):
        canvas.text(seat.name, upper, 44, name, "centre", least=0.55)
    else:
        for text, line in zip(_two_lines(seat.name), upper.grid(2, 1, upper.h), strict=True):
            canvas.text(text, line, 30, name, "centre", least=0.65)
    number, figure = lower.split_left(38, 2)
    if seat.seat == words.button(table) and not game.over:
        canvas.fill(Rect.around(number.cx, number.cy, 40, 40), theme.INK, 99)
        canvas.tag("D", Rect.around(number.cx, number.cy, 36, 36), 28, theme.INK, theme.WHITE)
    else:
        canvas.text(str(seat.seat), number, 26, theme.mix(name, ground, 0.4), "centre")
    text = "ALL IN" if seat.status == "all-in" else words.stack(seat) * (stacks and seat.status != "out")
    spare = figure.w - canvas.measure(text, 46, figure.w)
    canvas.text(text, figure._replace(w=figure.w - min(40, spare)), 46, chips, "centre", least=0.4)


def _two_lines(name: str) -> tuple[str, str]:
    """Breaks a name at the space or hyphen nearest its middle."""
    at = min((n for n, letter in enumerate(name) if letter in " -"), key=lambda n: abs(n - len(name) / 2))
    return name[: at + 1], name[at + 1 :]


def _status(seat: SeatView, table: TableView, game: BlackjackView, stacks: bool) -> _Tag | None:
    """The tag under a name, such as LEADER or OUT. Danger turns red when this hand decides it."""
    if seat.status == "out":
        return "OUT", theme.WHITE, theme.RED
    if game.over:
        return ("ADVANCES", theme.INK, theme.GREEN) if game.stage == "qualifier" else None
    behind = next((each.behind for each in game.danger if each.seat == seat.seat), None)
    if behind is not None:
        text = "IN DANGER" if not stacks else f"{say(behind)} BEHIND" if behind else "TIED"
        return (
            (text, theme.WHITE, theme.RED)
            if game.puts_out or game.playoff
            else (text, theme.INK, theme.AMBER)
        )
    others = [each.stack + each.bet for each in table.seats if each is not seat and each.status != "out"]
    if stacks and others and not game.playoff and seat.stack + seat.bet > max(others):
        return "LEADER", theme.GOLD, theme.RAISED
    return None


def _note(seat: SeatView, table: TableView, game: BlackjackView) -> _Tag | None:
    for each in game.insurance:
        if (each.seat, each.name) == (seat.seat, seat.name):
            figure = say(each.bet) if each.net is None else words.signed(each.net)
            return f"Insurance {figure}", theme.INK, theme.SKY
    if table.phase == "wagering" and table.points_at(seat.seat):
        return "To bet", theme.INK, theme.WHITE
    return ("Away", theme.FELT_TEXT, theme.FELT_DARK) if seat.away else None


def _hand(canvas: Canvas, box: Rect, spot: SpotView) -> None:
    """From the plate up: the bet, the cards, and what they come to."""
    box, bet = box.split_top(box.h - 60, 4)
    text, ink, ground = _money(spot)
    canvas.tag(
        text, Rect.around(bet.cx, bet.cy, canvas.measure(text, 46, bet.w - 30) + 30, bet.h), 46, ink, ground
    )
    if cards := _cards(spot):
        height = min(box.h - 66, box.w * 0.58, 170)
        box, row = box.split_top(box.h - height - 4)
        # The margin keeps a hand from running into its neighbour's.
        card_row.fan(canvas, row.inset(12)._replace(h=height), cards, dimmed=_is_lost(spot))
    text, ink, ground = _verdict(spot, spot.says)
    if text:
        width = canvas.measure(text, 46, box.w - 24) + 24
        canvas.tag(text, Rect.around(box.cx, box.bottom - 34, width, 56), 46, ink, ground, 12)


def _split_hand(canvas: Canvas, box: Rect, spot: SpotView) -> None:
    if spot.acting and spot.total:
        canvas.fill(box.inset(-3, -3), theme.GOLD, 13)
    canvas.fill(box, theme.FELT_DARK, 10)
    box = box.inset(4, 4)
    if box.h > min(110, box.w * 0.48):
        row, line = box.split_top(box.h - min(42, box.h * 0.36), 3)
        points, bet = line.split_left(line.w * 0.34, 4)
    else:
        row, line = box.split_left(box.w * (0.54 if len(_money(spot)[0]) < 8 else 0.44), 4)
        points, bet = line.grid(2, 1, line.h, 2)
    card_row.fan(canvas, row, _cards(spot), dimmed=_is_lost(spot))
    word = "Bust" if spot.says == "Bust" else ""
    for (text, ink, ground), cell in ((_verdict(spot, word), points), (_money(spot), bet)):
        if text:
            canvas.fill(cell, ground, 8)
            canvas.text(text, cell.inset(2), min(34, cell.h), ink, "centre", least=0.25)


def _cards(spot: SpotView) -> tuple[str, ...]:
    cards = phrases.shown(spot.cards)
    return cards + (faces.BACK,) * spot.face_down * bool(cards)


def _is_lost(spot: SpotView) -> bool:
    return spot.net is not None and spot.net < 0


def _verdict(spot: SpotView, says: str) -> _Tag:
    if says == "Bust":
        return "BUST", theme.WHITE, theme.RED
    if says in ("Blackjack", "Even money"):
        return says.upper(), theme.INK, theme.GOLD
    text = says if says == "Surrender" else phrases.total(spot)
    return (text, theme.INK, theme.WHITE) if spot.acting else (text, theme.WHITE, theme.FELT_DARK)


def _money(spot: SpotView) -> _Tag:
    """The bet, until it is won or lost."""
    if spot.net is None:
        return f"{'DBL ' * spot.doubled}{say(spot.bet)}", theme.GOLD, theme.INK
    if spot.net > 0:
        return words.signed(spot.net), theme.INK, theme.GOLD
    return (words.signed(spot.net), theme.CORAL, theme.INK) if spot.net else ("Push", theme.WHITE, theme.INK)
