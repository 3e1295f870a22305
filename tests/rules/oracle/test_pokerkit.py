"""For a long run: ORACLE_HANDS=500 pytest tests/rules/oracle"""

import os

import pytest

from tablectl.files.phh.history import VARIANTS
from tests.support.side_by_side import SideBySide

HANDS = int(os.environ.get("ORACLE_HANDS", "20"))


@pytest.mark.filterwarnings("ignore:A card being dealt", "ignore:Returning reserved")
@pytest.mark.parametrize("variant", VARIANTS)
def test_generated_hands_agree_with_pokerkit(variant):
    results = []
    for seed in range(HANDS):
        hand = SideBySide(seed, variant)
        try:
            results.append(hand.run())
        except Exception as error:
            error.add_note(f"seed {seed}: {hand.fields}")
            raise

    # The known differences must not excuse so much that little is left to compare.
    in_full = [result for result in results if result.in_full]
    assert len(in_full) > 0.5 * HANDS
    assert any(result.side_pots for result in in_full)
