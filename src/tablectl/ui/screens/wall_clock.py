"""The level clock on the wall: a band above the table, or the whole page."""

from typing import NamedTuple

from tablectl.model.views import ClockView, PublicView, SeatView
from tablectl.ui.screens import theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.theme import Colour


class ClockStyle(NamedTuple):
    """The clock's state, in a word and in colours."""

    note: str
    accent: Colour
    digits: Colour = theme.WHITE
    ground: Colour = theme.PANEL


def style_of(clock: ClockView) -> ClockStyle:
    if clock.status == "paused":
        return ClockStyle("PAUSED", theme.AMBER, theme.AMBER)
    if clock.status == "waiting":
        return ClockStyle("STARTING SOON", theme.GREEN, theme.SOFT)
    if clock.on_break:
        note = "TAKE YOUR SEATS" if words.in_last_minute(clock) else ""
        return ClockStyle(note, theme.SKY, theme.SKY, (12, 42, 68))
    if words.in_last_minute(clock):
        return ClockStyle("LAST MINUTE", theme.CORAL, theme.CORAL, (58, 18, 27))
    return ClockStyle("", theme.GOLD)


def stage(clock: ClockView, round_number: int = 0) -> str:
    return "BREAK" if clock.on_break else f"ROUND {round_number}" if round_number else f"LEVEL {clock.level}"


def header(wall: Canvas, box: Rect, clock: ClockView) -> None:
    style = style_of(clock)
    band, bar = box.split_top(box.h - 8)
    paused = clock.status == "paused"
    wall.fill(band, theme.AMBER if paused else style.ground)
    progress(wall, bar, clock, style)
    canvas = wall.within(band, 1600, 206)
    inner = Rect.around(canvas.box.cx, canvas.box.cy, min(2100, canvas.box.w - 80), 206)
    middle = Rect.around(inner.cx, inner.cy - 4, 720 if paused else min(620, inner.w * 0.36), inner.h)
    left, right = inner.columns(2, middle.w + 90)
    strong, weak = (theme.INK, theme.INK) if paused else (theme.WHITE, theme.SOFT)
    canvas.text(stage(clock), left.band(12, 90), 84, theme.INK if paused else style.accent)
    if paused:
        canvas.text("PAUSED", middle, 190, theme.INK, "centre")
        if clock.seconds_left is not None:
            canvas.text(f"{words.time(clock.seconds_left)} left", left.band(118, 60), 56, theme.INK)
    else:
        _time(canvas, middle, clock, 204, style.digits)
        if clock.next_blinds and not clock.on_break and clock.status == "running":
            label = words.joined(
                f"{style.note}, THEN" if style.note else "NEXT BLINDS", words.ante(clock.next_blinds)
            )
            canvas.text(label, left.band(114, 30), 25, weak)
            canvas.text(words.blinds(clock.next_blinds), left.band(146, 46), 48, bold=False)
        else:
            canvas.text(style.note, left.band(118, 60), 48)
    ante = words.ante(clock.blinds)
    drop = 0 if ante else 22
    label = "BLINDS AFTER THE BREAK" if clock.on_break else "BLINDS"
    canvas.text(label, right.band(12 + drop, 30), 25, weak, "right")
    canvas.text(words.blinds(clock.blinds), right.band(46 + drop, 90), 92, strong, "right", least=0.3)
    canvas.text(ante, right.band(144, 46), 42, strong, "right", bold=False)


def page(wall: Canvas, box: Rect, view: PublicView) -> None:
    clock, style = view.clock, style_of(view.clock)
    name = stage(clock, view.event.round)
    if style.ground != theme.PANEL:
        wall.fill(box, theme.mix(style.ground, theme.NIGHT, 0.35))
    if clock.on_break and words.counts_chips(view.table) and view.event.show_stacks:
        box, side = box.split_left(box.w - 560)
        chip_counts(wall, Rect.around(side.cx - 16, side.cy, 512, min(850, side.h - 60)), view.table.seats)
    canvas = wall.within(box, 1300, 910)
    area = Rect.around(canvas.box.cx, canvas.box.cy, min(1840, canvas.box.w - 100), 910)
    if clock.status == "paused":
        canvas.fill(Rect(0, 0, canvas.box.w, area.y + 600), theme.AMBER)
        canvas.text("PAUSED", area.band(50, 380), 400, theme.INK, "centre")
        left = "" if clock.seconds_left is None else f"{words.time(clock.seconds_left)} left"
        canvas.text(words.joined(name, left), area.band(440, 110), 100, theme.INK, "centre")
    else:
        canvas.text(words.joined(name, style.note), area.band(36, 100), 92, style.accent, "centre")
        _time(canvas, area.band(150, 420), clock, 490, style.digits)
        progress(canvas, area.band(596, 14), clock, style)
    now = area.band(650, 230)
    if clock.next_blinds and not clock.on_break:
        now, upcoming = now.split_left(now.w * 0.6, 60)
        label, figure, under = words.stakes(clock.next_blinds)
        canvas.text(f"NEXT {label}", upcoming.band(0, 40), 34, theme.FAINT, "centre")
        canvas.text(figure, upcoming.band(44, 130), 92, theme.SOFT, "centre", least=0.3)
        canvas.text(under, upcoming.band(176, 56), 46, theme.SOFT, "centre", bold=False)
    label, figure, under = words.stakes(clock.blinds)
    label += " AFTER THE BREAK" if clock.on_break else ""
    canvas.text(label, now.band(0, 40), 34, theme.SOFT, "centre")
    canvas.text(figure, now.band(44, 130), 144, align="centre", least=0.3)
    canvas.text(under, now.band(176, 56), 54, theme.GOLD, "centre", bold=False)


def _time(canvas: Canvas, box: Rect, clock: ClockView, size: float, colour: Colour) -> None:
    if clock.seconds_left is None:
        canvas.text("FINAL LEVEL", box.band(box.h * 0.15, box.h * 0.5), size * 0.5, colour, "centre")
        under = box.band(box.h * 0.64, box.h * 0.2)
        canvas.text("The blinds stay here", under, size * 0.18, theme.SOFT, "centre", bold=False)
    else:
        canvas.digits(words.time(clock.seconds_left), box, size, colour)


def progress(canvas: Canvas, box: Rect, clock: ClockView, style: ClockStyle) -> None:
    gone = 1 if clock.seconds_left is None else 1 - clock.seconds_left / max(1, clock.seconds)
    canvas.fill(box, theme.RAISED)
    canvas.fill(box._replace(w=box.w * min(1, max(0, gone))), style.accent)


def chip_counts(canvas: Canvas, box: Rect, seats: tuple[SeatView, ...]) -> None:
    canvas.fill(box, theme.PANEL, 20)
    heading, rest = box.inset(28, 16).split_top(70)
    canvas.text("CHIP COUNTS", heading, 30, theme.SKY)
    ranked = sorted((seat for seat in seats if seat.status != "out"), key=lambda seat: -seat.stack)
    for seat, row in zip(ranked, rest.grid(len(ranked), 1, 84), strict=True):
        canvas.fill(row.band(0, 2), theme.RAISED)
        taken = canvas.text(words.stack(seat), row.split_left(row.w / 2)[1], 38, theme.GOLD, "right")
        canvas.text(seat.name, row._replace(w=row.w - taken - 20), 38, bold=False, least=0.72)
