"""The text account of a script."""

from tablectl.files.state_text import summary
from tests.support.pad import table_of


def test_a_house_with_no_blinds_is_told_by_its_round_and_ante():
    assert summary(table_of(3, house="dealers-choice").view())[1].startswith("Round 1, ante 0.50,")
    assert summary(table_of(3, house="league").view())[1].startswith("Level 1, blinds 25 / 50,")
