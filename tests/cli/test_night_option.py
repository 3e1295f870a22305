"""`--night`, as people would type it."""

import json

import pytest

from tests.support.live import tablectl
from tests.support.paperwork import Kept, league_night

NIGHTS = [
    ("Thursday League", "2026-03-04", "Ann"),
    ("Thursday League", "2026-04-03", "Bob"),
    ("Zoë's 50th Birthday", "2026-05-21", "Cy"),
    ("Summer Open", "2026-06-06", "Dee"),
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    game = Kept(folder := tmp_path_factory.mktemp("nights"))
    for title, date, winner in NIGHTS:
        script = (
            league_night(winner, "Zed")
            .replace("track clock", "track bets")
            .replace("start", "start; hand; fold")
        )
        game.night("league", script, f'title = "{title}"\n[schedule]\ndate = "{date}"')
    game.session.close()
    return folder


@pytest.mark.parametrize(
    ("winner", "ways"),
    [
        (
            "Ann",
            [
                "1",
                "#1",
                "night 1",
                "2026-03-04",
                "2026/3/4",
                "20260304",
                "4 March",
                "March 4th, 2026",
                "league mar",
            ],
        ),
        ("Bob", ["2026-04-03", "3 Apr 2026", "Thursday League 2026-04-03", "2026-04", "the 3rd of April"]),
        ("Cy", ["21/5", "5/21/26", "21.05.2026", "zoes 50th birthday", "ZOË’S", " birthday "]),
        ("Dee", ["tonight", "last", "4", "summer", "Saturday"]),
    ],
)
def test_a_night_is_found_by_its_number_date_or_title(data, winner, ways):
    for typed in ways:
        result = tablectl("export", "--data", data, "--night", typed, "--report", "results")
        assert f"1,{winner}," in result.stdout, (typed, result.stderr)


@pytest.mark.parametrize(
    ("typed", "listed"),
    [("thursday league", 2), ("3/4/2026", 2), ("9", 4), ("2026-02-30", 4), ("", 4), ("?", 4)],
)
def test_an_unknown_or_ambiguous_one_lists_the_choices(data, typed, listed):
    result = tablectl("status", "--data", data, "--night", typed)
    assert (result.exit_code, result.stdout, result.stderr.count("finished)")) == (2, "", listed)
    assert "   1  2026-03-04  Thursday League  (finished)" in result.stderr


def test_status_and_the_hands_are_that_nights_and_no_file_changes(data):
    before = {path: path.read_bytes() for path in data.iterdir()}
    state = json.loads(tablectl("status", "--data", data, "--night", "2", "--json").stdout)["state"]
    assert "Bob" in str(state)
    hands = tablectl("export", "--data", data, "--night", "1").stdout
    assert ("Ann" in hands, "Dee" in hands) == (True, False)
    assert (
        tablectl("status", "--data", data, "--night", "list")
        .stdout.splitlines()[3]
        .endswith("(tonight, finished)")
    )
    assert {path: path.read_bytes() for path in data.iterdir()} == before
