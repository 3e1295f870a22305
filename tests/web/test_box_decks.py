"""Decks and the doctor from the desk, with the table running and its readers simulated at the wire."""

import json
import random
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tablectl.files.deck_file import load_deck, save_deck
from tablectl.files.table_settings import load_table_settings
from tablectl.model.commands import Desk, Register
from tablectl.runtime import faults
from tablectl.runtime.decks.pack import NEW_PACK, spoken
from tablectl.sim.bench import new_deck
from tablectl.sim.line_reader import SimLineReader
from tablectl.web.box.doctor import ADVICE
from tests.support.live import SEATED
from tests.support.wired_box import wired_box

HERE = "/desk/box/decks"
RED, BLUE = new_deck("Red", random.Random(1)), new_deck("Blue", random.Random(2))
TAGS = {each.card: each.tag for each in RED.cards}
HOLES, SPARE = ("Tc", "9h", "Kh", "8h", "Qd", "Kd"), "04FFFF11223344"
TASKS = {
    "enrol": {},
    "carry-on": {"deck": "Red"},
    "verify": {"deck": "Red"},
    "replace": {"deck": "Red", "card": "2c"},
}


@pytest.fixture
def served(tmp_path):
    # Other tests' faults would be in the support file, and their source lines name cards.
    faults.recent.clear()
    (tmp_path / "data/decks").mkdir(parents=True)
    save_deck(tmp_path / "data/decks/red.toml", RED)
    shoe, desk = SimLineReader(tmp_path / "shoe"), SimLineReader(tmp_path / "desk")
    text = 'decks = ["data/decks/red.toml"]\n' + "".join(
        f'[[readers]]\nkind = "line"\nname = "{role}"\nrole = "{role}"\n'
        f'port = "{tmp_path / role}"\ngone_after = 0.05\n'
        for role in ("shoe", "desk")
    )
    with wired_box(tmp_path, text) as box:
        box.shoe, box.desk, box.director = box.plug(shoe), box.plug(desk), box.client("director")
        # The box's clock is then ahead of the readers', so no scan waits for a second tag.
        box.jump(1)
        yield box


def post(box, action, **form):
    answer = box.director.post(f"{HERE}/{action}", data=form).json()
    box.ask(lambda runner: None)
    return answer


def page(box, path=HERE):
    return unescape(box.director.get(path).text)


def scan(box, tag, reader=None):
    before = box.gateway.decks.task
    with box.wire:
        (reader or box.shoe).present(tag)
    box.until(lambda: box.gateway.decks.task != before)


def deal(box):
    box.do("house standard", *SEATED, "hand")
    with box.wire:
        for card in HOLES:
            box.shoe.present(TAGS[card])
    box.until(lambda: box.display.scene.view and box.display.scene.view.table.phase == "betting")


def names_a_card(text):
    return [card for card in NEW_PACK if spoken(card) in text or re.search(rf"\b{card}\b", text)]


def test_a_phone_enrols_verifies_mends_and_removes_a_deck(served, phone):
    page = phone(HERE, "director", (360, 740))
    page.get_by_label("Its name").fill("<b>Blue")
    page.get_by_role("button", name="Start enrolling").click()
    expect(page.locator("#task")).to_contain_text("Scan the ace of spades")
    served.until(lambda: served.setup.health.get("desk", "") is None)
    blue = {each.card: each.tag for each in BLUE.cards}
    scan(served, TAGS["9c"], served.desk)
    expect(page.locator("#task")).to_contain_text('9 of clubs of the deck "Red"')
    for card in NEW_PACK:
        scan(served, blue[card], served.desk)
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#result")).to_contain_text('All 52 cards of "<b>Blue" are enrolled')

    page.locator("#deck-2").get_by_role("button", name="Verify").click()
    expect(page.locator("#task")).to_contain_text("0 of 52")
    for card in NEW_PACK[:-1]:
        scan(served, blue[card])
    page.get_by_role("button", name="Stop here").click()
    page.get_by_role("button", name="Replace the ace of hearts").click()
    expect(page.locator("#task")).to_contain_text("Scan the NEW ace of hearts")
    scan(served, SPARE)
    page.get_by_role("button", name="Done").click()
    assert load_table_settings(served.config).load_decks().find(SPARE) == ("<b>Blue", "Ah")

    page.locator("#deck-2").get_by_role("button", name="Remove").click()
    page.locator("#ask").get_by_role("button", name="Remove").click()
    expect(page.locator("#put-away")).to_contain_text("<b>Blue")
    assert len(load_table_settings(served.config).decks) == 1
    page.get_by_role("button", name="Use it").click()
    expect(page.locator("#deck-2")).to_contain_text("52 cards")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_no_task_begins_in_a_hand_or_unasked_while_it_can_be_undone(served):
    deal(served)
    for action, form in (TASKS | {"remove": {"deck": "Red"}}).items():
        assert post(served, action, sure="yes", **form)["code"] == "in_hand", action
    served.do("fold", "fold")
    # Nor may its tags be enrolled afresh once the table has forgotten them.
    for removed in (False, True):
        for action, form in ({"enrol": {}} if removed else TASKS).items():
            assert post(served, action, **form)["question"], action
        post(served, "remove", deck="Red")
    assert served.setup.task is None
    assert "error" in post(served, "enrol", packs=99, sure="yes")
    served.do("undo", "fold")
    assert "error" not in post(served, "enrol", sure="yes")
    assert served.night.table.steps == ()


def test_what_a_count_found_leaves_the_page_when_a_hand_begins(served):
    served.do("house standard", *SEATED)
    post(served, "verify", deck="Red")
    post(served, "stop")
    assert names_a_card(page(served))
    for line in ("hand", "misdeal"):
        served.do(line)
        assert not names_a_card(page(served))


def test_no_page_says_which_cards_have_no_tag(served, tmp_path):
    save_deck(tmp_path / "data/decks/red.toml", new_deck("Red", random.Random(1), NEW_PACK[1:]))
    for path in (HERE, "/desk/box/doctor", "/desk/box/support.json"):
        assert re.search("51 of (its )?52", page(served, path))
        assert not names_a_card(page(served, path))


@pytest.mark.parametrize(
    ("action", "form", "words"),
    [
        ("enrol", {"name": " red "}, "already"),
        ("enrol", {"name": "x" * 31}, "30 letters"),
        ("enrol", {"name": "a\x00b"}, "plain name"),
        ("enrol", {"packs": "0"}, "1 to 12 packs"),
        ("enrol", {"jokers": "two"}, "whole number"),
        ("verify", {"deck": "Green"}, "no deck of that name"),
        ("replace", {"deck": "Red", "rank": "Q"}, "rank and its suit"),
        ("replace", {"deck": "Red", "rank": "joker"}, "no joker"),
        ("correct", {"word": "back"}, "has ended"),
        ("put-back", {"file": "../../table.toml"}, "no longer on this box"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(served, action, form, words):
    before = served.config.read_text()
    assert words in post(served, action, **form)["error"]
    assert (served.config.read_text(), served.setup.task) == (before, None)


def test_a_deck_that_clashes_is_not_put_to_use(served, tmp_path):
    save_deck(tmp_path / "data/decks/copy.toml", RED)
    assert 'cards of "Red"' in post(served, "put-back", file="copy.toml")["error"]


def test_a_name_never_reaches_a_path_and_a_damaged_file_is_kept(served, tmp_path):
    red = tmp_path / "data/decks/red.toml"
    red.write_text("cards = [")
    assert "damaged" in post(served, "verify", deck="red")["error"]
    post(served, "remove", deck="red")
    post(served, "enrol", name="../../Rød")
    scan(served, SPARE)
    assert load_deck(tmp_path / "data/decks/deck-1.toml").name == "../../Rød"
    assert red.read_text() == "cards = ["


def test_the_doctor_reports_live_health_and_leaves_the_reader_to_play(served, monkeypatch):
    opened = []
    monkeypatch.setattr("tablectl.devices.serial_port.SerialPort.__init__", lambda *a: opened.append(a))
    assert "shoe: It is open, and reports no fault" in page(served, "/desk/box/doctor")
    assert not opened
    monkeypatch.undo()
    deal(served)
    with served.wire:
        served.shoe.unplug()
    served.until(lambda: served.setup.health["shoe"])
    text = page(served, "/desk/box/doctor")
    assert re.search(r'Needs mending: Devices.*?shoe: .*?href="/desk/box/devices"', text, re.DOTALL)
    assert not re.search("`|sudo|tablectl [a-z]|--[a-z]{2}", re.sub("<!--.*?-->", "", text))


def test_every_fix_leads_to_a_page(served):
    served.do("house standard")
    for advice in ADVICE.values():
        assert served.director.get(advice.page).status_code != 404, advice.page


def test_the_support_file_holds_no_secret(served):
    deal(served)
    served.do(Desk(Register("Zed Quill", phone="555 0142")))
    quoted = f"Kd {TAGS['Kd']}"
    assert served.gateway.ask(lambda runner: {}[quoted]).exception()
    with served.wire:
        served.shoe.send(f"{TAGS['Kd'][:-1]}\r\n".encode())
    served.until(lambda: served.setup.health["shoe"])

    text = page(served, "/desk/box/support.json")
    found = json.loads(text)
    assert found["night"]["phase"] == "betting"
    assert any("KeyError" in fault for fault in found["faults"])
    assert any("not a tag" in each["detail"] for each in found["findings"])
    hashes = re.findall(r"[\w+/=]{20,}", (served.data / "access.json").read_text())
    assert hashes
    secrets = [*served.pins, *hashes, served.director.cookies["tablectl"], "555 0142", "Zed", "Bob"]
    assert [each for each in [*secrets, *(tag[:-1] for tag in TAGS.values())] if each in text] == []
    assert not names_a_card(text)
