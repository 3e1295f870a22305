"""One player on the wall: cards above a name plate, and their bet on the felt."""

from typing import NamedTuple

from tablectl.model.amounts import say
from tablectl.model.views import EventView, SeatView, TableView
from tablectl.ui.screens import card_row, faces, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Odds
from tablectl.ui.screens.theme import Colour

PLATE_HEIGHT = 94
_CALLOUT_HEIGHT = 42
_BADGE = 48
_OVERLAP = 10


class Spot(NamedTuple):
    plate: Rect
    cards_height: float
    # The way to the middle of the table.
    dx: int
    dy: int
    # At a corner, the way along the plate that leads away from the end seat's cards.
    lean: float


def draw(
    canvas: Canvas,
    spot: Spot,
    seat: SeatView,
    table: TableView,
    event: EventView,
    winning: set[str],
    odds: Odds | None,
) -> None:
    above = spot.plate.band(-spot.cards_height, spot.cards_height - 5)
    playing = seat.status in ("live", "all-in") and table.in_hand
    room = _card_room(above, seat, table)
    if words.any_read(seat.face_up):
        card_row.hand(canvas, room, seat.face_down, seat.face_up, lit=winning)
    elif playing and not seat.fold_held:
        count, low = seat.face_down + len(seat.face_up), room.split_top(above.h * 0.25)[1]
        card_row.hand(canvas, low, 0, (faces.BACK,) * count)
    _callout(canvas, spot, *_callout_text(seat, table, event))
    _plate(canvas, spot.plate, seat, table, event, odds)
    _badges(canvas, above, seat.seat, table)


def _card_room(above: Rect, seat: SeatView, table: TableView) -> Rect:
    """A large hand takes all the width that the badges leave."""
    marks = (words.button(table), table.small_blind_seat, table.big_blind_seat).count(seat.seat)
    if marks > 1 or seat.face_down + len(seat.face_up) <= 3:
        return above.inset(_BADGE + 6)
    return above._replace(w=above.w - marks * (_BADGE + 6))


def _tokens(canvas: Canvas, box: Rect, seat: int, table: TableView) -> float:
    """Draws a seat's side-game tokens at the right of the box. Returns the width that they took."""
    taken = 0.0
    for game in table.side_games:
        if count := game.tokens.get(seat, 0):
            text, colour = ("NIT", theme.CORAL) if game.name == "nit" else (f"★{count}", theme.GREEN)
            canvas.tag(text, Rect(box.right - taken - 54, box.y + 3, 54, 34), 24, theme.INK, colour)
            taken += 57
    return taken


def _plate(
    canvas: Canvas, plate: Rect, seat: SeatView, table: TableView, event: EventView, odds: Odds | None
) -> None:
    edge, ground, name, chips = theme.LINE, theme.PANEL, theme.WHITE, theme.GOLD
    if table.points_at(seat.seat):
        canvas.fill(plate.inset(-5, -5), theme.GOLD, 19)
        edge, ground, name, chips = theme.WHITE, theme.WHITE, theme.INK, theme.INK
    elif seat.won and not table.in_hand:
        edge, ground, name, chips = theme.WHITE, theme.GOLD, theme.INK, theme.INK
    elif seat.status == "out" or (table.in_hand and seat.status in ("folded", "waiting")):
        edge, ground, name, chips = theme.RAISED, theme.NIGHT, theme.FAINT, theme.FAINT
    elif seat.status == "all-in" and table.in_hand:
        edge, chips = theme.CORAL, theme.CORAL
    canvas.fill(plate, edge, 14)
    canvas.fill(plate.inset(2, 2), ground, 12)
    inner = plate.inset(14)
    figure = _figure(seat, table, event)
    canvas.text(seat.name, inner.band(6, 42), 35, name, "centre", least=0.72)
    lower = inner.band(48, 40)
    taken = _tokens(canvas, lower, seat.seat, table)
    if odds and seat.seat in odds.shares:
        figure = words.joined("" if taken else figure, words.chance(odds, seat.seat))
    if figure:
        canvas.text(str(seat.seat), lower, 22, theme.mix(name, ground, 0.4))
        canvas.text(
            figure, Rect(lower.x + 30, lower.y, lower.w - 30 - max(30, taken), lower.h), 37, chips, "centre"
        )
    else:
        canvas.text(
            f"Seat {seat.seat}",
            lower._replace(w=lower.w - taken),
            26,
            theme.mix(name, ground, 0.3),
            "centre",
            bold=False,
        )


def _figure(seat: SeatView, table: TableView, event: EventView) -> str:
    if seat.status == "out":
        return "LEFT" if seat.left else "OUT"
    if seat.status == "all-in" and table.in_hand:
        return "ALL IN"
    return words.stack(seat) if event.show_stacks and words.counts_chips(table) else ""


def _badges(canvas: Canvas, above: Rect, number: int, table: TableView) -> None:
    """Draws the button and blind badges at the right. Heads-up, the button's blind goes left."""
    place = Rect(above.right - _BADGE, above.bottom - _BADGE - 2, _BADGE, _BADGE)
    if number == words.button(table):
        canvas.tag("D", place, 32, theme.INK, theme.WHITE)
        place = place._replace(x=above.x)
    if table.in_hand or table.next_button is None:
        if number == table.big_blind_seat:
            canvas.tag("BB", place, 23, theme.INK, theme.GOLD)
        elif number == table.small_blind_seat:
            canvas.tag("SB", place, 23, theme.INK, theme.SKY)


def _callout_text(seat: SeatView, table: TableView, event: EventView) -> tuple[str, Colour, Colour]:
    """What to say in front of this player, in what ink and on what ground."""
    # The footer has room for the whole name; here the kind of hand is enough.
    # With two boards a player has two hands, and naming one would mislead.
    kind = "" if "board2" in table.halves else seat.hand_name.partition(",")[0]
    away = "Overdue" if seat.overdue else "Not here yet" if seat.reserved else "Away"
    absent = away if seat.away else seat.sitting_out.replace("the big blind", "BB")
    if seat.deciding:
        return "Re-buy?", theme.INK, theme.AMBER
    declared = seat.declared.upper() if seat.status != "folded" else ""
    if not table.in_hand:
        if seat.won:
            return f"+{say(seat.won)}" if event.show_pot else "Wins", theme.INK, theme.GOLD
        return absent or kind, theme.FELT_TEXT, theme.FELT_DARK
    if seat.fold_held and table.phase == "betting":
        return "In the muck", theme.FELT_TEXT, theme.FELT_DARK
    if table.turn and table.points_at(seat.seat):
        owed = table.turn.to_call
        task = {"drawing": "To draw", "declaring": "To declare"}.get(table.phase, "To act")
        if table.turn.bringing_in:
            task = f"Bring-in {say(owed)}"
        elif owed and table.phase == "betting":
            task = f"{say(owed)} to call"
        return _after(declared, task), theme.INK, theme.WHITE
    if declared:
        return _after(declared, say(seat.bet) if seat.bet else kind), theme.INK, theme.SKY
    if kind:
        return kind, theme.WHITE, theme.FELT_DARK
    if seat.status == "waiting" or table.phase not in ("betting", "drawing"):
        return absent, theme.FELT_TEXT, theme.FELT_DARK
    if seat.bet and words.counts_chips(table):
        # The badge on the plate already says which blind it is.
        did = "" if seat.action in ("small-blind", "big-blind") else seat.did
        ground = theme.RED if seat.status == "all-in" else theme.FELT_DARK
        return f"{did} {say(seat.bet)}", theme.WHITE, ground
    return away if seat.away else seat.did, theme.FELT_TEXT, theme.FELT_DARK


def _after(declared: str, text: str) -> str:
    return " · ".join(filter(None, (declared, text)))


def _callout(canvas: Canvas, spot: Spot, text: str, ink: Colour, ground: Colour) -> None:
    if not text:
        return
    plate = spot.plate
    width = canvas.measure(text, 30, 200 if spot.dx else plate.w - 50) + 28
    x = plate.cx + spot.dx * ((plate.w + width) / 2 + 4) + spot.lean * ((plate.w - width) / 2 - 18)
    y = plate.cy + spot.dy * ((plate.h + _CALLOUT_HEIGHT) / 2 + 4)
    if spot.dy < 0:
        box = Rect.around(x, y - spot.cards_height, width, _CALLOUT_HEIGHT)
        shape = box
    else:
        # A tab that runs under its own plate, so that it cannot be taken for a neighbour's.
        box = Rect.around(x, y, width, _CALLOUT_HEIGHT)
        shape = Rect.around(
            x - spot.dx * _OVERLAP,
            y - spot.dy * _OVERLAP,
            width + abs(spot.dx) * 2 * _OVERLAP,
            box.h + spot.dy * 2 * _OVERLAP,
        )
    canvas.fill(shape.inset(-2, -2), theme.LINE if ground == theme.FELT_DARK else ground, 14)
    canvas.fill(shape, ground, 12)
    canvas.text(text, box.inset(14), 30, ink, "centre")
