"""What only the box's own screen may show: folded cards for the director."""

import msgspec

from tablectl.ui.screens.canvas import Stamp
from tablectl.ui.screens.faces import face
from tests.support.own_box import Evening
from tests.support.pixels import drawn, pixels

LOOK, PIN = "MENU FLOOR 6", "4 8 2 9 1 6"


def folded(layout="separate", house="league", data=None):
    evening = Evening(house, layout, data=data)
    return evening.run("seat 1 Ann; seat 2 Bob; seat 3 Cy; button 1; start; hand; hole 1 7c 2d; fold")


def cards_on(scene, screen):
    return {m.args[0] for m in drawn(scene, screen).marks if isinstance(m, Stamp) and m.make is face}


def test_l14_the_pin_shows_folded_cards_on_the_dealers_screen_alone_until_the_next_key():
    evening = folded().keys(f"{LOOK} {PIN}")
    assert evening.scene.pad.last_keys == ("•", "•", "•")
    assert evening.scene.pad.entry == "••••••"
    scene = evening.keys("OK").scene
    assert cards_on(scene, "dealer") == {"7c", "2d"}
    assert "looked at the folded cards" in scene.view.table.announcement
    without = msgspec.structs.replace(scene, secret=None)
    assert pixels(drawn(scene).surface) == pixels(drawn(without).surface)
    assert "7c" not in repr(scene)
    after = evening.keys("FOLD").scene
    assert after.secret is None
    assert after.view == scene.view


def test_l14_the_cards_go_by_themselves_after_a_minute_or_with_the_hand():
    evening = folded().keys(f"{LOOK} {PIN} OK")
    evening.now += 59
    assert evening.scene.secret
    evening.now += 1
    assert evening.scene.secret is None
    assert folded().keys(f"{LOOK} {PIN} OK").run("fold").scene.secret is None


def test_l14_a_wrong_pin_shows_nothing_and_records_nothing():
    scene = folded().keys(f"{LOOK} 7 3 0 5 OK").scene
    assert "not the director's PIN" in scene.pad.error
    assert (scene.secret, scene.view.table.announcement) == (None, "")


def test_l14_a_display_shared_with_the_wall_asks_first_and_a_wall_alone_refuses():
    evening = folded("both").keys(LOOK)
    assert "hidden from the room" in evening.scene.pad.title
    assert evening.keys(f"OK {PIN} OK").scene.secret
    assert "only the wall" in folded("wall").keys(LOOK).scene.pad.error


def test_l14_is_not_offered_where_the_house_forbids_it():
    choices = folded(house="standard").keys("MENU FLOOR").scene.pad.choices
    assert not any("folded" in choice.label for choice in choices)


def test_the_menu_opens_the_desk_to_the_room_and_closes_it():
    evening = Evening("league").keys("MENU SHOW")
    assert (evening.scene.pad.entry, evening.scene.players_url) == ("http://127.0.0.1:8080/", "")
    scene = evening.keys("1").scene
    assert scene.pad.entry == scene.players_url == "http://192.168.1.23:8080/"
    assert not evening.keys("1").scene.players_url
