"""The players' page, the clock and the dealer's keypad, in Chromium."""

import re

from playwright.sync_api import expect

from tablectl.model.amounts import UNIT
from tablectl.model.commands import Desk, MovePlayer
from tablectl.rules.night import public_view
from tests.support.live import SEATED

HAND = ("house standard", "track bets", *SEATED, "hand")


def tap(page, *keys):
    for key in keys:
        page.tap(f"#keys [data-key='{key}']")


def test_a_player_finds_their_seat_is_remembered_and_sees_a_move(served, phone):
    page = phone("/")
    served.do("house standard", 'seat 4 "Zoë <b>"', "seat 2 Bob")
    page.get_by_label("Where do I sit?").fill("zoe")
    served.do("seat 3 Cy")
    expect(page.locator(".facts")).to_contain_text("3 of 3")
    expect(page.get_by_label("Where do I sit?")).to_have_value("zoe")
    expect(page.locator("#seats li:visible")).to_have_count(1)
    page.get_by_role("button", name="Zoë <b>").tap()
    page.reload()
    expect(page.locator("#mine")).to_contain_text("Table 1, seat 4")
    served.do(Desk(MovePlayer("Zoë <b>", 2, 7)))
    expect(page.locator("#mine")).to_contain_text("Table 2, seat 7")


def test_the_clock_ticks_by_itself_and_says_when_it_is_paused_or_cut_off(served, phone):
    served.do("house charity", "seat 1 Ann", "seat 2 Bob", "start")
    page = phone("/clock", size=(1280, 720))
    expect(page.locator(".digits")).to_have_text(re.compile("19:|20:00"))
    served.do("pause")
    expect(page.locator(".word")).to_have_text("PAUSED")
    served.do("resume")
    expect(page.locator(".digits")).to_be_visible()
    served.server.close()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator(".digits")).not_to_have_text(page.locator(".digits").inner_text())


def test_a_countdown_is_sent_as_its_end_which_no_tick_changes(served):
    served.do("house charity", "seat 1 Ann", "seat 2 Bob", "start")
    client, ends = served.client(), []
    for seconds in (0, 7.3, 1200, 11.6):
        served.jump(seconds)
        ends.append(int(re.search(r'data-ends="(\d+)"', client.get("/clock").text)[1]))
    assert [end - ends[0] for end in ends] == [0, 0, 1_200_000, 1_200_000]


def test_the_dealer_bets_by_touch_and_a_lost_request_loses_no_key(served, phone):
    served.do(*HAND)
    page = phone("/dealer", who=1)
    expect(page.locator("#keys button")).to_have_count(32)
    page.route("**/keys", lambda route: route.abort(), times=1)
    tap(page, "2", "00", "BET", "FOLD")
    expect(page.locator("#prompt")).to_contain_text("Bob to act")
    assert public_view(served.night).table.pot == 275 * UNIT


def test_a_name_is_typed_on_the_phones_own_keyboard(served, phone):
    served.do("house standard")
    page = phone("/dealer/1", who=1)
    tap(page, "SEAT", "5", "OK")
    page.locator("#typing").press_sequentially("Jo Anx")
    page.locator("#typing").fill("Jo Ann")
    expect(page.locator("#echo")).to_have_text("Jo Ann")


def test_a_held_key_goes_on_to_the_rest_of_the_table(served, phone):
    served.do(*HAND)
    page = phone("/dealer/1", who=1)
    page.locator("#keys [data-key=FOLD]").dispatch_event("pointerdown")
    expect(page.locator("#seats")).to_contain_text("Wins")


def test_strokes_that_are_sent_twice_are_taken_once(served):
    served.do(*HAND)
    dealer = served.client(1)
    for strokes in (["press 2"], ["press 2", "press 00"], ["press 2", "press 00", "press BET"]):
        dealer.post("/dealer/1/keys", data={"sender": "a", "first": 0, "stroke": strokes}).raise_for_status()
    assert public_view(served.night).table.pot == 275 * UNIT
    assert dealer.post("/dealer/1/keys", data={"sender": "a", "first": 3, "stroke": "x"}).status_code == 422


def test_no_menu_lets_a_dealer_reach_another_table_the_clock_or_a_new_night(served):
    served.do(*HAND, "table 2", "seat 1 Dee 1000", "table 1")
    dealer, before = served.client(2), served.night
    for menu in ("MENU", "CLOCK"):
        for item in "0123456789":
            keys = (menu, item, "1", "OK", "OK", "CLR", "CLR", "CLR", "CLR")
            for number, key in enumerate(keys):
                data = {"sender": menu + item, "first": number, "stroke": f"press {key}"}
                dealer.post("/dealer/2/keys", data=data).raise_for_status()
    after = served.night
    assert after.tables[2] != before.tables[2]
    assert after.tables[1].state == before.tables[1].state
    assert (after.floor.directives.clock, after.floor.directives.finished) == (
        before.floor.directives.clock,
        False,
    )
