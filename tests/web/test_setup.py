import re
from datetime import datetime

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tablectl.files.house_file import house_from_text, load_house, presets
from tablectl.files.house_writer import house_text
from tablectl.model.refusal import Refusal
from tablectl.web.setup.catalogue import SECTIONS, SETTINGS, assumptions, sections_for
from tablectl.web.setup.settings_form import SettingsForm

PRESETS = [name for name, _ in presets()]


def tickets(served):
    return {each.name: (each.ticket, each.phone) for each in served.night.floor.roster.values()}


def test_every_setting_has_a_label_and_a_sentence_of_help():
    columns = [column for setting in SETTINGS.values() for column in setting.columns]
    everything = [*SECTIONS.values(), *SETTINGS.values(), *columns]
    assert [each[0] for each in everything if not each.help.endswith(".")] == [], "see setup/labels.toml"


@pytest.mark.parametrize("name", PRESETS)
def test_a_house_survives_its_forms_and_its_file(name):
    house = replace(load_house(name), title='Zoë\'s "big" \\ night')
    settings = [setting for section in sections_for(house) for setting in section.settings]
    assert SettingsForm(settings, house).house() == house
    assert house_from_text(house_text(house), "file") == house


@pytest.mark.parametrize(
    ("name", "open_points"),
    [
        ("standard", "round_to"),
        ("charity", "seats only_when_broke lapses_at_next_hand raise_before_flop round_up_to survivors"),
        ("league", "raise_before_flop points walk_in_gives_up"),
        ("club", "straddle stupid_bounty bomb_moves_button raises"),
        ("dealers-choice", "smallest most score paid_from absent_players stud_opener double_ace_flush"),
        ("dealers-choice", "anaconda_bets_after_passes anaconda_rolls allowed"),
    ],
)
def test_what_a_house_leaves_open_is_shown_when_creating_its_event(name, open_points):
    assert set(open_points.split()) <= {each.name for each in assumptions(load_house(name))}


def test_only_the_sections_that_apply_are_offered(served):
    served.do("house club")
    director = served.client("director")
    links = re.findall('href="(/desk/setup/rules/[a-z_]+)"', director.get("/desk/setup").text)
    assert "/desk/setup/rules/cash" in links
    assert "/desk/setup/rules/prizes" not in links
    assert {director.get(link).status_code for link in links} == {200}
    assert director.post("/desk/setup/rules/prizes", data={"prizes.entry": "1"}).status_code == 422


def test_creating_an_event_sets_the_time_and_asks_before_ending_another(served, phone):
    page = phone("/desk/setup", "director")
    page.get_by_text("Charity Hold'em").click()
    page.get_by_label("Title").fill("Spring night")
    page.get_by_label("Licence number").fill("L-77")
    page.get_by_label("Re-buy only with no chips left").select_option("no")
    page.get_by_label("Seats at a table").fill("12")
    page.get_by_text("Create the event").click()
    expect(page.locator("label:has([name=seats]) .error")).to_contain_text("at most 10")
    page.get_by_label("Seats at a table").fill("9")
    page.get_by_text("Create the event").click()
    page.wait_for_url("**/desk")
    house = served.night.house
    assert (house.title, house.licence, house.seats) == ("Spring night", "L-77", 9)
    assert not house.rebuys.only_when_broke
    assert abs((datetime.fromisoformat(house.schedule.date) - datetime.now()).days) <= 2
    assert served.night.floor.directives.daytime.trusted

    unasked = served.client("director").post("/desk/new", data={"house": 'title = "Other"'})
    assert "is not finished" in unasked.json()["html"]
    page.goto("/desk/new/league")
    page.get_by_text("Create the event").click()
    expect(page.locator("#ask")).to_contain_text("“Spring night” is not finished")
    assert served.night.house == house
    page.locator("#ask .primary").click()
    page.wait_for_url("**/desk")
    assert served.night.house.title == "Pub League"


def test_levels_are_generated_edited_and_saved_while_running(served, phone):
    served.do("house standard", "seat 1 Al", "seat 2 Bo", "start")
    page = phone("/desk/setup/rules/levels", "director")
    page.get_by_label("Small", exact=True).first.fill("1")
    page.get_by_text("Make levels to fit").click()
    page.get_by_label("Players").fill("20")
    page.get_by_role("button", name="Make levels").click()
    small = page.get_by_label("Small", exact=True)
    expect(small.first).to_have_value("50")
    small.first.click()
    page.get_by_text("Add after 1").click()
    for label, text in (("Min", "7"), ("Small", "60"), ("Big", "125")):
        page.get_by_label(label, exact=True).nth(1).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".item").nth(1)).to_contain_text("cannot be paid in chips of 25")
    small.nth(1).fill("50")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/desk/setup")
    assert [(each.minutes, each.big) for each in served.night.house.levels[:2]] == [(15, 10_000), (7, 12_500)]


def test_a_rule_between_settings_is_shown_in_their_own_words(served):
    served.do("house standard")
    reply = served.client("director").post("/desk/setup/rules/prizes", data={"prizes.fee": "99"}).json()
    assert "is part of “Price of entry”" in reply["html"]
    assert served.night.house.prizes.fee == 0


def test_postponing_the_event_moves_its_deadlines(served):
    director = served.client("director")
    evening = {"phone_time": "2031-05-02T18:40:00"}
    director.post("/desk/new", data={"house": 'extends = "charity"', "schedule.date": "2031-05-02"} | evening)
    with pytest.raises(Refusal, match="18:30"):
        served.do("register Al")
    director.post("/desk/setup/rules/schedule", data={"schedule.date": "2031-05-09"} | evening)
    served.do("register Al")
    assert list(tickets(served)) == ["Al"]


def test_pasted_levels_are_previewed_and_may_change_the_smallest_chip(served, phone):
    served.do("house standard")
    page = phone("/desk/setup/import/levels", "director")
    page.locator("textarea").fill("5/10 15 min\nBreak 5 min\n10/20 15 min")
    page.get_by_text("Preview").click()
    expect(page.locator(".error")).to_contain_text("chips of 25")
    page.get_by_label("Smallest chip").first.fill("5")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/desk/setup")
    assert [(each.big, each.break_minutes) for each in served.night.house.levels] == [(1000, 5), (2000, 0)]


def test_a_house_file_goes_down_and_up_but_extends_no_other_file(served):
    served.do("house league")
    director = served.client("director")
    text = director.get("/desk/setup/house.toml").text.replace("Pub League", "Ours")
    assert "Ours" in director.post("/desk/new-from-file", files={"file": ("h.toml", text)}).json()["html"]
    director.post("/desk/setup/house", files={"file": ("h.toml", text)}).raise_for_status()
    assert served.night.house == replace(load_house("league"), title="Ours")
    refused = director.post("/desk/setup/house", files={"file": ("h.toml", 'extends = "other.toml"')})
    assert "must be a preset" in refused.json()["error"]
