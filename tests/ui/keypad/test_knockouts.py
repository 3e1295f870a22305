"""T3 from the keys, and on the wall."""

from tablectl.ui.screens.scene import Scene
from tests.support.pad import table_of
from tests.support.pixels import drawn, wording


def wall(rig, beat=0):
    return " ".join(wording(drawn(Scene(view=rig.view(), pad=rig.screen, beat=beat))).split())


def test_the_dealer_is_asked_who_took_it_and_the_wall_says_so():
    rig = table_of(4, "clock", "bounty-night").keys("SEAT 4 FOLD OK")
    assert rig.screen.title == "Who took P4's $5 bounty?"
    rig.keys("1 2 3 2 OK")
    assert rig.view().event.bounties.won == {"P1": 250, "P3": 250}
    assert "P1 and P3 share P4's $5 bounty" in wall(rig)
    assert "bounty" not in wall(rig.run("wait 2m"))
    assert rig.keys("UNDO").view().event.bounties.won == {}


def test_it_can_be_named_later_and_heads_up_needs_no_naming():
    rig = table_of(3, "clock", "bounty-night").keys("SEAT 3 FOLD OK OK")
    assert [need.text for need in rig.needs()] == ["Who took P3's $5 bounty?"]
    rig.keys("FIX BUY 9 1 2 OK SEAT 2 FOLD OK")
    assert rig.view().event.bounties.won == {"P1": 1000, "P2": 500}
    assert "BOUNTIES" in wall(rig, beat=1)


def test_nobody_is_asked_in_a_night_with_no_bounty():
    assert table_of(3, "clock").keys("SEAT 3 FOLD OK").view().event.players_left == 2
