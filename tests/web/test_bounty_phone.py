"""T3, T4: a bounty night at the desk, from the door to the prizes, at the size of a phone."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tablectl.model import commands
from tests.web.test_desk_phone import agree, find, fits, press, sell_and_start


@pytest.mark.parametrize(
    ("progressive", "news", "before", "after"),
    [
        (False, "Ann takes Eve's $5 bounty", "Ann 3 $20", "Ann 2 $15"),
        (True, "Ann takes Eve's $5 bounty: $2.50 now", "Ann 3 $22.50", "Ann 2 $18.75"),
    ],
)
def test_from_the_door_to_the_prizes(served, phone, progressive, news, before, after):
    served.do("house bounty-night")
    if progressive:
        house = served.night.house
        served.do(commands.Amend(replace(house, bounty=replace(house.bounty, progressive=True))))
    page, players = phone("/desk", "director", size=(360, 740)), phone("/", size=(360, 740))
    sell_and_start(page, ("Ann", "Bob", "Cy", "Dee", "Eve"))

    def put_out(name):
        find(page, name).first.click()
        press(page, "th place" if name in ("Eve", "Dee") else "d place")
        expect(page.locator("#undo")).to_contain_text(f"{name} is out")

    put_out("Eve")
    expect(page.locator(".need").first).to_contain_text("Who took Eve's $5 bounty?")
    assert fits(page)
    press(page, "Ann")
    expect(players.locator("#bounties")).to_contain_text(news)
    assert fits(players)

    put_out("Dee")
    page.get_by_text("A split pot, or someone else").click()
    for name in "Bob", "Cy":
        page.get_by_role("checkbox", name=name).check()
    press(page, "They took it")
    expect(players.locator("#bounties")).to_contain_text("share Dee's $5 bounty")
    put_out("Cy")
    press(page, "Ann")
    expect(page.locator("#undo")).to_contain_text("Cy was knocked out by Ann")
    put_out("Bob")
    row = players.locator("#bounties tbody tr").first
    expect(row).to_have_text(before, use_inner_text=True)

    page.goto("/desk/history?find=bounty+eve")
    line = page.locator("#history details").first
    line.locator("summary").click()
    line.get_by_role("checkbox", name="Ann").uncheck()
    line.get_by_role("checkbox", name="Dee").check()
    assert fits(page)
    press(page, "Correct")
    expect(page.locator("#ask")).to_contain_text("Bounties: Ann from")
    agree(page)
    expect(players.locator("#bounties")).to_contain_text("Dee")
    expect(row).to_have_text(after, use_inner_text=True)
    page.locator("#undo button").click()
    agree(page)
    expect(row).to_have_text(before, use_inner_text=True)

    page.goto("/desk/reports/cash")
    expect(page.get_by_role("row", name="Bounties")).to_contain_text("25")
