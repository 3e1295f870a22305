"""What the wall shows of a whole night, and when."""

import pytest
import segno

from tablectl.model.views import PlaceView
from tablectl.ui.screens import qr_code
from tablectl.ui.screens.canvas import Stamp
from tests.support.night_scenes import NAMES, moment
from tests.support.pixels import drawn, lines, wording
from tests.support.scenes import FLOP, vary


def pages(name, count):
    return [wording(drawn(moment(name, beat))) for beat in range(count)]


def test_the_seat_draw_gives_all_120_their_seats_in_large_letters():
    seats = {each.name: (str(each.table), str(each.seat)) for each in moment("draw").view.event.seating}
    found = {}
    for beat in range(1, 7):
        runs = [mark.args[0] for mark in lines(drawn(moment("draw", beat), size=(1920, 1080)))]
        for at, run in enumerate(runs):
            if run.text in seats:
                assert run.size >= 48
                found[run.text] = runs[at + 1].text, runs[at + 2].text
    assert found == seats
    assert len(found) == len(NAMES)


def test_c12_c13_the_licence_is_on_every_page_and_every_rule_has_its_turn():
    assert all("Licence LOT-2291-A" in page for page in pages("draw", 9) + pages("cancelled", 1))
    assert "LOT-2291-A" in wording(drawn(vary(moment("draw"), not_saving="the disk is full")))
    shown = " ".join(wording(drawn(moment("draw", 9 * turn))) for turn in range(5)).replace("\n", " ")
    assert all(rule in shown for rule in moment("draw").view.event.conduct)


@pytest.mark.parametrize(
    ("name", "count", "expected"),
    [
        ("cancelled", 1, ["CANCELLED", "refund"]),
        ("deciding", 1, ["RE-BUY?", "$20 for 1,500"]),
        ("overdue", 1, ["OVERDUE", "table 1, seat 2"]),
        ("hand for hand", 1, ["HAND FOR HAND"]),
        ("break", 2, ["RE-BUYS CLOSE", "13 min", "5th place", "$192.80"]),
        ("1 moving", 1, ["MOVE", "to table 1, seat"]),
        ("3 moving", 3, ["PLEASE MOVE", "25 / 50"]),
        ("points", 3, ["24 pts", "FINAL RESULTS", "24th"]),
        ("anaconda", 4, ["OFFICIALS", "ROUND 1", "Pass 3", "6-4-3-2-A"]),
        ("round 2", 3, ["SCORES AFTER ROUND 1", "21st", "SEATS FOR ROUND 2"]),
        ("final scores", 3, ["CHAMPION", "ROUND 3", "21st", "$283.50"]),
    ],
)
def test_each_moment_shows_what_matters(name, count, expected):
    shown = "\n".join(pages(name, count))
    assert [text for text in expected if text not in shown] == []


def test_no_list_covers_a_hand_in_play():
    scene = moment("anaconda", 1)
    moves = moment("3 moving").view.event.moves
    shown = wording(drawn(vary(scene, event={"moves": moves})))
    assert "POT" in shown
    assert moves[1].name in shown


def codes(picture):
    return [mark for mark in picture.marks if isinstance(mark, Stamp) and mark.make is qr_code.sprite]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_qr_code_on_the_screen_has_the_modules_of_the_address(size):
    scene = moment("draw", 8)
    picture = drawn(scene, size=size)
    modules = [list(map(bool, row)) for row in segno.make_qr(scene.players_url).matrix_iter(border=4)]
    assert len(codes(picture)) == 2
    for left, top, side, _ in (mark.rect for mark in codes(picture)):
        pitch = side // len(modules)
        middles = [(side - pitch * (len(modules) - 1)) // 2 + n * pitch for n in range(len(modules))]
        assert [
            [picture.surface.get_at((left + x, top + y)).r < 99 for x in middles] for y in middles
        ] == modules


def test_there_is_no_qr_code_while_the_desk_is_closed():
    assert not any(codes(drawn(vary(moment("draw", beat), players_url=""))) for beat in range(9))


@pytest.mark.parametrize(("points", "said"), [(1, "9TH, FOR 1 PT"), (2, "9TH, FOR 2 PTS")])
def test_one_league_point_is_not_plural(points, said):
    scene = vary(FLOP, event={"places": (PlaceView(name="Ann", place=9, prize=0, points=points),)})
    assert said in wording(drawn(scene)).splitlines()
