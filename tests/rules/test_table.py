"""The scan rules, the confirm phase, the tracking levels and undo."""

import pytest

from tests.support.game import table

DEALT = "hand; card Ac Kh Ad Kd"
FLOP, RUN_OUT = "card 4c 9c 8d 3h", "card 4c 9c 8d 3h 5d Jc 6d 2d"


def heads_up(then):
    return table(1000, 1000, then=then)


def test_scans_show_a_board_only_when_its_deal_is_complete():
    game = heads_up(f"{DEALT}; call; check; card 4c 9c 8d")
    assert game["board"] == []
    assert game.play("card 3h")["board"] == ["9c", "8d", "3h"]


def test_scans_of_whole_deals_wait_for_the_betting():
    game = heads_up(f"{DEALT}; {RUN_OUT}")
    assert [len(game.play(keys)["board"]) for keys in ("call", "check", "check round")] == [0, 3, 4]


def test_scans_too_few_lose_that_deal_alone():
    game = heads_up(f"{DEALT}; call; check; card 4c 9c 8d; check round; card 9c Jc; allin; call; show all")
    assert (game["board"], game["face_up"]["1"]) == (["??", "??", "??", "Jc"], ["Ac", "Ad"])


def test_scans_too_many_withdraw_the_new_board_and_place_no_more():
    game = heads_up(f"{DEALT}; call; check; {FLOP} Qs; check round; card 5d Jc; allin; call")
    assert game["board"] == []
    assert game.refused("show 1") == "cards_unknown"


def test_scans_left_over_at_showdown_pay_nobody_until_the_board_is_keyed():
    game = heads_up(f"{DEALT}; allin; call; show all; {RUN_OUT} Qs")
    assert (game["board"], game["pot"]) == ([], 2000)
    assert game.play("board Ks 8d 3h Jc 2d")["stacks"] == {"2": 2000}


def test_scans_need_a_hand_in_play():
    assert heads_up("").refused("card Ac") == heads_up("hand; fold").refused("card Ac") == "no_hand"


def test_scans_give_way_silently_to_keyed_cards():
    game = heads_up(f"{DEALT}; allin; call; board Ac 8d 3h Jc 2d")
    assert game.refused("show 1") == "cards_unknown"
    assert game.refused("show 2 Ac Kd") == "card_already_out"


def test_confirm_shows_the_hands_before_it_pays():
    game = heads_up(f"confirm on; {DEALT}; allin; call; {RUN_OUT}; show all; card Ac")
    assert (game["phase"], game["pot"]) == ("confirm", 2000)
    assert game.refused("card 4c") == "not_tabled"
    assert game.play("pay")["stacks"] == {"1": 2000}


def test_confirm_pays_on_the_corrected_cards():
    game = heads_up(f"confirm on; {DEALT}; allin; call; {RUN_OUT}; show all; hole 2 9h 9s")
    assert game.play("pay")["stacks"] == {"2": 2000}


@pytest.mark.parametrize(
    ("level", "taken", "refused"),
    [("clock", "start", "hand"), ("button", "hand; hand", "fold"), ("bets", "hand; call", "card Ac")],
)
def test_tracking_takes_only_its_own_keys(level, taken, refused):
    assert heads_up(f"track {level}; {taken}").refused(refused) == "not_tracked"


@pytest.mark.parametrize("level", ["clock", "button"])
def test_tracking_below_bets_takes_a_bust_on_the_dealers_word(level):
    game = table(1000, 1000, 1000, then=f"track {level}; out 2")
    assert (game["places"], game["removed"]) == ({"Bob": 3}, 0)


def test_tracking_changes_from_the_next_hand():
    game = heads_up(f"{DEALT}; track clock; call; check; {FLOP}")
    assert game["board"] == ["9c", "8d", "3h"]
    assert game.play("bet; fold").refused("hand") == "not_tracked"


KEYS = "raise 200, push 500, allin, kill 1, away 2, stack 1 0, adjust 1 2 100, outofturn 1 200, misdeal"


@pytest.mark.parametrize(
    "key", [*KEYS.split(", "), "abandon", "exposed 3", "fold rest", "seat 4 Dee", "unscan"]
)
def test_undo_takes_back_any_one_key(key):
    game = table(1000, 1000, 1000, then="hand; card Ac Kh 7c Ad Kd 2c")
    before = game.session.night.table.state, game.state
    game.play(f"{key}; undo")
    assert (game.session.night.table.state, game.state) == before


def test_undo_keeps_scans_and_time_and_stops_at_the_start_of_the_hand():
    game = heads_up(f"start; {DEALT}; call; check; {FLOP}; wait 1m; undo; undo")
    assert (game["board"], game["seconds_left"]) == ([], 1140)
    assert game.refused("undo") == "cards_are_out"
    assert game.play("raise; call")["board"] == ["9c", "8d", "3h"]


def test_undo_of_a_reveal_takes_back_the_bust_and_is_announced():
    game = heads_up(f"{DEALT}; allin; call; show all; {RUN_OUT}; undo")
    assert (game["places"], game["face_up"], game["pot"]) == ({}, {}, 2000)
    assert "Ruling" in game["announcement"]
