"""What the desk asks before it takes a doubtful figure, in Chromium at the size of a phone."""

from playwright.sync_api import expect

from tablectl.model import commands
from tablectl.rules.night import desk_view, public_view
from tests.web.test_desk_phone import agree, press

THREE = "house standard", "seat 1 Ann", 'seat 2 "50%22x"', "seat 3 Cy", "start"


def places(served):
    return {each.name: each.place for each in public_view(served.night).event.places}


def test_a_count_with_a_nought_too_many_is_not_saved_until_it_is_confirmed(served, phone):
    served.do(*THREE)
    page = phone("/desk/tables/1/count", "director")
    for name, chips in (("Ann", "80000"), ("50%22x", "12k"), ("Cy", "10,000")):
        page.get_by_role("textbox", name=name).fill(chips)
    press(page, "Save the count")
    expect(page.locator("#ask")).to_contain_text("The stacks come to 102,000, but 30,000 is in play.")
    press(page, "Cancel")
    assert [each.stack for each in desk_view(served.night).players] == [None] * 3
    page.get_by_role("textbox", name="Ann").fill("8000")
    press(page, "Save the count")
    page.wait_for_url("**/desk/end")
    assert [each.stack for each in desk_view(served.night).players] == [8000_00, 12_000_00, 10_000_00]


def test_two_noughts_on_a_sheet_ask_who_began_with_more(served, phone):
    served.do(*THREE)
    page = phone("/desk/tables/1/count", "director")
    for name, chips in (("Ann", "30000"), ("50%22x", "0"), ("Cy", "0")):
        page.get_by_role("textbox", name=name).fill(chips)
    press(page, "Save the count")
    expect(page.locator("#toast")).to_contain_text("Who places higher?")
    page.get_by_text("Two went out in the same hand").click()
    page.locator("#began-2 input").fill("9000")
    page.locator("#began-3 input").fill("4000")
    press(page, "Save the count")
    page.wait_for_url("**/desk/end")
    assert places(served) == {"Ann": 1, "50%22x": 2, "Cy": 3}


def test_out_in_the_same_hand_and_then_put_back_after_the_finish(served, phone):
    served.do(*THREE)
    page = phone("/desk/players/1", "director")
    page.get_by_role("link", name="Out in the same hand").click()
    page.get_by_label("Ann").fill("500")
    page.get_by_label("Cy").fill("700")
    press(page, "Put them out")
    expect(page.get_by_text("50%22x wins")).to_be_visible()
    assert places(served) == {"50%22x": 1, "Cy": 2, "Ann": 3}
    page.goto("/desk/players/3")
    page.get_by_text("Put out by mistake").click()
    press(page, "Put them back")
    agree(page)
    expect(page.locator(".seat")).to_contain_text("Seat 3")
    assert places(served) == {"Ann": 3}


def test_a_name_like_another_is_taken_once_the_director_says_so(served, phone):
    served.do("house standard", 'register "Ann Lee"')
    page = phone("/desk/players", "director")
    page.get_by_text("Sell a ticket").click()
    page.get_by_label("Name", exact=True).fill("ann lee")
    press(page, "Sell")
    expect(page.locator("#ask")).to_contain_text("Ann Lee already has ticket 1")
    agree(page)
    expect(page.locator("#ticket-2")).to_contain_text("ann lee")


def test_the_desk_overrules_a_phone_tables_refusal(served, phone):
    served.do(*THREE, "track bets", "hand")
    served.do(commands.At(1, commands.CallFloor("That is under the minimum.", commands.Act("bet", 75_00))))
    page = phone("/desk", "director")
    press(page, "Overrule")
    agree(page)
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert public_view(served.night).table.pot == 150_00


def test_a_form_left_open_does_not_put_back_what_another_phone_changed(served, phone):
    served.do("house standard")
    first, second, third = (phone("/desk/setup/rules/prizes", "director") for _ in range(3))
    for page, setting, typed in ((first, "prizes.entry", "30"), (second, "prizes.fee", "2")):
        page.locator(f'input[name="{setting}"]').fill(typed)
        press(page, "Save")
        page.wait_for_url("**/desk/setup")
    assert (served.night.house.prizes.entry, served.night.house.prizes.fee) == (30_00, 2_00)
    third.locator('input[name="prizes.entry"]').fill("25")
    press(third, "Save")
    expect(third.locator("[data-figures]")).not_to_be_empty()
    expect(third.get_by_role("alert").last).to_contain_text("Another phone has just changed this, to 30")
    press(third, "Save")
    third.wait_for_url("**/desk/setup")
    assert (served.night.house.prizes.entry, served.night.house.prizes.fee) == (25_00, 2_00)


def test_out_asks_first_if_the_table_has_followed_chips_that_would_leave_play(served, phone):
    served.do("house standard", "track bets", *THREE[1:], "hand", "fold", "fold")
    page = phone("/desk/players/1", "director")
    press(page, "Out")
    expect(page.locator("#ask")).to_contain_text("Ann still has 10,000 in chips, which would leave play.")
    assert places(served) == {}
    page.locator("#ask button.primary").click()
    expect(page.locator("#toast")).to_contain_text("Ann is out")
    assert places(served) == {"Ann": 3}
