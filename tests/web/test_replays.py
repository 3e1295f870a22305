"""The night's hands on a phone and on the wall."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tablectl.model.commands import Desk, Rename
from tablectl.storage.journal import JournalReader
from tests.support import pixels, scenes
from tests.support.game import house_with
from tests.support.replays import caught_up
from tests.support.web import serving

SEATED = "track cards; seat 1 Ann; seat 2 Bob; seat 3 Cy; button 3; start"
CHECKED_DOWN = "check; check; check; check; check; check"
SHOWDOWN = f"hand; fold; raise 200; call; {CHECKED_DOWN}; winner 1"


def play(served, script):
    served.do(*(line.strip() for line in script.split(";")))
    return caught_up(served)


def begin(served, house="standard", overrides=""):
    served.ask(lambda runner: runner.open_house(house_with(house, overrides)))
    play(served, SEATED)


def listed(client, address="/hands"):
    return re.findall(r'href="/hands/1/(\d+)"><span class="grow">([^<]*)', client.get(address).text)


def test_a_player_finds_the_biggest_pot_and_steps_through_it(served, phone):
    begin(served)
    play(served, "hand; card As Kd 7c Ah Kh 2d; fold; raise 200; call; card Tc 2c 8d 9s; check; check")
    play(served, "card Td 3h; check; check; card Th 4s; check; check; show all; hand; fold; fold")
    page = phone("/", size=(360, 740))
    page.get_by_role("link", name="All hands").click()
    expect(page.locator("li").first).to_contain_text("hand 2")
    page.get_by_role("link", name="Biggest pots").click()
    page.locator("li a").first.click()
    shown, told = page.locator("#players i:not(.down)"), page.locator("#told")
    expect(told).to_have_text("The cards are dealt")
    while told.inner_text() != "Ann shows":
        assert shown.count() == 0
        page.get_by_role("button", name="Next").click()
    assert shown.count() == 2
    page.get_by_role("button", name="Back").click()
    assert (shown.count(), page.locator("#boards i").count()) == (0, 5)
    page.locator("#step").press("End")
    expect(page.locator(".won")).to_contain_text("Wins 400")


def test_the_list_follows_undo_a_misdeal_a_corrected_winner_and_a_rename(served):
    begin(served)
    client = served.client()
    play(served, SHOWDOWN)
    assert listed(client) == [("1", "Ann")]
    play(served, "correct winner 2")
    assert listed(client) == [("1", "Bob")]
    play(served, "undo; undo")
    assert (listed(client), client.get("/hands/1/1").status_code) == ([], 404)
    play(served, "winner 1; hand; misdeal")
    assert listed(client) == [("1", "Ann")]
    play(served, "hand; fold; fold; hand")
    served.do(Desk(Rename("Ann", "<b>Anna")))
    caught_up(served)
    assert listed(client) == [("2", "Cy"), ("1", "&lt;b&gt;Anna")]
    assert "<b>Anna" not in client.get("/hands/1/1").text.replace("<b>&lt;", "")
    play(served, "house standard")
    assert listed(client, "/hands?order=pots&page=-9x") == []


def test_an_erased_player_is_in_no_replay(served):
    begin(served)
    play(served, f"{SHOWDOWN}; hand; fold; fold; finish")
    director = served.client("director")
    person = re.search(
        r'href="(/desk/people/[^"]+)"[^>]*>(?:\s|<[^>]+>)*Ann', director.get("/desk/people").text
    )
    director.post(f"{person[1]}/erase", data={"word": "erase"}).raise_for_status()
    assert len(caught_up(served).hands) == 2
    assert not any("Ann" in director.get(path).text for path in ("/hands", "/hands/1/1", "/hands/1/2"))


@pytest.mark.parametrize(
    ("house", "wall", "pot", "stacks"),
    [
        ("standard", "", True, True),
        ("standard", "pot = false", False, True),
        ("standard", "stacks = false", True, False),
        ("club", "", True, False),
        ("club", "results = true", True, True),
    ],
)
def test_what_the_house_keeps_private_is_not_sent(served, house, wall, pot, stacks):
    served.ask(lambda runner: runner.open_house(house_with(house, f"[wall]\n{wall}")))
    play(served, SEATED.replace("Ann", "Ann 300").replace("Bob", "Bob 300").replace("Cy", "Cy 275"))
    play(served, f"{SHOWDOWN}; hand; fold; fold; force finish")
    text = "".join(served.client().get(path).text for path in ("/", "/hands?order=pots", "/hands/1/1"))
    assert bool(re.search(r'(Pot |Wins |"gold num">)(400|39\d)', text)) == pot
    assert ("275" in served.client().get("/hands/1/1").text) == stacks
    story, view = served.ask(lambda runner: (runner.session.story, runner.session.view()))
    assert (bool(story.biggest), bool(story.stacks)) == (pot, stacks)
    scene = replace(scenes.CLOCK, view=view, story=story)
    words = "".join(pixels.wording(pixels.drawn(replace(scene, beat=beat))) for beat in range(5))
    assert ("THE BIGGEST POT" in words, "THE STACKS" in words) == (pot, stacks)


def test_changing_the_hidden_cards_changes_no_public_byte(tmp_path):
    def public(name, first, second):
        with serving(tmp_path / name) as served:
            begin(served, "dealers-choice")
            play(served, f"hand stud; card {first} 2h Kh 9s; check; bet 1; call; fold; card {second} Jd Qc")
            play(served, "bet 1; fold; hand draw; card " + f"{first} {second} 2h Kh 9s Jd Qc Tc Td Th")
            play(served, "bet 1; fold; fold; force finish")
            pages = [served.client().get(path).text for path in ("/hands", "/hands/1/1", "/hands/1/2")]
            return pages, served.ask(lambda runner: runner.session.story)

    pages, story = public("a", "Ac 7c 4d Ad 8c 5d", "3c")
    assert "Kh" in pages[1] and story.biggest
    assert (pages, story) == public("b", "As 6c 4s Ah 8s 5s", "3d")


def test_each_entry_is_read_once_and_a_key_within_a_hand_starts_no_work(served, monkeypatch):
    begin(served)
    play(served, f"{SHOWDOWN}; hand")
    thread, starts, entries = served.gateway.replay_worker.thread, [], JournalReader.entries
    monkeypatch.setattr(JournalReader, "entries", lambda self, n=1: starts.append(n) or entries(self, n))
    read = served.ask(lambda runner: runner.session.journal_now().head.entries)
    play(served, "fold")
    assert served.gateway.replay_worker.thread is thread
    assert len(play(served, "fold").hands) == 2
    assert starts == [read + 1]
