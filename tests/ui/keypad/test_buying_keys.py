"""BUY: add-ons for a table at once, and re-entries (T1, T2)."""

from tests.support.game import house_with
from tests.support.pad import table_of

RULES = "addon = { chips = 5000, price = 10 }\nentry = { reentries = 1, closes_at_level = 6 }\n"


def table(rules=RULES):
    return table_of(4, house=house_with("standard", rules))


def test_a_whole_table_but_one_buys_at_once():
    rig = table().run("wait 81m").keys("BUY 00 3")
    assert rig.screen.choices[-1].label == "Sell 3: $30"
    assert rig.keys("OK").stacks == {1: 15_000, 2: 15_000, 3: 10_000, 4: 15_000}
    assert rig.screen.title == "3 add-ons: take $30"
    assert [each.label for each in rig.keys("OK BUY").screen.choices] == ["P3", "Everyone"]
    assert "Everyone has had it" in rig.keys("3 OK").refused("BUY")


def test_one_that_the_desk_sold_meanwhile_is_dropped_and_the_total_shown_again():
    rig = table().run("wait 81m").keys("BUY 1 2").run("addon P2").keys("OK")
    assert (rig.screen.choices[-1].label, rig.stacks[1]) == ("Sell 1: $10", 10_000)


def test_outside_the_break_or_in_a_hand_it_says_why():
    assert "during break 1" in table("addon.chips = 5000").refused("BUY 1 OK")
    assert "hand has ended" in table().run("hand; wait 81m").refused("BUY")


def test_a_rebuy_needs_no_menu_while_nothing_else_is_on_sale():
    rig = table(RULES + "rebuys = { chips = 100, price = 5 }").run("stack P2 0")
    assert rig.keys("BUY OK").stacks[2] == 100
    assert [each.key for each in rig.run("out P1; wait 81m").keys("BUY").screen.choices] == ["1", "2", "3"]


def test_a_reentry_is_sold_voided_and_closes_with_entry():
    rig = table().run("out P1; wait 1m; out P2").keys("BUY 1 7")
    assert rig.screen.title == "Re-entry for P2: $20?"
    assert (rig.keys("OK").stacks[7], rig.view().event.entries) == (10_000, 5)
    assert "FIX, BUY" in rig.keys("UNDO").screen.text
    assert rig.keys("CLR FIX BUY 7 7 OK").view().event.may_reenter == ("P2", "P1")
    assert "Entry has closed" in rig.run("level 6").refused("BUY 3")


def test_an_add_on_is_voided():
    assert table().run("wait 81m; addon P2").keys("FIX BUY 6 2 OK").stacks[2] == 10_000
