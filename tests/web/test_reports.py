import pytest

from tablectl.storage import backup
from tests.support.web import serving


@pytest.mark.parametrize("who", [None, 1])
def test_only_the_director_has_reports_and_backups(served, who):
    served.do("house charity")
    client, data = served.client(who), served.client("director").get("/desk/backup").content
    for path in ("/desk/reports", "/desk/reports/cash", "/desk/reports/all.csv", "/desk/backup"):
        assert client.get(path).headers["location"].startswith("/sign-in")
    assert client.post("/desk/restore", files={"backup": data}).status_code == 403


def test_a_report_opens_from_the_list_and_prints_without_the_buttons(served, phone):
    served.do("house charity", "seat 1 Ann", "seat 2 Zoë")
    page = phone("/desk/reports", "director")
    page.get_by_role("link", name="Tickets, re-buys").click()
    page.get_by_role("button", name="Print").wait_for()
    page.emulate_media(media="print")
    assert page.get_by_text("Zoë").is_visible()
    assert not page.get_by_role("button", name="Print").is_visible()
    reply = served.client("director").get("/desk/reports/cash.csv")
    assert 'filename="charity-holdem-' in reply.headers["content-disposition"]
    assert "Zoë" in reply.content.decode("utf-8-sig")


def test_a_backup_from_another_box_is_restored_from_a_phone(served, phone, tmp_path):
    with serving(tmp_path / "other") as other:
        other.do("house league", "seat 1 Ann", "seat 2 Zoë", "start")
        served.do("house charity")
        data = other.client("director").get("/desk/backup").content
    page = phone("/desk/reports", "director")
    page.set_input_files("[name=backup]", {"name": "b.json", "mimeType": "application/json", "buffer": data})
    page.get_by_role("button", name="Restore").click()
    page.locator("#ask .primary").click()
    page.wait_for_url(lambda url: not url.endswith("/reports"))
    assert [each.name for each in served.night.floor.roster.values()] == ["Ann", "Zoë"]
    assert served.night.floor.directives.clock.status == "paused"


def test_an_empty_box_restores_every_night_from_its_first_page(served, phone, tmp_path):
    with serving(tmp_path / "other") as other:
        other.do("house charity", "seat 1 Cy", "house league", "seat 1 Ann")
        data = other.client("director").get("/desk/backup").content
    page = phone("/desk", "director", (360, 740))
    page.get_by_text("Have a backup?").click()
    page.set_input_files("[name=backup]", {"name": "b.json", "mimeType": "application/json", "buffer": data})
    page.get_by_role("button", name="Restore").click()
    page.locator("#ask .primary").click()
    page.get_by_text("Added: 1 past night, 1 season.").wait_for()
    page.goto("/desk/nights")
    assert page.locator("#nights li").count() == 2


def test_a_box_with_only_past_nights_can_be_backed_up(served):
    served.do("house charity", "seat 1 Cy", "house league", "seat 1 Ann")
    served.gateway.ask(lambda runner: runner.session.close_night()).result()
    client = served.client("director")
    assert "/desk/backup" in client.get("/desk/reports").text
    found = backup.decode(client.get("/desk/backup").content)
    assert ([each.name for each in found.night.floor.roster.values()], len(found.past)) == (["Ann"], 1)


@pytest.mark.parametrize("padding", [0, 12 << 20], ids=["small", "large"])
def test_a_backup_in_any_other_file_box_is_pointed_to_restore(served, padding):
    served.do("house charity")
    client = served.client("director")
    file = {"file": ("b.json", client.get("/desk/backup").content + b" " * padding)}
    for path in ("new-from-file", "setup/house", "setup/import/players", "setup/import/levels"):
        assert "and use Restore" in client.post(f"/desk/{path}", files=file).text, path


def test_a_bad_backup_or_report_is_explained_and_changes_nothing(served):
    served.do("house charity", "seat 1 Ann")
    client = served.client("director")
    data = client.get("/desk/backup").content
    assert "damaged" in client.post("/desk/restore", files={"backup": data[:-9]}).json()["error"]
    assert "Choose" in client.post("/desk/restore", data={"backup": ""}).json()["error"]
    assert "It has: results" in client.get("/desk/reports/season").text
    assert [each.name for each in served.night.floor.roster.values()] == ["Ann"]
    assert not list(served.data.glob("journal-*"))
