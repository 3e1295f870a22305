"""A night across boxes, over the real broker."""

import json
import os
import re
import signal
from pathlib import Path

import msgspec

from tablectl.devices.inputs import DeviceHealth
from tablectl.runtime.room.host import Host
from tests.support.live import tablectl
from tests.support.mosquitto_room import Box, Listener, box_of, join, needs_mosquitto, until
from tests.support.web import serving

pytestmark = needs_mosquitto
SEATED = ("seat 1 Ann 1000", "seat 2 Bob 2000", "seat 3 Cy 3000", "button 3")
STACKS = {"Ann": 1000, "Bob": 2000, "Cy": 3000}


def heard_of(floor):
    return {
        floor.night.floor.name(player): entrant.table
        for player, entrant in floor.night.floor.entrants.items()
    }


def seated(floor, data):
    box = box_of(floor, "table/2", data).do(*SEATED)
    until(lambda: heard_of(floor) == dict.fromkeys(STACKS, 2))
    until(lambda: len(floor.night.floor.tables[2].snapshot.seats) == 3)
    return box


def code_on(page, name):
    return re.search(rf'id="{name}".*?pin center">(\d+)<', page.text, re.DOTALL)[1]


def typed(text):
    return " ".join({".": "00", ":": "SEAT"}.get(each, each) for each in text)


def test_a_dealer_joins_from_the_keypad_and_leaves_again(floor, tmp_path):
    director, box = floor.client("director"), floor.keep(Box(tmp_path / "box"))
    assert floor.host.broker is None
    director.post("/desk/boxes/table", data={"table": 4}).raise_for_status()
    code = code_on(director.get("/desk/boxes"), "table-4")
    wrong = f"{(int(code) + 1) % 10**6:06}"
    box.keys(f"SEAT {typed(floor.url.removeprefix('http://'))} OK {typed(wrong)} OK")
    assert "code is wrong" in until(lambda: box.scene.pad.error)
    box.keys(f"SEAT OK {typed(code)} OK")
    until(lambda: box.online)
    assert (box.scene.view.table.number, box.scene.players_url) == (4, floor.url + "/")
    assert "1 of 1 online" in director.get("/desk/boxes").text
    assert (box.data / "room.json").stat().st_mode & 0o077 == 0

    offered = {choice.label: choice.key for choice in box.keys("MENU").scene.pad.choices}
    assert not {"New night", "Finish the event", "Run the night"} & set(offered)
    assert offered["The game"] == "8"
    box.keys("SEAT 3 OK")
    until(lambda: box.scene.pad.title.startswith("Whose rules"))
    assert not (box.data / "room.json").exists()


def test_a_pause_reaches_every_box_and_a_wall_ignores_play(floor, tmp_path):
    table, wall = seated(floor, tmp_path / "table"), box_of(floor, "wall/1", tmp_path / "wall")
    floor.do("start", "level 3")
    until(lambda: all(box.scene.view.clock.level == 3 for box in (table, wall)))
    floor.do("pause")
    until(lambda: all(box.scene.view.clock.status == "paused" for box in (table, wall)))
    assert table.scene.view.clock == wall.scene.view.clock
    before = wall.session.night.table
    assert wall.keys("DEAL 1 BET CLOCK OK").scene.wall_only
    assert wall.session.night.table.state == before.state
    until(lambda: wall.scene.view.event.players_left == 3)


def test_the_desk_sees_a_dead_device(floor, tmp_path):
    box_of(floor, "table/2", tmp_path / "box").take(DeviceHealth(device="shoe", problem="Unplugged", at=0))
    director = floor.client("director")
    until(lambda: "shoe: Unplugged" in director.get("/desk/boxes").text)
    assert "Table 2 has a box of its own" in director.get("/dealer/2").text


def test_a_spare_takes_over_and_the_old_box_is_cut_off(floor, tmp_path):
    old, director = seated(floor, tmp_path / "old"), floor.client("director")
    director.post("/desk/boxes/replace", data={"box": "table/2"}).raise_for_status()
    code = code_on(director.get("/desk/boxes"), "table-2")
    said = tablectl("join", floor.url, code[:3], code[3:], "--data", tmp_path / "spare")
    assert "is table 2" in said.stdout
    spare = floor.keep(Box(tmp_path / "spare"))
    until(lambda: spare.online)
    assert spare.stacks == STACKS
    until(lambda: old.network.member._connection.refusal)
    again = tablectl("join", floor.url, code, "--data", tmp_path / "third")
    assert (again.exit_code, "wrong, used or too old" in again.stderr) == (2, True)


def test_revoking_cuts_the_live_connection_and_the_desk_works_the_table(floor, tmp_path):
    joined = seated(floor, tmp_path / "box").network.member.joined
    other = box_of(floor, "wall/1", tmp_path / "wall").network.member._connection._connected
    thief = floor.keep(Listener(joined.broker.port, joined.box, joined.password))
    floor.client("director").post("/desk/boxes/revoke", data={"box": "table/2"}).raise_for_status()
    until(lambda: thief.gone)
    assert not floor.night.boxes
    assert len(floor.night.tables[2].state.seats) == 3
    assert floor.keep(Listener(joined.broker.port, joined.box, joined.password)).answer == "refused"
    assert other.is_connected()


def test_a_dead_broker_is_restarted_and_a_restarted_box_rejoins(floor, tmp_path):
    box = seated(floor, tmp_path / "box")
    os.kill(floor.host.broker.pid, signal.SIGKILL)
    box.do("seat 4 Di 500").close()
    again = floor.keep(Box(box.data))
    assert again.stacks["Di"] == 500
    until(lambda: "Di" in heard_of(floor))


def test_a_floor_restored_on_another_computer_catches_up(tmp_path):
    with serving(tmp_path / "first") as first:
        first.do("house standard")
        box, lost = seated(first, tmp_path / "box"), join(first, "table/5", tmp_path / "lost")
        replaced = join(first, "table/6", tmp_path / "replaced")
        backup, port = first.client("director").get("/desk/backup").content, first.host.reach.port
        assert not any(each in backup for each in (b"$7$", first.host.box_list.stored.password.encode()))
        # As the first release wrote it, with each password's hash.
        backup = json.dumps(
            json.loads(backup) | {"accounts": msgspec.to_builtins(first.host.box_list.accounts)}
        )
        first.host.revoke("table/5")
        first.host.invite("table/6")
        box.do("seat 4 Di 500")
        first.client("director").post("/desk/restore", files={"backup": backup.encode()}).raise_for_status()
        assert [name for name, each in first.host.box_list.accounts.items() if each.hash] == ["table/2"]
    with serving(tmp_path / "second", host=Host(tmp_path / "second", port)) as second:
        director = second.client("director")
        assert director.post("/desk/restore", files={"backup": backup.encode()}).json()["go"] == "/desk/boxes"
        until(lambda: second.host.broker)
        for old in (lost, replaced):
            assert second.keep(Listener(port, old.box, old.password)).answer == "refused"
        assert "Di" not in heard_of(second)
        code = code_on(director.get("/desk/boxes"), "table-2")
        box = second.keep(Box(box.data))
        until(lambda: "Get a new code at the desk" in box.scene.offline)
        box.keys(f"MENU SEAT 2 {'CLR ' * 5} {typed(second.url.rpartition(':')[2])} OK {typed(code)} OK")
        until(lambda: "Di" in heard_of(second) and box.online)
        assert box.scene.players_url == second.url + "/"


def test_no_hidden_card_is_in_any_message(floor, tmp_path):
    box, hidden, flop = (
        seated(floor, tmp_path / "box"),
        ["Tc", "9h", "Kh", "8h", "Qd", "Kd", "4d"],
        "2h 7c 9d",
    )
    tap = floor.keep(Listener(floor.host.reach.port, "floor", floor.host.box_list.stored.password))
    floor.do("start")
    until(lambda: box.scene.view.clock.status == "running")
    box.do("hand", f"card {' '.join(hidden[:6])}", "fold", "call", "check", f"card {hidden[6]} {flop}")
    box.do("bet 200", "fold", "hand")
    until(lambda: floor.night.floor.tables[2].snapshot.hand_number)
    until(lambda: {topic.rpartition("/")[2] for topic, _ in tap.heard} == {"up", "down", "event", "2"})
    everything = b"".join(payload for _, payload in tap.heard).decode()
    manual = (Path(__file__).parents[3] / "docs/link.md").read_text()
    for field in re.findall(
        r"^\| `(\S.*?)` \|", manual[manual.index("### ") : manual.index("## Between")], re.M
    ):
        assert all(f'"{name}":' in everything for name in re.findall(r"\w+", field)), field
    assert all(f'"{card}"' in everything for card in flop.split())
    assert [card for card in hidden if re.search(rf"\b{card}\b", everything)] == []
