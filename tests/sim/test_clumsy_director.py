"""The clumsy director in small, what it has found, and faults planted to show that its checks can fail."""

from contextlib import contextmanager
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.bare_table import bare_table
from benchmarks.clumsy_director.__main__ import main
from benchmarks.clumsy_director.night import direct
from benchmarks.clumsy_director.phone import Phone, desk_of
from benchmarks.clumsy_director.thumbs import Thumbs
from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.model.commands import Desk
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view
from tablectl.web.desk import actions, pages
from tablectl.web.desk.actions import do


@pytest.mark.parametrize("house", ["mixed-tournament", "mixed-cash", "dealers-choice", "blackjack"])
def test_a_clumsy_director_breaks_nothing(house):
    tally, fault = direct(house, 1)
    assert fault == ""
    wanted = "forms from a stale page", "second taps", "mistypes", "times the night was finished"
    assert all(tally[each] for each in wanted), tally


def test_a_second_tap_that_is_charged_for_is_noticed(monkeypatch):
    monkeypatch.setitem(
        actions.ACTIONS, "rebuy", lambda form, room: [do.Rebuy(form.text("name"), form.amount("chips"))]
    )
    assert any(direct("club", seed).tally["chips or cash unaccounted for"] for seed in range(10))


def test_a_night_that_cannot_be_finished_is_a_dead_end(monkeypatch):
    def refuse(*_):
        raise Refusal("no", "Not now.")

    monkeypatch.setitem(actions.ACTIONS, "finish", refuse)
    assert direct("club", 1).tally["dead ends"] == 1


def test_a_page_that_fails_prints_its_seed_and_fails_the_run(monkeypatch):
    monkeypatch.setattr(pages, "matching", None)
    result = CliRunner().invoke(main, ["--nights", "1", "--seed", "3"])
    assert result.exit_code == 1
    assert "--seed 3" in result.output and "TypeError" in result.output


@contextmanager
def stale_form(lines, page, action):
    """Gives the box, and a function that sends a form of that page as it is now."""
    house = load_house("charity")
    with bare_table() as at, desk_of(at.box.runner, at.check_log) as desk:
        at.box.runner.open_house(house)
        for line in lines:
            at.box.runner.submit(Desk(parse_line(line)))
        desk.gateway.publish()
        (phone := Phone(desk, "Pat")).load(page)
        sent = Thumbs(Random(0), house).fill(phone.find(action)[0], slips=0)
        yield at, lambda: phone.post(*sent)


@pytest.mark.parametrize("page", ["/desk/players", "/desk/players/1"])
def test_checking_in_from_a_stale_page_sells_no_ticket(page):
    with stale_form(["register Ann"], page, "check-in") as (at, send):
        at.box.runner.submit(Desk(do.Transfer("Ann", "Bob")))
        assert send()["code"] == "overtaken"
        assert [each.name for each in desk_view(at.night).players] == ["Bob"]


def test_undo_from_two_phones_takes_back_one_of_two_like_rebuys():
    lines = ["seat 1 Ann", "seat 2 Bob", "start", "force rebuy Ann", "force rebuy Ann", "force rebuy Ann"]
    with stale_form(lines, "/desk", "undo") as (at, send):
        assert send()["echo"].startswith("Undone")
        assert send().get("code") == "overtaken"
        assert desk_view(at.night).players[0].rebuys == 2


def test_undoing_a_name_that_was_saved_unchanged_leaves_the_rebuy_before_it():
    lines = ["seat 1 Ann", "seat 2 Bob", "start", "force rebuy Ann", "rename Ann Ann"]
    with stale_form(lines, "/desk", "undo") as (at, send):
        assert send()["echo"] == "Undone: Ann is now Ann"
        assert desk_view(at.night).players[0].rebuys == 1
