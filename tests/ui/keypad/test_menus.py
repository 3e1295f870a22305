import pytest

from tablectl.model import commands as c
from tablectl.model.keys import Key
from tests.support.pad import table_of


def test_clock_pauses_in_two_presses_and_resumes_in_one():
    rig = table_of(3).keys("CLOCK CLOCK")
    assert rig.view().clock.status == "paused"
    assert "CLOCK" in rig.screen.title
    assert rig.keys("CLOCK").view().clock.status == "running"


def test_a_pause_does_not_cover_the_hand():
    rig = table_of(3).keys("DEAL CLOCK CLOCK")
    assert (rig.screen.title, rig.screen.relabelled) == ("", {Key.CLOCK: "RESUME"})


def test_the_level_the_time_and_the_blinds_can_be_set():
    clock = table_of(3).keys("CLOCK 2 5 OK CLOCK 3 1 0 OK CLOCK 4 3 00 OK OK 2 5 OK").view().clock
    assert (clock.level, clock.seconds_left) == (5, 600)
    assert (clock.blinds.small, clock.blinds.big, clock.blinds.ante) == (30_000, 60_000, 2_500)


def test_away_toggles():
    rig = table_of(3)
    assert rig.keys("SEAT 2 AWAY").seat(2).away
    assert not rig.keys("AWAY 2").seat(2).away


@pytest.mark.parametrize("tracking", ["clock", "button"])
def test_an_untracked_bust_takes_four_presses(tracking):
    rig = table_of(3, tracking).keys("SEAT 2 FOLD")
    assert rig.view().event.places == ()
    assert [(place.name, place.place) for place in rig.keys("OK").view().event.places] == [("P2", 3)]


def test_fix_lists_every_repair_with_the_house_ruling():
    rig = table_of(3).keys("FIX")
    assert [choice.detail for choice in rig.screen.choices[:11]] == list(rig.table.rulings.values())


@pytest.mark.parametrize(
    ("lines", "keys", "command"),
    [
        ("hand", "FIX 1 OK", c.Misdeal()),
        ("hand", "FIX 2 4 2", c.Exposed(4, 2)),
        ("hand", "FIX 3 OK", c.Premature()),
        ("hand", "FIX 4 OK", c.MissedScan()),
        ("hand; card Ac", "FIX 5 OK", c.Unscan()),
        ("", "SEAT 2 FIX 6 5 00 OK OK", c.CountStack("P2", 50_000)),
        ("", "FIX 6 2 0 OK OK OK", c.CountStack("P2", 0)),
        ("", "FIX 7 1 3 5 00 OK", c.Adjust("P1", "P3", 50_000)),
        ("", "FIX 8 3", c.SetButton(3)),
        ("hand", "FIX 9 SEAT 2", c.Kill(2)),
        ("hand", "FIX 0 1 3 00 BET", c.OutOfTurn(1, "bet", 30_000)),
        ("hand", "FIX 0 1 ALL-IN OK", c.OutOfTurn(1, "allin")),
        ("hand", "FIX 00 OK", c.Abandon()),
        ("", "MENU 3 2", c.Track("button")),
        ("", "MENU 5 5 OK", c.SetChip(500)),
        ("", "MENU 6 OK", c.Finish()),
        ("", "MENU 1 2 1 OK", c.Out("P2")),
    ],
)
def test_each_menu_item_sends_its_one_command(lines, keys, command):
    rig = table_of(4, "cards").run(lines).keys(keys)
    assert rig.sent == [command]
    assert rig.screen.title == ""


def test_clr_backs_out_one_step_at_a_time():
    rig = table_of(3).keys("MENU 1 2 2")
    titles = [rig.keys("CLR").screen.title for _ in range(4)]
    assert titles == ["P2 (seat 2)", "Players", "Menu", ""]


def test_counting_verifies_the_stacks_after_a_hand_that_was_not_tracked():
    rig = table_of(3).keys("DEAL FIX 00 OK MENU 2 9 0 00 OK OK 1 1 0 00 OK")
    assert rig.stacks == {1: 9_000, 2: 10_000, 3: 11_000}
    assert all(seat.counted for seat in rig.table.seats)


def test_a_second_press_of_floor_does_not_cancel_the_call():
    rig = table_of(3).keys("FLOOR FLOOR")
    assert rig.table.floor_call is not None
    assert rig.keys("OK").table.floor_call is None


def test_s31_the_director_is_called_and_overrules():
    rig = table_of(4).keys("DEAL CALL CALL")
    assert "press FLOOR" in rig.refused("FIX 1 OK")
    assert "substantial action" in rig.keys("FLOOR FLOOR").table.floor_call
    rig.keys("FLOOR 1 OK")
    assert c.Force(c.Misdeal()) in rig.sent
    assert (rig.table.pot, rig.table.floor_call) == (0, None)


def test_s31_nothing_can_be_overruled_once_play_has_gone_on():
    rig = table_of(4).keys("DEAL CALL CALL")
    rig.refused("FIX 1 OK")
    rig.keys("FLOOR 1").run("call")
    assert "gone on" in rig.refused("OK")
