"""Past nights at the desk: each is reached by its own addresses, and tonight's is left alone."""

import re
from datetime import datetime

import pytest
from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.model.commands import Amend, Desk
from tablectl.runtime.past_night import PastRunner
from tablectl.storage.journal import Journal
from tablectl.web import desk
from tablectl.web.past_nights import is_of_a_night
from tests.support.paperwork import league_night

STILL_PLAYING = "track clock; seat 1 Ann; seat 2 Bob; seat 3 Cy; start; out Cy"


def play(served, house, script):
    served.do(f"house {house}", *script.split("; "))


def keys(director):
    """Oldest first."""
    return re.findall(r'href="/desk/nights/(\w+)"', director.get("/desk/nights").text)[::-1]


def text(director, path):
    reply = director.get(path)
    assert reply.status_code == 200, reply.text
    return " ".join(re.sub("<[^>]*>", " ", reply.text).split())


def season(director, desk="/desk"):
    return director.get(f"{desk}/reports/season.csv").text


@pytest.fixture
def director(served):
    """A finished night, an unfinished one, and tonight's."""
    play(served, "league", league_night("Ann", "Bob", "Cy"))
    play(served, "league", STILL_PLAYING)
    play(served, "league", "track clock; seat 1 Ann; seat 2 Bob; seat 3 Dee; start")
    return served.client("director")


def test_the_list_has_each_nights_date_title_and_state(served, director):
    today, title = datetime.now().date(), served.night.house.title
    assert (
        f"3 {today} {title} Tonight · Not finished 3 players › "
        f"2 {today} {title} Not finished 3 players › "
        f"1 {today} {title} Finished 3 players, won by Ann"
    ) in text(director, "/desk/nights")


def test_corrected_certificates_reach_a_grand_final_that_is_running_and_count_once(served):
    final = "stage final; seat 1 Ann 9000; seat 2 Bob 8000; seat 3 Cy 7000; hand; bets; result all push"
    house = load_house("blackjack")
    served.do("house blackjack", "track bets")
    served.do(
        Desk(Amend(replace(house, blackjack=replace(house.blackjack, final_hands=1)))), *final.split("; ")
    )
    play(served, "blackjack", "track bets; stage grand; seat 1 Bob")
    director = served.client("director")
    rename = f"/desk/past/{keys(director)[0]}/do/rename"
    assert "check" not in director.post(rename, data={"name": "Ann", "new_name": "Anne"}).json()["echo"]
    assert served.night.floor.directives.certificates_held == {"Anne": (1,), "Bob": (2,), "Cy": (3,)}
    served.do("seat 2 Anne")
    echo = director.post(rename, data={"name": "Bob", "new_name": "Rob"}).json()["echo"]
    assert echo.endswith("check their chips: Bob")
    served.do("house club")
    assert served.night.floor.directives.certificates_held["Rob"] == (2,)


def test_every_part_of_the_desk_serves_past_nights():
    assert [
        route.path
        for route in desk.router.routes
        if not is_of_a_night(route.path.replace("/past/{night}", ""))
    ] == []


def test_no_link_or_form_of_a_past_night_leads_to_tonights_unannounced(served, director):
    past = f"/desk/past/{keys(director)[1]}"
    archive = Journal.archives(served.data)[1]
    before, seen, due = archive.read_bytes(), set(), [past]
    while due:
        if (path := due.pop()) in seen:
            continue
        seen.add(path)
        reply = director.get(path)
        assert reply.status_code == 200, path
        if "html" in reply.headers["content-type"]:
            assert "Past night" in reply.text
            assert all(each.startswith(past) for each in re.findall('action="([^"]*)"', reply.text)), path
            links = re.findall('href="(/desk[^"]*)"', reply.text)
            assert not any(is_of_a_night(each) for each in links), path
            due += [each for each in links if each.startswith(past)]
    assert {f"{past}/reports/{name}" for name in ("results", "cash", "season", "all.csv")} < seen
    assert archive.read_bytes() == before


def test_a_correction_changes_that_night_and_the_season_and_nothing_of_tonights(served, director):
    past, tonight = f"/desk/past/{keys(director)[0]}", served.night
    commands = Journal.read(served.data).commands
    reply = director.post(f"{past}/do/rename", data={"name": "Ann", "new_name": "Anna"})
    assert reply.status_code == 200
    assert "1,Anna,3,1,1,1" in season(director)
    assert "Anna,3" in season(director, past)
    assert "Ann," not in season(director, past)
    assert (served.night.floor, served.night.tables) == (tonight.floor, tonight.tables)
    assert Journal.read(served.data).commands == commands
    # Not the players' page, whose standings soon follow the correction.
    assert "Anna" not in text(director, "/desk/tables/1") and "Ann" in text(director, "/desk/tables/1")
    assert "Corrected" in text(director, "/desk/nights")


def test_an_unfinished_night_is_listed_as_such_until_it_is_finished(served, director):
    past = f"/desk/past/{keys(director)[1]}"
    assert re.search(r"Nights not counted\s+Date,Why\s+\S+,Not finished", season(director))
    assert director.post(f"{past}/do/out", data={"name": "Ann"}).json()["go"] == past
    assert "Nights not counted" not in season(director)
    assert "1,Ann,5,2,1,1" in season(director)
    assert "1,Bob,5,2,1,1" in season(director)


def test_a_form_from_the_page_of_a_night_since_put_away_is_refused(served, director):
    shown = re.search(r'id="journal" value="(\w+)"', director.get("/desk").text)[1]
    assert director.post("/desk/do/out", data={"name": "Dee", "journal": shown}).status_code == 200
    play(served, "league", STILL_PLAYING)
    assert (
        director.post("/desk/do/out", data={"name": "Ann", "journal": shown}).json()["code"]
        == "another_night"
    )
    assert "2 of 3 left" in text(director, "/desk")


def test_nothing_that_is_about_the_box_is_done_at_a_past_nights_address(served, director):
    past = f"/desk/past/{keys(director)[0]}"
    assert {director.post(f"{past}/{each}").status_code for each in ("new", "restore", "boxes/table")} == {
        404
    }
    assert director.get(f"/desk/past/{keys(director)[2]}").status_code == 422


def test_a_night_is_dropped_and_put_back(director):
    key = keys(director)[0]
    director.post(f"/desk/nights/{key}/season", data={"drop": "yes"})
    assert "Ann" not in season(director)
    assert "Dropped" in season(director)
    director.post(f"/desk/nights/{key}/season")
    assert "1,Ann,3" in season(director)


def test_a_night_is_deleted_only_by_typing_the_word(served, director):
    first, *rest = keys(director)
    assert "Ann" in text(director, f"/desk/past/{first}/end")
    assert (
        director.post(f"/desk/nights/{first}/delete", data={"word": "yes"}).json()["code"] == "not_confirmed"
    )
    assert director.post(f"/desk/nights/{first}/delete", data={"word": "Delete "}).status_code == 200
    assert (keys(director), len(Journal.archives(served.data))) == (rest, 1)
    assert "Ann" not in season(director)
    for path in (f"/desk/nights/{first}/delete", f"/desk/past/{first}/do/finish"):
        assert director.post(path, data={"word": "delete"}).json()["code"] == "no_such_night"


def test_tonights_is_deleted_only_while_its_clock_is_stopped(served, director):
    *past, tonight = keys(director)
    path = f"/desk/nights/{tonight}/delete"
    assert director.post(path, data={"word": "delete"}).json()["code"] == "clock_running"
    served.do("pause")
    assert director.post(path, data={"word": "delete"}).status_code == 200
    assert (served.night, keys(director)) == (None, past)
    assert "Ann" in text(director, f"/desk/past/{past[0]}/end")


def test_its_clock_stands_still_and_a_correction_has_its_own_date(served, director, monkeypatch):
    served.jump(7 * 60)
    play(served, "league", STILL_PLAYING)
    past = f"/desk/past/{keys(director)[2]}"
    served.jump(7 * 24 * 3600)
    assert director.post(f"{past}/do/resume").status_code == 200
    path = Journal.archives(served.data)[2]
    runner = PastRunner(path, lambda: datetime(2031, 1, 6, 20, 15))
    clock = runner.session.view().clock
    assert (clock.level, clock.status) == (1, "paused")
    assert clock.seconds_left == pytest.approx((served.night.house.levels[0].minutes - 7) * 60, abs=30)
    runner.submit(Desk(Amend(replace(served.night.house, title="Cup"))))
    assert "6 Jan 2031 20:15," in director.get(f"{past}/reports/rulings.csv").text


def test_a_night_left_in_the_middle_of_a_hand_can_be_finished(served):
    play(served, "standard", "track bets; seat 1 Ann; seat 2 Bob; start; hand; call")
    play(served, "standard", "track clock")
    director = served.client("director")
    past = f"/desk/past/{keys(director)[0]}"
    counts = {"table": 1, "stack:1": "15000", "stack:2": "5000"}
    assert director.post(f"{past}/do/count-table", data=counts).status_code == 200
    assert director.post(f"{past}/do/finish").status_code == 200
    assert "won by Ann" in text(director, "/desk/nights")


def test_a_correction_that_cannot_be_saved_changes_nothing(served, director):
    past = f"/desk/past/{keys(director)[0]}"
    archive = Journal.archives(served.data)[0]
    archive.with_name(archive.name + ".new").mkdir()
    reply = director.post(f"{past}/do/rename", data={"name": "Ann", "new_name": "Anna"})
    assert "nothing changed" in reply.json()["error"]
    assert "Anna" not in text(director, f"{past}/end")
