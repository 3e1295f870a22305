import random
from itertools import combinations, combinations_with_replacement, pairwise

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from tablectl.model.card import DECK, RANKS, SUITS
from tablectl.rules.ranking.best_hand import best
from tablectl.rules.ranking.high import strength


def one_hand_of_each_class():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield [rank + SUITS[place % 4] for place, rank in enumerate(ranks)]
    for ranks in combinations(RANKS, 5):
        yield [rank + "s" for rank in ranks]


@pytest.fixture(scope="module")
def strength_of_class():
    """By phevaluator's class number, in which 1 is a royal flush."""
    return {evaluate_cards(*hand): strength(hand) for hand in one_hand_of_each_class()}


def test_all_7462_classes_are_in_phevaluators_order(strength_of_class):
    assert sorted(strength_of_class) == list(range(1, 7463))
    assert all(strength_of_class[a] > strength_of_class[b] for a, b in pairwise(range(1, 7463)))


@pytest.mark.parametrize("size", [6, 7])
@pytest.mark.parametrize(
    "deck",
    # The thin decks make the rare hands common.
    [DECK, [card for card in DECK if card[0] in "A2345K"], [card for card in DECK if card[1] in "hs"]],
    ids=["whole deck", "six ranks", "two suits"],
)
def test_random_hands_agree_with_phevaluator(strength_of_class, deck, size):
    rng = random.Random(size)
    for _ in range(3000):
        cards = rng.sample(deck, size)
        ranked = best("high", cards[:2], cards[2:])
        assert ranked.strength == strength(cards) == strength_of_class[evaluate_cards(*cards)], cards
        assert len(set(ranked.five) & set(cards)) == 5, cards
        assert strength(ranked.five) == ranked.strength, cards


def test_exactly_two_hole_cards_agree_with_phevaluators_omaha(strength_of_class):
    rng = random.Random(4)
    for _ in range(300):
        cards = rng.sample(DECK, 9)
        ranked = best("high", cards[5:], cards[:5], from_hole=2)
        assert ranked.strength == strength_of_class[evaluate_omaha_cards(*cards)], cards
        assert len(set(ranked.five) & set(cards[5:])) == 2, cards


@pytest.mark.parametrize(
    ("hole", "board", "name", "five"),
    [
        ("Ac 9d", "2h 4s 7c Jd Kh", "High card, ace", "Ac Kh Jd 9d 7c"),
        ("6c 9d", "6h 4s 2c Jd Kh", "Pair of sixes", "6h 6c Kh Jd 9d"),
        ("Kc 9d", "9h 4s 4c 2d Kh", "Two pair, kings and nines", "Kh Kc 9h 9d 4s"),
        ("7c 7d", "7h 4s 2c Jd Kh", "Three of a kind, sevens", "7h 7c 7d Kh Jd"),
        ("Ac 2d", "3h 4s 5c Kd Kh", "Straight, five high", "5c 4s 3h 2d Ac"),
        ("Ac 2d", "3h 4s 5c 6d Kh", "Straight, six high", "6d 5c 4s 3h 2d"),
        ("Ac Td", "Ah Ks Qc Jd Th", "Straight, ace high", "Ah Ks Qc Jd Th"),
        ("Ac 2d", "3h Qs Kc 8d 9h", "High card, ace", "Ac Kc Qs 9h 8d"),
        ("Qh 2h", "Qs 9h 7h 4h 3h", "Flush, queen high", "Qh 9h 7h 4h 3h"),
        ("2c 2d", "2h Ts Tc Td Ah", "Full house, tens full of twos", "Ts Tc Td 2h 2c"),
        ("Kc Kd", "3h 3s 3c 3d Ah", "Four of a kind, threes", "3h 3s 3c 3d Ah"),
        ("As 2s", "3s 4s 5s 6d Ks", "Straight flush, five high", "5s 4s 3s 2s As"),
        ("Ad Kd", "Ac Qd Jd Td 9d", "Royal flush", "Ad Kd Qd Jd Td"),
    ],
)
def test_a_hand_has_its_name_and_its_five_cards_in_order(hole, board, name, five):
    ranked = best("high", hole.split(), board.split())
    assert (ranked.name, " ".join(ranked.five)) == (name, five)
