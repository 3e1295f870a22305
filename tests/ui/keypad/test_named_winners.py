"""WIN against the tabled cards or a declaration asks first, and only what is public can make it ask."""

import pytest

from tests.support.pad import table_of
from tests.ui.keypad.test_games import check_down, choice

BOARD = "board 2c 7d 9h Js 3s"


def showdown(*shown):
    rig = check_down(table_of(3).keys("DEAL")).run(BOARD)
    return rig.run("; ".join(shown))


def declared(ways, *shown):
    """`ways` is for seats 2, 3 and 1."""
    return check_down(check_down(choice().keys("DEAL 4")).keys(ways)).run("; ".join(shown))


def question(rig, keys):
    before = rig.night
    assert rig.keys(keys).screen.title.endswith(") anyway?")
    assert rig.night is before
    return rig.screen.text


def test_a_beaten_hand_is_paid_only_after_the_box_has_said_who_won():
    rig = showdown("show 1 Ah Ad", "show 2 Kh Kd", "muck 3")
    assert "OK pays P1" in rig.table.prompt
    said = question(rig, "WIN 2 OK")
    assert "P1 (seat 1) wins: " in said
    assert "aces" in said
    assert rig.screen.title == "Pay P2 (seat 2) anyway?"
    assert "P2 (seat 2) has " in said
    assert [award.seat for award in rig.keys("OK").table.awards] == [2]
    assert not rig.table.in_hand


def test_no_goes_back_to_choosing_and_the_right_winner_is_not_questioned():
    rig = showdown("show 1 Ah Ad", "show 2 Kh Kd", "muck 3").keys("WIN 2 OK CLR 1 OK")
    assert (rig.table.in_hand, [award.seat for award in rig.table.awards]) == (False, [1])


def test_a_key_typed_ahead_is_no_answer():
    rig = showdown("show 1 Ah Ad", "show 2 Kh Kd", "muck 3").keys("WIN 2 OK")
    assert "OK for yes" in rig.refused("DEAL")


def test_it_asks_while_a_third_hand_is_still_face_down():
    assert "best hand shown" in question(showdown("show 1 Ah Ad", "show 2 Kh Kd"), "WIN 2 OK")


def test_a_tie_is_neither_missed_nor_invented():
    assert "tie" in question(showdown("show 1 Ah Kd", "show 2 Ad Kh", "muck 3"), "WIN 2 OK")
    assert "wins" in question(showdown("show 1 Ah Kd", "show 2 Ad Qh", "muck 3"), "WIN 1 2 OK")


@pytest.mark.parametrize("hidden", ["hole 1 Ah Ad; show 2 Kh Kd", "show 1 Ah Ad; hole 2 Kh Kd"])
def test_a_hidden_hand_never_causes_the_question(hidden):
    assert not showdown(hidden).keys("WIN 2 OK").table.in_hand


def test_a_script_is_not_asked():
    assert not showdown("show 1 Ah Ad", "show 2 Kh Kd", "winner 2").table.in_hand


def test_a_side_pot_is_checked_among_its_own_players():
    rig = table_of(3).run("stack 1 500").keys("DEAL ALL-IN OK ALL-IN OK CALL OK")
    rig.run(f"{BOARD}; show 1 Ah Ad; show 2 Kh Kd; show 3 Qh Qd").keys("WIN 1 OK")
    assert "P2 (seat 2) wins" in question(rig, "WIN 3 OK")


@pytest.mark.parametrize(
    ("first", "keys", "said"),
    [
        ("", "WIN 3 OK", "P3 (seat 3) declared low. The high half is claimed by P2"),
        ("", "WIN 2 WIN", "P2 (seat 2) declared high. The low half is claimed by P3"),
        ("WIN 2 OK", "1 OK", "P1 (seat 1) declared both"),
        ("WIN 1 OK", "3 OK", "P1 (seat 1) declared both"),
    ],
)
def test_a_half_against_a_declaration_is_questioned_with_no_card_known(first, keys, said):
    assert said in question(declared("1 2 3").keys(first), keys)


def test_a_player_who_may_have_beaten_both_ways_takes_all_unquestioned():
    assert not declared("1 1 3").keys("WIN 2 WIN").table.in_hand


def test_the_declarations_are_beside_the_names_to_choose_from():
    labels = [each.label for each in declared("1 2 3").keys("WIN").screen.choices]
    assert labels == ["P1, declared both", "P2, declared high", "P3, declared low"]
