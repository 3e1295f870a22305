"""Moments of whole nights, played on the real engine."""

from functools import cache

from msgspec.structs import replace

from tablectl.model import commands as c
from tests.support.own_box import Evening
from tests.support.scenes import vary

_FIRST = (
    "Anna",
    "Marcus",
    "Priya",
    "Tom",
    "Zoë",
    "Diego",
    "Mei",
    "Olu",
    "Hannah",
    "Christopher",
    "Ivy",
    "Raj",
)
_LAST = ("Lee", "Okafor", "Nowak", "Fernandez", "Singh", "O'Brien", "Kim", "Whitaker", "Haddad", "Moreau")
NAMES = [f"{first} {last}" for last in _LAST for first in _FIRST]


def checked_in(house, count):
    evening = Evening(house)
    evening.web_control.opened = True
    evening.box.submit(c.PlanTables(-(-count // evening.session.night.house.seats)))
    for name in NAMES[:count]:
        evening.box.submit(c.CheckIn(name))
    return evening


def _close_round(evening):
    for place, name in enumerate(NAMES[:21]):
        evening.box.submit(c.Desk(c.CountStack(name, 2000 + place * 37 % 21 * 325)))
    evening.box.submit(c.Force(c.CloseRound()))


def _charity():
    evening = checked_in("charity", 120)
    yield "draw", vary(evening.scene, event={"licence": "LOT-2291-A"})
    yield "cancelled", vary(evening.scene, event={"licence": "LOT-2291-A", "called_off": "cancelled"})
    evening.run("button 1; start; hand; allin; call" + "; fold" * 8)
    evening.keys("WIN 5 OK")
    yield "deciding", evening.scene
    evening.keys("BUY OK SEAT 2 AWAY")
    evening.now += 16 * 60
    yield "overdue", evening.scene
    evening.keys("SEAT 2 AWAY")
    yield "hand for hand", vary(evening.scene, event={"hand_for_hand": True, "players_left": 6})
    evening.now += 46 * 60
    yield "break", evening.scene


def _league():
    evening = checked_in("league", 24).run("start")
    for name in NAMES[:12]:
        evening.box.submit(c.Desk(c.Out(name)))
    away = [each for each in evening.scene.view.event.seating if each.table != 1]
    taken = {seat.seat for seat in evening.scene.view.table.seats if seat.status != "out"}
    for count, (each, seat) in enumerate(zip(away[:3], sorted(set(range(1, 10)) - taken), strict=False), 1):
        evening.box.submit(c.Force(c.MovePlayer(each.name, 1, seat)))
        yield f"{count} moving", evening.scene
    evening.keys("OK")
    for name in NAMES[12:23]:
        evening.box.submit(c.Desk(c.Out(name)))
    yield "points", evening.scene


def _rounds():
    evening = checked_in("dealers-choice", 21).run("start; button 1; hand anaconda")
    yield "anaconda", evening.scene
    evening.box.submit(c.Abandon())
    _close_round(evening)
    yield "round 2", evening.scene
    for _ in range(2):
        _close_round(evening.run("start"))
    yield "final scores", evening.scene


@cache
def _played(night):
    return dict(night())


def moment(name, beat=0):
    scenes = (_played(night) for night in (_rounds, _league, _charity))
    return replace(next(each[name] for each in scenes if name in each), beat=beat)
