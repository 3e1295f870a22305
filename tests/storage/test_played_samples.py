"""Nights that this format's first release stopped in mid-hand. Every later release must play on from them."""

import shutil
from pathlib import Path

import pytest

from tests.support.live import status, tablectl

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def open_sample(tmp_path):
    def open_sample(name):
        shutil.copy(SAMPLES / f"journal-{name}-v1.sqlite", tmp_path / "journal.sqlite")

    return open_sample


@pytest.fixture
def play(tmp_path):
    def play(*lines):
        result = tablectl("script", "-", "--data", tmp_path, stdin="\n".join(lines))
        assert result.exit_code == 0, result.output
        return status(tmp_path)["state"]

    return play


def test_both_tables_of_a_tournament_finish_their_hands(open_sample, play):
    open_sample("tournament")
    assert (play()["pot"], play()["seconds_left"]) == (250, 900)
    assert play("undo")["pot"] == 150
    # Nobody keys the hole cards again: Bob's nines, Cy's queens and Dee's rags are in the journal.
    state = play("call", "fold", "call", "check", *checked_down("2c 2d 5h 7c", "3s Kc", "4s Ad"))
    assert state["stacks"] == {"1": 3000, "2": 1400, "3": 1700, "4": 1400}
    state = play("table 2", "allin", "call", "card 4c 9c 8d 3h 5d Tc 6d 3d", "show all")
    assert sorted(state["stacks"].values())[-1] > 4000
    assert state["places"]["Zoë Müller"] == 7


def test_a_cash_game_remembers_its_re_buy_when_it_settles(open_sample, play, tmp_path):
    open_sample("cash")
    assert play("undo")["pot"] == 3
    state = play("call", "call", "check", *checked_down("2c 3d 5h 9c", "3s Kc", "4s Ad"))
    assert state["stacks"] == {"1": 298, "2": 154, "3": 198}
    play("finish")
    report = tablectl("export", "--data", tmp_path, "--format", "csv").stdout
    assert any("Bob" in row and "250" in row and "-96" in row for row in report.splitlines())


def test_a_blackjack_hand_is_paid_by_its_hidden_hole_card(open_sample, play):
    open_sample("blackjack")
    state = play("stand", "show")
    assert state["stacks"] == {"1": 4900, "2": 4100}
    assert state["places"]["Cy"] == 3


@pytest.mark.parametrize(("name", "hands"), [("tournament", 2), ("cash", 1)])
def test_the_hands_already_played_are_exported(open_sample, tmp_path, name, hands):
    open_sample(name)
    assert tablectl("export", "--data", tmp_path, "--format", "phh").stdout.count("variant =") == hands


def checked_down(*streets):
    return [*(line for cards in streets for line in (f"card {cards}", "check round")), "show all"]
