"""The clumsy dealer in small, and faults planted to show that each of its checks can fail."""

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from benchmarks.clumsy_dealer import run
from benchmarks.clumsy_dealer.__main__ import main
from benchmarks.clumsy_dealer.sitting import sit
from tablectl.model.keys import Key
from tablectl.rules.floor.state import Floor
from tablectl.rules.poker import betting as poker_betting
from tablectl.rules.table import hands
from tablectl.ui.keypad import betting, home
from tablectl.ui.keypad.dealer import no


@pytest.mark.parametrize("house", run.HOUSES)
def test_a_clumsy_dealer_breaks_nothing(house):
    tally, fault = sit(house, 1, 25)
    assert fault == ""
    assert tally["hands"] == 25
    assert tally["hands played to the end"] and tally["wrong keys"] + tally["undos"] + tally["wrong menus"]


def test_the_cards_lead_some_of_the_hands():
    tally, _ = sit("standard", 1, 25)
    assert tally["hands started by the deal"] and tally["times the box supplied an action"] > 5


def test_a_seed_gives_the_same_sitting_again():
    assert sit("club", 2, 4) == sit("club", 2, 4) != sit("club", 3, 4)


def broken(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(("module", "name"), [(hands, "follow"), (betting, "_actor")])
def test_a_fault_that_the_box_swallows_is_a_crash(monkeypatch, module, name):
    monkeypatch.setattr(module, name, broken)
    tally, fault = sit("standard", 1, 5)
    assert tally["crashes"] == 1
    assert "ZeroDivisionError" in fault


@pytest.mark.parametrize("house", ["standard", "club", "dealers-choice"])
def test_a_chip_that_goes_missing_is_noticed(monkeypatch, house):
    take = poker_betting.take

    def take_one_more(player, chips):
        player.stack -= 1
        return take(player, chips)

    monkeypatch.setattr(poker_betting, "take", take_one_more)
    assert sit(house, 1, 5).tally["chips or cash unaccounted for"] == 1


def test_money_booked_with_no_chips_is_noticed(monkeypatch):
    record = Floor.record
    monkeypatch.setattr(
        Floor, "record", lambda self, entry: record(self, replace(entry, amount=entry.amount + 1))
    )
    assert "The players' results" in sit("club", 1, 5).fault


def test_a_hand_that_the_keys_cannot_leave_is_a_dead_end(monkeypatch):
    def refuse(_):
        raise no("Not now.")

    monkeypatch.setitem(home.KEYS, Key.FIX, refuse)
    # Not every sitting gets into a hand that needs FIX.
    assert any(sit("standard", seed, 25).tally["dead ends"] == 1 for seed in range(1, 10))


def test_a_fault_prints_its_seed_and_fails_the_run(monkeypatch):
    monkeypatch.setattr(hands, "follow", broken)
    result = CliRunner().invoke(main, ["--seed", "7"])
    assert result.exit_code == 1
    assert "python -m benchmarks.clumsy_dealer --seed 7" in result.output
