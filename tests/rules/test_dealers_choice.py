import pytest

from tests.support.game import Game, house_with, table
from tests.support.streets import check_down, dealers_choice, turn

BOARD = "board 2c 4d 7h Kd Qs"
KINGS_AND_LOW, KINGS, QUEENS = "Ac 3h Kh Kc", "Kh Kc Jd Td", "Qh Qd Jc Tc"
BEST_LOW, WORSE_LOW, NINES = "Ad 3s 9c 9d", "Ah 5s 8c 8d", "9h 9s Js Ts"


def declared(ways, players=3):
    game = check_down(dealers_choice("hand omaha8", players))
    return game.play(";".join(f"declare {way}" for way in ways.split()))


def test_d1_stacks_are_fifty_in_quarters_unless_set():
    script = "seat 1 Ann; seat 2 Bob; hand"
    assert Game(script, house="dealers-choice").play("bet 0.75").stacks.count(48.75) == 1
    game = Game(script, house="dealers-choice", overrides="[chips]\nsmallest = 0.5")
    assert game.refused("bet 0.75") == "not_whole_chips"


@pytest.mark.parametrize("name", ["plo", "plo8", "stud8", "razz", "limit-holdem", "badugi", "bomb 1"])
def test_d9_nothing_else_is_called(name):
    assert dealers_choice("").refused(f"hand {name}") == "game_not_played"


def test_d9_d15_stud_hi_lo_may_be_allowed_and_is_declared():
    game = dealers_choice("hand stud8", overrides='[games]\nallowed = ["stud8"]')
    assert check_down(game)["phase"] == "declaring"


@pytest.mark.parametrize("name", ["holdem", "stud", "draw", "omaha8", "anaconda"])
def test_d9_d10_every_game_has_antes_alone_and_may_have_the_joker(name):
    game = dealers_choice(f"hand {name} joker; card joker", 7)
    assert (game["pot"], game["big_blind_seat"], turn(game)) == (3.5, None, (1, 0, 0.5, 1))


def test_d9_the_deal_moves_one_player_left_past_empty_seats():
    game = table(50, None, 50, 50, then="", blinds=None, house="dealers-choice")
    assert [game.play("hand; bet; fold; fold")["button"] for _ in range(4)] == [4, 1, 3, 4]
    assert game.play("out 1; hand")["button"] == 3


def test_d10_a_raise_is_at_least_the_last_and_three_are_the_most():
    game = dealers_choice("hand; bet 0.75")
    assert turn(game) == (2, 0.75, 1.5, 1.75)
    assert game.play("raise; raise; raise").refused("raise") == "capped"


@pytest.mark.parametrize(("rule", "to_call"), [("call", 0.5), ("half-raise", 1.5)])
def test_d10_silent_chips_facing_a_bet_are_a_call(rule, to_call):
    game = dealers_choice("hand; bet; push 0.5 0.5 0.5", overrides=f'[betting]\nsilent_chips = "{rule}"')
    assert game["to_call"] == to_call


@pytest.mark.parametrize(("rule", "seat"), [("best-showing", 2), ("left-of-dealer", 1)])
def test_d10_in_stud_the_best_hand_opens_and_a_tie_goes_left_of_the_dealer(rule, seat):
    overrides = f'[games]\nstud_opener = "{rule}"'
    assert dealers_choice("hand stud; card Ac 7c 4d Ad 8c 5d 2h Kc Ks", overrides=overrides)["to_act"] == seat


def test_d11_a_short_stack_wins_only_its_share():
    game = table(1, 50, 50, then="hand; allin; raise 1.5; call", blinds=None, house="dealers-choice")
    assert check_down(game).play("winner 1; winner 2").stacks == [3, 50, 48]


@pytest.mark.parametrize(("allowed", "stacks"), [("false", [49.5, 50.5]), ("true", [50.5, 49.5])])
def test_d12_a_double_ace_flush_only_where_it_is_set(allowed, stacks):
    game = check_down(dealers_choice("hand joker", 2, f"[games]\ndouble_ace_flush = {allowed}"))
    assert game.play("board Ah 9h 5h 2c 3d; show 1 joker 7h; show 2 Kh Qh").stacks == stacks


def test_d12_the_joker_is_one_card_for_high_and_another_for_low():
    game = check_down(dealers_choice("hand anaconda joker", 2))
    assert game.play("show 1 joker 2d 3h 4s 6c; show 2 Ad 2h 3s 5c 6d").stacks == [50.5, 49.5]


@pytest.mark.parametrize(("low", "stacks"), [("ace-to-six", [50, 50]), ("ace-to-five", [50.5, 49.5])])
@pytest.mark.parametrize("made", ["Ac 2d 3h 4s 5c", "Ac 2c 3c 4c 6c"])
def test_d13_straights_and_flushes_count_against_a_low(low, stacks, made):
    game = check_down(dealers_choice("hand anaconda", 2, f'[games]\nlow = "{low}"'))
    assert game.play(f"show 1 {made}; show 2 Kd Qh 9s 8d 7h").stacks == stacks


def test_d13_an_omaha_straight_is_no_low():
    game = declared("low high", 2).play("check; check; board 3c 4d 5h Kd Ks")
    assert game.play("show 1 Ac 2d Jh Js; show 2 Qc Qd 9h 9s").stacks == [49.5, 50.5]


@pytest.mark.parametrize(
    ("setting", "steps"),
    [
        ("", "bet pass pass pass roll bet roll bet roll bet roll bet"),
        ("anaconda_bets_after_passes = true", "bet pass bet pass bet pass bet" + " roll bet" * 4),
        ("anaconda_rolls = false", "bet pass pass pass bet"),
    ],
)
def test_d14_the_order_of_anaconda(setting, steps):
    game = dealers_choice("hand anaconda", 2, f"[games]\n{setting}")
    game.play(steps.replace(" ", ";").replace("bet", "bet;call"))
    assert game["phase"] == "showdown"


def test_d14_rolled_cards_are_public_and_the_five_play_both_ways():
    game = dealers_choice("hand anaconda; check; check; pass; pass; pass; roll Kc 2d", 2)
    assert game["face_up"] == {"1": ["Kc"], "2": ["2d"]}
    assert check_down(game).refused("show 1 Kc Kd Kh 2c 3c 4c 6d") == "wrong_card_count"
    assert game.play("show 1 Kc Kd Kh 2c 3c; show 2 2d 2h 9s Ts Js").stacks == [50, 50]


def test_d14_with_all_seven_kept_each_half_takes_its_own_five():
    game = check_down(dealers_choice("hand anaconda", 2, "[games]\nanaconda_rolls = false"))
    assert game.play("show 1 Ac Ad Ah 2c 3d 4h 6s; show 2 Kc Kd 2d 3h 4s 5c 7d").stacks == [50.5, 49.5]


@pytest.mark.parametrize(
    ("ways", "opener"),
    [("high low high", 2), ("high high both", 3), ("high high high", 1), ("low both high", 1)],
)
def test_d15_the_only_lock_opens_or_else_the_first_declarer(ways, opener):
    assert turn(declared(ways)) == (opener, 0, 0.5, 1)


def test_d15_all_in_players_declare_too():
    game = table(1, 50, then="hand omaha8; allin; call", blinds=None, house="dealers-choice")
    assert game.play(f"{BOARD}; declare low; declare high; winner low 1; winner high 2").stacks == [1, 50]


def test_d16_showing_while_others_declare_kills_the_hand():
    game = declared("high").play(f"show 1 {KINGS}; declare high; declare high; check; check")
    assert game.play(f"{BOARD}; show 2 {QUEENS}; show 3 {NINES}").stacks == [49.5, 51, 49.5]


@pytest.mark.parametrize(
    ("ways", "hands", "stacks"),
    [
        ("both high low", (KINGS_AND_LOW, QUEENS, WORSE_LOW), [51, 49.5, 49.5]),
        ("both high low", (KINGS_AND_LOW, QUEENS, BEST_LOW), [49.5, 50.25, 50.25]),
        ("both high high", (KINGS, QUEENS, NINES), [49.5, 51, 49.5]),
        ("both both high", (KINGS, BEST_LOW, NINES), [49.5, 49.5, 51]),
        ("low low low", (KINGS, BEST_LOW, WORSE_LOW), [49.5, 51, 49.5]),
        ("high low low", (NINES, KINGS, QUEENS), [51, 49.5, 49.5]),
        ("low low low", (NINES, KINGS, QUEENS), [49.5, 51, 49.5]),
        ("both both both", (KINGS, BEST_LOW, QUEENS), [50.25, 50.25, 49.5]),
    ],
)
def test_d17_judging(ways, hands, stacks):
    game = declared(ways).play(f"check round; {BOARD}")
    assert game.play(";".join(f"show {n} {cards}" for n, cards in enumerate(hands, 1))).stacks == stacks


def test_d17_both_may_fail_in_the_main_pot_and_take_the_side_pot():
    game = table(1, 50, 50, then="hand omaha8; allin; raise 1.5; call", blinds=None, house="dealers-choice")
    check_down(game).play(f"declare low; declare both; declare high; check; check; {BOARD}")
    assert game.play(f"show 1 {BEST_LOW}; show 2 {KINGS_AND_LOW}; show 3 {QUEENS}").stacks == [1.5, 50, 49.5]


def test_d17_a_lone_contender_wins_whatever_they_said():
    assert declared("low high", 2).play("bet; fold").stacks == [50.5, 49.5]


def test_d18_a_replaced_card_is_no_misdeal_and_no_burn():
    game = dealers_choice("hand; card Ac; exposed 1; card Kc Ad Kd Ah; check; check; card 2c 7s 8s 9d", 2)
    assert game["board"] == ["7s", "8s", "9d"]
    assert set(check_down(game).play("show 1")["face_up"]["1"]) == {"Ad", "Ah"}


def test_d18_a_kept_card_is_followed_by_one_face_down():
    game = dealers_choice("hand stud; card Ac Kc Ad; exposed 1 keep; card Kd 2h 9s", 2)
    assert game["face_up"] == {"1": ["Ad"], "2": ["9s"]}


def test_d19_a_dead_hand_leaves_its_chips_and_may_sit_the_next_out():
    game = dealers_choice("hand; bet 1; kill 1; call; fold")
    assert game.stacks == [48.5, 52, 49.5]
    assert game.play("sitout 1; hand")["pot"] == 1
    assert game.play("bet; fold; hand")["pot"] == 1.5


@pytest.mark.parametrize(("house", "words"), [("dealers-choice", "playing light"), ("club", "string bets")])
def test_d20_k10_the_public_view_has_the_houses_conduct(house, words):
    conduct = Game(house=house).session.view().event.conduct
    assert conduct == house_with(house).conduct
    assert any(words in rule for rule in conduct)


@pytest.mark.parametrize("way", ["high", "low"])
def test_d17_naming_the_only_half_that_was_claimed_pays_the_whole_pot(way):
    assert declared(f"{way} {way}", 2).play(f"check; check; winner {way} 2").stacks == [49.5, 50.5]
