"""Overlays and the tables' feeds in a room, over the real broker."""

import json
import os
import signal

from tablectl.files import link_json
from tablectl.web.rendering import regions
from tests.support.mosquitto_room import Listener, box_of, needs_mosquitto, until
from tests.support.web import serving

pytestmark = needs_mosquitto
SEATED = ("seat 1 Ann 1000", "seat 2 Bob 1000", "button 1")


def test_the_floor_draws_a_boxs_table_with_its_odds_until_the_box_is_cut_off(floor, tmp_path):
    box, obs = box_of(floor, "table/2", tmp_path / "box").do(*SEATED), floor.client()

    def drawn():
        return regions(obs.get("/overlay/2").text)["overlay"]

    until(lambda: "Bob" in drawn())
    floor.do("start")
    until(lambda: box.scene.view.clock.status == "running")
    box.do("hand", "card Kd As Kh Ah", "allin", "call", "show 1", "show 2", "card 3c Ks 8d 4c 3d 9h")
    until(lambda: ">95%<" in drawn())

    before = floor.host.broker
    os.kill(before.pid, signal.SIGKILL)
    until(lambda: floor.host.broker not in (before, None) and ">95%<" in drawn())

    box.close()
    until(lambda: floor.jump(10) or not drawn())


def test_the_feed_has_the_floors_own_table(tmp_path):
    with serving(tmp_path / "floor", has_table=True) as floor:
        floor.do("house standard", *SEATED, "start", "hand", "card Kd As Kh Ah", "call", "check")
        box_of(floor, "table/2", tmp_path / "box")
        password = floor.host.box_list.stored.password
        tap = floor.keep(Listener(floor.host.reach.port, "floor", password, link_json.table_topic(1)))
        floor.do("card 3c Ks 8d 4c")
        until(lambda: tap.heard and json.loads(tap.heard[-1][1])["table"]["board"] == ["Ks", "8d", "4c"])
        heard = b"".join(payload for _, payload in tap.heard).decode()
        assert [card for card in ("Kd", "As", "Kh", "Ah", "3c") if f'"{card}"' in heard] == []
