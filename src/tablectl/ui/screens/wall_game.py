"""The band above the table where there are no levels: the game, how it is played, and the stakes."""

import re
import textwrap

from tablectl.model.views import PublicView
from tablectl.ui.screens import theme, wall_clock, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_LIMITS = {"no": "No limit", "pot": "Pot limit", "fixed": "Fixed limit", "spread": "Spread limit"}
_HOW_SIZE = 48
_RULE_LINES, _RULE_LETTERS = 7, 15


def header(wall: Canvas, box: Rect, view: PublicView, beat: int) -> None:
    table, clock = view.table, view.clock
    band, bar = box.split_top(box.h - 8)
    wall.fill(band, theme.PANEL)
    canvas = wall.within(band, 1600, 206)
    inner = Rect.around(canvas.box.cx, canvas.box.cy, min(2100, canvas.box.w - 80), 206)
    game, stakes = inner.split_left(inner.w - (330 if table.blinds.big else 210), 30)
    if view.event.features.ledger:
        wall.fill(bar, theme.RAISED)
    else:
        style = wall_clock.style_of(clock)
        wall_clock.progress(wall, bar, clock, style)
        game, time = game.split_left(game.w - 320, 24)
        label = words.joined(wall_clock.stage(clock, view.event.round), style.note)
        canvas.text(label, time.band(22, 34), 28, style.accent, "centre")
        if clock.seconds_left is None:
            canvas.text("Last hands", time.band(60, 90), 60, align="centre")
        else:
            canvas.digits(words.time(clock.seconds_left), time.inset(14).band(60, 90), 76, style.digits)
    label, figure, under = words.stakes(table.blinds)
    # Stud and bomb pots are played at these stakes too, with no blinds posted.
    canvas.text("STAKES" if table.blinds.big else label, stakes.band(22, 34), 28, theme.SOFT, "right")
    canvas.text(figure, stakes.band(60, 90), 92 if table.blinds.big else 76, align="right", least=0.3)
    under = words.joined(under, _LIMITS[table.limit] if table.game and "limit" not in table.game else "")
    canvas.text(under, stakes.band(154, 40), 34, theme.SOFT, "right", bold=False)
    _game(canvas, game, view, beat)


def _game(canvas: Canvas, box: Rect, view: PublicView, beat: int) -> None:
    table = view.table
    title, how = table.game, table.how
    if not title and table.dealer_calls:
        title, how = "The dealer calls the game", ", ".join(game.title for game in table.games)
    elif not title and table.next_game:
        title, how = table.next_game.title, table.next_game.how
    name, under = box.inset(0, 2).split_top(78)
    if table.joker:
        name = name._replace(w=name.w - 230)
    taken = canvas.text(title, name, 72, theme.GOLD)
    if table.joker:
        badge = Rect(name.x + taken + 24, name.cy - 24, 206, 48)
        canvas.tag("JOKER WILD", badge, 28, theme.WHITE, theme.JOKER, 10)
    if table.news:
        canvas.fill(under.inset(0, 4), theme.GOLD, 12)
        canvas.paragraph(words.joined(*table.news), under.inset(20, 6), 48, theme.INK, bold=True)
    else:
        pages = _pages(how, max(40, int(2 * under.w / (_HOW_SIZE * 0.55))))
        canvas.paragraph(pages[beat % len(pages)], under, _HOW_SIZE)


def _pages(text: str, most: int) -> list[str]:
    """Of up to `most` letters, broken after a sentence if that is possible, or else at a clause."""
    pages = [""]
    # What is in brackets counts as one word. A long one is drawn smaller.
    text = re.sub(r"\([^()]*\)", lambda aside: aside[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
    for sentence in re.split(r"(?<=\.) ", text):
        clauses = re.split(r"(?<=[,;]) | (?=\()", sentence) if len(sentence) > most else [sentence]
        wrapped = (textwrap.wrap(c, most, break_long_words=False, break_on_hyphens=False) for c in clauses)
        for piece in (piece for pieces in wrapped for piece in pieces):
            if pages[-1] and len(pages[-1]) + len(piece) >= most:
                pages.append("")
            pages[-1] = f"{pages[-1]} {piece}".strip()
    return [page.replace("\N{NO-BREAK SPACE}", " ") for page in pages]


def conduct(canvas: Canvas, box: Rect, rules: tuple[str, ...], turn: int) -> None:
    canvas.fill(box, theme.PANEL, 20)
    heading, rest = box.inset(26, 10).split_top(70)
    pages: list[list[str]] = []
    for rule in rules:
        if not pages or sum(map(_lines, [*pages[-1], rule])) > _RULE_LINES:
            pages.append([])
        pages[-1].append(rule)
    page, count = turn % len(pages), len(pages)
    canvas.text(words.joined("HOUSE RULES", f"{page + 1} / {count}" * (count > 1)), heading, 36, theme.SKY)
    line = rest.h / sum(map(_lines, pages[page]))
    for rule in pages[page]:
        row, rest = rest.split_top(line * _lines(rule))
        canvas.fill(row.band(0, 3), theme.LINE)
        canvas.paragraph(rule, row.inset(0, 4), 58)


def _lines(rule: str) -> int:
    return max(1, len(textwrap.wrap(rule, _RULE_LETTERS)))
