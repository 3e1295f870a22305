"""Whole nights on several tables."""

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.rules.floor import balancing, moves, pool
from tablectl.rules.table import moving
from tests.rules.properties import checks, night_checks
from tests.support.random_nights import play_night

SEEDS = range(8)


@pytest.fixture(scope="module")
def nights():
    return [list(play_night(seed)) for seed in SEEDS]


@pytest.mark.parametrize("check", night_checks.IN_MEMORY)
def test_property(nights, check):
    for night in nights:
        check(night)


def test_a_night_is_never_changed_and_reopens_the_same(nights):
    checks.no_night_is_changed(nights[0][:80])
    checks.the_journal_reopens(nights[1][:80], every=40)


def test_the_nights_reach_what_matters(nights):
    every = [move for night in nights for move in night]
    assert {c.Balance, c.Arrive, c.ColourUp, c.CloseRound, c.Rebuy, c.Undo} <= {type(m.taken) for m in every}
    reasons = {each.why for move in every for each in move.after.floor.directives.moves.values()}
    assert reasons >= {"director", "balance", "break", "final"}
    assert any(move.command == c.Desk(c.Undo()) and not move.refusal for move in every)


FAULTS = {
    "a move is never closed": (moves, "forget", lambda *_: None, night_checks.everyone_is_in_one_place),
    "nobody is advised": (balancing, "advice", lambda *_: None, night_checks.the_advice_levels_the_tables),
    "no prizes": (pool, "payouts_now", lambda *_: (), night_checks.the_night_ends_and_pays_the_pool),
    "a stack is left behind": (
        moving,
        "PlayerInTransit",
        lambda seat, *rest, real=moving.PlayerInTransit: real(replace(seat, stack=25), *rest),
        night_checks.no_chip_is_lost_between_tables,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(monkeypatch, fault):
    *planted, check = FAULTS[fault]
    monkeypatch.setattr(*planted)
    with pytest.raises(AssertionError):
        for seed in SEEDS:
            # A move that is never closed soon trips a rule, so that night is checked as it goes.
            check(
                play_night(seed) if check is night_checks.everyone_is_in_one_place else list(play_night(seed))
            )
