"""The blackjack table on the wall: the dealer at the top, and first base at the right, as players see it."""

import math

from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.views import TableView
from tablectl.ui.blackjack.screens import phrases, seat
from tablectl.ui.screens import card_row, faces, theme
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_DEALER_HEIGHT = 176
_WIDEST_SEAT = 380
_CALLS = {"Blackjack": theme.CORAL, "Dealer busts": theme.GREEN}


def draw(wall: Canvas, box: Rect, table: TableView, game: BlackjackView, rule: str, *, stacks: bool) -> None:
    """`rule` is a house rule, to show while the felt is empty."""
    count = len(table.seats)
    canvas = wall.within(box, max(1300, 200 * count), 720)
    area = Rect(0, 0, min(2000, canvas.box.w * 0.98), min(1000, canvas.box.h) - 8)
    area = area._replace(x=canvas.box.cx - area.w / 2)
    cloth = area.inset(10)._replace(h=area.h - 70)
    canvas.felt(cloth, 28, flat_top=True)
    if game.spots and phrases.shown(table.board):
        _dealer(canvas, cloth.inset(50).band(12, _DEALER_HEIGHT - 20), table, game)
    else:
        # Hands of unread cards take little room, unless they are split.
        split = len(game.spots) > len({spot.seat for spot in game.spots})
        room = (
            Rect(cloth.cx - 430, 0, 860, _DEALER_HEIGHT)
            if split
            else cloth.inset(cloth.w * 0.15).band(20, 330)
        )
        _empty_middle(canvas, room, table, game, rule)
    row = Rect.around(area.cx, area.cy, min(area.w, count * _WIDEST_SEAT), area.h)
    for player, lane in zip(reversed(table.seats), row.columns(count, 10), strict=True):
        # The outer seats follow the rail up, as far as still leaves room for four hands.
        outward = abs(lane.cx - area.cx) / (area.w / 2)
        lift = min(1, (1 - math.sqrt(1 - outward**2)) * 2) * min(170, area.h - 600)
        clear_of_dealer = abs(lane.cx - area.cx) - lane.w / 2 > 440
        top = 20 if clear_of_dealer else _DEALER_HEIGHT
        room = lane.band(top, lane.h - top - (lift if clear_of_dealer else min(lift, area.h - 680)))
        seat.draw(canvas, room, player, table, game, stacks=stacks)


def _dealer(canvas: Canvas, box: Rect, table: TableView, game: BlackjackView) -> None:
    cards = table.board + (faces.BACK,) * game.hole_face_down
    middle = Rect.around(box.cx, box.cy, min(420, len(cards) * 124), box.h)
    card_row.fan(canvas, middle, cards)
    left, right = Rect(middle.x - 230, box.y, 210, box.h), Rect(middle.right + 20, box.y, 210, box.h)
    canvas.text("DEALER", left.band(14, 34), 30, theme.FELT_TEXT, "right")
    canvas.text(str(game.dealer_total or ""), left.band(52, 96), 104, align="right")
    call = "Insurance?" if table.phase == "insurance" else game.dealer_says
    if call:
        ground = _CALLS.get(call, theme.WHITE)
        canvas.tag(call.removeprefix("Dealer ").upper(), right.inset(0, 46), 40, theme.INK, ground, 14)


def _empty_middle(canvas: Canvas, box: Rect, table: TableView, game: BlackjackView, rule: str) -> None:
    above, below = box.split_top(box.h * 0.55)
    if rule:
        above, below = box.split_top(70)
        canvas.text("HOUSE RULE", above, 40, theme.FELT_TEXT, "centre")
        canvas.paragraph(rule, below, 88, align="centre", bold=True)
        return
    call = {"seating": "Take your seats", "wagering": "Place your bets", "dealing": "No more bets"}
    in_danger = [each.name for each in table.seats if each.seat in {risk.seat for risk in game.danger}]
    if game.puts_out and in_danger:
        canvas.fill(above.inset(0, 8), theme.RED, 20)
        text = f"In danger: {', '.join(in_danger)}"
        canvas.paragraph(text, above.inset(30, 10), above.h * 0.55, align="centre", bold=True)
    else:
        card_row.felt_suits(canvas, above.cx, above.bottom - 50)
    canvas.text("" if game.over else call.get(table.phase, ""), below, 76, align="centre")
