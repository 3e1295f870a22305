"""The overlay for a stream, as OBS gets it."""

import io
from contextlib import closing

import pygame
import pytest
from playwright.sync_api import expect

from tablectl.model.commands import CheckIn, Desk
from tablectl.web.rendering import regions
from tablectl.web.web_server import LOOPBACK, WebServer
from tests.support.web import serving

SEATED = ("track cards", "seat 1 Ann", "seat 2 Bob", "seat 3 Cy")
HOLDEM = ("house standard", *SEATED, "button 3", "start", "hand")
# Each `{}` is a card that stays hidden.
HANDS = {
    "hold'em": (
        *HOLDEM,
        "card {} {} {} {} {} {}",
        "fold",
        "call",
        "check",
        "card {} 2h 7c 9d",
        "bet",
        "fold",
    ),
    "stud": ("house dealers-choice", *SEATED, "start", "hand stud", "card {} {} {} {} {} {} 2h 7c 9d"),
    "blackjack": ("house blackjack", *SEATED[:3], "hand", "bet 200", "bet 200", "card 2h 9d 7c 3s 4s {}"),
}


def drawn(client, path="/overlay"):
    reply = client.get(path)
    assert reply.status_code == 200
    return regions(reply.text)["overlay"]


@pytest.mark.parametrize("game", HANDS)
def test_changing_the_hidden_cards_changes_no_byte(tmp_path, game):
    def watched(folder, hidden):
        with serving(tmp_path / folder) as served:
            obs, cards, pages = served.client(), iter(hidden.split()), []
            for line in HANDS[game]:
                served.do(line.format(*(next(cards) for _ in range(line.count("{}")))))
                pages.append(obs.get("/overlay").text)
            return pages

    first = watched("a", "As Ah Kc Kd 3c 3d 4c")
    assert all(f'-{card}"' in first[-1] for card in ("2h", "7c", "9d"))
    assert first == watched("b", "Qs Jh 4d 5d 6c 8d Ac")


def test_it_is_clear_and_no_error_with_no_night_or_no_such_table(served):
    obs = served.client()
    assert drawn(obs) == drawn(obs, "/overlay/1") == ""
    served.do(*HOLDEM)
    assert "Ann" in drawn(obs, "/overlay/1")
    assert drawn(obs, "/overlay/0") == drawn(obs, "/overlay/2") == drawn(obs, "/overlay/" + "9" * 30) == ""


@pytest.mark.parametrize("has_table", [False, True])
def test_the_plain_address_is_the_boxs_own_table_or_else_the_first_with_players(tmp_path, has_table):
    with serving(tmp_path, has_table) as served:
        served.do("house standard", Desk(CheckIn("Ann", table=2, seat=1)))
        assert "Ann" in drawn(served.client(), "/overlay/2")
        assert ("Ann" in drawn(served.client())) != has_table


def test_a_name_stays_text(served):
    served.do("house standard", Desk(CheckIn("<b>Ann</b>")))
    assert "&lt;b&gt;Ann" in drawn(served.client())


def test_it_follows_a_hand_over_a_clear_picture(served, phone):
    obs = phone("/overlay", size=(1920, 1080))
    served.do(*HOLDEM, "card As Kd 2c Ah Kh 7d", "fold", "allin", "call")
    expect(obs.locator("#seat-1 .back")).to_have_count(2)
    expect(obs.locator("#seat-3")).to_have_css("opacity", "0")
    served.do("show 1", "show 2", "card 3c Ks 8d 4c 3d 9h")
    # Two aces among the 44 cards that are not face up.
    expect(obs.locator(".chance")).to_have_text(["5%", "95%"])
    picture = pygame.image.load(io.BytesIO(obs.screenshot(omit_background=True, animations="disabled")))
    assert picture.subsurface(0, 120, 1920, 600).get_bounding_rect().size == (0, 0)
    assert picture.get_at((300, 1000)).a == 255


def test_it_fades_while_the_box_is_off_and_comes_back_to_a_new_night_without_a_reload(served, phone):
    served.do(*HOLDEM)
    obs = phone("/clock", size=(1920, 1080))
    obs.clock.install()
    obs.goto("/overlay")
    obs.evaluate("window.loadedOnce = true")
    expect(obs.locator("#seat-1")).to_contain_text("Ann")
    served.server.close()
    for _ in range(3):
        obs.clock.run_for(10_000)
    expect(obs.locator("body")).to_have_css("opacity", "0")
    served.do("house standard", "seat 1 Di")
    with closing(WebServer(served.data, int(served.url.rpartition(":")[2]), LOOPBACK)) as server:
        server.start(served.gateway)
        expect(obs.locator("#seat-1")).to_contain_text("Di")
        expect(obs.locator("body")).to_have_css("opacity", "1")
    assert obs.evaluate("window.loadedOnce")


def test_the_desk_gives_each_tables_address(served, phone):
    served.do("house standard", Desk(CheckIn("Ann", table=2, seat=1)))
    desk = phone("/desk/more", "director", size=(360, 740))
    desk.get_by_text("Streaming").click()
    expect(desk.get_by_text("Only this computer can reach it")).to_be_visible()
    desk.get_by_text(f"{served.url}/overlay/2").click()
    expect(desk.locator("#seat-1")).to_contain_text("Ann")
