"""T10 to T14 from the keypad."""

from tablectl.model.keys import Key
from tests.support.pad import table_of


def draw_means(rig):
    return rig.screen.relabelled.get(Key.DRAW)


def test_draw_chops_once_everyone_else_has_folded():
    rig = table_of(4, house="home").keys("DEAL FOLD")
    assert draw_means(rig) is None
    assert draw_means(rig.keys("FOLD")) == "CHOP"
    assert rig.keys("DRAW").table.phase == "ready"
    assert {seat.stack for seat in rig.table.seats} == {50_00}


def test_two_players_chop_from_the_menu():
    rig = table_of(2, house="home").keys("DEAL")
    assert draw_means(rig) == "STRADDLE"
    assert rig.keys("MENU DRAW").table.phase == "ready"


def test_a_re_straddle_and_a_button_straddle():
    rig = table_of(6, house="home").keys("DEAL")
    assert "SEAT 1 DRAW if the button straddles" in rig.table.prompt
    assert (rig.keys("DRAW DRAW").table.turn.to_call, draw_means(rig)) == (2_00, None)
    assert rig.keys("UNDO UNDO SEAT 1 DRAW").table.turn.seat == 2


def test_draw_runs_it_twice_and_each_board_is_named():
    rig = table_of(3, house="home").run("hand; allin; allin; fold")
    assert draw_means(rig) == "TWICE"
    assert draw_means(rig.keys("DRAW")) is None
    rig.keys("WIN 1 OK 2 OK")
    assert [(award.half, award.seat) for award in rig.table.awards] == [("board", 1), ("board2", 2)]


def test_a_tournament_offers_neither():
    assert draw_means(table_of(3).keys("DEAL FOLD")) is None
    assert draw_means(table_of(2).run("hand; allin; call")) is None


def test_a_tip_its_voiding_and_the_cash_box():
    rig = table_of(3, house="home").keys("SEAT 2 OK 6 2 0 0 OK")
    assert rig.seat(2).stack == 48_00
    assert rig.keys("FIX BUY 6 2 OK").seat(2).stack == 50_00
    assert not rig.keys("MENU 6 OK").screen.ledger
    rig.keys("MENU 00 BUY 1 4 0 0 0 OK")
    assert rig.screen.ledger
    assert rig.view().event.ledger.cash_box.over == -10_00


def test_the_ledger_goes_beside_the_wall_only_when_the_dealer_agrees():
    rig = table_of(3, house="home")
    rig.dealer_screen = "shared"
    assert not rig.keys("MENU 00").screen.ledger
    assert rig.keys("OK").screen.ledger


ALL_IN = "hand; card As Kd 7c Ah Kh 2d; fold; call; check; card Tc 2c 8d 9s; allin; call"


def test_the_second_board_is_keyed_from_where_the_two_part():
    rig = table_of(3, "cards", "home").run(ALL_IN).keys("DRAW").run("board 2c 8d 9s 3h 4s").keys("CARD")
    assert (rig.screen.title.startswith("The second board"), rig.screen.cards[:3]) == (
        True,
        ("2c", "8d", "9s"),
    )


def test_each_winning_hand_over_the_reader_pays_both_boards():
    rig = table_of(3, "cards", "home").run("lead cards; confirm on; " + ALL_IN.removeprefix("hand;"))
    rig.keys("DRAW").run("card Td 3h Th 4s Ts Ks 7d Jh; show all; card As Ah; wait 5s")
    assert rig.table.phase == "confirm"
    assert [award.seat for award in rig.run("card Kd Kh; wait 5s").table.awards] == [2, 3]
    assert rig.table.phase == "ready"


def test_fix_win_gives_one_board_to_another_player():
    rig = table_of(3, house="home").run(
        "hand; allin; allin; fold; run twice; winner board 1; winner board2 2"
    )
    rig.keys("FIX WIN 1 2 1 OK OK OK")
    assert [seat.stack for seat in rig.table.seats] == [100_50, 0, 49_50]
