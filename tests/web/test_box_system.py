"""Set-up from a phone and the keypad, with the real root service against stand-in programs."""

import re
import time
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.system import messages
from tablectl.runtime.system.wifi import GRACE_SECONDS
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.screens import qr_code
from tablectl.ui.screens.display import Display
from tablectl.web.redirect_to_floor import _is_set_up
from tests.support.live import SEATED
from tests.support.system import PASSWORD, PIN, box_on, disk, machine_in

CROWN = "The Crown: bar"
PIN_KEYS = " ".join(PIN) + " OK"


@pytest.fixture
def machine(tmp_path):
    with machine_in(tmp_path / "root") as machine:
        machine.wait(GRACE_SECONDS)
        yield machine


@pytest.fixture
def box(machine, tmp_path):
    with box_on(machine, tmp_path / "box") as box:
        yield box


def claim(box, key):
    return box.client().post("/claim", data={"key": key, "new_pin": PIN, "new_pin_again": PIN}).json()


def deal(box):
    box.play(load_house("standard"), *SEATED, "hand")


def test_only_the_key_on_the_tv_claims_a_new_box_and_only_once(box):
    wifi, page = box.scene.codes.codes
    status, key = box.server.system.status.wifi, page.data.partition("key=")[2]
    assert wifi.data == f"WIFI:T:WPA;S:{status.hotspot};P:{status.password};;"
    assert page.data == f"{box.url}/claim?key={key}"
    stranger = box.client()
    for path in ("/", "/clock", "/claim", "/sign-in", "/desk/box", "/desk/box/wifi"):
        text = stranger.get(path).text
        assert key not in text
        assert status.password not in text
    assert [claim(box, wrong)["code"] for wrong in ("", "é", key[:-1])] == ["missing", *["wrong_key"] * 2]
    director = box.claim()
    assert "Start a night" in director.get("/desk/box").text
    assert box.server.is_open()
    assert claim(box, key)["code"] == "claimed"
    assert box.scene.codes.codes[-1].data == f"{box.url}/desk/box"
    assert box.scene.pad.title.startswith("Whose rules")


def test_a_pin_from_the_keypad_ends_the_offer_and_the_keypad_opens_the_box(box):
    key = box.server.claim_key()
    scene = box.keys(f"{PIN_KEYS} {PIN_KEYS}")
    assert box.server.check_director_pin(PIN)
    assert not box.server.claim_key()
    assert key not in str(scene.codes.codes)
    assert "closed to phones" in scene.codes.note
    box.keys("FIX 1")
    assert box.server.is_open()


def test_a_box_with_a_night_or_a_past_one_cannot_be_claimed(machine, tmp_path):
    with box_on(machine, tmp_path / "box") as box:
        assert box.server.claim_key()
        deal(box)
        assert not box.server.claim_key()
        assert box.scene.codes is None
        box.session.close_night()
    with box_on(machine, tmp_path / "box") as box:
        assert box.session.night is None
        assert claim(box, box.server._claim_key)["code"] == "claimed"


def test_the_keypad_brings_the_codes_back_and_a_failure_to_join_is_on_the_tv(box):
    director = box.claim()
    deal(box)
    assert box.scene.codes is None
    director.post("/desk/box/wifi/join", data={"name": CROWN, "password": "not the one"})
    assert "password was not accepted" in box.wait(3).faults["Wi-Fi"]
    assert "password was not accepted" in director.get("/desk/box/wifi").text
    assert "password was not accepted" in box.keys("MENU FIX").codes.failure
    assert director.post("/desk/box/wifi/join", data={"name": "Guest"}).json()["question"]
    director.post("/desk/box/wifi/join", data={"name": CROWN, "password": PASSWORD})
    scene = box.wait(3)
    assert (CROWN in scene.codes.note, len(scene.codes.codes), scene.faults) == (True, 1, {})
    box.keys("2 OK")
    assert len(box.wait(3).codes.codes) == 2
    assert box.keys("OK").codes is None


@pytest.mark.parametrize("layout", ["both", "wall", "dealer"])
def test_every_layout_draws_both_codes(machine, tmp_path, layout, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        qr_code, "sprite", lambda data, side: drawn.append((data, side)) or pygame.Surface((side, side))
    )
    settings = TableSettings()
    settings = replace(settings, screen=replace(settings.screen, layout=layout))
    with box_on(machine, tmp_path / "box", settings) as box:
        scene = box.scene
    Display(layout, False, (1280, 720), settings.load_keymap(), False, False, headless=True).draw(scene)
    assert {data for data, side in drawn if side > 250} == {code.data for code in scene.codes.codes}


def test_the_director_stays_signed_in_when_the_date_jumps(box, machine):
    director = box.claim()
    box.server.access.sign_ins._clock = lambda: time.time() + 1e7 * ("set-time" in str(machine["calls"]))
    form = {"zone": "America/New_York", "country": "US", "typed": "2027-07-01T19:30"}
    assert director.post("/desk/box/time", data=form).json()["go"] == "/desk/box"
    assert machine["set-time"] == "2027-07-01 23:30:00 UTC"
    assert director.get("/desk/box").status_code == 200
    assert director.post("/desk/box/time", data=form | {"typed": "soon"}).json()["code"] == "bad_time"


def test_the_usb_copy_starts_and_stops_with_the_table_running(box, machine, tmp_path, monkeypatch):
    director, stick = box.claim(), tmp_path / "stick"
    stick.mkdir()
    monkeypatch.setattr(messages, "STICK", str(stick))
    monkeypatch.setattr("tablectl.storage.journal.mirror.absence", lambda root, data: "")
    deal(box)
    machine.set(disks=[disk("/dev/sda", "vfat", "<b>MINE", tran="usb")])
    box.wait()
    assert "&lt;b&gt;MINE" in director.get("/desk/box/stick").text
    director.post("/desk/box/stick/on", data={"device": "/dev/sda"}).raise_for_status()
    mirror = box.session._mirror
    director.post("/desk/box/stick/off").raise_for_status()
    mirror.close()
    assert list(stick.glob("tablectl/*"))
    assert box.session.not_mirroring is None


def test_an_upgrade_is_installed_only_from_the_keypad_and_between_hands(box, machine):
    director, package = box.claim(), {"file": ("tablectl.deb", machine.package())}
    code = re.search(r">(\d{4})<", director.post("/desk/box/upgrade", files=package).json()["html"])[1]
    assert f">{code}<" not in director.get("/desk/box/upgrade").text
    confirm = f"MENU FIX 3 {' '.join(code)} OK"
    deal(box)
    assert director.post("/desk/box/upgrade", files=package).json()["code"] == "in_hand"
    assert "Finish this hand" in box.keys(confirm).pad.error
    box.keys("FOLD FOLD")
    assert "not the code" in box.keys("MENU FIX 3 7 OK").pad.error
    assert not machine["upgrading"]
    assert "Installing 0.2.0" in box.keys(confirm).faults["upgrade"]
    machine.run_upgrade_unit()
    assert box.wait().faults["upgrade"] == "Version 0.2.0 is installed."
    assert "Version 0.2.0 is installed." in director.get("/desk/box").text


def test_switching_off_in_a_hand_asks_first(box, machine):
    director = box.claim()
    director.post("/desk/box/power", data={"do": "restart"})
    deal(box)
    assert director.post("/desk/box/power", data={"do": "off"}).json()["question"]
    assert machine["calls"][-1] == ["systemctl", "--no-block", "reboot"]
    director.post("/desk/box/power", data={"do": "off", "sure": "yes"})
    assert machine["calls"][-1] == ["systemctl", "--no-block", "poweroff"]


def test_a_silent_service_is_named_and_the_table_plays_on(box, machine):
    director = box.claim()
    deal(box)
    machine.socket.unlink()
    assert director.post("/desk/box/wifi/scan").json()["code"] == "system_silent"
    assert "is not answering" in director.get("/desk/box/wifi").text
    assert box.table.take(None).scene.view.table.in_hand


def test_a_computer_that_is_not_a_box_says_so(served):
    director = served.client("director")
    for page in ("", "/wifi", "/time", "/stick", "/upgrade"):
        assert "not a tablectl box" in director.get(f"/desk/box{page}").text
    assert director.post("/desk/box/power", data={"do": "off"}).json()["code"] == "not_a_box"
    assert not served.server.claim_key()


def test_a_box_in_a_room_keeps_only_its_own_set_up_pages():
    def kept(address):
        path, _, query = address.partition("?")
        return _is_set_up({"path": path, "query_string": query.encode()})

    assert all(map(kept, ["/desk/box", "/desk/box/wifi", "/sign-in?next=%2Fdesk%2Fbox", "/static/app.js"]))
    assert not any(map(kept, ["/", "/desk", "/desk/boxes", "/sign-in", "/sign-in?next=/desk", "/claim"]))


def test_a_phone_claims_the_box_gives_it_the_time_and_joins_the_wifi(box, machine, browser):
    with browser.new_context(timezone_id="Asia/Calcutta", viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(box.scene.codes.codes[-1].data)
        page.get_by_label("PIN, 6 to 12 digits").fill(PIN)
        page.get_by_label("The same PIN again").fill(PIN)
        page.get_by_role("button", name="Set the PIN").click()
        page.get_by_role("link", name="Country and time").click()
        page.get_by_role("button", name="Set the country and time").click()
        page.get_by_role("link", name="Wi-Fi").click()
        assert (machine["set-timezone"], machine.wait().country) == ("Asia/Kolkata", "IN")
        assert machine["set-time"].endswith("UTC")
        page.get_by_label(CROWN).check()
        page.get_by_label("Its password").fill("not the password")
        page.get_by_role("button", name="Join").click()
        page.locator("dialog").get_by_role("button", name="Join").click()
        expect(page.locator("#toast")).to_contain_text("Joining")
        box.wait(3)
        expect(page.locator("#outcome.amber")).to_be_in_viewport()
        page.get_by_label("Its password").fill(PASSWORD)
        page.get_by_role("button", name="Join").click()
        with page.expect_response("**/wifi/join"):
            page.locator("dialog").get_by_role("button", name="Join").click()
        # A real table publishes every second, and this one only when told to.
        box.wait()
        expect(page.locator("#outcome.sky")).to_contain_text("is joining")
        box.wait(3)
        page.reload()
        expect(page.locator("#now")).to_contain_text(f"The box is on {CROWN}")


def test_a_box_in_a_room_with_no_pin_gets_one_from_the_keypad(box, monkeypatch):
    deal(box)
    box.gateway.ask(lambda runner: runner.submit(parse_line("abandon"))).result()
    monkeypatch.setattr(Dealer, "is_own", property(lambda self: False))
    assert "MENU, FIX, 4" in box.keys("MENU FIX").codes.note
    scene = box.keys(f"4 {PIN_KEYS} {PIN_KEYS}")
    assert box.server.is_open() and box.server.check_director_pin(PIN)
    assert scene.codes.codes[-1].data == f"{box.url}/desk/box"
    assert Key.D4 not in [choice.key for choice in scene.pad.choices]


def test_a_backup_sent_as_an_upgrade_is_recognised(box):
    file = (Path(__file__).parents[1] / "samples/backup-v1.json").read_bytes()
    answer = box.claim().post("/desk/box/upgrade", files={"file": file}).json()
    assert "is a tablectl backup" in answer["error"]
