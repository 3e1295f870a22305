"""Codes, the files of a room, and the broker as a process."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tablectl.files import mosquitto_files
from tablectl.files.room_files import Address, Reach, read_address
from tablectl.model.refusal import Refusal
from tablectl.rules.link.wire import BOX_VERSION
from tablectl.runtime.room import broker, membership
from tablectl.runtime.room.box_list import CODE_SECONDS, BoxList, new_password
from tablectl.runtime.room.host import Given, Host
from tests.support.live import process, tablectl
from tests.support.mosquitto_room import Box, box_of, needs_mosquitto, until
from tests.support.web import serving

SAMPLES = Path(__file__).parents[2] / "samples"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_code_works_for_one_box_and_not_for_long(tmp_path):
    now = [0.0]
    roster, (_, first), (_, second) = BoxList(tmp_path, lambda: now[0]), new_password(), new_password()
    code, late = roster.invite("table/1"), roster.invite("table/2")
    # The second time is the same box, whose answer was lost.
    assert [roster.admit(code, first) for _ in range(2)] == ["table/1"] * 2
    with pytest.raises(Refusal, match="wrong, used or too old"):
        roster.admit(code, second)
    with pytest.raises(Refusal, match="did not come from a box"):
        roster.admit(late, f"{second}\nfloor:{second}")
    now[0] += CODE_SECONDS
    with pytest.raises(Refusal, match="wrong, used or too old"):
        roster.admit(late, second)


@needs_mosquitto
def test_guessing_codes_is_limited_and_another_version_uses_none_up(floor):
    code, stranger = floor.host.invite("table/2"), floor.client()
    form = {"version": BOX_VERSION, "code": code, "hash": new_password()[1]}
    assert stranger.post("/join", data=form | {"version": 1}).json()["code"] == "unknown_version"
    wrong = form | {"code": f"{(int(code) + 1) % 10**6:06}"}
    assert [stranger.post("/join", data=wrong).status_code for _ in range(6)] == [422] * 5 + [429]
    assert stranger.post("/join", data=form).status_code == 429
    assert floor.host.box_list.code_for("table/2")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("192.168.001.020", Address("192.168.1.20")),
        (" http://Floor.local:81/desk/boxes ", Address("floor.local", 81)),
        *[
            (bad, None)
            for bad in ("", "192.168.1", "192.168.1.300", "1..2.3", "10.0.0.1:0", "a b", "1.2.3.4:")
        ],
    ],
)
def test_an_address_is_read_as_people_give_it(text, address):
    if address:
        assert read_address(text) == address
    else:
        with pytest.raises(Refusal, match="Boxes page"):
            read_address(text)


def test_the_sample_files_are_read(tmp_path):
    for name in ("room", "boxes"):
        shutil.copy(SAMPLES / f"{name}-v1.json", tmp_path / f"{name}.json")
    joined, roster = membership.read(tmp_path), BoxList(tmp_path)
    roster.load()
    assert (joined.box, str(joined.floor), list(roster.accounts)) == ("table/3", "127.0.0.1", ["table/3"])
    assert roster.accounts["table/3"].hash == mosquitto_files.hashed(joined.password, b"twelve bytes")


def test_a_damaged_file_is_explained_and_leaving_mends_it(tmp_path):
    (tmp_path / "room.json").write_text("{")
    assert "Join the room again" in tablectl("join", "--data", tmp_path).stderr
    with closing(Box(tmp_path)) as box:
        assert "Join the room again" in box.scene.offline
        box.keys("MENU SEAT 3 OK")
        until(lambda: box.scene.pad.title.startswith("Whose rules"))


def test_a_missing_mosquitto_is_explained(floor, monkeypatch):
    monkeypatch.setattr(broker, "program", lambda: None)
    director = floor.client("director")
    director.post("/desk/boxes/wall", data={"add": "yes"}).raise_for_status()
    assert "apt install mosquitto" in director.get("/desk/boxes").text


@needs_mosquitto
def test_a_busy_port_is_explained_and_taken_once_it_is_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        host = Host(tmp_path, port := squatter.getsockname()[1])
        host.invite("table/1")
        assert f"port {port}: Address already in use" in host.problem
    with closing(host):
        host.refresh()
        assert (host.problem, is_listening(port)) == ("", True)
    assert not is_listening(port)


@needs_mosquitto
def test_a_floor_that_is_killed_leaves_no_broker(tmp_path):
    BoxList(tmp_path).invite("table/1")
    with process("floor", "--data", tmp_path, "--broker-port", 0) as floor:
        until((written := tmp_path / "broker/mosquitto.conf").exists)
        port = int(re.search(r"listener (\d+) 127.0.0.1", written.read_text())[1])
        until(lambda: is_listening(port))
        floor.kill()
        until(lambda: not is_listening(port))


@needs_mosquitto
def test_a_broker_that_is_given_takes_the_floors_files(tmp_path):
    data, port = tmp_path / "floor", broker.free_port("127.0.0.1", 0)
    given = Given(Reach(port, "127.0.0.1"), "hall", "a secret")
    with serving(data, host=Host(data, given=given)) as floor:
        floor.do("house standard")
        membership.join(tmp_path / "box", read_address(floor.url), floor.host.invite("table/2"))
        assert (floor.host.broker, "does not answer" in floor.host.problem) == (None, True)
        text = mosquitto_files.configuration("127.0.0.1", port, tls=False, as_root=True)
        theirs = broker.Broker(data / "broker", text)
        try:
            box = floor.keep(Box(tmp_path / "box"))
            until(lambda: box.online)
        finally:
            theirs.stop()


@pytest.mark.parametrize("url", ["127.0.0.1", "http://127.0.0.1:1", "mqtt://", "mqtt://ann:pw@127.0.0.1:1"])
def test_a_bad_broker_option_is_explained(tmp_path, url):
    result = tablectl("floor", "--data", tmp_path, "--port", 0, "--broker", url)
    assert (result.exit_code, "broker" in result.stderr.lower()) == (2, True)


@needs_mosquitto
def test_a_box_in_a_room_sends_visitors_to_the_floor(floor, tmp_path):
    box_of(floor, "table/2", tmp_path / "box").close()
    port = broker.free_port("127.0.0.1", 0)
    with process("run", "--data", tmp_path / "box", "--port", port, SDL_VIDEODRIVER="dummy") as box:
        assert floor.url in box.stderr.readline()
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as phone:
            assert phone.get("/desk").headers["location"] == f"{floor.url}/desk"
            assert [phone.get(f"/overlay{n}").status_code for n in ("", "/2", "/3")] == [200, 200, 303]
            assert phone.post("/sign-in", headers={"X-Tablectl": "1"}).json()["code"] == "not_the_floor"


def test_a_single_box_loads_no_mqtt():
    check = "import sys, tablectl.cli.run, tablectl.web.boxes; sys.exit('paho' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@needs_mosquitto
def test_the_page_of_pins_opens_when_every_table_has_a_box(floor, tmp_path):
    box_of(floor, "table/1", tmp_path / "box")
    until(lambda: not floor.night.tables)
    page = floor.client("director").get("/desk/access")
    assert page.status_code == 200
    assert "Sign out" in page.text
