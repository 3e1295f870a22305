"""A blackjack night in Chromium, at the size of a phone."""

from playwright.sync_api import expect

from tablectl.files.script import parse_line
from tablectl.model.commands import At, Out, Register
from tablectl.rules.night import public_view
from tests.web.test_desk_phone import agree, find, fits, press


def seated(served, table):
    return [each.name for each in public_view(served.night).event.seating if each.table == table]


def count(page, stacks):
    for name, chips in stacks.items():
        page.get_by_role("textbox", name=name).fill(str(chips))
    with page.expect_navigation():
        press(page, "Save the count")


def test_a_night_from_the_list_to_the_certificates_and_a_grand_final(served, phone):
    page = phone("/desk/new/blackjack", "director", size=(360, 640))
    page.get_by_label("The host's prize").fill("Dinner for two")
    press(page, "Create the event")
    page.get_by_role("link", name="Add players").click()
    page.get_by_label("Name", exact=True).fill("Ann")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#ticket-1")).to_be_visible()
    served.do(*(Register(f"Player {letter}") for letter in "BCDEFGHIJKLMNOP"))
    press(page, "Draw all 16")
    page.wait_for_url("**/tables")
    expect(page.get_by_role("heading", name="Waiting")).to_have_count(2)
    assert fits(page)

    player = phone("/")
    player.get_by_label("Where do I sit?").fill("player p")
    player.get_by_role("button", name="Player P").click()
    expect(player.locator("#mine")).to_contain_text("1st in line, table 2")
    page.goto("/desk")
    find(page, "player").filter(has_text=seated(served, 2)[-1]).click()
    press(page, "Player P takes the seat")
    agree(page)
    expect(player.locator("#mine")).to_contain_text("Table 2, seat 7")

    served.do(Out(seated(served, 1)[0]))
    served.do(*(Out(name) for table in (1, 2) for name in seated(served, table)[3:]))
    finalists = seated(served, 1) + seated(served, 2)
    for table in (1, 2):
        page.get_by_role("link", name=f"Count table {table}").click()
        count(page, {name: 5000 + 100 * finalists.index(name) for name in seated(served, table)})
        press(page, "Advance the top 3")
        with page.expect_navigation():
            agree(page)
        expect(page.get_by_text("Its players go to the final")).to_have_count(table)
    press(page, "Draw the final table")
    with page.expect_navigation():
        agree(page)
    press(page, "All 6 have sat down")
    expect(page.locator("#arrivals")).to_be_hidden()

    served.do(At(1, parse_line("track bets")))
    dealer = phone("/dealer/1", 1)
    dealer.locator("[data-key=DEAL]").tap()
    expect(dealer.locator("header")).to_contain_text("Hand 1 of 30")
    expect(player.locator(".face")).to_contain_text("Elimination on hand 10")
    served.do(At(1, parse_line("misdeal")), At(1, parse_line("track clock")), Out(finalists[0]))

    page.goto("/desk/tables/1/count")
    count(page, {name: 1000 * n for n, name in enumerate(finalists) if n})
    press(page, "Finish the event now")
    with page.expect_navigation():
        agree(page)
    expect(page.locator("#results li")).to_have_count(16)
    expect(page.locator("#results li").first).to_contain_text(
        f"{finalists[5]}1st-place certificate, and Dinner for two"
    )
    assert fits(page)

    page.goto("/desk/new/blackjack-grand-final")
    press(page, "Create the event")
    page.get_by_role("link", name="Add players").click()
    expect(page.locator("#holders li")).to_have_count(3)
    expect(page.locator("#holders li", has_text=finalists[4])).to_contain_text("Starts with 5,000")
