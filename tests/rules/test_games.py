"""The standard rules' table of games, with its limits and split pots."""

import pytest

from tests.support.game import table
from tests.support.streets import check_down, turn

THIRD = "card Ac 7c 4d Ad 8c 5d 2h Kh 9s"


def three(game, script="", **more):
    return table(1000, 1000, 1000, then=f"hand {game}; {script}", **more)


@pytest.mark.parametrize(
    ("name", "board", "better", "worse"),
    [
        ("limit-holdem", "Ah Kh 7h 4h 9c", "2h 3c", "Ac Ad"),
        ("short-deck", "Ah Ad 7h 9h Kc", "6h Jh", "Ac Kd"),
        ("short-deck", "6h 7d 8c Kh Qs", "Ac 9d", "Kc Qd"),
        ("plo", "9h 9d 9c 9s 2c", "3c 3d 4h 5h", "Ac Kd Qh Js"),
        ("plo8", "9h Td 2c 3s Kc", "Kd Kh 8s 8d", "Ac 4d 5h 6s"),
        ("omaha8", "2h 3d 4c Ks Kc", "Ac 5d Jh Js", "Ad 6d Qh Qs"),
        ("stud", "", "2c 2d 2h 5s 7c 9d Jh", "Ac Ad Kh Ks Qc Qd 3h"),
        ("stud8", "", "Kc Kd Kh 5s 7c 9d Jh", "Ac 2d 3h 4s 9c Qd Qh"),
        ("razz", "", "Ac 2c 3c 4c 5c Kd Kh", "Ad 2d 3h 4s 6c Qd Jh"),
        ("draw", "", "2c 2d 3h 4s 5c", "Ac Kd Qh Js 9c"),
        ("single-draw", "", "Kc Qd Jh 9s 8c", "Ac 2d 3h 4s 5c"),
        ("triple-draw", "", "8c 6d 4h 3s 2c", "7d 6h 5s 4c 3d"),
        ("badugi", "", "Kc Qd Jh Ts", "Ac 2d 3h 4h"),
        ("badugi", "", "Ac 2d 3h 5s", "2c 3d 4h 6s"),
    ],
)
def test_the_games_table_says_which_hand_takes_the_pot(name, board, better, worse):
    game = check_down(table(1000, 1000, then=f"hand {name}", blinds="50 50"))
    game.play(f"{'board ' + board if board else ''}; show 2 {worse}; show 1 {better}")
    assert game.stacks == [1050, 950]


def test_the_short_deck_has_no_five():
    assert three("short-deck").refused("card 5c") == "not_in_deck"


def test_s10_the_pot_includes_antes_and_the_call():
    game = three("plo", blinds="25 50 25")
    assert turn(game) == (3, 50, 100, 250)
    assert game.refused("raise 275") == game.refused("allin") == "over_limit"
    assert turn(game.play("raise 250")) == (1, 225, 450, 875)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("limit-holdem", [50, 50, 100, 100]),
        ("omaha8", [50, 50, 100, 100]),
        ("stud", [50, 50, 100, 100, 100]),
        ("draw", [50, 100]),
        ("triple-draw", [50, 50, 100, 100]),
        ("badugi", [50, 50, 100, 100]),
    ],
)
def test_s11_the_big_bet_comes_on_the_later_streets(name, sizes):
    game = table(1000, 1000, then=f"hand {name}")
    for size in sizes:
        while game["phase"] == "drawing":
            game.play("draw 1")
        assert game.play("bet")["to_call"] == size
        game.play("call")
    assert game["phase"] == "showdown"


@pytest.mark.parametrize(("overrides", "raises"), [("", 4), ("[betting]\nraises = 2", 2)])
def test_s11_completing_is_the_bet_and_then_the_raises_are_capped(overrides, raises):
    game = three("stud", f"{THIRD}; call; raise 50" + "; raise" * raises, overrides=overrides)
    assert game["min_raise_to"] is None
    assert game.refused("raise") == "capped"


def test_s11_stud_has_antes_and_a_bring_in_with_no_option():
    game = three("stud", THIRD, blinds="25 100 25")
    assert (game["pot"], game["big_blind_seat"], turn(game)) == (75, None, (1, 25, 100, 100))
    assert game.refused("check") == game.refused("fold") == "must_bring_in"
    assert game.play("call; call; call")["pots"] == [150]


@pytest.mark.parametrize(
    ("name", "up", "seat"), [("stud", "2d 2c As", 2), ("stud8", "As 3c 2s", 3), ("razz", "Kh Ks As", 2)]
)
def test_s11_the_worst_up_card_brings_in_by_suit(name, up, seat):
    assert three(name, f"card 5c 5d 5h 6c 6d 6h {up}")["to_act"] == seat


@pytest.mark.parametrize(("name", "seat"), [("stud", 3), ("stud8", 3), ("razz", 1)])
def test_s11_later_the_best_hand_showing_opens(name, seat):
    assert three(name, f"{THIRD}; call; call; call; card 3c Jd Qc 9h")["to_act"] == seat


def test_with_no_reader_the_dealer_says_who_opens():
    game = three("stud")
    assert game["to_act"] == 1
    assert game.play("open 3; call")["to_act"] == 1
    assert game.refused("open 2") == "street_begun"


@pytest.mark.parametrize(("short", "may_raise"), [(175, False), (200, False), (250, True)])
def test_s8_in_fixed_limit_half_a_bet_reopens(short, may_raise):
    game = table(1000, short, 1000, blinds="50 100", then="hand limit-holdem; call; call; check")
    game.play("bet; allin; call")
    assert (game["to_act"] == 1 and game["min_raise_to"] == 250) == may_raise


def test_s15_each_pot_is_halved_among_its_own_contenders():
    game = check_down(table(100, 1000, 1000, then="hand plo8; call; call; check; allin; raise 250; call"))
    game.play("board 2c 5d 8h Kd Js; show 1 Kh Kc Ac 3h; show 2 Jh Jc Td Th; show 3 Ad 4h Qd Qh")
    assert game.stacks == [300, 900, 900]


def test_s15_halves_are_named_pot_by_pot():
    game = check_down(table(100, 1000, 1000, then="hand plo8; call; call; check; allin; raise 250; call"))
    assert game.play("winner low 1; winner high 2; winner low 3").stacks == [150, 1050, 900]


def test_s16_the_high_half_gets_the_odd_chip():
    game = check_down(three("omaha8", "call; fold; check"))
    assert game.play("winner low 2; winner high 3").stacks == [975, 1000, 1025]


@pytest.mark.parametrize(
    ("overrides", "stacks"), [("", [1000, 1025, 975]), ("[games]\nsuits_rank = false", [1025, 1000, 975])]
)
def test_s16_d12_in_stud_the_odd_chip_goes_by_suit_only_where_suits_rank(overrides, stacks):
    game = check_down(three("stud", "call; call; call", overrides=overrides))
    game.play("muck 3; show 1 Ac Kd Qh Js 9c 3d 2h; show 2 As Kh Qd Jc 9d 3h 2c")
    assert game.stacks == stacks


def test_s17_a_mucked_hand_wins_neither_half():
    game = three("omaha8", "call; call; check" + "; check" * 7 + "; bet; call; call")
    assert game["to_show"] == [2, 3, 1]
    game.play("board 2c 5d 8h Kd Js; hole 3 Ac 3h Qd Qh; muck 3; show 2 Kh Kc 9c 9d; show 1 Jh Jc Td Th")
    assert game.stacks == [850, 1300, 850]


def test_s17_nobody_mucks_a_tournament_all_in_in_stud():
    assert table(50, 1000, then="hand stud; bet; call").refused("muck 2") == "must_show"


@pytest.mark.parametrize("name", ["stud", "stud8", "razz"])
def test_s23_a_game_that_needs_more_than_the_deck_is_refused(name):
    game = table(*[1000] * 9, then="")
    assert game.refused(f"hand {name}") == "too_few_cards"
    assert game.play(f"out 9; hand {name}")["phase"] == "betting"
