"""Being a floor, joining one and leaving it, from a box's own pages."""

import re

import pytest

from tablectl.files.room_files import read_address
from tablectl.runtime.room import membership
from tests.support.live import SEATED
from tests.support.mosquitto_room import needs_mosquitto, until
from tests.support.wired_box import wired_box

HERE = "/desk/box/room"
pytestmark = needs_mosquitto


@pytest.fixture
def box(tmp_path):
    (tmp_path / "box").mkdir()
    with wired_box(tmp_path / "box", networked=True) as box:
        box.director = box.client("director")
        yield box


def post(box, action, **form):
    return box.director.post(f"{HERE}/{action}", data=form).json()


def test_a_box_joins_keeps_its_own_pages_and_leaves(floor, box):
    box.do("house standard", *SEATED, "hand")
    form = {"address": floor.url, "code": floor.host.invite("table/2")}
    asked = post(box, "join", **form)
    assert asked["question"]
    assert "hand is in play" in asked["error"]
    assert post(box, "join", sure="yes", **form)["echo"] == "This box is now Table 2"
    assert "Table 2" in box.director.get(HERE).text
    until(lambda: box.night and box.night.joined and "In touch with" in box.director.get(HERE).text)

    assert box.director.get("/desk/boxes").headers["location"] == f"{floor.url}/desk/boxes"
    phone = box.client()
    phone.post(phone.get(HERE).headers["location"], data={"pin": box.pins.director}).raise_for_status()
    for path in ("/desk/box", "/desk/box/decks", "/desk/box/doctor", "/static/app.js"):
        assert phone.get(path).status_code == 200, path
    assert "its floor answers" in phone.get("/desk/box/doctor").text

    password = membership.read(box.data).password
    display = floor.host.box_list.renew_display()
    code = floor.host.invite("wall/1")
    stored = re.findall(r"[\w+/=]{20,}", (floor.data / "boxes.json").read_text())
    texts = [client.get("/desk/box/support.json").text for client in (phone, floor.client("director"))]
    assert ('"Table 2"' in texts[0], '"table/2"' in texts[1], bool(stored)) == (True, True, True)
    assert [each for each in (password, display, code, *stored) if each in "".join(texts)] == []

    assert post(box, "join", address=floor.url, code=code)["question"]
    assert post(box, "leave")["question"]
    post(box, "leave", sure="yes")
    assert (membership.read(box.data), box.night) == (None, None)
    assert "Make this box the floor" in box.director.get(HERE).text


def test_a_box_becomes_a_floor_that_another_can_join(box, tmp_path):
    phone = box.director
    assert 'href="/desk/boxes">Make this box the floor' in phone.get(HERE).text
    code = phone.post("/desk/boxes/table", data={"table": 2}).json()["echo"][-7:]
    assert phone.post(f"{HERE}/join", data={"address": box.url, "code": code}).json()["code"] == "own_code"
    (tmp_path / "other").mkdir()
    assert membership.join(tmp_path / "other", read_address(box.url), code.replace(" ", "")).box == "table/2"
    assert "floor of 1 other box" in phone.get(HERE).text


def test_a_slip_in_joining_is_explained_and_the_floor_can_move(floor, box):
    code = floor.host.invite("table/2")
    wrong = f"{(int(code) + 1) % 10**6:06}"
    for address, typed, words in (
        ("a b", code, "no address"),
        (floor.url, "12", "6 digits"),
        (floor.url, wrong, "code"),
    ):
        assert words in post(box, "join", address=address, code=typed)["error"]
    assert membership.read(box.data) is None
    assert post(box, "leave")["code"] == post(box, "move", address=floor.url)["code"] == "no_room"
    post(box, "join", address=floor.url, code=code)
    post(box, "move", address=floor.url.replace("127.0.0.1", "localhost"))
    assert membership.read(box.data).floor.host == "localhost"
