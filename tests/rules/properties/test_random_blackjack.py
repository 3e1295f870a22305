"""The promises hold over random nights of blackjack, and the checks that are its own catch a fault."""

import pytest

from tablectl.rules.formats.blackjack import eliminations, view
from tablectl.storage import hidden_cards
from tests.rules.properties import blackjack_checks, checks
from tests.support.random_play import play


def night(seed):
    return list(play(seed, length=150, kind="blackjack"))


@pytest.fixture(scope="module")
def nights():
    return [night(seed) for seed in range(8)]


@pytest.mark.parametrize("check", blackjack_checks.IN_MEMORY)
def test_property(nights, check):
    for moves in nights if check in blackjack_checks.MONEY else nights[:4]:
        check(moves)


def test_reopening_the_journal_gives_the_same_night(nights):
    checks.the_journal_reopens(nights[0])


def test_the_play_reaches_what_matters(nights):
    views = [move.view for moves in nights for move in moves]
    tables = [each.table.blackjack for each in views]
    assert {"wagering", "insurance", "dealer", "confirm", "finished"} <= {each.table.phase for each in views}
    assert any(spot.face_down for each in tables for spot in each.spots)
    for feature in ("playoff", "waiting", "insurance", "blind", "elimination_hand"):
        assert any(getattr(each, feature) for each in tables), feature


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (view, "_dealer_showing", lambda hand: hand.dealer),
        (view, "_cards_showing", lambda _, spot: spot.cards),
        (hidden_cards, "public_copy", lambda contest: contest),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError):
        for seed in range(20):
            blackjack_checks.face_down_cards_change_nothing(night(seed))


def test_stacks_kept_from_a_playoff_are_caught(monkeypatch):
    monkeypatch.setattr(
        eliminations, "_restore_stacks", lambda change, _: setattr(change.contest, "playoff", None)
    )
    with pytest.raises(AssertionError):
        for seed in range(40):
            blackjack_checks.a_playoff_gives_the_stacks_back(night(seed))
