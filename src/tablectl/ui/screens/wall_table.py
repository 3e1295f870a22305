"""The table on the wall: the felt, where each seat goes, and what lies in the middle."""

import math

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN
from tablectl.model.views import EventView, TableView
from tablectl.ui.screens import card_row, theme, wall_seat, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Odds
from tablectl.ui.screens.wall_seat import PLATE_HEIGHT, Spot

# Seat count: how many sit along the dealer's side, whether one sits at each end, and how many sit opposite.
_SIDES = {
    2: (0, True, 0), 3: (0, True, 1), 4: (2, False, 2), 5: (2, True, 1), 6: (2, True, 2),
    7: (2, True, 3), 8: (2, True, 4), 9: (4, True, 3), 10: (4, True, 4),
}  # fmt: skip
_SHOT_CLOCK_SHORT = 10


def draw(
    wall: Canvas, box: Rect, table: TableView, event: EventView, odds: Odds | None, *, started: bool
) -> None:
    canvas = wall.within(box, 1600, 676)
    whole = canvas.box
    area = Rect.around(whole.cx, whole.cy, min(1900, whole.w) - 40, min(860, whole.h))
    plate_width = min(330, area.w * 0.186)
    cards_height = min(100, 82 + (area.h - 676) / 8)
    # The plates' centres lie on this.
    ring = area.inset(plate_width / 2, PLATE_HEIGHT / 2).split_top(cards_height)[1]
    canvas.felt(ring.inset(-30, -14), 28)
    winning = {card for seat in table.seats if seat.won and not table.in_hand for card in seat.best_five}
    if table.halves and not table.in_hand:
        winning = {card for award in table.awards for card in award.five}
    middle = Rect.around(ring.cx, ring.cy - cards_height / 2, ring.w - plate_width, ring.h)
    _middle(canvas, middle, table, event, winning, started)
    seated = {seat.seat: seat for seat in table.seats}
    for number, spot in enumerate(_spots(ring, table.seat_count, plate_width, cards_height), 1):
        if number in seated:
            wall_seat.draw(canvas, spot, seated[number], table, event, winning, odds)
        else:
            place = Rect.around(spot.plate.cx, spot.plate.cy, 60, 60)
            canvas.tag(str(number), place, 28, theme.FAINT, theme.PANEL)
    _dealers_place(canvas, ring, table)


def outcome(table: TableView, event: EventView) -> str:
    """Who won the hand just ended."""
    winners = [seat for seat in table.seats if seat.won]
    if any(seat.action == "chop" for seat in table.seats):
        return "The blinds chop"
    if not winners or table.in_hand:
        return ""
    if len(winners) > 1:
        return f"{len(winners)} winners"
    return f"{winners[0].name} wins" + (f" {say(winners[0].won)}" if event.show_pot else "")


def _spots(ring: Rect, count: int, width: float, cards_height: float) -> list[Spot]:
    """Where each seat goes, clockwise from the dealer's left. The dealer is at the top."""
    top, ends, bottom = _SIDES[count]
    beside = [ring.w * 0.25] * (top // 2) if top < 4 else [130 + width / 2, 150 + width * 1.5]
    pitch = max(width + 22, ring.w * (0.25 if bottom == 4 else 0.33 if bottom == 3 else 0.5))
    opposite = [((bottom - 1) / 2 - index) * pitch for index in range(bottom)]

    def spot(across: float, dx: int, dy: int) -> Spot:
        # A seat at a corner follows the rail round, but not so far that its bet meets the end seat's.
        radius = ring.h / 2
        into_corner = min(radius, max(0, abs(across) - (ring.w / 2 - radius)))
        curve = radius - math.sqrt(radius**2 - into_corner**2)
        follow = min(curve * 0.6, radius - cards_height - 156)
        # A step of a few pixels would look like a mistake.
        follow = 0 if 0 < follow < 20 else follow
        plate = Rect.around(ring.cx + across, ring.cy - dy * (radius - follow), width, PLATE_HEIGHT)
        return Spot(plate, cards_height, dx, dy, -math.copysign(1, across) if dy > 0 and into_corner else 0)

    return [
        *(spot(across, 0, 1) for across in beside),
        *([spot(ring.w / 2, -1, 0)] if ends else []),
        *(spot(across, 0, -1) for across in opposite),
        *([spot(-ring.w / 2, 1, 0)] if ends else []),
        *(spot(-across, 0, 1) for across in reversed(beside)),
    ]


def _middle(
    canvas: Canvas, box: Rect, table: TableView, event: EventView, winning: set[str], started: bool
) -> None:
    height = min(168, box.h * 0.31 - 30)
    board = Rect.around(box.cx, box.cy + 15, box.w - 490, height)
    above = Rect.around(box.cx, board.y - 34, board.w, 56)
    below = Rect.around(box.cx, board.bottom + 19, board.w, 32)
    if table.shared_cards and words.any_read(table.board):
        _run_twice(canvas, board.inset(0, -10)._replace(y=board.y - 2), table, table.shared_cards)
    elif "board2" in table.halves and words.any_read(table.board + table.board2):
        # One above the other where the felt is deep and narrow, as it is beside the dealer's panel.
        stacked = board.h * 0.6 > (box.w - 476) / 8
        both = Rect.around(board.cx, board.cy + 8 * stacked, box.w - 440, board.h + 16 * stacked)
        areas = both.grid(2, 1, both.h, 6) if stacked else both.columns(2, 36)
        for half, cards, side in zip(table.halves, (table.board, table.board2), areas, strict=True):
            label, row = side.split_left(130) if stacked else side.split_top(28)
            canvas.text(words.HALVES[half], label, 24, theme.FELT_TEXT, "centre")
            five = {card for award in table.awards if award.half == half for card in award.five}
            _board(canvas, row.split_left(row.w - 130 * stacked)[0], cards, table, five if winning else set())
    elif words.any_read(table.board):
        _board(canvas, board, table.board, table, winning)
    elif headline := _headline(table, started):
        canvas.text(headline, board, 64, align="centre")
    else:
        card_row.felt_suits(canvas, board.cx, board.cy)
    if not table.in_hand:
        canvas.text(outcome(table, event), above, 46, theme.GOLD, "centre", least=0.55)
    elif event.show_pot and words.counts_chips(table):
        canvas.text(f"POT  {say(table.pot)}", above, 50, align="centre")
        if len(table.pots) > 1:
            main, *sides = (say(pot.amount) for pot in table.pots)
            split = words.joined(f"Main {main}", f"Side {' + '.join(sides)}")
            if len(sides) > 2:
                split = words.joined(f"Main {main}", f"{len(sides)} side pots")
            canvas.text(split, below, 25, theme.FELT_TEXT, "centre")


def _run_twice(canvas: Canvas, box: Rect, table: TableView, shared: int) -> None:
    """As on the felt: the shared cards once, and beside them a row for each board."""
    height, rest = box.h / 2 - 3, table.board_size - shared
    left, right = Rect.around(box.cx, box.cy, height * 0.8 * (shared * 1.4 + rest) + 150, box.h).split_left(
        height * 0.8 * shared * 1.4, 20
    )
    label, both = left.split_top(28)
    canvas.text("BOTH BOARDS", label, 24, theme.FELT_TEXT, "centre")
    paid = () if table.in_hand else table.awards
    card_row.draw(canvas, both, table.board[:shared], lit={card for award in paid for card in award.five})
    rows = right.grid(2, 1, right.h, 6)
    for half, cards, row in zip(table.halves, (table.board, table.board2), rows, strict=True):
        own, label = row.split_left(row.w - 130)
        canvas.text(words.HALVES[half], label, 24, theme.FELT_TEXT, "centre")
        five = {card for award in paid if award.half == half for card in award.five}
        for index, place in enumerate(card_row.places(own, rest), shared):
            if index < len(cards):
                canvas.card(cards[index], place, dimmed=bool(five) and cards[index] not in five)
            else:
                canvas.fill(place, theme.mix(theme.FELT, theme.FELT_EDGE, 0.55), 10)


def _board(canvas: Canvas, box: Rect, cards: tuple[str, ...], table: TableView, winning: set[str]) -> None:
    dealt = max(len(cards), table.board_due if table.in_hand and not table.race else 0)
    for index, place in enumerate(card_row.places(box, max(table.board_size, dealt))):
        if index < len(cards):
            canvas.card(cards[index], place, dimmed=bool(winning) and cards[index] not in winning)
        elif index < dealt:
            canvas.card(UNKNOWN, place, dimmed=True)
        else:
            canvas.fill(place, theme.mix(theme.FELT, theme.FELT_EDGE, 0.55), 10)


def _headline(table: TableView, started: bool) -> str:
    if table.phase == "seating":
        return "Take your seats"
    if not started:
        return "Waiting to start"
    if table.in_hand and words.counts_chips(table) and (table.board_due or not table.board_size):
        # No card has been read, and a row of blanks would look like a fault.
        return "Showdown" if table.phase in ("showdown", "confirm") else words.street(table)
    return f"Hand {table.hand_number}" if table.tracking == "button" and table.hand_number else ""


def _dealers_place(canvas: Canvas, ring: Rect, table: TableView) -> None:
    seconds = table.shot_clock_seconds
    if seconds is None:
        canvas.tag("DEALER", Rect.around(ring.cx, ring.y, 140, 40), 22, theme.SOFT, theme.PANEL)
        return
    colour = theme.CORAL if seconds <= _SHOT_CLOCK_SHORT else theme.WHITE
    dial = Rect.around(ring.cx, ring.y - 36, 220, 150)
    canvas.fill(dial, colour, 22)
    canvas.fill(dial.inset(5, 5), theme.INK if seconds > 0 else theme.RED, 17)
    canvas.text("SHOT CLOCK", dial.band(16, 30), 22, theme.SOFT if seconds > 0 else theme.WHITE, "centre")
    if seconds > 0:
        canvas.digits(str(seconds), dial.inset(16).band(46, 92), 100, colour)
    else:
        canvas.text("TIME", dial.inset(16).band(46, 92), 72, align="centre")
