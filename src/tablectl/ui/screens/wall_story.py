"""The wall's pages for the night's biggest pot, and for the plot of the stacks."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from tablectl.model.amounts import say
from tablectl.model.story_views import StoryView
from tablectl.model.views import PublicView
from tablectl.ui.screens import card_row, shapes, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.theme import Colour

_COLOURS: tuple[Colour, ...] = (
    (247, 200, 92), (98, 200, 250), (255, 112, 102), (74, 214, 144), (196, 150, 255),
    (246, 248, 251), (255, 140, 210), (255, 140, 20), (190, 230, 70), (110, 130, 255),
)  # fmt: skip
_MOST_HANDS = 5
_Stroke = tuple[Colour, tuple[tuple[float, float], ...]]


class StoryPage(NamedTuple):
    title: str
    draw: Callable[[Canvas, Rect, StoryView], None]
    story: StoryView
    page: str = ""


def pages(view: PublicView, story: StoryView | None) -> list[StoryPage]:
    event, found = view.event, []
    if not story or not (event.finished or view.table.phase == "break"):
        return []
    if story.biggest and event.show_pot:
        found.append(StoryPage("THE BIGGEST POT" + " SO FAR" * (not event.finished), _biggest_pot, story))
    if story.stacks and event.show_stacks:
        some = f"TOP {len(story.stacks)} OF {story.players}" if story.players > len(story.stacks) else ""
        found.append(StoryPage("THE STACKS", _plot, story, some))
    return found


def _biggest_pot(canvas: Canvas, box: Rect, story: StoryView) -> None:
    pot = story.biggest
    assert pot
    top, rest = box.split_top(260, 16)
    figure, boards = top.split_left(top.w * 0.45, 40) if pot.boards else (top, top)
    canvas.text(say(pot.amount), figure.band(0, 190), 180, theme.WHITE, "centre", least=0.3)
    where = words.joined(f"Table {pot.table}, hand {pot.number}", pot.game)
    canvas.text(where, figure.band(190, 60), 46, theme.SOFT, "centre")
    for index, board in enumerate(pot.boards):
        height = boards.h / len(pot.boards)
        card_row.draw(canvas, boards.band(index * height, height - 10), board)
    hands = pot.hands[:_MOST_HANDS]
    height = min(190, rest.h / len(hands))
    for index, hand in enumerate(hands):
        row = rest.band(index * height, height - 10)
        canvas.fill(row, theme.PANEL, 12)
        said, cards = row.inset(24, 6).split_left(row.w * (0.58 if hand.cards else 0.97), 20)
        name, detail = said.split_top(said.h * 0.6) if hand.hand_name else (said, said)
        text = f"{hand.name} wins {say(hand.won)}" if hand.won else hand.name
        canvas.text(text, name, min(72, name.h * 0.9), theme.GOLD if hand.won else theme.WHITE)
        canvas.text(hand.hand_name, detail, min(48, detail.h * 0.85), theme.SOFT)
        card_row.draw(canvas, cards, hand.cards, centred=False)


def _plot(canvas: Canvas, box: Rect, story: StoryView) -> None:
    most = max(1, *(stack for line in story.stacks for _, stack in line.points))
    body, below = box.inset(0, 14).split_top(box.h - 84)
    figures, rest = body.split_left(190, 16)
    field, names = rest.split_left(rest.w - 380, 10)
    area = field._replace(w=field.w - 70).inset(6, 10)
    gap = next(n * 10**power for power in range(30) for n in (1, 2, 5) if n * 10**power * 5 >= most)
    for chips in range(0, most + 1, gap):
        y = area.bottom - area.h * chips / most
        canvas.fill(Rect(area.x, y - 1, area.w, 2), theme.RAISED)
        canvas.text(say(chips), Rect(figures.x, y - 24, figures.w, 48), 38, theme.SOFT, "right")
    axis = Rect(area.x, below.y, area.w, below.h)
    canvas.text("The start", axis, 36, theme.SOFT)
    canvas.text(f"After {story.hands:,} hands", axis, 36, theme.SOFT, "right")

    across, up = area.w / story.hands, area.h / most
    pitch = min(70, names.h / len(story.stacks))
    strokes: list[_Stroke] = []
    lowest = names.y - pitch / 2
    for index, (line, colour) in enumerate(zip(story.stacks, _COLOURS, strict=False)):
        points = [(area.x + n * across, area.bottom - chips * up) for n, chips in line.points]
        # Beside its line's end, unless the names above or below need the room.
        room_below = names.bottom - pitch * (len(story.stacks) - index - 0.5)
        lowest = min(max(points[-1][1], lowest + pitch), room_below)
        canvas.text(line.name, Rect(names.x, lowest - pitch / 2, names.w, pitch), 52, colour, least=0.6)
        paths = [(colour, points)]
        if line.points[-1][1]:
            joining = [points[-1], (area.right, points[-1][1]), (field.right, lowest)]
            paths.append((theme.mix(colour, theme.NIGHT, 0.6), joining))
        # The leader's line is drawn last, and so on top.
        strokes[:0] = [
            (ink, tuple(((x - field.x) / field.w, (y - field.y) / field.h) for x, y in path))
            for ink, path in reversed(paths)
        ]
    canvas.sprite(field, _lines, tuple(strokes))


def _lines(width: int, height: int, strokes: tuple[_Stroke, ...]) -> Surface:
    large = shapes.clear((width * 2, height * 2), theme.NIGHT)
    radius = max(1, round(height / 130))
    for colour, points in strokes:
        path = [pygame.Vector2(x * width * 2, y * height * 2) for x, y in points]
        for start, end in pairwise(path):
            # pygame's own thick lines grow thin on a slope.
            if start != end:
                side = (end - start).rotate(90).normalize() * radius
                pygame.draw.polygon(large, colour, [start + side, end + side, end - side, start - side])
            pygame.draw.circle(large, colour, end, radius)
    return pygame.transform.smoothscale(large, (width, height))
