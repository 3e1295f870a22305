"""The hand on the dealer's screen: a column of rows, scaled down together when there are many."""

from collections.abc import Callable, Iterator
from functools import partial

from tablectl.model.amounts import say
from tablectl.model.views import AwardView, PotView, SeatView, TableView, TurnView
from tablectl.ui.screens import card_row, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

# Its height, and what draws it.
Row = tuple[float, Callable[[Canvas, Rect], None]]
_GAP = 6
# About as many letters as two lines of the prompt hold.
_TWO_LINES = 70
# What a hand takes at its largest lettering. The stacks may have the rest.
_TALL_HAND = 490


def draw(
    screen: Canvas,
    box: Rect,
    table: TableView,
    rows_of: Callable[[TableView, Rect], Iterator[Row]],
    *,
    with_stacks: bool,
) -> None:
    rows = list(rows_of(table, box))
    needed = sum(height + _GAP for height, _ in rows)
    tall = box.h > box.w * 0.9
    if with_stacks and table.seats and table.phase != "confirm":
        count = len(table.seats)
        height = max(-(-count // 2) * 34, min(count * 60, box.h - _TALL_HAND))
        # The stacks give way to the hand, as when alerts take up the room.
        if (box.h - height) * 1.15 >= needed:
            box, below = box.split_top(box.h - height - _GAP, _GAP)
            stacks(screen, below, table)
    # In steps, so that one more row seldom changes the size of all the lettering.
    # A tall panel, and cards that are to be checked against the felt, start larger.
    shrink = 0.76 if tall or table.phase == "confirm" else 1.0
    while box.h * shrink < needed and shrink < 4:
        shrink *= 1.15
    canvas = screen.within(box, box.w * shrink, box.h * shrink)
    rest = canvas.box
    for row_height, paint in rows:
        row, rest = rest.split_top(row_height, _GAP)
        paint(canvas, row)


def stacks(canvas: Canvas, box: Rect, table: TableView) -> None:
    cells = box.grid(len(table.seats), 2 if box.w > 500 and box.h < 38 * len(table.seats) else 1, 60, 3)
    for seat, cell in zip(table.seats, cells, strict=True):
        acting = table.points_at(seat.seat)
        idle = seat.status == "out" or (table.in_hand and seat.status in ("folded", "waiting"))
        ink = theme.INK if acting else theme.FAINT if idle else theme.WHITE
        size = min(28 if cell.w > 400 else 23, cell.h * 0.66)
        canvas.fill(cell, theme.WHITE if acting else theme.PANEL, 6)
        number, rest = cell.inset(6).split_left(30, 8)
        if seat.seat == words.button(table):
            canvas.tag(str(seat.seat), Rect.around(number.cx, number.cy, 28, 28), size, theme.INK, theme.GOLD)
        else:
            canvas.text(str(seat.seat), number, size, theme.INK if acting else theme.SOFT, "centre")
        figure, colour = words.stack(seat) if words.counts_chips(table) else "", theme.GOLD
        if seat.status == "out":
            figure = "LEFT" if seat.left else "OUT"
        elif seat.status == "all-in" and table.in_hand:
            figure, colour = "ALL IN", theme.CORAL
        right = rest.split_left(rest.w * 0.45)[1]
        taken = canvas.text(figure, right, size, ink if acting or idle else colour, "right")
        notes = {
            seat.declared: bool(seat.declared) and table.in_hand and not idle,
            "muck": seat.fold_held,
            "re-buy?": seat.deciding,
            "overdue": seat.overdue,
            "moves": seat.must_move,
            "away": seat.away,
        }
        name = next((f"({note}) {seat.name}" for note, holds in notes.items() if holds), seat.name)
        canvas.text(name, rest._replace(w=rest.w - taken - 8), size, ink, bold=False, least=0.85)


def messages(table: TableView, *, busy: bool) -> Iterator[Row]:
    """The prompt, any news, and the scans. The prompt is smaller when there is much else to show."""
    small = 90 if len(table.prompt) > _TWO_LINES else 64
    yield small if busy else 110, partial(_prompt, text=table.prompt)
    if table.announcement:
        yield 56, partial(_announcement, text=table.announcement)
    for news in table.news:
        yield 56, partial(_announcement, text=news)
    if short := words.short_of_scans(table):
        yield 34, partial(_warning, text=short)
    if table.in_doubt or (table.scans_expected and not (table.awards and table.in_hand)):
        yield 34, partial(_scans, table=table)


def poker_rows(table: TableView, box: Rect) -> Iterator[Row]:
    if table.turn:
        yield 132 if table.phase == "betting" else 66, partial(_turn, table=table, turn=table.turn)
    elif table.phase in ("passing", "rolling"):
        yield 66, partial(_task, text=words.street(table))
    if table.in_hand and table.supplied:
        yield 34, partial(_supplied, text=table.supplied)
    held = tuple(seat.seat for seat in table.seats if seat.fold_held and seat.seat != table.fold_waits)
    if held and table.phase == "betting":
        yield 34, partial(_supplied, text=f"In the muck, not yet folded: {_seats(held)}")
    yield from messages(table, busy=bool(table.turn or table.awards))
    if table.in_hand and (words.any_read(table.board) or words.counts_chips(table)):
        yield 58, partial(_board, table=table)
    if table.in_hand and words.any_read(table.board2):
        yield 58, partial(_second_board, table=table)
    if declared := words.declarations(table):
        yield 56, partial(_announcement, text=declared)
    if table.phase in ("showdown", "confirm"):
        tabled = [seat for seat in table.seats if words.any_read(seat.face_up) and seat.status != "folded"]
        # Two abreast once there are many, to leave the payout readable.
        abreast = 2 if len(tabled) > 4 else 1
        for start in range(0, len(tabled), abreast):
            yield 58, partial(_hands, seats=tabled[start : start + abreast], abreast=abreast, table=table)
    if table.to_show:
        yield 30, partial(line, text=f"To show, in order: {_seats(table.to_show)}")
    for award in table.awards:
        yield 52, partial(_award, award=award, paid=table.phase != "confirm")
    if table.in_hand and (not table.awards or table.phase == "showdown"):
        for pot in table.pots:
            yield 30, partial(_pot, pot=pot)


def _turn(canvas: Canvas, box: Rect, table: TableView, turn: TurnView) -> None:
    canvas.fill(box, theme.WHITE, 10)
    top, figures = box.inset(14, 6).split_top(54)
    if (seconds := table.shot_clock_seconds) is not None:
        top, dial = top.split_left(top.w - 100, 10)
        canvas.tag(f"{seconds} s" if seconds > 0 else "TIME", dial.inset(0, 5), 30, theme.WHITE, theme.RED, 8)
    name = next((seat.name for seat in table.seats if table.points_at(seat.seat)), "")
    who(canvas, top, "Who opens?" if table.opener_unknown else f"Seat {turn.seat}", name)
    if table.phase != "betting":
        return
    if turn.min_raise_to is None or turn.max_raise_to is None:
        span = "Not allowed"
    else:
        span = " – ".join(say(amount) for amount in sorted({turn.min_raise_to, turn.max_raise_to}))
    call, bet = figures.split_left(figures.w * 0.34, 16)
    for cell, label, value in (
        (
            call,
            "BRING-IN" if turn.bringing_in else "TO CALL",
            say(turn.to_call) if turn.to_call else "Nothing",
        ),
        (bet, "COMPLETE TO" if turn.bringing_in else "RAISE TO" if turn.raising else "BET", span),
    ):
        figure(canvas, cell, label, value)


def who(canvas: Canvas, box: Rect, seat: str, name: str) -> None:
    taken = canvas.text(seat, box, 42, theme.INK)
    canvas.text(name, box.split_left(taken, 18)[1], 36, theme.LINE, bold=False, least=0.6)


def figure(canvas: Canvas, cell: Rect, label: str, value: str) -> None:
    canvas.text(label, cell.band(2, 20), 16, theme.LINE)
    canvas.text(value, cell.band(22, 42), 36, theme.INK, least=0.4)


def _task(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.fill(box, theme.WHITE, 10)
    canvas.text(text, box.inset(14), 42, theme.INK)


def _prompt(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.fill(Rect(box.x, box.y + 4, 5, box.h - 8), theme.GOLD)
    canvas.paragraph(text, box.split_left(5, 14)[1], 25 if box.h < 100 else 32, bold=True)


def _announcement(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.fill(box, theme.RAISED, 8)
    canvas.paragraph(text, box.inset(12, 2), 20)


def _supplied(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.text(text, box, 26, theme.SKY, least=0.5)


def _warning(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.tag(text, box, 22, theme.INK, theme.AMBER, 8)


def line(canvas: Canvas, box: Rect, text: str) -> None:
    canvas.text(text, box, 22, theme.SOFT, bold=False)


def _scans(canvas: Canvas, box: Rect, table: TableView) -> None:
    seen, expected = table.scans_seen, table.scans_expected
    count = f"Scans {seen} of {expected}" if expected else ""
    if table.in_doubt:
        _warning(canvas, box, words.joined("CARDS IN DOUBT", count))
        return
    colour = theme.GREEN if seen == expected else theme.SKY if seen < expected else theme.AMBER
    label, meter = box.split_left(190, 10)
    canvas.text(count, label, 22, colour)
    meter = meter._replace(w=min(meter.w, expected * 40)).inset(0, 9)
    for index, cell in enumerate(meter.columns(expected, 3)):
        canvas.fill(cell, colour if index < seen else theme.RAISED, 3)


def _board(canvas: Canvas, box: Rect, table: TableView) -> None:
    cards, pot = box.split_left(220, 10)
    if words.any_read(table.board):
        _proved_cards(canvas, cards, table.board, table)
    if words.counts_chips(table):
        canvas.text(f"Total pot {say(table.pot)}", pot, 30, theme.GOLD, "right")


def _second_board(canvas: Canvas, box: Rect, table: TableView) -> None:
    cards, label = box.split_left(220, 10)
    _proved_cards(canvas, cards, table.board2, table)
    shared = f"the first {table.shared_cards} are shared" if table.shared_cards else ""
    canvas.text(words.joined("Board 2", shared), label, 22, theme.SOFT, bold=False)


def _proved_cards(canvas: Canvas, box: Rect, cards: tuple[str, ...], table: TableView) -> None:
    for card, place in zip(cards, card_row.places(box.inset(0, 2), len(cards), centred=False), strict=True):
        if card in table.proved:
            canvas.fill(place.inset(-3, -4), theme.GREEN, 7)
        canvas.card(card, place)


def _hands(canvas: Canvas, box: Rect, seats: list[SeatView], abreast: int, table: TableView) -> None:
    for seat, cell in zip(seats, box.columns(abreast, 10), strict=False):
        cards, text = cell.split_left(min(cell.w / 2, 44 * len(seat.face_up)), 10)
        _proved_cards(canvas, cards, seat.face_up, table)
        who, what = text.split_top(30)
        taken = (
            canvas.text("PROVED", who, 16, theme.GREEN, "right")
            if set(seat.face_up) <= set(table.proved)
            else 0
        )
        colour = theme.GOLD if seat.won else theme.WHITE
        canvas.text(f"{seat.seat}  {seat.name}", who._replace(w=who.w - taken - 8), 23, colour, least=0.8)
        made = " / ".join(half.name for half in seat.halves) or seat.hand_name
        canvas.text(made, what, 21, theme.SOFT, bold=False)


def _award(canvas: Canvas, box: Rect, award: AwardView, paid: bool) -> None:
    canvas.fill(box, theme.PANEL if paid else theme.mix(theme.PANEL, theme.GOLD, 0.18), 8)
    inner = box.inset(12, 2)
    taken = canvas.text(say(award.amount), inner.split_left(inner.w * 0.6)[1], 32, theme.GOLD, "right")
    who, what = inner._replace(w=inner.w - taken - 12).split_top(26)
    canvas.text(f"{'Paid' if paid else 'Pay'} seat {award.seat}  {award.name}", who, 22, least=0.8)
    odd = f"with the odd chip, {say(award.odd)}" if award.odd else ""
    colour = theme.GOLD if odd else theme.SOFT
    canvas.text(words.joined(award.pot, odd or award.hand_name), what, 18, colour, bold=False)


def _pot(canvas: Canvas, box: Rect, pot: PotView) -> None:
    left, right = box.split_left(box.w * 0.48, 10)
    canvas.text(
        words.joined(
            f"{pot.title}: {say(pot.amount)}",
            *(words.HALVES[half] for half in pot.halves if len(pot.halves) == 1),
        ),
        left,
        22,
    )
    canvas.text(_seats(pot.seats), right, 21, theme.SOFT, "right", bold=False)


def _seats(numbers: tuple[int, ...]) -> str:
    return f"{'seat' if len(numbers) == 1 else 'seats'} {', '.join(map(str, numbers))}"
