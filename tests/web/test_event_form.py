"""The event form's formats and its live preview, and the prize formats from the door to the prizes."""

import pytest
from playwright.sync_api import expect

from tests.web.test_desk_phone import find, fits, press

PHONE = 360, 740


def unfold(page, title):
    page.locator(".extras summary", has_text=title).click()


def figure(page, label):
    return page.locator("#figures tr", has=page.get_by_role("rowheader", name=label, exact=True))


def test_the_preview_follows_the_typing_and_explains_a_bad_value_in_place(served, phone):
    page = phone("/desk/new/standard", "director", PHONE)
    expect(page.locator(".in-brief")).to_have_text("10 players: pool $200, 3 paid, 1st $100")
    bounty = page.get_by_label("Bounty on each head")
    expect(bounty).to_be_hidden()
    unfold(page, "Bounties")
    bounty.fill("50")
    expect(page.locator("[data-setting='bounty.amount'] .error")).to_contain_text("more than 20")
    expect(figure(page, "Prize pool")).to_be_hidden()
    expect(bounty).to_be_focused()

    bounty.fill("5")
    page.get_by_label("The house's fee").fill("2")
    unfold(page, "A guarantee")
    page.get_by_label("Guaranteed prize pool").fill("300")
    unfold(page, "League points")
    page.get_by_label("What a place is worth").select_option("formula")
    page.locator("[name='league.formula']").fill("entries * 2 / place")
    page.get_by_label("Players", exact=True).fill("20")
    shown = {"Money in": "$400", "The organiser adds": "$40", "The house's fees": "$40", "Bounties": "$100"}
    for label, amount in (shown | {"Prize pool": "$300", "1st": "$126", "3rd": "13.33"}).items():
        expect(figure(page, label)).to_contain_text(amount)
    expect(page.locator(".error")).to_have_count(0)
    assert fits(page) and served.night is None

    page.get_by_label("Players", exact=True).fill("many")
    expect(page.locator("#figures .error")).to_contain_text("from 1 to 2,000")


def test_a_form_that_is_sent_back_keeps_its_preview(served, phone):
    served.do("house standard", "seat 1 Ann", "seat 2 Bob")
    page = phone("/desk/setup/rules/prizes", "director", PHONE)
    expect(figure(page, "1st")).to_contain_text("$40")
    page.get_by_label("The house's fee").fill("30")
    with page.expect_response("**/rules/prizes"):
        press(page, "Save")
    expect(page.locator(".in-brief")).to_contain_text("cannot be more")
    page.get_by_label("The house's fee").fill("3")
    expect(figure(page, "1st")).to_contain_text("$34")
    assert served.night.house.prizes.fee == 0


@pytest.mark.parametrize(
    ("fold", "label", "typed", "busts", "prizes"),
    [
        ("A guarantee", "Guaranteed prize pool", "150", 3, {"Dee": "$150"}),
        ("A satellite", "Value of a seat", "35", 2, {"Dee": "$35", "Cy": "$35", "Bob": "$10"}),
        ("Pay a part", "Percent of the entries paid", "50", 3, {"Dee": "$47", "Cy": "$33"}),
    ],
)
def test_from_the_door_to_the_prizes(served, phone, fold, label, typed, busts, prizes):
    page, names = phone("/desk/new/turbo", "director", PHONE), ["Ann", "Bob", "Cy", "Dee"]
    page.get_by_label("Price of entry").first.fill("20")
    unfold(page, fold)
    page.get_by_label(label).fill(typed)
    page.get_by_label("Players", exact=True).fill("4")
    expect(page.locator(".in-brief")).to_contain_text("4 players")
    expect(page.locator("#figures")).to_contain_text(prizes["Dee"])
    press(page, "Create the event")
    page.wait_for_url("**/desk")
    for name in names:
        page.goto("/desk/players")
        page.evaluate("document.querySelector('details:has([name=name])').open = true")
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "check in")
        expect(page.locator(".seat")).to_contain_text("Table")
    page.goto("/desk")
    press(page, "Start the clock")
    for name in names[:busts]:
        page.goto("/desk")
        find(page, name).click()
        press(page, "Out")
        page.wait_for_url("**/desk")
    page.goto("/desk/end")
    for name, prize in prizes.items():
        expect(page.locator("section:has(h2:text-is('Results')) :is(li, tr)", has_text=name)).to_contain_text(
            prize
        )
    assert ("The organiser adds $70" in page.content()) == (fold == "A guarantee") and fits(page)
