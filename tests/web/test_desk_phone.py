"""The desk in Chromium, at the size of a phone."""

from playwright.sync_api import expect

from tablectl.model import commands
from tablectl.rules.night import desk_view, public_view

LONG = 'Zoë "Ace" O\'Brien-Featherstonehaugh of Llanfairpwllgwyngyll'


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def agree(page):
    page.locator("#ask button.primary").click()


def find(page, typed):
    page.get_by_label("Find a player").fill(typed)
    return page.locator("#register li:visible")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def sell_and_start(page, names):
    for name in names:
        page.goto("/desk/players")
        if not page.get_by_label("Name", exact=True).is_visible():
            page.get_by_text("Sell a ticket").click()
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Sell and check in")
        expect(page.locator(".seat")).to_contain_text("Table")
    page.goto("/desk")
    press(page, "Start the clock")


def test_a_name_that_is_not_found_at_the_door_is_sold_a_ticket(served, phone):
    served.do("house standard", "checkin Ann")
    page = phone("/desk")
    page.get_by_label("PIN").fill(served.pins.director)
    press(page, "Sign in")
    for name in LONG, "Bob":
        find(page, name)
        page.get_by_role("link", name="Add as a new player").click()
        expect(page.get_by_label("Name", exact=True)).to_have_value(name)
        press(page, "Sell and check in")
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    assert {player.name for player in desk_view(served.night).players} == {"Ann", LONG, "Bob"}


def test_a_night_from_import_to_the_results(served, phone):
    served.do("house charity")
    page = phone("/desk", size=(360, 640))
    page.get_by_label("Your name").fill("Maud")
    page.get_by_label("PIN").fill(served.pins.director)
    press(page, "Sign in")
    page.get_by_role("link", name="Import a list").click()
    page.get_by_label("Or paste").fill(
        "Name,Ticket\n" + "".join(f"Player {c},{ord(c)}\n" for c in "ABCDEFGHIJK")
    )
    press(page, "Preview")
    press(page, "Add the players")
    expect(page.get_by_role("button", name="Add the players")).to_be_hidden()

    page.goto("/desk/players")
    page.get_by_text("Sell a ticket").click()
    page.get_by_label("Name", exact=True).fill(LONG)
    press(page, "Sell and check in")
    expect(page.locator(".seat")).to_contain_text("Table")
    assert fits(page)

    page.goto("/desk/players")
    page.get_by_text("Everyone at once").click()
    press(page, "Check in all 11")
    agree(page)
    expect(page.get_by_role("heading", name="Table 2")).to_be_visible()
    page.get_by_role("link", name="Now", exact=True).click()
    press(page, "Start the clock")

    find(page, "zoe").click()
    press(page, "Take $20 and punch the stub")
    expect(page.locator("#undo")).to_contain_text("re-buys")
    decisions = desk_view(served.night)
    assert {each.taken_by for each in (*decisions.receipts, *decisions.players)} == {"Maud"}

    def others_at(table):
        return [p.name for p in desk_view(served.night).players if p.table == table and p.name != LONG]

    gone = others_at(1)[0]
    find(page, gone).filter(has_text=f"{gone}Table").click()
    press(page, "In 12th place")
    expect(page.locator("#undo")).to_contain_text(f"{gone} is out")
    served.do(commands.Out(others_at(1)[0]))
    press(page, "Draw the final table")
    agree(page)
    press(page, "have sat down")
    expect(page.locator("#arrivals")).to_be_hidden()

    served.do(*(commands.Out(name) for name in others_at(1)[1:]))
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="Count table 1").click()
    page.get_by_role("textbox", name=LONG).fill("15,000")
    page.get_by_role("textbox", name=others_at(1)[0]).fill("4500")
    expect(page.locator("output")).to_have_text("Total 19,500: it balances")
    assert fits(page)
    press(page, "Save the count")
    page.get_by_text("Make a deal").click()
    assert fits(page)
    press(page, "Deal by ICM")
    agree(page)
    expect(page.locator("#results li")).to_have_count(12)
    expect(page.locator("#results li").first).to_contain_text(LONG)
    assert sum(each.prize for each in public_view(served.night).event.places) == (12 * 4000 + 2000) // 2


def test_two_phones_check_in_and_balance_without_doing_anything_twice(served, phone):
    served.do("house charity", *(commands.Register(f"Player {n}") for n in range(1, 15)))
    served.do(commands.SetTime(18 * 3_600_000))
    entrance, floor = phone("/desk", "director"), phone("/desk/players", "director")
    expect(find(floor, "14")).to_have_count(1)
    # The second phone's tap is still on its way when the first is taken.
    held = []
    floor.route("**/check-in", lambda route: held.append(route))
    with floor.expect_request("**/check-in"):
        press(floor, "Check in")
    find(entrance, "14").get_by_role("button").click()
    expect(entrance.locator(".seat")).to_be_visible()
    player = desk_view(served.night).players[13]
    expect(floor.locator("#ticket-14")).to_contain_text(f"Table {player.table}, seat {player.seat}")
    held[0].continue_()
    expect(floor.locator("#toast")).to_contain_text(f"already checked in: table {player.table}")

    served.do(*(commands.CheckIn(n) for n in range(1, 14)), commands.Start())
    seated = [p.name for p in desk_view(served.night).players if p.table == 1]
    served.do(commands.Out(seated[0]), commands.Out(seated[1]))
    entrance.goto("/desk")
    expect(floor.locator("#needed")).to_contain_text("Move the next big blind from table 2 to table 1")
    entrance.get_by_role("radio").last.check()
    entrance.locator(".names button").first.click()
    expect(floor.locator("#needed")).to_contain_text("is on the way")
    press(entrance, "Sat down")
    expect(floor.locator("#needed")).to_be_hidden()
    assert [each.players for each in desk_view(served.night).tables] == [6, 6]
