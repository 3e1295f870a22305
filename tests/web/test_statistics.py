"""Statistics at the desk, and on the players' phones once they are published."""

import csv

from playwright.sync_api import expect

from tablectl.files.people import Register
from tablectl.storage import seasons
from tests.support.game import house_with

PUBLISHED = "[wall]\nstatistics = true"
ANN = f"/player/{Register().id_of('Ann')}/statistics"


def play(served, date, rules="", house="league", ann="Ann", blinds="25 50", to=200):
    """Ann raises and takes the big blind, and then has a walk."""
    chosen = house_with(house, f'{rules}\n[schedule]\ndate = "{date}"')
    served.ask(lambda runner: runner.open_house(chosen))
    script = (
        f"seat 1 {ann} 1000; seat 2 Bob 1000; button 1; blinds {blinds}; hand; raise {to}; fold; hand; fold"
    )
    served.do("track bets", *script.split("; "))


def rows(client, path):
    lines = csv.reader(client.get(path).content.decode("utf-8-sig").splitlines())
    return {line[0]: line[1:] for line in lines if line}


def season_path(served):
    (season,) = seasons.read(served.data).seasons
    return f"/season/{season}/statistics"


def test_the_director_sees_a_night_a_season_and_a_person(served):
    play(served, "2020-01-07")
    play(served, "2020-01-14", ann="ANN")
    director = served.client("director")
    assert rows(director, "/desk/reports/statistics.csv")["ANN"] == ["2", "50", "50", "0", "75"]
    assert rows(director, f"{season_path(served)}?csv")["ANN"] == ["4", "50", "50", "0", "150"]
    served.do("hand", "fold")
    assert rows(director, f"{ANN}?csv")["In all"] == ["5", "40", "40", "0", "125"]
    assert rows(director, f"{ANN}?csv")["'2020-01-07"] == ["2", "50", "50", "0", "75"]


def test_players_see_only_the_nights_that_publish_them(served):
    play(served, "2020-01-07")
    for path in ("/statistics", season_path(served), ANN):
        for who in (None, 1):
            for ending in ("", "?csv"):
                answer = served.client(who).get(path + ending).text
                assert "has not published" in answer and "VPIP" not in answer
    assert "/statistics" not in served.client().get("/").text
    play(served, "2020-01-14", PUBLISHED)
    assert rows(served.client(), f"{season_path(served)}?csv")["Bob"] == ["2", "0", "0", "0", "-75"]
    assert "Without 1 night not published" in served.client().get(season_path(served)).text
    assert "2020-01-07" not in served.client().get(ANN).text


def test_a_cash_games_results_stay_private_until_they_are_shown_too(served):
    play(served, "2020-01-07", PUBLISHED, "home", "Zed", "1 2", 6)
    seen = rows(served.client(), "/statistics?csv")
    assert seen["Zed"] == ["2", "50", "50", "0"]
    assert [name for name in seen if name in ("Zed", "Bob")] == ["Bob", "Zed"]
    assert float(rows(served.client("director"), "/statistics?csv")["Zed"][-1]) == 3


def test_a_player_reaches_them_on_a_phone(served, phone):
    play(served, "2020-01-07", PUBLISHED)
    page = phone("/", None, (360, 740))
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".report section tbody tr").first).to_have_text("Ann25050075")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
