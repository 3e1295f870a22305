"""M11: a change to the house's rules leaves alone what was sold, paid or played."""

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.model.events import Ruling
from tablectl.model.houses.settings import Level
from tests.support.game import room

EXTRA = Level(minutes=20, small=25_00, big=75_00)


def amend(game, **changes):
    house = game.session.night.house
    changes = {k: replace(getattr(house, k), **v) if isinstance(v, dict) else v for k, v in changes.items()}
    return c.Desk(c.Amend(replace(house, **changes)))


def levels(game, edit):
    return amend(game, levels=tuple(edit(list(game.session.night.house.levels))))


def test_a_new_price_is_for_new_tickets_alone_and_the_ruling_gives_both():
    game = room(4)
    game.session.submit(amend(game, prizes={"entry": 30_00, "fee": 5_00}))
    assert [each.text for each in game.events if isinstance(each, Ruling)] == [
        "The house's rules are changed: prizes entry from 20 to 30; prizes fee from 0 to 5"
    ]
    game.play("register Zed")
    assert [each.paid for each in game.desk.players] == [20_00] * 4 + [30_00]
    assert (game.desk.money.entries, game.desk.money.fees, sum(game["payouts"])) == (110_00, 5_00, 105)


def test_a_new_price_after_the_finish_changes_no_prize():
    game = room(2, then="out Bob")
    game.session.submit(amend(game, prizes={"entry": 30_00}))
    assert game["prizes"] == {"Ann": 40}


def test_new_shares_after_the_finish_first_say_who_gains_and_loses():
    game = room(2, then="out Bob")
    split = replace(game.session.night.house.prizes.shares[0], percent=(75, 25))
    assert "Ann from 40 to 30; Bob from 0 to 10" in game.asked(amend(game, prizes={"shares": (split,)}))


def test_a_smaller_rebuy_does_not_change_what_earlier_ones_cost_a_score():
    game = room(2, then="start; rebuy Ann", house="dealers-choice", overrides='rounds.score = "less-rebuys"')
    game.session.submit(amend(game, rebuys={"chips": 10_00}))
    assert game.play("round")["scores"] == {"Ann": 50, "Bob": 50}


@pytest.mark.parametrize(
    ("edit", "level"),
    [
        (lambda rows: [rows[0], EXTRA, *rows[1:]], 4),
        (lambda rows: rows[1:], 2),
        (lambda rows: rows[:2] + rows[3:], 2),
    ],
    ids=["insert an earlier one", "remove an earlier one", "remove itself"],
)
def test_the_level_in_play_stays_in_play(edit, level):
    game = room(2, then="start; wait 45m")
    game.session.submit(levels(game, edit))
    assert (game["level"], game["blinds"], game["seconds_left"]) == (level, [75, 150], 15 * 60)
    assert game.play("wait 15m")["blinds"] == [100, 200]


@pytest.mark.parametrize("edit", [lambda rows: [rows[0], EXTRA, *rows[1:]], lambda rows: rows[1:]])
def test_a_break_goes_on_when_an_earlier_level_comes_or_goes(edit):
    game = room(2, then="start; wait 83m")
    game.session.submit(levels(game, edit))
    assert (game["on_break"], game["seconds_left"], game["blinds"]) == (True, 7 * 60, [200, 400])


def test_editing_the_live_blinds_or_reopening_rebuys_is_asked_about():
    game = room(2, then="start; wait 5m")
    assert "from 25 / 50 to 25 / 75" in game.asked(levels(game, lambda rows: [EXTRA, *rows[1:]]))
    game = room(2, then="start; wait 80m", house="charity")
    assert "reopens re-buys" in game.asked(levels(game, lambda rows: rows[3:]))


def test_setting_the_time_leaves_earlier_receipts_alone():
    game = room(
        3, then="track clock; start; wait 10m; rebuy Ann; time 21:00; rebuy Bob; wait 1m", house="charity"
    )
    game.play("warn Cy; wait 1m; time 22:30")
    assert [each.time for each in game.desk.receipts] == ["18:10", "21:00"]
    assert [each.time for each in game.desk.sanctions] == ["21:01"]


def test_a_power_cut_leaves_them_alone_too_and_later_ones_get_their_time_once_it_is_set():
    game = room(3, then="track clock; start; wait 10m; warn Ann", house="charity")
    game.session.pause_after_restart()
    game.play("wait 5m; warn Bob")
    assert [each.time for each in game.desk.sanctions] == ["18:10", ""]
    assert [each.time for each in game.play("wait 5m; time 20:00").desk.sanctions] == ["18:10", "19:55"]


@pytest.mark.parametrize("stack", [1000, 5000, 10_000, 25_000, 50_000])
def test_the_chips_to_bring_make_up_the_events_own_stack(stack):
    needed = room(5, overrides=f"chips.stack = {stack}").desk.chips_needed
    assert sum(each.value * each.stacks for each in needed) == 5 * stack * 100
