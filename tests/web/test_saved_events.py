import pytest
from playwright.sync_api import expect

from tablectl.storage.saved_events import SavedEvents

NAME = "../<b>Friday</b> & co"


def saved(served):
    return [(house.title, house.prizes.entry // 100) for house in SavedEvents(served.data).all().values()]


def create(served, title, entry, **more):
    house = f'title = "{title}"\n[prizes]\nentry = {entry}'
    return served.client("director").post("/desk/new", data={"house": house, "put_away": "yes"} | more).json()


def test_an_event_is_kept_with_its_later_changes_started_again_and_removed(served, phone):
    page = phone("/desk/new/standard", "director")
    page.get_by_label("Title").fill(NAME)
    page.get_by_role("button", name="Create the event").click()
    expect(page.locator("#toast")).to_contain_text("saved for other nights")
    page.goto("/desk/setup/rules/prizes")
    page.locator('[name="prizes.entry"]').fill("30")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_contain_text(f"saved as “{NAME}”")
    served.do("house club", "house league")

    page.goto("/desk/new")
    page.get_by_role("link", name=NAME).click()
    page.get_by_role("button", name="Create the event").click()
    page.locator("#ask .primary").click()
    page.wait_for_url("**/desk")
    assert (served.night.house.title, served.night.house.prizes.entry) == (NAME, 3000)

    page.goto("/desk/new")
    page.get_by_role("button", name="Remove").click()
    assert saved(served) == [(NAME, 30)]
    page.locator("#ask .primary").click()
    expect(page.locator("#saved")).to_have_count(0)
    assert saved(served) == []


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("tonight only", [("Friday", 30)]),
        ("Replace the saved", [("Friday", 50)]),
        ("Keep both", [("Friday", 30), ("Friday (2)", 50)]),
    ],
)
def test_a_second_event_of_one_name_is_asked_about(served, phone, answer, kept):
    create(served, "Friday", 30)
    served.do("finish")
    page = phone("/desk/again", "director")
    page.locator('[name="prizes.entry"]').fill("50")
    page.get_by_role("button", name="Create the event").click()
    page.get_by_label(answer).check()
    assert served.night.house.prizes.entry == 3000
    page.get_by_role("button", name="Create the event").click()
    page.wait_for_url("**/desk")
    assert (saved(served), served.night.house.prizes.entry) == (kept, 5000)


def test_an_answer_about_one_name_replaces_no_other(served):
    create(served, "Friday", 30)
    assert "its rules differ" in create(served, "Friday", 50, same_name="replace", taken="Monday")["html"]
    assert saved(served) == [("Friday", 30)]


def test_a_later_nights_change_is_its_own_until_it_is_saved(served, phone):
    create(served, "Friday", 30)
    create(served, "Friday", 30)
    served.client("director").post("/desk/setup/rules/prizes", data={"prizes.entry": "40"}).raise_for_status()
    page = phone("/desk/setup", "director")
    expect(page.locator("#saved")).to_contain_text("differ from the saved event")
    page.get_by_text("Save the event").click()
    expect(page.locator("#ask")).to_contain_text("This replaces its rules")
    assert saved(served) == [("Friday", 30)]
    page.locator("#ask .primary").click()
    expect(page.locator("#saved")).to_contain_text("are saved as")
    assert saved(served) == [("Friday", 40)]


def test_only_a_listed_event_can_be_removed(served):
    (outside := served.data / "mine.toml").write_text('title = "Mine"')
    create(served, "Friday", 30)
    reply = served.client("director").post("/desk/saved/remove", data={"event": "../mine"})
    assert (reply.json()["code"], outside.exists()) == ("no_saved_event", True)
