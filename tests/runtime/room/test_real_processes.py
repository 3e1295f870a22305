"""A floor, its broker and its tables as processes, on loopback."""

import json
import subprocess
import sys
from contextlib import closing

from tablectl.files.house_file import load_house
from tablectl.sim.processes.room import ProcessRoom
from tests.support.mosquitto_room import needs_mosquitto
from tests.support.sim.storm import MISHAPS, play_through_a_storm

pytestmark = needs_mosquitto

QUICK = """extends = "charity"
seats = 3
levels = [
    { minutes = 16, small = 100, big = 200, break_minutes = 5 },
    { minutes = 16, small = 200, big = 400 },
    { minutes = 0, small = 2000, big = 4000 },
]"""


def test_a_night_ends_with_its_books_right_though_each_process_is_killed(tmp_path):
    (tmp_path / "house.toml").write_text(QUICK)
    with closing(ProcessRoom(load_house(str(tmp_path / "house.toml")), 6, tmp_path / "data", 1)) as hall:
        befell = play_through_a_storm(hall, 1, every=3)
        assert len(hall.view.event.places) == 6
    assert set(befell) == set(MISHAPS)


def test_the_networked_demo_plays_a_whole_night(tmp_path):
    (tmp_path / "house.toml").write_text(QUICK.replace("16", "4"))
    words = "demo --house house.toml --players 6 --networked --fast --json --seed 1"
    done = subprocess.run(
        [sys.executable, "-m", "tablectl", *words.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    places = sorted(json.loads(done.stdout.splitlines()[-1])["places"].values())
    assert len(places) == 6
    # Real processes play another night each time, and those who tie share the better place.
    assert places == [1 + places.index(place) for place in places]
