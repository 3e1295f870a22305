"""Each sign-in has its own token, which ends with signing out, a new PIN, or time."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablectl.web.access import DIRECTOR, Access
from tablectl.web.guessing import MOST_EACH, MOST_IN_ALL
from tablectl.web.sign_ins import LIFETIME_SECONDS, SignIns
from tablectl.web.sign_ins import MOST_EACH as MOST_SIGN_INS
from tests.support.live import tablectl

SAMPLES = Path(__file__).parents[1] / "samples"
NEW = "073159"


def copy_of(served, client):
    other = served.client()
    other.cookies["tablectl"] = client.cookies["tablectl"]
    return other


def change(client, old, new=NEW, again=None):
    form = {"present_pin": old, "new_pin": new, "new_pin_again": again or new}
    return client.post("/desk/access/director", data=form)


@pytest.mark.parametrize(("who", "path"), [("director", "/desk/backup"), (1, "/dealer/1")])
def test_signing_out_ends_that_phones_token_and_no_other(served, who, path):
    served.do("house standard")
    leaving, staying = served.client(who), served.client(who)
    thief = copy_of(served, leaving)
    assert thief.get(path).status_code == 200
    leaving.post("/sign-out", data={"now": 1}).raise_for_status()
    assert (thief.get(path).status_code, staying.get(path).status_code) == (303, 200)
    (restarted := Access(served.data)).refresh()
    assert [bool(restarted.role_of(each.cookies["tablectl"])) for each in (thief, staying)] == [False, True]
    assert staying.cookies["tablectl"] not in (served.data / "sign-ins.json").read_text()


def test_signing_in_again_ends_the_token_that_the_phone_had(served):
    thief = copy_of(served, phone := served.client("director"))
    phone.post("/sign-in", data={"pin": served.pins.dealer, "table": 1}).raise_for_status()
    assert thief.get("/desk/access").status_code == 303


@pytest.mark.parametrize("how", ["sign out", "new PIN", "time"])
def test_a_live_page_ends_with_its_sign_in(served, how, monkeypatch):
    served.do("house standard")
    director = served.client("director")
    with copy_of(served, director).stream(
        "GET", "/desk/players", headers={"Accept": "text/event-stream"}
    ) as live:
        lines = live.iter_lines()
        assert next(line for line in lines if line.startswith("data:"))
        if how == "sign out":
            director.post("/sign-out", data={"now": 1}).raise_for_status()
        elif how == "new PIN":
            change(director, served.pins.director).raise_for_status()
        else:
            monkeypatch.setattr("tablectl.web.sign_ins.LIFETIME_SECONDS", 0)
        served.do("seat 1 Zelda")
        assert "Zelda" not in "".join(lines)


@pytest.mark.parametrize(("days", "role"), [(0.99, DIRECTOR), (1, ""), (-0.1, DIRECTOR), (-400, "")])
def test_a_sign_in_lasts_a_day_through_restarts_and_a_date_that_slips(tmp_path, days, role):
    first = Access(tmp_path, date=lambda: 1.8e9)
    token = first.sign_in(DIRECTOR, first.new_pins().director, "phone")
    (second := Access(tmp_path, date=lambda: 1.8e9 + days * LIFETIME_SECONDS)).refresh()
    assert second.role_of(token) == role


def test_a_dealer_who_keeps_signing_in_pushes_out_only_their_own(tmp_path):
    sign_ins = SignIns(tmp_path)
    director = sign_ins.begin(DIRECTOR, b"")
    dealers = [sign_ins.begin("dealer-1", b"") for _ in range(MOST_SIGN_INS + 1)]
    assert [bool(sign_ins.find(each)) for each in (director, *dealers[:2])] == [True, False, True]


def test_a_file_that_cannot_be_read_or_written_does_not_shut_the_desk(tmp_path):
    (tmp_path / "sign-ins.json").mkdir()
    sign_ins = SignIns(tmp_path)
    assert sign_ins.find(sign_ins.begin(DIRECTOR, b""))


def test_the_sample_file_opens(tmp_path):
    shutil.copy(SAMPLES / "access-v1.json", tmp_path / "access.json")
    shutil.copy(Path(__file__).parent / "samples/sign-ins-v1.json", tmp_path / "sign-ins.json")
    (access := Access(tmp_path, date=lambda: 1798200000)).refresh()
    assert access.role_of("sample") == DIRECTOR


@pytest.mark.parametrize(
    ("new", "again", "words"),
    [(NEW, "073150", "differ"), ("4821", "", "6 to 12"), ("٤٨٢٩١٦", "", "6 to 12"), ("123456", "", "guess")],
)
def test_a_bad_new_pin_changes_nothing(served, new, again, words):
    assert words in change(served.client("director"), served.pins.director, new, again).json()["error"]
    assert served.server.check_director_pin(served.pins.director)


def test_changing_the_pin_needs_the_present_one_and_guesses_are_limited(served):
    director = served.client("director")
    assert [change(director, "1").status_code for _ in range(MOST_EACH + 1)] == [422] * MOST_EACH + [429]


def test_the_director_changes_the_pin_on_a_phone_even_while_the_room_is_guessing(served, phone):
    page, other, dealer = (
        phone("/desk/access", "director"),
        phone("/desk/access", "director"),
        served.client(1),
    )
    for number in range(MOST_IN_ALL):
        served.server.access.check(DIRECTOR, "1", f"phone {number}")
    page.get_by_text("Change the director's PIN").click()
    for label, pin in (("Present PIN", served.pins.director), ("New PIN, 6", NEW), ("New PIN again", NEW)):
        page.get_by_label(label).fill(pin)
    page.get_by_role("button", name="Change the PIN").click()
    expect(page.locator("#toast")).to_contain_text("PIN changed")
    expect(other.get_by_role("button", name="Sign in")).to_be_visible()
    assert page.request.get("/desk/access", max_redirects=0).status == 200
    assert dealer.get("/dealer").headers["location"] == "/dealer/1"
    tried = [served.client().post("/sign-in", data={"pin": pin}) for pin in (served.pins.director, NEW)]
    assert [each.status_code for each in tried] == [422, 200]


def test_a_lost_pin_is_set_from_the_command_line_and_a_running_box_follows(served):
    director, dealer = served.client("director"), served.client(1)
    assert tablectl("access", "--set-pin", "--data", served.data, stdin="12\n").exit_code == 2
    assert tablectl("access", "--set-pin", "--data", served.data, stdin=f"{NEW}\n").exit_code == 0
    served.server.access.refresh()
    assert served.server.check_director_pin(NEW)
    assert director.get("/desk/access").status_code == 303
    assert dealer.get("/dealer").headers["location"] == "/dealer/1"
