"""A home cash game with a bank, from the door to the close, on the director's phone and the dealer's."""

from playwright.sync_api import expect

from tests.web.test_desk_phone import agree, fits, press
from tests.web.test_room_pages import tap


def open_player(page, name):
    page.goto("/desk/players")
    page.get_by_role("link", name=name).first.click()


def test_a_night_with_a_straddle_a_chop_two_boards_and_a_tip(served, phone):
    served.do("house home", "seat 1 Ann 50", "seat 2 Bob 50", "seat 3 Cy 50", "button 3", "track bets")
    dealer, desk = phone("/dealer/1", 1, size=(360, 740)), phone("/desk", "director", size=(360, 740))
    draw = dealer.locator("#keys [data-key=DRAW]")
    tap(dealer, "DEAL", "FOLD")
    expect(draw).to_have_text("CHOP")
    tap(dealer, "DRAW")
    expect(dealer.locator("#echo")).to_contain_text("The blinds chop")
    tap(dealer, "DEAL", "DRAW")
    expect(dealer.locator("#echo")).to_contain_text("straddle")
    served.do("fold", "call", "check", "board 2c 8d 9s", "allin", "call")
    expect(draw).to_have_text("TWICE")
    tap(dealer, "DRAW")
    expect(dealer.locator("#screen")).to_contain_text("The same 3")
    served.do("board 2c 8d 9s 3h 4s", "board2 2c 8d 9s Ks Jh", "show Ann As Ah", "show Cy Kd Kh")
    expect(dealer.locator("#awards")).to_contain_text("second board")
    assert fits(dealer)
    tap(dealer, "OK")
    expect(dealer.locator("#awards")).to_contain_text("Paid")

    open_player(desk, "Ann")
    desk.locator("summary", has_text="Tip").click()
    desk.get_by_label("Chips from their stack").fill("2")
    press(desk, "Take the tip")
    expect(desk.locator("#history")).to_contain_text("Tip")
    desk.goto("/desk/end")
    press(desk, "Close the game")
    agree(desk)
    expect(desk.get_by_role("row", name="The house pays Ann")).to_contain_text("$48.25")
    desk.get_by_label("Count it before paying").fill("140")
    press(desk, "Check")
    expect(desk.locator("#cash-box")).to_contain_text("$10 short")
    assert fits(desk)
    assert "1.75" not in served.client().get("/").text
    assert "Over, or short" in served.client("director").get("/desk/reports/ledger").text
