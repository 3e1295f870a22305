"""Seasons at the desk and on the players' phones."""

import re

import pytest
from playwright.sync_api import expect

from tablectl.storage import seasons
from tests.support.game import house_with
from tests.support.paperwork import league_night


def play(served, date, *best_first, rules=""):
    house = house_with("league", f'{rules}\n[schedule]\ndate = "{date}"')
    served.ask(lambda runner: runner.open_house(house))
    served.do(*league_night(*best_first).split("; "))


def only_season(served):
    (season,) = seasons.read(served.data).seasons
    return season


def test_a_formula_night_from_the_form_to_the_standings_and_a_players_page(served, phone):
    play(served, "2020-01-07", "Cy", "Bob", "Ann")
    page = phone("/desk/new/league", "director", (360, 740))
    page.select_option('[name="league.points"]', "formula")
    page.fill('[name="league.formula"]', "10 * sqrt(players / place)")
    page.fill('[name="league.best_nights"]', "1")
    page.fill('[name="title"]', "Pub League, week 2")
    expect(page.locator('[name="league.season"] option:checked')).to_have_text("Pub League")
    page.locator("main button.primary").last.click()
    page.wait_for_url("**/desk")
    served.do(*league_night("Ann", "Bob", "Dee").split("; "))
    page.goto("/desk/end")
    expect(page.locator("main")).to_contain_text("12.25 pts")
    page.get_by_role("link", name="Season table").click()
    expect(page.locator("#standings .total")).to_have_text(["17.32", "12.25", "10", "3"])
    expect(page.locator("#standings .rank")).to_have_text([re.compile(t) for t in ("▲2", "2", "new", "▼3")])
    expect(page.locator("#standings s")).to_have_text(["1", "2"])

    guest = phone("/", None, (360, 740))
    expect(guest.locator("#season")).to_contain_text("17.32")
    guest.get_by_role("link", name="All 4, night by night").click()
    expect(guest.get_by_text("Change this season")).to_have_count(0)
    guest.get_by_role("link", name="Ann").click()
    expect(guest.get_by_role("img", name="Rank after each night, from 3rd to 1st")).to_be_visible()
    assert guest.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_form_starts_a_season_and_a_past_night_is_moved_into_it(served, phone):
    play(served, "2020-01-07", "Cy", "Bob")
    page = phone("/desk/new/league", "director", (360, 740))
    page.fill('[name="title"]', "Tuesdays")
    page.fill('[name="new_season"]', "Spring")
    page.locator("main button.primary").last.click()
    page.wait_for_url("**/desk")
    page.goto("/season")
    expect(page.locator("main")).to_contain_text("Nobody has points yet")
    page.goto("/desk/nights")
    page.get_by_role("link", name="2020-01-07").click()
    page.get_by_text("Move it to another season").click()
    page.select_option('[name="season"]', label="Spring")
    page.get_by_role("button", name="Move it").click()
    expect(page.get_by_role("heading", name="Season: Spring")).to_be_visible()
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("#standings bdi")).to_have_text(["Cy", "Bob"])


def test_the_file_to_post_needs_nothing_else_and_has_no_phone_number(served):
    play(served, "2020-01-07", "<i>Ann</i>", "Bob")
    director = served.client("director")
    bob = re.findall(r"/player/(\w+)", director.get("/season").text)[1]
    details = {"name": "Bob", "phone": "555 0199", "notes": "Owes a pint"}
    director.post(f"/desk/people/{bob}/edit", data=details).raise_for_status()
    assert "555 0199" in director.get(f"/desk/people/{bob}").text
    desk = f"/desk/seasons/{only_season(served)}"
    posted = director.get(f"{desk}/standings.html")
    assert posted.headers["content-disposition"] == 'attachment; filename="pub-league.html"'
    assert posted.text.count("<svg") == 2
    assert not re.search(r"href=|src=|url\(|<script|<i>", posted.text)
    for path in (
        f"{desk}/standings.html",
        f"{desk}/print",
        f"{desk}/standings.csv",
        f"/player/{bob}",
        "/season",
    ):
        text = director.get(path).text
        assert "Bob" in text
        assert not re.search("555 0199|pint", text)


def test_a_season_is_created_renamed_joined_to_another_and_removed(served):
    play(served, "2020-01-07", "Ann", "Bob")
    director, first = served.client("director"), only_season(served)

    def post(path, **fields):
        return director.post(f"/desk/seasons{path}", data=fields).json().get("code")

    assert post("", name=" pub  LEAGUE") == "name_taken"
    assert post("", name="\u200b") == post("", name="x" * 61) == "bad_name"
    assert post(f"/{first}", name="Winter", best_nights="5000") == "bad_number"
    assert post(f"/{first}/remove") == "has_nights"
    assert post(f"/{first}/remove", into=first) == "same_season"
    assert post(f"/{first}/remove", into="gone") == "no_such_season"
    assert post(f"/{first}", name="Winter", best_nights="3") is None
    assert "best 3 count" in director.get("/season").text
    assert post("", name="Spring") is post("", name="Slip") is None
    filed = seasons.read(served.data)
    assert post(f"/{filed.named('Slip')}/remove") is None
    assert post(f"/{first}/remove", into=filed.named("Spring")) is None
    assert only_season(served) == filed.named("Spring")
    assert "1 night, 2020-01-07" in director.get("/desk/seasons").text
    assert served.client().post("/desk/seasons", data={"name": "Mine"}).is_client_error


@pytest.mark.parametrize(("query", "names"), [("page=2", 1), ("page=99", 1), ("page=-1", 2), ("find=zo", 1)])
def test_a_long_table_is_in_pages_and_can_be_searched(served, monkeypatch, query, names):
    monkeypatch.setattr("tablectl.web.seasons.PAGE", 2)
    play(served, "2020-01-07", "Ann", "Bob", "Żoë")
    assert served.client().get(f"/season?{query}").text.count('class="standing"') == names


def test_the_desk_says_which_place_the_formula_failed_for(served):
    play(
        served, "2020-01-07", "A", "B", "C", rules="[league]\npoints = 'formula'\nformula = '1 / (3 - place)'"
    )
    assert "no points for place 3 of 3: it divides by zero" in served.client("director").get("/desk/end").text
