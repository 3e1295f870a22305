import json

import pytest
from playwright.sync_api import expect

from tests.support.amounts import TYPED


def tickets(served):
    return {each.name: (each.ticket, each.phone) for each in served.night.floor.roster.values()}


def previewed(phone, kind, text):
    page = phone(f"/desk/setup/import/{kind}", "director")
    page.locator("[type=file]").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    page.get_by_text("Preview").click()
    return page


def choose(page, label, value):
    """Waits for the file to be read again."""
    before = page.locator("#preview > div").get_attribute("id")
    page.get_by_label(label).select_option(value)
    expect(page.locator(f"#{before}")).to_have_count(0)


def test_every_line_is_shown_and_may_be_ticked_unticked_or_edited(served, phone):
    served.do("house standard", "register Al")
    listed = "Name;Ticket;Phone;Status\n<b>Cy</b>\nAl;9\nBo;002;555 0100\nbo;4\nDi;2\nEd;5;;Refunded\nFay;6"
    page = previewed(phone, "players", listed)
    expect(page.locator(".line")).to_have_count(8)
    for text in ("Al already has ticket 1", "like Bo, on line 4", "Ticket 2 is Bo's", 'says "Refunded"'):
        expect(page.locator("#preview")).to_contain_text(text)
    page.get_by_label("Line 8").uncheck()
    page.get_by_label("Line 6").check()
    page.get_by_label("Line 5").select_option("skip")
    page.get_by_text("Add the players").click()
    expect(page.locator("#toast")).to_contain_text("Nobody was added. Line 6: Ticket 2 is Bo's")
    assert list(tickets(served)) == ["Al"]
    page.locator("[data-line='6']").get_by_label("Ticket").fill("7")
    page.get_by_text("Add the players").click()
    expect(page.locator("#preview")).to_contain_text("Added 3 players")
    assert tickets(served) == {"Al": (1, ""), "Bo": (2, "555 0100"), "Di": (7, ""), "<b>Cy</b>": (8, "")}


def test_the_organiser_chooses_the_column_of_names(served, phone):
    served.do("house standard")
    page = previewed(phone, "players", "Leeds,Ann\nYork,Bo")
    choose(page, "Which column holds the names?", "2")
    page.get_by_text("Add the players").click()
    expect(page.locator("#preview")).to_contain_text("Added 2 players")
    assert list(tickets(served)) == ["Ann", "Bo"]


def test_a_name_edited_into_a_twin_is_not_added_unasked(served):
    served.do("house standard", 'register "Ann Lee"')
    rows = json.dumps([{"line": 1, "name": "Bo"}, {"line": 2, "name": "ann lee"}])
    director = served.client("director")
    assert "like Ann Lee" in director.post("/desk/setup/register", data={"players": rows}).json()["error"]
    director.post("/desk/setup/register", data={"players": rows, "overrule": "yes"}).raise_for_status()
    assert list(tickets(served)) == ["Ann Lee", "Bo", "ann lee"]


def test_levels_are_asked_about_and_a_big_blind_ante_reaches_the_event(served, phone):
    served.do("house standard")
    rows = "SB,BB,BB ante,Duration\n25,50,50,1200\nPizza,,,600\n50,100,100,1200\n75,150,150,900\n1OO,200,,900"
    page = previewed(phone, "levels", rows)
    choose(page, "What are the times", "seconds")
    choose(page, "Line 3", "take")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    choose(page, "Line 6", "skip")
    page.get_by_label("Line 5").click()
    expect(page.locator(".item")).to_have_count(2)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/desk/setup")
    house = served.night.house
    assert [(each.minutes, each.ante, each.break_minutes) for each in house.levels] == [
        (20, 5000, 10),
        (20, 10_000, 0),
    ]
    assert house.betting.ante_from == "big-blind"


def test_corrected_levels_outlast_a_changed_answer(served, phone):
    served.do("house standard")
    rows = "SB,BB,Duration\n25,50,1200\n50,100,1200\n75,150,1200\n100,200,1200\n300,600,1200"
    page = previewed(phone, "levels", rows)
    choose(page, "What are the times", "seconds")
    level = page.locator(".item").nth
    level(1).locator("[name$=minutes]").first.fill("15")
    level(2).locator("input").first.focus()
    page.locator("[data-row=remove]").click()
    page.locator("[data-row=add]").click()
    for name, value in (".minutes", "10"), (".small", "200"), (".big", "400"):
        level(3).locator(f"[name$='{name}']").fill(value)
    for line, left in ("Line 2", 4), ("Line 6", 3):
        page.get_by_label(line).click()
        expect(page.locator("#preview")).to_contain_text(f"Lines taken: {left} of")
        expect(page.locator(".item")).to_have_count(left)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/desk/setup")
    levels = [(each.minutes, each.big // 100) for each in served.night.house.levels]
    assert levels == [(15, 100), (20, 200), (10, 400)]


@pytest.mark.parametrize(("ante", "asked"), [(200, True), (25, False)])
def test_an_ante_as_large_as_the_big_blind_is_asked_about(served, ante, asked):
    served.do("house standard")
    text = f"SB,BB,Ante,Minutes\n100,200,{ante},20"
    html = served.client("director").post("/desk/setup/import/levels", data={"text": text}).json()["html"]
    assert ("The file does not say" in html, ">Save<" in html) == (asked, not asked)


def test_a_running_total_reads_amounts_as_the_box_does(served, phone):
    served.do("house standard")
    page = phone("/desk", "director")
    totals = page.evaluate(
        """(texts) => {
          const form = document.body.appendChild(document.createElement("form"));
          form.innerHTML = '<input data-adds><output data-due="0"></output>';
          return texts.map((text) => {
            form.firstChild.value = text;
            form.firstChild.dispatchEvent(new Event("input", { bubbles: true }));
            return form.lastChild.textContent;
          });
        }""",
        list(TYPED),
    )
    read = [round(float(each[6:].replace(",", "")) * 100) if "Total" in each else None for each in totals]
    assert dict(zip(TYPED, read, strict=True)) == TYPED
