"""The dealer's page: no key is lost or lands on the wrong player, and a showdown waits for OK."""

from playwright.sync_api import expect

from tablectl.model.amounts import UNIT
from tablectl.rules.night import public_view
from tests.support.web import serving
from tests.web.test_room_pages import HAND, tap

SHOWDOWN = ("call", "fold", *["check"] * 7, "board 2c 7d 9h Js 3s", "show 2 Kh Kd")


def post(dealer, first, keys, **more):
    data = {"sender": "a", "first": first, "stroke": [f"press {key}" for key in keys.split()], **more}
    dealer.post("/dealer/1/keys", data=data).raise_for_status()


def table(served):
    return public_view(served.night).table


def test_a_tap_on_a_keys_small_caption_counts(served, phone):
    served.do("house blackjack", "track bets", "seat 1 Ann", "seat 2 Bob", "hand", "bet", "bet")
    page = phone("/dealer/1", 1)
    tap(page, "SHOW")
    expect(page.locator("#keys [data-key=MAX]")).to_contain_text("BLACKJACK")
    page.locator("#keys [data-key=MAX] small").tap()
    expect(page.locator("#seats")).to_contain_text("Blackjack")


def test_it_shows_who_is_in_an_unpaid_side_pot_and_then_who_is_out(served):
    served.do("house standard", "track bets", "seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "button 1")
    served.do("stack 1 500", "hand", "allin", "allin", "call", "winner 1")
    dealer = served.client(1)
    assert "Side pot 1</b><small>Bob (2), Cy (3)" in dealer.get("/dealer/1").text
    served.do("winner 2")
    assert dealer.get("/dealer/1").text.count("Out</small>") == 1


def test_an_amount_cut_in_two_by_a_restart_bets_nothing(tmp_path):
    with serving(tmp_path) as served:
        served.do(*HAND)
        post(served.client(1), 0, "2 0")
        pins = served.pins
    with serving(tmp_path) as served:
        served.pins = pins
        dealer = served.client(1)
        for number, key in enumerate(("0", "BET", "OK", "FOLD"), 2):
            post(dealer, number, key)
        assert table(served).pot == 75 * UNIT
        assert "Some keys were not taken" in dealer.get("/dealer/1").text
        post(dealer, 6, "CLR 2 00 BET")
        assert table(served).pot == 275 * UNIT


def test_a_first_key_that_may_have_been_taken_before_a_restart_is_not_taken_again(served):
    served.do(*HAND)
    post(served.client(1), 0, "FOLD", run="an earlier one")
    assert table(served).turn.seat == 3


def test_keys_typed_behind_a_refused_one_do_not_act(served):
    served.do(*HAND)
    post(served.client(1), 0, "CHECK FOLD FOLD")
    assert table(served).turn.seat == 3


def test_keys_waiting_on_the_phone_behind_a_refused_one_do_not_act(served, phone):
    served.do(*HAND)
    page, held = phone("/dealer/1", 1), []
    page.route("**/keys", lambda route: route.continue_() if held else held.append(route))
    tap(page, "CHECK", "FOLD")
    held[0].continue_()
    expect(page.locator("#prompt")).to_contain_text("Some keys were not taken")
    expect(page.locator("#echo")).to_contain_text("cannot check")
    tap(page, "CLR", "CALL")
    expect(page.locator("#prompt")).to_contain_text("Ann to act")
    assert table(served).pot == 125 * UNIT


def test_a_keyed_showdown_names_the_winner_and_waits_for_ok(served, phone):
    served.do(*HAND, *SHOWDOWN)
    page = phone("/dealer/1", 1)
    tap(page, "SHOW", "1", "CALL", "1", "CHECK")
    expect(page.locator("#awards")).to_contain_text("Pay Cy (seat 3)")
    tap(page, "WIN", "2", "OK")
    expect(page.locator("#prompt")).to_contain_text("The cards say that Cy (seat 3) wins")
    assert table(served).in_hand
    tap(page, "UNDO", "OK")
    expect(page.locator("#awards")).to_contain_text("Paid Cy (seat 3)")


def test_declarations_stay_on_the_page_while_the_winner_is_named(served):
    seats = ("seat 1 Ann", "seat 2 Bob", "track bets", "button 2", "hand omaha8")
    served.do("house dealers-choice", *seats)
    while table(served).phase == "betting":
        served.do("check")
    dealer = served.client(1)
    post(dealer, 0, "1 2 CHECK CHECK WIN")
    assert "Declared: seat 1 high, seat 2 low" in dealer.get("/dealer/1").text


def test_a_buy_in_with_a_nought_too_many_is_asked_about(served):
    served.do("house club", "seat 1 Ann 200", "seat 2 Bob 200")
    dealer = served.client(1)
    post(dealer, 0, "SEAT 1 BUY 2 0 00 OK")
    assert "Go ahead anyway?" in dealer.get("/dealer/1").text
    assert table(served).seats[0].stack == 200 * UNIT
    post(dealer, 7, "OK")
    assert table(served).seats[0].stack == 2200 * UNIT


LED = (
    *("house club", "track cards", "seat 1 Ann 200", "seat 2 Bob 200", "seat 3 Cy 200", "seat 4 Dee 40"),
    *("button 4", "lead cards", "card As Kd 7c 9h Ah Kh 2d 9s"),
)


def test_the_page_shows_held_folds_whose_bet_it_is_what_was_supplied_and_the_sizes(served, phone):
    served.do(*LED, "sense muck Kd")
    page = phone("/dealer/1", 1)
    expect(page.locator("#held")).to_contain_text("seat 2")
    expect(page.locator("#seats .supplied")).to_contain_text(["In the muck"])
    tap(page, "6")
    expect(page.locator("#note")).to_have_text("BET: Cy (seat 3) raises to 6")
    tap(page, "BET")
    expect(page.locator("#prompt")).to_contain_text("Dee")
    served.do("card Tc 2c 8d 3s")
    expect(page.locator("#supplied")).to_have_text("Flop: 4 and 1 called, 2 folded")
    expect(page.locator("#held")).to_have_count(0)
    expect(page.locator("#keys .size[data-key=DRAW]")).to_contain_text("10")
    tap(page, "DRAW")
    expect(page.locator("#screen")).to_contain_text("Pot 30")
    assert "Kd" not in page.content()


def test_each_side_pot_names_who_is_in_it(served, phone):
    served.do(*LED, "raise 60", "call", "call", "fold")
    pots = phone("/dealer/1", 1).locator("#pots p")
    expect(pots).to_have_text(["Main potAnn (1), Cy (3), Dee (4)122", "Side pot 1Ann (1), Cy (3)40"])
