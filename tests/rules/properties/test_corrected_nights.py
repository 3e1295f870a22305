"""A night played with mistakes and then corrected, in any order, ends as that night played rightly (M1)."""

import pytest

from tablectl.rules.floor import scoring
from tablectl.rules.link.directives import Correction
from tests.support.mistaken_nights import cash_game, rounds, tournament

SEEDS = range(12)


@pytest.mark.parametrize(("play", "kinds_of_mistake"), [(tournament, 7), (cash_game, 8), (rounds, 5)])
def test_it_ends_with_the_same_places_prizes_points_and_ledger(play, kinds_of_mistake):
    made = set()
    for seed in SEEDS:
        mistaken = play(seed, mistakes=True)
        assert mistaken.outcome() == play(seed, mistakes=False).outcome(), seed
        made |= mistaken.made
    assert len(made) == kinds_of_mistake


@pytest.mark.parametrize(
    ("play", "planted"),
    [
        (cash_game, (Correction, "applied_to", lambda _, seat: seat)),
        (rounds, (scoring, "add", lambda *_: None)),
    ],
)
def test_a_correction_that_is_not_followed_through_is_caught(monkeypatch, play, planted):
    monkeypatch.setattr(*planted)
    assert any(play(seed, mistakes=True).outcome() != play(seed, mistakes=False).outcome() for seed in SEEDS)
