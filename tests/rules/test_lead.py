"""A1-A8. Ann and Bob post the blinds, and Cy is first to act."""

import pytest

from tablectl.model import commands as c
from tablectl.model.events import Supplied
from tablectl.rules.night import step
from tablectl.storage.hidden_cards import public_night
from tests.support.game import Game
from tests.support.paperwork import Kept

SEATS = "seat 1 Ann 200; seat 2 Bob 200; seat 3 Cy 200; seat 4 Dee 200; button 4; lead cards"
DEAL = "card As Kd 7c 9h Ah Kh 2d 9s"
FLOP, TURN, RIVER = "card Tc 2c 8d 3s", "card Td Jh", "card Th 4s"
# Ann's aces beat Bob's kings.
HEADS_UP = f"{DEAL}; sense muck 7c; sense muck 2d; sense muck 9h; sense muck 9s"
TO_THE_RIVER = f"{HEADS_UP}; {FLOP}; {TURN}; {RIVER}"
BOB_MUCKS = "sense muck Kd; sense muck Kh"


def club(script="", *, muck=None):
    """With `muck` given, it is a live table."""
    game = Game(SEATS, house="club")
    if muck is not None:
        game.session.submit(c.Antennas(muck))
        game.play("confirm on")
    return game.play(script) if script else game


def view(game):
    return game.session.view().table


def question(game):
    return game.attempt(c.Careful(c.Pay()))


def test_a1_the_hand_starts_with_the_last_hole_card_as_if_deal_had_come_first():
    game = club("card As Kd 7c 9h Ah Kh 2d")
    assert (game["phase"], view(game).scans_seen, view(game).scans_expected) == ("ready", 7, 8)
    assert game.play("card 9s").state == club(f"hand; {DEAL}").state


def test_a1_each_scan_gives_the_rest_another_thirty_seconds():
    game = club("card As Kd 7c; wait 29s; card 9h Ah; wait 29s; card Kh 2d 9s")
    assert game["phase"] == "betting"
    assert club("card As Kd 7c; wait 30s; card 9h Ah Kh 2d 9s")["phase"] == "ready"


def test_a1_deal_pressed_part_way_keeps_the_scans():
    game = club("card As Kd 7c; hand; card 9h Ah Kh 2d 9s; sense muck 7c")
    assert game["to_act"] == 4


def test_a1_a_bet_after_a_short_deal_starts_the_hand_with_its_cards_unknown():
    game = club("card As Kd 7c 9h Ah Kh 2d; raise 6; sense muck 9h")
    assert (game["pot"], game["to_act"]) == (9, 4)
    assert club("card 5c").refused("call") == "no_hand"


def test_a1_a_short_deal_that_the_burn_completes_supplies_nothing():
    game = club(f"card As Kd 9h Ah Kh 2d 9s; sense muck 2d; {FLOP}; card Td")
    assert (game["to_act"], game["board"]) == (3, [])


def test_a1_a_scan_is_refused_where_a_hand_would_be():
    game = Game("seat 1 Ann; seat 2 Bob; lead cards; start; level 4; left 1s; wait 2s")
    assert game["on_break"]
    assert game.refused("card As") == game.refused("hand") == "on_break"
    assert club(f"confirm on; {TO_THE_RIVER}; show all").refused("card 5c") == "hand_in_play"


def test_a1_waiting_scans_survive_a_restart_and_stay_out_of_a_backup(tmp_path):
    game = Kept(tmp_path).night("club", f"{SEATS}; card As Kd 7c")
    assert not public_night(game.session.night).table.waiting
    game.session.close()
    assert Kept(tmp_path).play("card 9h Ah Kh 2d 9s; sense muck 7c")["to_act"] == 4


def test_lead_keys_applies_from_the_next_hand():
    game = club(f"{DEAL}; lead keys; sense muck 7c; sense muck 9h; sense muck As")
    assert game["phase"] == "ready"
    assert game.refused("card 5c") == "no_hand"


def test_a2_a_fold_out_of_turn_waits_for_its_turn():
    game = club(f"{DEAL}; sense muck 9h")
    assert (game["to_act"], view(game).seats[3].fold_held) == (3, True)
    assert (game.play("call")["to_act"], game["supplied"]) == (1, "Muck: 4 folded")


def test_a2_a_key_cancels_a_held_fold():
    game = club(f"{DEAL}; sense muck Kd; call; call; call; check; {FLOP}; bet 2")
    assert game["to_act"] == 2


@pytest.mark.parametrize(
    "script",
    [
        f"{DEAL}; missed; sense muck 7c",
        f"{DEAL}; card 5c; sense muck 7c",
        "card As Kd 7c 9h Ah Kh ?? 9s; sense muck 7c",
        f"confirm on; {TO_THE_RIVER}; check round; sense muck Kd",
    ],
)
def test_a2_whom_the_muck_does_not_fold(script):
    before, _, last = script.rpartition("; ")
    game = club(before)
    live = view(game).live
    assert view(game.play(last)).live == live


def test_a2_nobody_who_is_all_in():
    assert 3 in view(club(f"{DEAL}; allin; sense muck 7c; call; {FLOP}")).live


def test_a2_nobody_in_a_draw_game():
    game = Game(f"{SEATS}; force hand draw", house="club")
    game.play("card " + " ".join(rank + suit for rank in "23456" for suit in "cdhs"))
    assert game.play("sense muck 2h")["to_act"] == 3


def test_a2_the_last_fold_on_the_river_waits_for_ok_and_may_have_been_a_call():
    script = f"confirm on; {TO_THE_RIVER}; bet 10; sense muck Kd"
    assert view(club(script)).fold_waits == 2
    assert club(f"{script}; pay")["stacks"]["1"] == 202
    assert club(f"{script}; call")["phase"] == "showdown"
    assert club(f"{TO_THE_RIVER}; bet 10; sense muck Kd")["phase"] == "ready"
    assert club(f"confirm on; {HEADS_UP}; {FLOP}; bet 10; sense muck Kd")["phase"] == "ready"


def test_a2_at_a_live_table_half_a_hand_ends_nothing():
    game = club(f"{HEADS_UP}; sense muck As", muck=True)
    assert (game["phase"], view(game).fold_waits) == ("betting", 1)
    assert game.play("sense muck Ah")["stacks"]["2"] == 201


def test_a2_a_key_that_ends_the_hand_asks_if_the_muck_may_have_folded_the_wrong_seat():
    fold = c.Careful(c.Act("fold"))
    assert club(HEADS_UP, muck=True).attempt(fold).code == "not_all_mucked"
    for game in (club(HEADS_UP), club(f"{DEAL}; fold; fold", muck=True)):
        game.session.submit(fold)
        assert game["stacks"]["2"] == 201


def test_a3_the_line_says_what_was_supplied_and_the_journal_keeps_it():
    game = club(f"{DEAL}; raise 6; sense muck As; card Tc 2c 8d")
    outcome = step(game.session.night, c.Scans((c.Scan("3s"),)))
    assert outcome.echo == "Flop: 4 and 2 called, 1 folded"
    (event,) = (each for each in outcome.events if isinstance(each, Supplied))
    assert [(line.seat, line.action) for line in event.lines] == [(4, "call"), (1, "fold"), (2, "call")]


def test_a3_nothing_if_only_one_would_be_left():
    game = club(f"{DEAL}; raise 6; fold; card Tc; sense muck As; sense muck Kd; card 2c 8d 3s")
    assert (game["board"], game["to_act"]) == ([], 1)


def test_a3_with_no_muck_antenna_only_checks():
    game = club(f"{DEAL}; raise 6; {FLOP}", muck=False)
    assert (game["board"], game["to_act"]) == ([], 4)
    assert game.play(f"call; call; call; {TURN}")["supplied"] == "Turn: 1, 2, 3 and 4 checked"


def test_a3_nobody_calls_whose_fold_the_muck_could_not_have_seen():
    assert club(f"card As Kd 7c 9h Ah Kh 2d ??; raise 6; {FLOP}")["to_act"] == 4


def test_a3_the_boards_antenna_closes_a_street_that_the_shoe_missed_a_card_of():
    game = club(f"{DEAL}; raise 6; card Tc 2c 3s; sense board 2c; sense board 8d; sense board 3s")
    assert (game["board"], game["pot"], game["in_doubt"]) == (["2c", "8d", "3s"], 24, False)


def test_a3_in_stud_calls_are_supplied_only_heads_up():
    deal = "force hand stud; card As Kd 7c 9h Ah Kh 2d 9s Ad Kc 3c 9d; call; raise"
    assert club(f"{deal}; card Tc 2c 8d 3s 4s")["supplied"] is None
    game = club(f"{deal}; sense muck As; sense muck Kd; card Tc 2c 8d")
    assert game["supplied"] == "Fourth street: 3 called, 1 and 2 folded"


def test_a4_a_showdown_checks_the_river_round_but_calls_no_bet():
    assert club(f"{TO_THE_RIVER}; winner 2")["stacks"]["2"] == 202
    assert club(f"{TO_THE_RIVER}; sense muck As; show all")["stacks"]["1"] == 202
    assert club(f"{TO_THE_RIVER}; bet 4").refused("show all") == "betting_not_over"
    assert club(f"{HEADS_UP}; {FLOP}").refused("winner 1") == "betting_not_over"


def test_a5_no_undo_makes_a_reading_supply_again():
    game = club(f"{DEAL}; raise 6; sense muck 9h; {FLOP}")
    assert [game.play("undo")["to_act"] for _ in range(3)] == [1, 4, 3]
    assert (game.play("raise 8")["to_act"], game["board"]) == (4, [])
    assert game.play("sense muck 9h")["to_act"] == 1


def test_a6_every_call_since_the_last_key_goes_back_even_at_the_showdown():
    game = club(f"{DEAL}; raise 6; {FLOP}; bet 10; {TURN}; {RIVER}; show 1; folded 4; folded 3")
    assert (game["stacks"]["4"], game["stacks"]["3"], game["pots"]) == (200, 194, [38])
    (hand,) = view(game.play("show all")).history
    assert [(line.street, line.action) for line in hand.lines if line.seat == 4] == [(0, "fold")]
    assert sum(game["stacks"].values()) == 800


def test_a6_the_last_rival_ends_the_hand():
    assert club(f"{HEADS_UP}; raise 6; {FLOP}; folded 2")["stacks"] == {
        "1": 202,
        "2": 198,
        "3": 200,
        "4": 200,
    }


def test_a7_the_winning_hand_pays_and_is_undone_like_ok():
    game = club(f"confirm on; {TO_THE_RIVER}; show all; card As")
    assert game["phase"] == "confirm"
    assert game.play("card Ah")["stacks"]["1"] == 202
    assert game.play("undo")["phase"] == "confirm"


def test_a7_any_other_hand_pays_nothing_and_ok_then_asks():
    game = club(f"confirm on; {TO_THE_RIVER}; show all; card Kd Kh As Ah")
    assert game["phase"] == "confirm"
    assert question(game).code == "not_proved"
    assert question(club(f"{TO_THE_RIVER}; show all; card 5c As Ah Kd", muck=True)).code == "not_proved"


def test_a7_at_a_live_table_a_neighbour_could_hold_that_hand():
    game = club(f"{TO_THE_RIVER}; show all; card As Ah", muck=True)
    assert "one of Bob's cards" in view(game).prompt
    assert game.play("wait 5s")["phase"] == "confirm"
    assert game.play("card Kd; wait 3s")["stacks"]["1"] == 202
    assert game.play("undo; wait 5s")["phase"] == "confirm"
    assert club(f"{TO_THE_RIVER}; show all; {BOB_MUCKS}; card As Ah", muck=True)["phase"] == "ready"


def test_a7_the_last_seat_dealt_to_is_the_first_ones_neighbour():
    game = club(f"{DEAL}; fold; call; call; fold; {FLOP}; {TURN}; {RIVER}; show all; card As Ah", muck=False)
    assert "one of Dee's cards" in view(game).prompt


def test_a7_a_second_whole_hand_claims_a_share_that_the_box_did_not_see():
    game = club(f"{DEAL}; fold; fold; call; check; {FLOP}; {TURN}; {RIVER}; show all", muck=False)
    assert "Paying Ann" in view(game.play("card As Ah Kd; wait 2s")).prompt
    assert game.play("card Kh; wait 5s")["phase"] == "confirm"
    assert question(game).code == "not_proved"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (f"{TO_THE_RIVER}; show all", "Bob's cards have not reached the muck"),
        (f"{TO_THE_RIVER}; show all; sense muck Kd", "Bob's cards have not reached the muck"),
        (f"{TO_THE_RIVER}; show all; {BOB_MUCKS}; sense muck As", "Ann's cards are in the muck"),
        (f"{HEADS_UP}; {BOB_MUCKS}; call; check; {FLOP}; {TURN}; {RIVER}; show all", "before the showdown"),
    ],
)
def test_a8_at_a_live_table_ok_asks_unless_the_muck_has_the_losers_and_no_more(script, said):
    assert said in question(club(script, muck=True)).message


@pytest.mark.parametrize("ending", [f"show all; {BOB_MUCKS}", f"{BOB_MUCKS}; show all"])
def test_a8_with_the_loser_mucked_ok_pays(ending):
    game = club(f"{TO_THE_RIVER}; {ending}", muck=True)
    game.session.submit(c.Careful(c.Pay()))
    assert game["stacks"]["1"] == 202


@pytest.mark.parametrize(
    "script",
    [
        # Cy's hand never came, so it may be the one that the box gave to Ann.
        f"{DEAL}; fold; sense muck 9h; sense muck 9s; sense muck As; sense muck Ah",
        f"{HEADS_UP}; {BOB_MUCKS}; sense muck As; sense muck Ah",
    ],
)
def test_a2_at_a_live_table_the_muck_pays_only_with_every_other_hand_in_it(script):
    assert view(club(script, muck=True)).fold_waits == 1


@pytest.mark.parametrize("reading", ["board Kd", "board Tc", "board 5c", "muck 5c", "muck 8d"])
def test_a8_a_reading_that_does_not_fit_pays_nobody(reading):
    game = club(f"{TO_THE_RIVER}; sense {reading}")
    assert (game["in_doubt"], game["board"]) == (True, [])
    assert game.refused("show all") == "cards_unknown"
    assert game.play("winner 2")["stacks"]["2"] == 202


def test_a8_readings_that_fit_and_a_card_that_only_slides_over_the_board():
    fitting = "sense muck Tc; sense board 2c; sense board 7c; sense board 7c gone; sense muck 2c"
    assert club(f"{TO_THE_RIVER}; {fitting}; show all")["stacks"]["1"] == 202


def test_a8_a_hand_that_a_doubt_turned_back_is_not_mucked_unasked():
    game = club(f"{TO_THE_RIVER}; show 1; sense board Kd", muck=True)
    assert game.attempt(c.Careful(c.Muck(1))).code == "showed_already"


def test_a8_a_burn_in_the_muck_is_never_shown_as_the_flop():
    game = club(f"{DEAL}; raise 6; card 5c Tc; sense muck Tc; card 2c 8d")
    assert (game["board"], game["to_act"]) == ([], 4)


def test_a8_ok_asks_if_the_winner_was_mucked_and_the_loser_was_not():
    game = club(f"confirm on; {TO_THE_RIVER}; show all; sense muck As")
    assert question(game).code == "winner_mucked"
    game.play("sense muck Kd").attempt("pay")
    assert game["stacks"]["1"] == 202
