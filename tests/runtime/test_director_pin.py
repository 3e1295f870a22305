"""The director's PIN at the keypad, with the real store of PINs behind it."""

from contextlib import closing

import pytest

from tablectl.rules.night import public_view
from tablectl.web.guessing import MOST_EACH
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support.live import TIMEOUT
from tests.support.own_box import Evening
from tests.support.pixels import drawn, wording
from tests.support.web import serving

PIN, OTHER = "0 8 2 9 1 6 OK", "7 3 0 5 5 1 OK"
DEALT = "seat 1 Ann; seat 2 Bob; seat 3 Cy; button 1; start; hand; hole 1 7c 2d"


@pytest.fixture
def door(tmp_path):
    """As under systemd, where there is no terminal to print PINs in."""
    with serving(tmp_path / "floor") as floor, closing(WebServer(tmp_path, 0, LOOPBACK)) as door:
        door.start(floor.gateway)
        assert door.settled.wait(TIMEOUT)
        yield door


def test_a_new_box_asks_for_a_pin_and_no_screen_shows_it(door):
    evening = Evening(None, "both", door)
    assert evening.scene.pad.title == "Director: choose your PIN"
    for key in f"{PIN} {PIN}".split():
        scene = evening.keys(key).scene
        assert not any(each.isdigit() for each in "".join((scene.pad.entry, *scene.pad.last_keys)))
        assert "82916" not in str(wording(drawn(scene, "dealer")))
    assert evening.scene.pad.title.startswith("Whose rules")
    assert door.check_director_pin("082916")


@pytest.mark.parametrize(("keys", "words"), [(f"{PIN} {OTHER}", "differed"), ("1 2 OK 1 2 OK", "6 to 12")])
def test_a_slip_sets_no_pin_and_asks_again(door, keys, words):
    pad = Evening(None, web_control=door).keys(keys).scene.pad
    assert (words in pad.error, pad.title, door.lacks_director_pin()) == (
        True,
        "Director: choose your PIN",
        True,
    )


def test_the_first_screen_opens_the_desk_before_there_is_an_event(door):
    evening = Evening(None, "both", door).keys(f"{PIN} {PIN}")
    assert "Phones, PINs" in wording(drawn(evening.scene, "both"))
    assert not door.is_open()
    assert "127.0.0.1" in wording(drawn(evening.keys("SHOW 1").scene, "both"))
    assert door.is_open()
    assert evening.keys("OK").scene.pad.title.startswith("Whose rules")


def test_it_can_be_put_off_but_not_chosen_during_a_hand(door):
    assert Evening(None, web_control=door).keys("CLR").scene.pad.title.startswith("Whose rules")
    evening = Evening("league", web_control=door).run(f"{DEALT}; fold")
    assert "no PIN yet" in evening.keys(f"MENU FLOOR 6 {PIN}").scene.pad.error
    assert "between hands" in evening.keys(f"MENU SHOW 2 {PIN} {PIN}").scene.pad.error
    assert evening.run("fold").keys(f"MENU SHOW 2 {PIN} {PIN}").scene.pad.title == "The director's PIN is set"


def test_replacing_it_needs_it_and_guesses_are_limited(door):
    door.set_director_pin("082916")
    evening = Evening("league", web_control=door).keys(f"MENU SHOW 2 {PIN} {OTHER} {OTHER} OK")
    assert door.check_director_pin("730551")
    for _ in range(MOST_EACH):
        assert "not the director's PIN" in evening.keys(f"MENU SHOW 2 {PIN}").scene.pad.error
    assert "Too many wrong PINs" in evening.keys(f"MENU SHOW 2 {OTHER}").scene.pad.error


@pytest.mark.parametrize(("pin", "shown"), [(PIN, True), (OTHER, False), ("CLR", False)])
def test_overruling_to_show_a_live_hand_needs_it(door, pin, shown):
    door.set_director_pin("082916")
    evening = Evening("league", web_control=door).run(DEALT).keys("SEAT 1 SHOW")
    assert "overrule" in evening.scene.pad.error
    assert ("7c" in repr(evening.keys(f"FLOOR 1 OK {pin}").scene.view)) == shown


def test_no_keys_on_a_dealers_page_show_a_live_or_folded_hand(tmp_path):
    with serving(tmp_path) as served:
        served.do("house league", "track bets", *DEALT.split("; "))
        dealer, keys = served.client(1), "SEAT 1 SHOW FLOOR 1 OK CLR CLR CLR FOLD MENU FLOOR 6 OK"
        for number, key in enumerate(keys.split()):
            form = {"sender": "phone", "first": number, "stroke": f"press {key}"}
            dealer.post("/dealer/1/keys", data=form).raise_for_status()
            assert "7c" not in repr(public_view(served.night))
        table = public_view(served.night).table
        assert (table.seats[0].status, "looked" in table.announcement) == ("folded", False)
