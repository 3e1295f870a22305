"""T10, T11 and T13."""

import pytest

from tablectl.rules.night import public_view
from tablectl.storage.hidden_cards import public_night
from tests.support.game import Game

SEATS = "seat 1 Ann 100; seat 2 Bob 100; seat 3 Cy 101; button 3"
# Ann has aces and Bob kings.
ON_THE_FLOP = "hand; card As Kd 7c Ah Kh 2d; fold; call; check; card Tc 2c 8d 9s; allin; call"


def club(script, overrides=""):
    return Game(f"{SEATS}; {script}", house="club", overrides=overrides)


def test_t10_the_cards_already_out_belong_to_both_boards():
    game = club(f"{ON_THE_FLOP}; run twice; show all; card Td 3h Th 4s")
    assert (game["board"], game["board2"]) == (["2c", "8d", "9s", "3h", "4s"], ["2c", "8d", "9s"])
    assert "second turn" in game.session.view().table.prompt
    assert public_view(public_night(game.session.night)).table.board2 == ("2c", "8d", "9s")
    assert game.play("card Ts Ks 7d Jh")["stacks"] == {"1": 100, "2": 100, "3": 101}
    assert game.session.view().table.history[-1].departures == ("run-twice",)


def test_t10_it_may_be_agreed_after_the_turn_but_not_after_the_river():
    game = club(f"{ON_THE_FLOP}; card Td 3h; run twice; card Th 4s Ts Ks")
    assert game["board2"] == ["2c", "8d", "9s", "3h", "Ks"]
    assert game.refused("run twice") == club(f"{ON_THE_FLOP}; card Td 3h Th 4s").refused("run twice")


def test_t10_keyed_boards_and_named_winners_and_the_odd_chip():
    script = "track bets; hand; allin; allin; fold; run twice"
    assert club(f"{script}; winner board Cy; winner board2 Ann")["stacks"] == {"1": 101, "2": 98, "3": 102}
    game = club(f"{ON_THE_FLOP}; run twice; board 2c 8d 9s 3h 4s; board2 2c 8d 9s Ks Jh")
    assert game.refused("board2 2c 8d 9s 3h Jh") == "card_already_out"
    assert game.play("show all")["stacks"]["2"] == 100


def test_t10_a_scan_too_many_pays_nobody():
    game = club(f"{ON_THE_FLOP}; run twice; card Td 3h Th 4s Ts Ks 7d Jh 5c")
    assert game.refused("show all") == "cards_unknown"


def test_t10_each_board_of_a_hi_lo_game_is_split_and_a_correction_leaves_the_other():
    hands = "force hand plo8; hole 1 Ac 2c 9d 9h; hole 2 Kc Kd Qh Qs"
    hands += "; fold; raise 6; raise 18; raise 54; allin; call"
    game = club(f"{hands}; run twice; board 3d 4h 8s Jc Td; board2 Ks 7h Jd Tc 2s; show all")
    assert (game["stacks"]["1"], game["stacks"]["2"]) == (50, 150)
    assert game.play("force correct winner board2 Ann")["stacks"]["1"] == 150


def test_t10_t11_are_for_cash_games():
    game = Game("seat 1 Ann; seat 2 Bob; hand")
    assert game.refused("chop") == game.play("allin; call").refused("run twice") == "cash_only"


@pytest.mark.parametrize(
    "script", ["hand", "hand; fold; call", "hand; straddle Cy; kill Cy", "hand; call; kill Cy"]
)
def test_t11_no_chop_once_anyone_else_is_in_or_a_blind_has_acted(script):
    assert club(script).refused("chop") == "cannot_chop"


def test_t11_a_chop_is_undone_like_any_key():
    game = club("hand; fold; chop")
    assert (game["phase"], game["stacks"]["2"]) == ("ready", 100)
    assert (game.play("undo")["pot"], game["to_act"]) == (3, 1)


def test_t13_each_re_straddle_doubles_and_the_last_acts_last():
    more = "seat 4 Dee 100; seat 5 Eve 100; button 5; hand; straddle Cy"
    game = club(f"{more}; straddle Dee", "betting.restraddles = 1")
    assert (game["to_act"], game["to_call"], game["min_raise_to"]) == (5, 8, 16)
    assert game.refused("straddle Eve") == "cannot_straddle"
    assert game.play("call; call; call; call")["to_act"] == 4
    assert club(more).refused("straddle Dee") == "cannot_straddle"


def test_t13_after_a_button_straddle_the_small_blind_is_first():
    more = "seat 4 Dee 100; button 4; hand"
    game = club(f"{more}; straddle Dee", "betting.button_straddle = true\nbetting.restraddles = 1")
    assert (game["to_act"], game["to_call"]) == (1, 3)
    assert game.refused("straddle Ann") == "not_under_the_gun"
    assert game.play("call; call; call")["to_act"] == 4
    assert club(more).refused("straddle Dee") == "not_under_the_gun"
