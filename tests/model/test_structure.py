from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablectl.model.houses.settings import Chips, House
from tablectl.model.houses.structure import LONGEST_SITTING, SPARE_LEVELS, generate
from tablectl.model.refusal import Refusal

SETS = [(2500, 10_000, 50_000, 100_000), (25, 100, 500), (500, 1000, 2500, 10_000), (300, 900), (1,)]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(2, 2000), st.integers(20, 4000), st.sampled_from(SETS), st.integers(30, 1440))
def test_any_night_gets_rising_payable_blinds_that_end_it_in_time(players, depth, chips, minutes):
    stack = depth * chips[0]
    levels, last, total = generate(players, stack, chips, minutes)
    House(title="Valid", levels=levels, chips=Chips(smallest=chips[0], stack=stack))
    assert all(earlier.big < later.big for earlier, later in pairwise(levels))
    assert all(level.big == 2 * level.small for level in levels)
    assert len(levels) == last + SPARE_LEVELS
    played = levels[:last]
    assert total == sum(each.minutes + each.break_minutes for each in played) - played[-1].break_minutes
    assert total <= minutes
    assert players * stack / played[-1].big <= 30
    assert stack / levels[0].big >= 10
    sat = 0
    for level in levels:
        sat += level.minutes
        assert sat <= LONGEST_SITTING
        sat *= not level.break_minutes


@pytest.mark.parametrize(("players", "hours"), [(8, 3), (20, 4), (40, 5), (120, 6)])
def test_a_usual_night_fills_its_time_with_round_blinds_that_never_more_than_double(players, hours):
    levels, _, total = generate(players, 1_000_000, SETS[0], hours * 60)
    assert total >= hours * 60 * 0.9
    assert all(later.big <= 2 * earlier.big for earlier, later in pairwise(levels))
    assert all(len(str(level.small).rstrip("0")) <= 2 for level in levels)


def test_the_first_break_falls_where_the_smallest_chip_can_go():
    levels = generate(20, 1_000_000, SETS[0], 240).levels
    after = next(at for at, level in enumerate(levels, 1) if level.break_minutes)
    assert any(level.small % 10_000 for level in levels[:after])
    assert not any(level.small % 10_000 for level in levels[after:])
    assert sum(level.minutes for level in levels[:after]) < LONGEST_SITTING


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ((1, 1000, [5], 60), "bad_players"),
        ((9, 1000, [5], 10), "bad_hours"),
        ((9, 1000, [], 60), "bad_chips"),
        ((9, 50, [5], 60), "bad_stack"),
    ],
)
def test_an_impossible_night_is_refused(asked, code):
    with pytest.raises(Refusal) as refused:
        generate(*asked)
    assert refused.value.code == code
