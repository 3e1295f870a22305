"""The wall before there is a game, and after it."""

from tablectl.model.views import EventView, PlaceView
from tablectl.ui.screens import card_row, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_RUNNERS_UP = 9


def welcome(canvas: Canvas, box: Rect, logo: str) -> None:
    felt = Rect.around(box.cx, box.cy, 1480, 780)
    canvas.felt(felt, 36)
    inner = felt.inset(220)
    if logo:
        canvas.artwork(logo, inner.inset(120).band(90, 290))
    else:
        card_row.draw(canvas, inner.band(140, 210), ("As", "Ah", "Ac", "Ad"))
    canvas.text("Welcome to the table", inner.band(400, 120), 100, align="centre")
    hint = "The dealer picks a house to begin"
    canvas.text(hint, inner.band(530, 60), 46, theme.FELT_TEXT, "centre", bold=False)


def called_off(canvas: Canvas, box: Rect, event: EventView) -> None:
    """Says that the event is called off, and what ticket holders should do (C1)."""
    area = Rect.around(box.cx, box.cy, box.w - 200, 640)
    canvas.text(event.called_off.upper(), area.band(0, 260), 240, theme.CORAL, "centre")
    canvas.text(event.title, area.band(290, 110), 90, align="centre")
    text = "Bring your ticket to the desk, for a refund or to carry it to the new date."
    canvas.paragraph(text, area.band(440, 200), 68, theme.SOFT, "centre")


def results(canvas: Canvas, box: Rect, event: EventView) -> None:
    area = Rect.around(box.cx, box.cy, min(1840, box.w - 80), min(900, box.h - 70))
    champions = [place for place in event.places if place.place == 1]
    others = [place for place in event.places if place.place != 1][:_RUNNERS_UP]
    winners, runners_up = area.split_left(area.w * 0.5, 30) if others else (area, area)
    _champions(canvas, winners, champions, event)
    height = min(runners_up.h, len(others) * 130)
    rows = Rect.around(runners_up.cx, runners_up.cy, runners_up.w, height).grid(len(others), 1, 130, 10)
    for place, row in zip(others, rows, strict=True):
        canvas.fill(row, theme.PANEL, 14)
        rank, rest = row.inset(28).split_left(110, 10)
        canvas.text(words.ordinal(place.place), rank, 42, theme.SOFT)
        prize = _winnings(event, place)
        taken = canvas.text(prize, rest.split_left(rest.w / 2)[1], 48, theme.GOLD, "right")
        canvas.text(place.name, rest._replace(w=rest.w - taken - 24), 48, least=0.7)


def _winnings(event: EventView, place: PlaceView) -> str:
    points = "" if place.points is None else words.points(place.points)
    certificate = "Certificate" * (place.name in event.certificates_won)
    return words.joined(words.money(event, place.prize) if place.prize else "", points, certificate)


def _champions(canvas: Canvas, box: Rect, champions: list[PlaceView], event: EventView) -> None:
    canvas.fill(box, theme.GOLD, 26)
    canvas.fill(box.inset(4, 4), theme.FELT_EDGE, 22)
    inner = Rect.around(box.cx, box.cy, box.w - 90, 660)
    for index, suit in enumerate("shcd"):
        canvas.suit(suit, Rect.around(inner.cx + (index - 1.5) * 100, inner.y + 40, 72, 72), theme.GOLD)
    heading = {0: "FINISHED", 1: "CHAMPION"}.get(len(champions), "CHAMPIONS")
    heading = "SEAT WINNERS" if event.seats_to_win >= len(champions) > 1 else heading
    canvas.text(heading, inner.band(120, 70), 60, theme.GOLD, "centre")
    names = (", " if champions[3:] else " & ").join(place.name for place in champions)
    canvas.paragraph(names, inner.band(210, 290), 116, align="centre", bold=True)
    won = [text for place in champions if (text := _winnings(event, place))]
    prizes = f"{won[0]} each" if won[2:] and len(set(won)) == 1 else " & ".join(won)
    if any(place.name in event.certificates_won for place in champions):
        prizes = prizes.replace("Certificate", "Grand final certificate")
        canvas.text(prizes, inner.band(490, 70), 60, theme.GOLD, "centre")
        canvas.paragraph(
            f"and {event.host_prize}" * bool(event.host_prize), inner.band(566, 130), 60, align="centre"
        )
    else:
        canvas.text(prizes, inner.band(520, 130), 120, theme.GOLD, "centre", least=0.25)
