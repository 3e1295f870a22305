"""FIX, WIN: correcting the winner of a past hand."""

from tests.support.pad import table_of

CHECKED_DOWN = "call; call; check; check round; check round; check round"


def after_wrong_winner():
    return table_of(3).run(f"hand; {CHECKED_DOWN}; winner 2; hand")


def test_the_chips_are_shown_before_ok_and_one_undo_takes_it_back():
    rig = after_wrong_winner()
    before = rig.stacks
    rig.keys("FIX WIN 1 3 OK")
    assert "to P3, not P2. Move 150 from P2 to P3" in rig.screen.text and rig.stacks == before
    assert rig.keys("OK").stacks == before | {2: before[2] - 150, 3: before[3] + 150}
    assert rig.pad.at_rest and rig.keys("UNDO").stacks == before


def test_clr_at_the_question_asks_for_the_winner_again():
    rig = after_wrong_winner().keys("FIX WIN 1 3 OK CLR 2 3 OK OK")
    assert [(each.seat, each.amount) for each in rig.table.history[0].payments] == [(2, 7500), (3, 7500)]


def test_it_asks_again_if_the_figures_change_before_ok():
    rig = after_wrong_winner().keys("FIX WIN 1 3 OK").run("jump 3 allin")
    assert "when this hand ends" in rig.keys("OK").screen.text and not rig.table.announcement


def test_halves_that_were_swapped_are_corrected_together():
    rig = table_of(3).run(f"force hand plo8; {CHECKED_DOWN}; winner high 1; winner low 2; hand")
    rig.keys("FIX WIN 1 1 3 OK 2 1 OK OK")
    assert "pot, high (75) to P3, not P1; pot, low (75) to P1, not P2" in rig.screen.text
    assert "Move 75 from P2 to P3" in rig.keys("OK").table.echo


def test_with_no_showdown_it_says_what_to_press():
    assert "FIX, 7" in table_of(3).run("hand; fold rest").refused("FIX WIN")
