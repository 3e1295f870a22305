"""The door and the register, on a phone."""

from playwright.sync_api import expect

from tablectl.model.commands import Desk, Pause, Register


def test_a_regular_is_found_sold_a_ticket_given_a_slip_and_erased(served, phone):
    served.do("house standard", Desk(Register("Łukasz Bąk", phone="555 0142")), Desk(Register("Lukas Bak")))
    served.do("house charity", "start")
    page = phone("/desk/players", "director", size=(360, 740))
    page.get_by_label("Name", exact=True).press_sequentially("lu")
    expect(page.locator("#regulars button")).to_have_count(2)
    # News from another phone must not take the list away.
    served.do(Desk(Register("Bob")), Pause())
    expect(page.locator("#register")).to_contain_text("Bob")
    page.get_by_role("button", name="Łukasz Bąk").click()
    expect(page.get_by_label("Phone")).to_have_value("555 0142")
    page.get_by_role("button", name="Sell and check in").click()
    page.get_by_role("link", name="Seat slip").click()
    expect(page.locator(".slip")).to_contain_text("Łukasz Bąk")

    page.goto("/desk/players")
    page.get_by_label("Find a player").fill("luk")
    expect(page.locator("#register > li:visible")).to_have_count(1)

    page.goto("/desk/more")
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Łukasz Bąk").click()
    page.get_by_text("Other spellings").click()
    page.get_by_label("Find the other spelling").fill("lukas")
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="Yes, go on").click()
    expect(page.get_by_role("button", name="Unmerge")).to_be_visible()
    page.get_by_text("Erase this person").click()
    page.get_by_label("Type ERASE").fill("erase")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.locator("#people > li")).to_have_count(1)
    expect(page.locator("#people")).to_contain_text("Bob")
