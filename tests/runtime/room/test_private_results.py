"""T14: the dealers have the ledger, and the public feed does not."""

import json

import pytest

from tablectl.files import link_json


@pytest.mark.parametrize("shown", [False, True])
def test_the_feed_has_the_ledger_only_if_the_house_shows_results(open_hall, tmp_path, monkeypatch, shown):
    feeds, encode = [], link_json.encode

    def listen(message):
        payload = encode(message)
        if "event" in (read := json.loads(payload)):
            feeds.append(read["event"]["ledger"])
        return payload

    monkeypatch.setattr(link_json, "encode", listen)
    (house := tmp_path / "house.toml").write_text(f'extends = "home"\nwall.results = {json.dumps(shown)}')
    hall = open_hall(str(house))
    hall.key(1, "tip Ann 2")
    hall.desk("tip Di 1")
    hall.wait(3)
    assert hall.wall(2).event.ledger.tips == hall.event.ledger.tips == 3_00
    assert feeds and any(feeds) == shown
