"""Each kind of correction in Chromium, at the size of a phone: open the line, press, and agree."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tablectl.files.state_json import state_json
from tablectl.rules.night import desk_view, public_view

SEATED = "track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; seat 4 Dee; seat 5 Eve; start; wait 1m"
CHARITY, STANDARD = f"house charity; {SEATED}", f"house standard; {SEATED}"
CASH = "house club; track bets; seat 1 Ann 200; seat 2 Bob 2000; seat 3 Cy 200; wait 1m"
COUNTED = "stack Ann 50; stack Bob 40; stack Cy 30; stack Dee 20; stack Eve 10"
ROUNDS = f"house dealers-choice; {SEATED}"
HIGH_HANDS = f"{ROUNDS}; highhand Ann As Ks Qs Js Ts; highhand Bob 2c 2d 2h 5s 9c; {COUNTED}; force round"
DEAL = f"{STANDARD}; out Eve; out Dee; out Cy; stack Ann 30000; stack Bob 20000; deal agreed Ann 55 Bob 45"
CERTIFICATE = "house blackjack; certificates Ann 1"
AMOUNT, REALLY = "The right amount", "Who it really was"

# The night, its line, what is typed, the button, what the question shows, and then some of the state.
CASES = {
    "re-buy void": (
        f"{CHARITY}; rebuy Ann",
        "Ann · Re-buy",
        {},
        "Void",
        "The prizes come to",
        {"purchases": 0},
    ),
    "re-buy for another": (
        f"{CHARITY}; rebuy Ann",
        "Ann · Re-buy",
        {"Or the right player": "bob"},
        "Correct",
        "really Bob's",
        {"rebuys": ["Bob"]},
    ),
    "ticket void": (f"{STANDARD}; register Zed", "Zed · Ticket", {}, "Void", "come to $100", {"tickets": 5}),
    "ticket's price": (
        STANDARD,
        "Ann · Ticket",
        {AMOUNT: "10"},
        "Correct",
        "come to $90",
        {"entries": 90_00},
    ),
    "check-in void": (STANDARD, "Eve · Check-in", {}, "Void", "out of the event", {"tickets": 4}),
    "check-in of another": (
        f"{STANDARD}; register Zed",
        "Eve · Check-in",
        {REALLY: "Zed"},
        "Correct",
        "Zed: table 1, seat 5",
        {"seats": {"1": "Ann", "2": "Bob", "3": "Cy", "4": "Dee", "5": "Zed"}},
    ),
    "bust void": (
        f"{STANDARD}; out Eve; wait 1m; out Dee",
        "Eve · Out",
        {},
        "Void",
        "Dee from 4 to 5",
        {"places": {"Dee": 5}},
    ),
    "bust of another": (
        f"{STANDARD}; out Eve; wait 1m; out Dee",
        "Eve · Out",
        {REALLY: "Cy"},
        "Correct",
        "Cy from none to 5",
        {"places": {"Dee": 4, "Cy": 5}},
    ),
    "two busts in each other's name, after the finish": (
        f"{STANDARD}; out Eve; wait 1m; out Dee; wait 1m; out Cy; wait 1m; out Bob",
        "Eve · Out",
        {REALLY: "Bob"},
        "Correct",
        "Eve from 5 to 2",
        {"places": {"Ann": 1, "Eve": 2, "Cy": 3, "Dee": 4, "Bob": 5}},
    ),
    "bust in the wrong order": (
        f"{STANDARD}; out Eve; wait 1m; out Dee",
        "Dee · Out",
        {"Or who went out next": "Eve"},
        "Correct",
        "Eve from 5 to 4",
        {"places": {"Eve": 4, "Dee": 5}},
    ),
    "buy-in": (
        CASH,
        "Bob · Buy-in",
        {AMOUNT: "200"},
        "Correct",
        "Bob from 2,000 to 200",
        {"stacks": {"1": 200, "2": 200, "3": 200}},
    ),
    "cash-out": (
        f"{CASH}; stack Ann 20; out Ann; finish",
        "Ann · Cash-out",
        {AMOUNT: "200"},
        "Correct",
        "Ann from -$180 to $0",
        {"gap": 0},
    ),
    "cash-out void": (
        f"{CASH}; out Cy",
        "Cy · Cash-out",
        {},
        "Void",
        "back in",
        {"stacks": {"1": 200, "2": 2000, "3": 200}},
    ),
    "cash-out at the close": (
        f"{CASH}; finish",
        "Cy · Cash-out",
        {AMOUNT: "150"},
        "Correct",
        "Cy from $0 to -$50",
        {"gap": -50},
    ),
    "count": (
        f"{STANDARD}; {COUNTED}; force finish",
        "Eve · Count",
        {"The right count": "100"},
        "Correct",
        "Eve from 5 to 1",
        {"places": {"Eve": 1, "Ann": 2, "Bob": 3, "Cy": 4, "Dee": 5}},
    ),
    "count void": (
        f"{CASH}; stack Cy 20",
        "Cy · Count",
        {},
        "Void",
        "Cy from 20 to 200",
        {"unverified": [3]},
    ),
    "high hand void": (
        HIGH_HANDS,
        "Ann · High hand",
        {},
        "Void",
        "Bob from none to $25",
        {"bonuses": {"Bob": 25}},
    ),
    "high hand of another": (
        HIGH_HANDS,
        "Ann · High hand",
        {REALLY: "Cy"},
        "Correct",
        "Cy from none to $25",
        {"bonuses": {"Cy": 25}},
    ),
    "deal void": (DEAL, "Deal", {}, "Void", "Ann from $55 to none", {"finished": False}),
    "deal": (DEAL, "Deal", {"Ann": "60", "Bob": "40"}, "Correct", "Ann from $55 to $60", {"finished": True}),
    "close": (f"{CASH}; finish", "The game was closed", {}, "Reopen", "open again", {"finished": False}),
    "certificate void": (CERTIFICATE, "Ann · Certificate", {}, "Void", "are now none", {"certificates": {}}),
}


def state(night):
    view, desk = public_view(night), desk_view(night)
    return state_json(view) | {
        **{name: getattr(desk.money, name) for name in ("purchases", "tickets", "entries")},
        "rebuys": [each.name for each in desk.players if each.rebuys],
        "finished": view.event.finished,
        "certificates": desk.certificates,
    }


def open_line(page, text):
    page.locator("#history summary", has_text=text).first.click()
    return page.locator("#history details[open]")


@pytest.mark.parametrize("case", CASES)
def test_three_taps_and_what_changes_is_shown_first(served, phone, case):
    script, text, typed, button, shown, then = CASES[case]
    served.do(*script.split("; "))
    page, before = phone("/desk/history", "director", size=(360, 640)), state(served.night)
    form = open_line(page, text)
    for label, value in typed.items():
        form.get_by_label(label, exact=True).fill(value)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    form.get_by_role("button", name=button).click()
    expect(page.locator("#ask p")).to_contain_text(shown)
    assert state(served.night)["stacks"] == before["stacks"] and not served.night.floor.notes
    page.locator("#ask button.primary").click()
    expect(page.locator("#history .corrected").first).to_be_visible()
    assert {key: state(served.night)[key] for key in then} == then


def test_it_is_searched_and_each_player_has_their_own(served, phone):
    served.do(*f"{CHARITY}; rebuy Ann; rebuy Bob; rename Bob Zoë".split("; "))
    page = phone("/desk/history", "director")
    page.get_by_label("Search the history").fill("rebuy ZOE")
    page.keyboard.press("Enter")
    expect(page.locator("#history summary")).to_have_text(
        ["Zoë · Re-buy by dealer at table 1 $20"], use_inner_text=True
    )
    page.goto("/desk/players/1")
    expect(page.locator("#history summary")).to_contain_text(["Re-buy", "Check-in", "Ticket"])


def test_a_second_phone_that_sends_the_same_correction_changes_nothing(served):
    served.do(*CASH.split("; "))
    number = max(n for n, each in served.night.floor.money.items() if each.amount == 2000_00)
    form = {"kind": "buy-in", "number": number, "name": "Bob", "was": 2000_00, "sure": "yes"}
    director = served.client("director")
    director.post("/desk/do/correct", data=form | {"amount": "200"}).raise_for_status()
    assert "another phone" in director.post("/desk/do/void", data=form).json()["error"]
    assert state(served.night)["stacks"]["2"] == 200


def test_the_tabs_stand_apart_and_a_dealers_fix_begins_with_the_money(served, phone):
    served.do(*CASH.split("; "))
    page = phone("/desk/history", "director", size=(360, 640))
    words = page.locator("nav.bottom a").evaluate_all(
        """tabs => tabs.map(tab => {
            const range = document.createRange();
            range.selectNodeContents(tab);
            return range.getBoundingClientRect().toJSON();
        })"""
    )
    assert min(after["left"] - before["right"] for before, after in pairwise(words)) >= 10
    page.goto("/dealer/1")
    page.locator("[data-key=FIX]").click()
    for name in ("WIN Wrong winner", "BUY Wrong money"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport()
