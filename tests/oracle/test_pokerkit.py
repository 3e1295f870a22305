import pytest

from tests.support.side_by_side import SideBySide

HANDS = 300


@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_generated_hands_agree_with_pokerkit():
    results = []
    for seed in range(HANDS):
        hand = SideBySide(seed)
        try:
            results.append(hand.run())
        except Exception as error:
            error.add_note(f"seed {seed}: {hand.fields}")
            raise

    # The known differences must not excuse so much that little is left to compare.
    in_full = [result for result in results if result.in_full]
    assert len(in_full) > 0.8 * HANDS
    assert sum(not result.differences for result in results) > 0.6 * HANDS
    assert sum(result.side_pots >= 1 for result in in_full) > 0.4 * HANDS
    assert sum(result.side_pots >= 3 for result in in_full) > 0.1 * HANDS
