"""What may be bet, and by whom (S7-S9, S12-S14)."""

import pytest

from tests.support.game import table


def test_s7_a_raise_adds_the_largest_full_raise_of_the_street():
    game = table(1000, 1000, 1000)
    assert game.refused("raise 75") == "under_minimum"
    assert game.play("raise 200")["min_raise_to"] == 350
    assert game.play("call; call")["min_raise_to"] == 50
    assert game.refused("bet 25") == "under_minimum"


def test_s7_an_all_in_for_less_does_not_lower_the_raise():
    assert table(250, 1000, 1000, then="hand; raise 200; allin")["min_raise_to"] == 400


def test_s7_posting_the_big_blind_is_not_acting():
    game = table(1000, 1000, 75, then="hand; allin; call")
    assert (game["to_act"], game["min_raise_to"]) == (2, 125)


@pytest.mark.parametrize(("second_all_in", "least"), [(325, None), (350, 500)])
def test_s8_short_all_ins_add_up(second_all_in, least):
    game = table(second_all_in, 2000, 2000, 275, then="hand; raise 200; allin; allin; call")
    assert (game["to_act"], game["min_raise_to"]) == (3, least)


def test_s8_a_checker_cannot_raise_an_all_in_under_the_minimum_bet():
    game = table(1000, 75, 1000, then="hand; call; call; check; check; allin; call")
    assert game.refused("raise 200") == game.refused("allin") == "not_reopened"


def test_s9_no_raise_against_all_ins():
    game = table(1000, 300, then="hand; allin")
    assert (game["min_raise_to"], game["max_raise_to"]) == (None, None)
    assert game.refused("raise 600") == "nobody_to_raise"
    assert game.play("call")["to_act"] is None


def test_s9_the_uncalled_part_goes_back():
    game = table(300, 1000, then="hand; allin; call")
    assert (game.stacks, game["pots"]) == ([0, 700], [600])


def test_s9_a_blind_that_covers_the_all_in_is_not_asked():
    game = table(1000, 10)
    assert (game["to_act"], game.stacks, game["pot"]) == (None, [990, 0], 20)


@pytest.mark.parametrize(
    ("chips", "total"),
    [("1000", 300), ("500 500", 1000), ("250 250", 300), ("100 100 100 100", 300), ("300 100 25", 550)],
)
def test_s12_silent_chips_facing_a_bet(chips, total):
    assert table(*[5000] * 4, then=f"hand; raise 300; push {chips}").stacks[3] == 5000 - total


@pytest.mark.parametrize(("chips", "bet"), [("500", 500), ("25", 50)])
def test_s12_with_no_bet_to_face_they_are_a_bet(chips, bet):
    assert table(1000, 1000, then=f"hand; call; check; push {chips}")["to_call"] == bet


@pytest.mark.parametrize(
    ("first", "to_act", "stack"), [("call", 1, 800), ("fold", 1, 800), ("raise", 4, 1000)]
)
def test_s13_chips_bind_unless_a_raise_comes_first(first, to_act, stack):
    game = table(*[1000] * 4, then=f"hand; outofturn 4 200; {first}")
    assert (game["to_act"], game.stacks[3]) == (to_act, stack)


def test_s13_a_fold_always_binds():
    assert table(*[1000] * 4, then="hand; outofturn 4 fold; raise 200")["to_act"] == 1


@pytest.mark.parametrize("leaving", ["kill 4", "away 4", "outofturn 4 fold"])
def test_s13_giving_up_the_hand_does_not_get_bound_chips_back(leaving):
    game = table(*[1000] * 4, then=f"hand; outofturn 4 200; {leaving}")
    assert game["to_call"] == 50
    assert game.play("fold; fold").stacks == [975, 1225, 1000, 800]


@pytest.mark.parametrize(("house", "seconds"), [("", 30), ("[betting]\nshot_clock_seconds = 10", 10)])
def test_s14_time_up_folds_a_hand_facing_a_bet(house, seconds):
    game = table(1000, 1000, 1000, overrides=house, then=f"hand; wait 5m; shotclock; wait {seconds - 1}s")
    assert game["to_act"] == 3
    assert game.play("wait 1s; wait 5m")["to_act"] == 1
    assert game.refused("kill 3") == "folded"


def test_s14_time_up_checks_a_hand_facing_none():
    assert table(1000, 1000, then="hand; call; shotclock; wait 30s")["pots"] == [100]


def test_s14_acting_stops_the_shot_clock():
    assert table(1000, 1000, 1000, then="hand; shotclock; call; wait 1m")["to_act"] == 1
