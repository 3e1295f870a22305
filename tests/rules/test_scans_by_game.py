"""The shoe and the antennas in games other than hold'em."""

import pytest

from tablectl.model.card import DECK
from tablectl.rules.night import public_view
from tests.support.game import table
from tests.support.streets import check_down, club, dealers_choice

THIRD = "card Ac 7c 4d Ad 8c 5d 2h Kh 9s"
FOURTH = "card 3c Jd Qc 9h"
BOMB = "hand bomb 5; card Ac Kc 7c Ad Kd 7d 2h 3h 4h 9s Js Qs"
DRAW = "hand draw; card Ac Kc Ad Kd Ah Kh 2c 3c 4d 5d"


def stud(script):
    return dealers_choice(f"hand stud; {THIRD}; {script}")


def scan(cards):
    return f"card {' '.join(cards)}"


def test_a_stud_street_scanned_early_waits_hidden():
    game = stud(f"{FOURTH}; check; check")
    assert game["face_up"] == {"1": ["2h"], "2": ["Kh"], "3": ["9s"]}
    assert game.play("check")["face_up"]["3"] == ["9s", "9h"]
    assert game["to_act"] == 3


@pytest.mark.parametrize("betting", ["bet 1; call; fold", "check; bet 0.5; call; raise 1; call; fold"])
def test_a_stud_street_scanned_early_may_be_short_of_folds_not_yet_keyed(betting):
    game = stud(f"card 3c Qc 9h; {betting}")
    assert not game["in_doubt"]
    assert game["face_up"] == {"2": ["Kh", "Qc"], "3": ["9s", "9h"]}


def test_a_short_stud_street_is_unknown_and_the_others_stand():
    game = stud("check round; card 3c Jd Qc")
    assert game["to_act"] == 1
    game.play("check round; card 3d 6s Th Ts")
    assert game["face_up"]["1"] == ["2h", "??", "6s"]


def test_a_stray_in_stud_withdraws_the_street():
    game = stud(f"check round; {FOURTH} 6s; check")
    assert game["in_doubt"]
    assert game["face_up"] == {"1": ["2h"], "2": ["Kh"], "3": ["9s"]}


def test_undo_takes_a_stud_street_back_off_the_wall_and_keeps_its_scans():
    game = stud(f"check; check; check; {FOURTH}; undo")
    assert game["face_up"]["1"] == ["2h"]
    assert game.play("check")["face_up"]["1"] == ["2h", "Jd"]


@pytest.mark.parametrize(
    "script", ["show all; {}", "{}; show all", "show 1 Ac Ad 2h; show 2 7c 8c Kh; {}", "show 1; {}; show 2"]
)
def test_a_stud_all_in_is_paid_when_its_last_card_comes(script):
    game = table(50, 1000, then="hand stud; card Ac 7c Ad 8c 2h Kh; bet; call")
    game.play(script.format("card 3c Jd Qc; card 3d 6s Th; card 4c Td 2c; card 5c Qd 4d"))
    assert game.stacks == [100, 950]
    assert game["face_up"]["1"] == ["Ac", "Ad", "2h", "Jd", "6s", "Td", "Qd"]


def to_seventh_street(players):
    game = table(*[1000] * players, then=f"hand stud; {scan(DECK[: 3 * players])}" + "; call" * players)
    starts = range(3 * players, 6 * players + 3, players + 1)
    for start in starts:
        game.play(f"{scan(DECK[start : start + players + 1])}; check round")
    return game, [DECK[start] for start in starts], DECK[6 * players + 3 :]


def test_s23_in_stud_the_burns_are_shuffled_in_if_that_is_enough():
    game, burns, stub = to_seventh_street(7)
    assert game.refused(scan(DECK[:1])) == "card_already_out"
    game.play(f"{scan([*stub[:5], *burns])}; check round; show all")
    assert (game["pot"], game["board"], game["face_up"]["7"][-1]) == (0, [], burns[-1])


def test_s23_otherwise_stud_ends_on_one_common_card():
    game, burns, stub = to_seventh_street(8)
    assert game.play(scan([*stub, burns[0]]))["board"] == [burns[0]]
    game.play("check round; show all")
    assert (game["pot"], len(game["face_up"]["1"])) == (0, 6)


def test_s23_in_draw_a_discard_passes_the_reader_again_once_the_stub_is_out():
    game = dealers_choice(f"hand draw; {scan(DECK[:35])}; check round; draw 5; {scan(DECK[35:41])}", 7)
    assert game.refused(scan(DECK[:1])) == "card_already_out"
    game.play(f"draw 5; {scan(DECK[41:46])}; draw 5; {scan(DECK[46:51])}; draw 3")
    assert not game.play(scan([DECK[51], DECK[0], DECK[7]]))["in_doubt"]


def test_a_draw_makes_that_hand_unknown_and_a_pat_hand_stands():
    game = dealers_choice(f"{DRAW}; check; check; draw 0; draw 2; card 9c 9d 9h; check; check", 2)
    assert game.refused("show 2") == "cards_unknown"
    assert game.play("show 1; show 2 Kc Kd Kh 9d 9h").stacks == [49.5, 50.5]


def test_all_in_players_still_draw():
    game = table(1000, 1000, then="hand single-draw; allin; call")
    assert (game["phase"], game["to_act"]) == ("drawing", 1)
    assert game.play("draw 1; draw 0")["phase"] == "showdown"


def test_a_pass_makes_every_hand_unknown():
    game = check_down(dealers_choice(f"hand anaconda; {scan(DECK[:14])}", 2))
    assert game.refused("show 1") == game.refused("show 2") == "cards_unknown"


def test_k9_neither_board_shows_until_both_are_dealt():
    game = club(f"{BOMB}; card 5c Ah 8c 4d Kh 8d")
    assert game["board"] == game["board2"] == []
    game.play("check round; board Ah 8c 4d; board2 Kh 8d 3c; card 5d Jd 9c")
    assert (game["board"][3:], game["board2"][3:]) == (["Jd"], ["9c"])


def test_k9_a_stray_withdraws_both_boards():
    game = club(f"{BOMB}; card 5c Ah 8c 4d Kh 8d 3c 6s; check")
    assert (game["in_doubt"], game["board"], game["board2"]) == (True, [], [])


def test_k9_each_board_has_its_antenna():
    game = club("hand bomb 5; sense board Ah; sense board 8c; sense board 4d; sense board2 Kh")
    game.play("sense board2 8d; sense board2 3c")
    assert (game["board"], game["board2"]) == (["Ah", "8c", "4d"], ["Kh", "8d", "3c"])


def test_an_omaha_hand_is_read_from_its_seats_antenna():
    game = table(1000, 1000, then="hand plo; sense 1 Ac; sense 1 Ad; sense 1 3h")
    check_down(game)
    assert game.refused("show 1") == "cards_unknown"
    assert game.play("sense 1 4h; show 1")["face_up"] == {"1": ["Ac", "Ad", "3h", "4h"]}


def stud_over_antennas(seventh_street):
    """Only the down cards lie on the antennas."""
    game = table(1000, 1000, then="hand stud; sense 1 Ac; sense 2 7c; sense 1 Ad; sense 2 8c")
    game.play("up 1 2h; up 2 Kh; call; call; check round; check round; check round")
    return game.play(f"up 1 2h Jd 6s Td; up 2 Kh Qc Th 2c; {seventh_street}; check round")


def test_a_stud_hand_is_its_keyed_up_cards_and_what_its_antenna_saw():
    game = stud_over_antennas("sense 1 Qd; sense 2 4d")
    assert game["face_up"]["1"] == ["2h", "Jd", "6s", "Td"]
    assert game.play("show all")["face_up"]["1"] == ["Ac", "Ad", "2h", "Jd", "6s", "Td", "Qd"]
    assert game.stacks[0] > 1000


@pytest.mark.parametrize(
    "seen", ["sense 1 Jd", "sense 1 Qd; sense 1 3s", "sense 1 Qd; sense 2 Qd", "sense 1 Qc"]
)
def test_a_stud_hand_is_unknown_with_a_down_card_missed_or_in_dispute(seen):
    assert stud_over_antennas(seen).refused("show 1") == "cards_unknown"


def test_with_no_shoe_a_run_out_says_how_to_key_it():
    game = table(50, 1000, then="hand stud; sense 1 Ac; sense 2 7c; sense 1 Ad; sense 2 8c")
    game.play("up 1 2h; up 2 Kh; bet; call; show all")
    assert "Deal the rest of the cards. Key each hand" in public_view(game.session.night).table.prompt
    game.play("hole 1 Ac Ad 2h Jd 6s Td Qd; hole 2 7c 8c Kh Qc Th 2c 4d")
    assert game.stacks == [100, 950]


def test_with_no_shoe_a_board_that_does_not_appear_may_be_keyed():
    game = table(50, 1000, then="hand; sense 1 Ac; sense 2 7c; sense 1 Ad; sense 2 8c; call; show all")
    assert "deal the flop. CARD keys" in public_view(game.session.night).table.prompt


def test_after_a_draw_a_hand_is_known_once_the_muck_has_seen_its_discards():
    seats = "; ".join(f"sense 1 {card}" for card in ("Ac", "Ad", "Ah", "2c", "4d"))
    game = dealers_choice(f"hand draw; {seats}; check; check; draw 2; draw 0; sense 1 9c; sense 1 9d", 2)
    assert game.play("check; check; sense muck 2c").refused("show 1") == "cards_unknown"
    assert game.play("sense muck 4d; show 1")["face_up"]["1"] == ["Ac", "Ad", "Ah", "9c", "9d"]


def test_s19_in_omaha_the_exposed_card_is_the_flops_burn():
    game = table(1000, 1000, then="hand plo; card Ac Kc Ad; exposed 1; card Kd Ah Kh 2c 3c 4d; call; check")
    assert game.play("card 7s 8s 9d")["board"] == ["7s", "8s", "9d"]
    assert set(check_down(game).play("show 1")["face_up"]["1"]) == {"Ac", "Ah", "2c", "4d"}


def test_s19_in_stud_the_exposed_card_is_the_next_burn():
    game = table(1000, 1000, then="hand stud; card Ac Kc Ad; exposed 1; card Kd 2h 9s 4d; call; call")
    assert game.play("card 7s 8s")["face_up"] == {"1": ["2h", "7s"], "2": ["9s", "8s"]}


@pytest.mark.parametrize("name", ["plo", "stud", "badugi"])
def test_s19_one_of_the_first_two_cards_is_a_misdeal_and_the_game_is_dealt_again(name):
    game = table(1000, 1000, then=f"hand {name}")
    title = game["game"]
    assert game.play("card Ac Kc; exposed 2").stacks == [1000, 1000]
    assert (game.play("hand")["game"], game["button"]) == (title, 2)


@pytest.mark.parametrize(("players", "board"), [(7, []), (8, [DECK[24]])])
def test_s23_an_all_in_is_run_out_through_the_reshuffle_on_one_line(players, board):
    game = table(
        *[50] * players, then=f"hand stud; {scan(DECK[: 3 * players])}; bet" + "; call" * (players - 1)
    )
    game.play(f"{scan([*DECK[3 * players :], DECK[3 * players]])}; show all")
    assert (game["pot"], game["board"]) == (0, board)


def test_s23_a_common_card_scanned_early_waits():
    game, burns, stub = to_seventh_street(8)
    game.play(f"undo; {scan([*stub, burns[0]])}")
    assert game["board"] == []
    assert game.play("check round")["board"] == [burns[0]]
