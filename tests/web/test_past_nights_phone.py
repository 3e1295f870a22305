"""Past nights in Chromium, at the size of a phone."""

from playwright.sync_api import expect

from tests.support.paperwork import league_night

STILL_PLAYING = ("track clock", "seat 1 Ann", "seat 2 Bob", "seat 3 Cy", "start", "out Cy")


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_night_left_unfinished_is_finished_next_week_beside_tonights(served, phone):
    served.do("house league", *STILL_PLAYING, "house league", *STILL_PLAYING)
    tonight, page = phone("/desk", "director"), phone("/desk/more", "director", size=(320, 640))
    before = served.night
    follow(page, "All nights")
    page.locator("#nights a").last.click()
    follow(page, "Results")
    expect(page.locator("#past")).to_contain_text("Past night")
    follow(page, "Players")
    follow(page, "Ann")
    press(page, "Out")
    expect(page.locator(".winner")).to_have_text("Bob wins")
    expect(page.locator("#past")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert (served.night.floor, served.night.tables) == (before.floor, before.tables)
    expect(tonight.locator(".timer")).to_contain_text("2 of 3 left")
    press(page, "Undo")
    page.locator("#ask button.primary").click()
    expect(page.locator(".timer")).to_contain_text("This night is not finished")
    follow(page, "Back to tonight")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.locator("#past")).to_have_count(0)


def test_a_night_is_dropped_put_back_and_deleted(served, phone):
    served.do("house league", *league_night("Ann", "Bob").split("; "), "house league")
    page = phone("/desk/nights", "director")
    follow(page, "won by Ann")
    press(page, "Drop it from the season")
    expect(page.locator("main")).to_contain_text("Dropped from the season")
    press(page, "Put it back")
    expect(page.locator("#toast")).to_contain_text("is back in the season")
    page.get_by_text("Delete this night").click()
    page.get_by_label("Type DELETE").fill("yes")
    press(page, "Delete it for good")
    expect(page.locator("#toast")).to_contain_text("Nothing was deleted")
    page.get_by_label("Type DELETE").fill("DELETE")
    press(page, "Delete it for good")
    expect(page.locator("#nights li")).to_have_count(1)


def test_a_question_left_open_while_a_new_night_begins_changes_nothing(served, phone):
    served.do("house league", *STILL_PLAYING)
    page = phone("/desk/end#finish", "director")
    press(page, "Finish the event now")
    served.do("house league", *STILL_PLAYING)
    page.locator("#ask button.primary").click()
    expect(page.locator("#toast")).to_contain_text("Another night has begun")
    assert not served.night.floor.directives.finished
