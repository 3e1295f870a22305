"""What the broker and the floor refuse. Each refusal is logged, and the night goes on."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tablectl.files import link_json
from tablectl.runtime.room import certificate, membership
from tests.support.live import TIMEOUT, tablectl
from tests.support.mosquitto_room import Box, Listener, box_of, join, needs_mosquitto, until

pytestmark = needs_mosquitto
OWN = link_json.topic("table/3", "up")


def test_each_bad_message_is_refused_and_logged(floor, tmp_path, caplog):
    good, bad = box_of(floor, "table/2", tmp_path / "good"), join(floor, "table/3", tmp_path / "bad")
    port, pid = bad.broker.port, floor.host.broker.pid

    def logged(words):
        until(lambda: words in caplog.text)

    for user, password in ((bad.box, "guess"), ("", ""), ("table/2", bad.password)):
        assert floor.keep(Listener(port, user, password)).answer == "refused"
    logged("refused a wrong name or password from 127.0.0.1")

    rogue = floor.keep(Listener(port, bad.box, bad.password))
    takeover = json.dumps({"version": 1, "asked": 1, "journal": "rogue"})
    for topic in (
        link_json.topic("table/2", "up"),
        link_json.topic("table/2", "down"),
        link_json.EVENT_TOPIC,
    ):
        rogue.client.publish(topic, takeover)
        logged(f"refused table/3 the topic '{topic}'")
    rogue.client.publish(OWN, b"\xff{not json")
    logged("not a well-formed message")
    rogue.client.publish(OWN, b'{"version": 7}')
    logged("A message of version 7 was refused")
    rogue.client.publish(OWN, b" " * (link_json.MOST_BYTES + 1))
    logged("A message of 1,048,577 bytes was refused")

    good.do("seat 1 Ann 1000")
    until(lambda: floor.night.floor.find("Ann") and rogue.heard)
    assert all("/public/" in topic for topic, _ in rogue.heard)
    rogue.client.publish(OWN, b" " * 2 * link_json.MOST_BYTES)
    logged("refused an oversized message from table/3")

    good.do("seat 2 Bob 1000")
    until(lambda: floor.night.floor.find("Bob"))
    assert {n: box.journal for n, box in floor.night.boxes.items()} == {2: good.session.night.joined.journal}
    assert floor.host.broker.pid == pid
    assert bad.password not in caplog.text


def test_with_tls_a_box_trusts_only_its_own_floor(floor, tmp_path, caplog):
    for data in (floor.data, tmp_path / "another floor"):
        assert "uses TLS" in tablectl("access", "--tls", "--data", data).stdout
    box_of(floor, "table/2", tmp_path / "box").do("seat 1 Ann 1000")
    until(lambda: floor.night.floor.find("Ann"))
    assert "PRIVATE KEY" not in (tmp_path / "box/room.json").read_text()

    for name, change, refusal in (
        ("wall/1", {"certificate": certificate.read(tmp_path / "another floor")}, "certificate is not"),
        ("wall/2", {"tls": ""}, "failed at TLS"),
    ):
        join(floor, name, data := tmp_path / name)
        stored = json.loads(membership.path_in(data).read_text())
        membership.path_in(data).write_text(json.dumps(stored | {"broker": stored["broker"] | change}))
        box = floor.keep(Box(data))
        until(lambda refusal=refusal: refusal in caplog.text)
        assert box.scene.view is None


def test_the_documented_display_reads_the_feed_and_cannot_write(floor, tmp_path, caplog):
    page = floor.client("director").post("/desk/boxes/display", data={"new": "yes"}).json()["html"]
    password, port = re.search(r'id="password">(\w+)<', page)[1], int(re.search(r"mqtt://.*?:(\d+)", page)[1])
    floor.do("blinds 25 50")
    manual = (Path(__file__).parents[3] / "docs/link.md").read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    command = [sys.executable, "-u", "-c", example, "127.0.0.1", str(port), password]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            assert display.stdout.readline() == "Level 1: 25/50, 0 players left\n"
        finally:
            display.kill()
            display.wait(TIMEOUT)
    floor.keep(Listener(port, "display", password, tls=False)).client.publish(link_json.EVENT_TOPIC, b"{}")
    until(lambda: "refused display the topic" in caplog.text)
