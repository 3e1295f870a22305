"""A night with an add-on and re-entry, from the door to the prizes, at the size of a phone (T1, T2)."""

from playwright.sync_api import expect

from tablectl.rules.night import desk_view, public_view
from tests.web.test_desk_phone import agree, find, fits, press, sell_and_start

NAMES = ("Ann", "Bob", "Cy", "Dee")


def test_a_night_with_an_add_on_and_a_reentry(served, phone):
    served.do("house standard")
    page = phone("/desk/setup/rules/addon", "director", (360, 740))
    page.get_by_label("Chips for the add-on").fill("5000")
    page.get_by_label("Price of the add-on").fill("10")
    press(page, "Save")
    expect(page.get_by_text("rules are changed").first).to_be_visible()
    page.goto("/desk/setup/rules/entry")
    page.get_by_label("Re-entries for each player").fill("1")
    press(page, "Save")
    expect(page.get_by_text("rules are changed").first).to_be_visible()
    sell_and_start(page, NAMES)

    def out(name, place):
        find(page, name).get_by_role("link").click()
        press(page, f"In {place} place")
        expect(page.locator("#undo")).to_contain_text(f"{name} is out")

    out("Dee", "4th")
    find(page, "Dee").get_by_role("button", name="Re-enter $20").click()
    expect(page.locator(".pass")).to_contain_text("2 entries")
    expect(page.locator("#history")).to_contain_text("Out, and then re-entered")
    assert fits(page)

    page.locator("#history summary", has_text="Re-entry").click()
    page.locator("#history details[open]").get_by_role("button", name="Void").click()
    agree(page)
    expect(page.locator(".pass")).to_contain_text("Out, 4th")
    press(page, "Undo")
    agree(page)
    expect(page.locator(".pass")).to_contain_text("2 entries")

    served.do("wait 81m")
    page.get_by_role("link", name="Now", exact=True).click()
    page.get_by_role("link", name="Sell add-ons").click()
    page.locator("#add-ons-1 li", has_text="Bob").get_by_role("button").click()
    expect(page.locator("#add-ons-1 li", has_text="Bob")).to_contain_text("Has it")
    assert fits(page)
    expect(phone("/").locator(".facts")).to_contain_text("Add-on of 5,000")
    press(page, "All 3: take $30")
    agree(page)
    expect(page.locator("#page")).to_contain_text("4 sold")

    page.get_by_role("link", name="Now", exact=True).click()
    for name, place in (("Ann", "4th"), ("Bob", "3rd"), ("Cy", "2nd")):
        out(name, place)
    expect(page.locator(".winner")).to_have_text("Dee wins")
    assert [each.prize for each in public_view(served.night).event.places] == [91_00, 49_00, 0, 0]
    money = desk_view(served.night).money
    assert money.entries + money.purchases == money.prizes == 140_00
    page.goto("/desk/reports/cash")
    expect(page.get_by_role("row", name="Re-entries 1 $20")).to_be_visible()
    expect(page.get_by_role("row", name="Add-ons 4 $40")).to_be_visible()
