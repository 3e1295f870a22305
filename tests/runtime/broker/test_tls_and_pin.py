"""TLS by default, a room from before that, and the director's PIN at a table in a room."""

import shutil
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.files.room_files import Reach, read_address
from tablectl.runtime.room import broker, membership, tls
from tablectl.runtime.room.host import Host
from tablectl.web.guessing import MOST_EACH
from tests.support.live import tablectl
from tests.support.mosquitto_room import Box, Listener, box_of, join, needs_mosquitto, until
from tests.support.web import serving

pytestmark = needs_mosquitto
SAMPLES = Path(__file__).parents[2] / "samples"


def test_a_new_room_has_only_tls_unless_told_not_to(floor, tmp_path):
    assert box_of(floor, "table/2", tmp_path / "box").network.member.joined.broker.tls == "pinned"
    assert (floor.data / "broker/mosquitto.conf").read_text().count("listener") == 1
    tablectl("access", "--no-tls", "--data", floor.data)
    assert box_of(floor, "table/3", tmp_path / "plain").network.member.joined.broker.tls == ""


def test_a_box_from_the_first_release_carries_on_beside_new_ones(tmp_path):
    data, old, port = tmp_path / "floor", tmp_path / "old", broker.free_port("127.0.0.1", 0)
    for folder, name in ((data, "boxes"), (old, "room")):
        folder.mkdir()
        shutil.copy(SAMPLES / f"{name}-v1.json", folder / f"{name}.json")
    with serving(data, host=Host(data, port)) as floor:
        floor.do("house standard")
        here = replace(membership.read(old), floor=read_address(floor.url), broker=Reach(port))
        private_file.write_json(membership.path_in(old), here)
        box, director = floor.keep(Box(old)), floor.client("director")
        until(lambda: box.online)
        box.do("seat 1 Ann 1000")
        new = box_of(floor, "table/4", tmp_path / "new")
        assert new.network.member.joined.broker.tls == "pinned"
        assert director.get("/desk/boxes").text.count("not encrypted") == 1

        assert join(floor, "table/3", old).broker == new.network.member.joined.broker
        until(lambda: box.network.member.joined.broker.tls and box.online)
        box.do("seat 2 Bob 1000")
        until(lambda: {each.name for each in floor.night.floor.roster.values()} == {"Ann", "Bob"})
        assert (data / "broker/mosquitto.conf").read_text().count("listener") == 1


def test_a_floor_that_already_had_a_certificate_stays_as_it_was(tmp_path):
    tablectl("access", "--tls", "--data", tmp_path)
    (tmp_path / "broker/tls.json").unlink()
    shutil.copy(SAMPLES / "boxes-v1.json", tmp_path / "boxes.json")
    with closing(Host(tmp_path, port := broker.free_port("127.0.0.1", 0))) as host:
        host.box_list.renew_display()
        host.refresh()
        assert (host.reach.port, host.reach.tls, host.listeners.plain_port) == (port, "pinned", 0)


def test_the_sample_settings_are_read(tmp_path):
    (tmp_path / "broker").mkdir()
    shutil.copy(Path(__file__).parent / "samples/tls-v1.json", tmp_path / "broker/tls.json")
    assert (tls.read(tmp_path).mode, len(tls.read(tmp_path).plain_hashes)) == ("boxes", 1)


def test_l14_in_a_room_the_floor_checks_the_pin_and_counts_the_guesses(tmp_path):
    with serving(tmp_path / "floor") as floor:
        floor.do("house league", "start")
        box = box_of(floor, "table/2", tmp_path / "box")
        box.do("seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "button 1", "hand", "hole 1 7c 2d", "fold")
        other = join(floor, "table/3", tmp_path / "other")
        listener = floor.keep(Listener(other.broker.port, other.box, other.password))
        right = f"MENU FLOOR OK {' '.join(floor.pins.director)} OK"
        box.keys(right)
        secret = until(lambda: box.scene.secret)
        assert [row.cards for row in secret.rows] == [("7c", "2d")]
        assert "looked at the folded cards" in box.scene.view.table.announcement
        box.keys("OK")
        for _ in range(MOST_EACH):
            box.keys("MENU FLOOR OK 1 OK")
            assert "not the director's PIN" in until(lambda: box.scene.pad.error)
        box.keys(right)
        assert "Too many wrong PINs" in until(lambda: box.scene.pad.error)
        assert box.scene.secret is None
        assert all("/public/" in topic for topic, _ in listener.heard)
