"""Every ranking against a naive evaluator, PokerKit, and brute force for the joker."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pokerkit
import pytest

from tablectl.model.card import ACES_LOW, DECK, JOKER, RANKS, SUITS
from tablectl.rules.ranking.best_hand import best, measure, showing

LOWS = ["ace-to-five", "ace-to-five-8", "ace-to-six", "ace-to-six-8", "deuce-to-seven"]
HIGHS = ["high", "short-deck"]
SHAPES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), "straight", "flush", (3, 2), (4, 1), "both"]


def deck_of(ranking):
    return [card for card in DECK if ranking != "short-deck" or card[0] not in "2345"]


def classes(ranking, size):
    """One hand for each set of ranks, and another of one suit where there can be."""
    ranks = list(dict.fromkeys(card[0] for card in deck_of(ranking)))
    mixed = [chosen for chosen in combinations_with_replacement(ranks, size) if chosen.count(chosen[0]) < 5]
    return [[rank + SUITS[place % 4] for place, rank in enumerate(chosen)] for chosen in mixed] + [
        [rank + "s" for rank in chosen] for chosen in combinations(ranks, size)
    ]


def grouped(cards, order):
    groups = sorted(((n, order.index(r)) for r, n in Counter(c[0] for c in cards).items()), reverse=True)
    return tuple(n for n, _ in groups), [rank for _, rank in groups]


def naive_low(ranking, five):
    """The greater wins, and None does not qualify."""
    shape, ranks = grouped(five, RANKS if ranking == "deuce-to-seven" else ACES_LOW)
    if len(ranks) == 5 and not ranking.startswith("ace-to-five"):
        straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in five}) == 1
        shape = "both" if straight and flush else "straight" if straight else "flush" if flush else shape
    if ranking.endswith("-8") and (shape != SHAPES[0] or ACES_LOW[ranks[0]] in "9TJQK"):
        return None
    return tuple(-number for number in (SHAPES.index(shape), *ranks))


def naive_badugi(cards):
    return max(
        (size, *sorted(-ACES_LOW.index(card[0]) for card in group))
        for size in range(1, 5)
        for group in combinations(cards, size)
        if len({card[0] for card in group}) == len({card[1] for card in group}) == size
    )


def assert_same_order(pairs):
    """Of (our strength, another's): they tie the same hands and put the rest in the same order."""
    assert all((ours is None) == (theirs is None) for ours, theirs in pairs)
    ordered = sorted((pair for pair in pairs if pair[0] is not None), key=lambda pair: pair[0])
    assert ordered[0][0] < ordered[-1][0]
    for (a, theirs_a), (b, theirs_b) in pairwise(ordered):
        assert theirs_a == theirs_b if a == b else theirs_a < theirs_b


def greatest(strengths):
    return max((strength for strength in strengths if strength is not None), default=None)


@pytest.mark.parametrize("ranking", LOWS)
def test_d13_every_class_of_low_is_in_the_naive_order(ranking):
    assert_same_order(
        [(measure(ranking, five, ()), naive_low(ranking, five)) for five in classes(ranking, 5)]
    )


def test_badugi_is_in_the_naive_order():
    rng = random.Random(1)
    hands = [rng.sample(deck, 4) for deck in (DECK, DECK[:12], DECK[::4]) for _ in range(500)]
    assert_same_order([(measure("badugi", hand, ()), naive_badugi(hand)) for hand in hands])


@pytest.mark.parametrize(
    ("ranking", "hand_type", "in_hole", "on_board", "from_hole"),
    [
        ("high", pokerkit.OmahaHoldemHand, 4, 4, 2),
        ("short-deck", pokerkit.ShortDeckHoldemHand, 2, 5, None),
        ("ace-to-five", pokerkit.RegularLowHand, 7, 0, None),
        ("ace-to-five-8", pokerkit.EightOrBetterLowHand, 7, 0, None),
        ("ace-to-five-8", pokerkit.OmahaEightOrBetterLowHand, 4, 5, 2),
        ("badugi", pokerkit.BadugiHand, 4, 0, None),
    ],
)
def test_random_hands_are_in_pokerkits_order(ranking, hand_type, in_hole, on_board, from_hole):
    rng = random.Random(2)
    pairs = []
    for _ in range(60):
        cards = rng.sample(deck_of(ranking), in_hole + on_board)
        hole, board = cards[:in_hole], cards[in_hole:]
        theirs = hand_type.from_game_or_none("".join(hole), "".join(board))
        pairs.append((measure(ranking, hole, board, from_hole), theirs))
    assert_same_order(pairs)


@pytest.mark.parametrize(
    ("ranking", "hand_type"),
    [("short-deck", pokerkit.ShortDeckHoldemHand), ("deuce-to-seven", pokerkit.StandardLowHand)],
)
def test_every_class_is_in_pokerkits_order(ranking, hand_type):
    hands = classes(ranking, 5)
    assert_same_order([(measure(ranking, five, ()), hand_type("".join(five))) for five in hands])


@pytest.mark.parametrize("ranking", [*HIGHS, *LOWS, "badugi"])
def test_d12_the_joker_is_the_best_card_not_already_in_its_hand(ranking):
    rng = random.Random(3)
    deck = deck_of(ranking)
    if ranking == "badugi":
        hands = [rng.sample(some, 3) for some in (deck, deck[:8] + deck[-4:]) for _ in range(50)]
    else:
        every = [four for four in classes(ranking, 4) if four[0][0] != four[3][0] or ranking in LOWS]
        # The joker's choice is hardest where it could make a straight.
        runs = [four for four in every if len({c[0] for c in four} & set("A234567")) == 4]
        hands = rng.sample(every, 300) + runs
    for rest in hands:
        expected = greatest(measure(ranking, [*rest, card], ()) for card in deck if card not in rest)
        assert measure(ranking, [JOKER, *rest], ()) == expected, rest


@pytest.mark.parametrize("ranking", HIGHS)
def test_d12_five_of_a_kind_beats_a_royal_flush(ranking):
    ranks = dict.fromkeys(card[0] for card in deck_of(ranking))
    hands = [["As", "Ks", "Qs", "Js", "Ts"], *([JOKER, *(rank + suit for suit in SUITS)] for rank in ranks)]
    assert all(measure(ranking, a, ()) < measure(ranking, b, ()) for a, b in pairwise(hands))


@pytest.mark.parametrize("ranking", HIGHS)
def test_d12_a_double_ace_flush_is_a_setting(ranking):
    def rank(text, allowed):
        return best(ranking, text.split(), (), double_ace_flush=allowed)

    assert rank("joker Ah Jh 7h 6h", False).five == ("Ah", "joker", "Jh", "7h", "6h")
    assert rank("joker Ah Jh 7h 6h", False).strength == rank("As Ks Js 7s 6s", False).strength
    assert rank("joker Ah Jh 7h 6h", True).name == "Flush, double-ace high"
    upwards = ["joker Kh Qh Jh 8h", "As Ks Qs Js 9s", "joker Ah Jh 7h 6h", "joker Ah Qh 7h 6h"]
    upwards += ["6c 6d 6h 7c 7d" if ranking == "high" else "6c 6d 6h 6s 7d", "joker Ah Kh Qh Jh"]
    assert all(rank(a, True).strength < rank(b, True).strength for a, b in pairwise(upwards))


@pytest.mark.parametrize("ranking", HIGHS + LOWS)
@pytest.mark.parametrize("from_hole", [None, 2])
def test_the_best_hand_is_the_best_five_that_may_play(ranking, from_hole):
    rng = random.Random(4)
    whole = deck_of(ranking)
    decks = whole, [c for c in whole if c[0] in "A234678"], [c for c in whole if c[1] in "hs"]
    for _ in range(150):
        in_hole = 4 if from_hole else 2
        cards = rng.sample(rng.choice(decks), in_hole + rng.randint(3, 5))
        if rng.random() < 0.6:
            cards[rng.randrange(len(cards))] = JOKER
        hole, board, double_ace = cards[:in_hole], cards[in_hole:], rng.random() < 0.5
        fives = [f for f in combinations(cards, 5) if from_hole in (None, len(set(f) & set(hole)))]
        expected = greatest(measure(ranking, five, (), None, double_ace) for five in fives)

        assert measure(ranking, hole, board, from_hole, double_ace) == expected, cards
        ranked = best(ranking, hole, board, from_hole, double_ace)
        assert (ranked and ranked.strength) == expected, cards
        if ranked:
            assert set(ranked.five) in map(set, fives), cards
            assert measure(ranking, ranked.five, (), None, double_ace) == expected, cards


@pytest.mark.parametrize(
    ("ranking", "cards", "name", "five"),
    [
        ("high", "9c joker 9d 9h 9s Ac", "Five of a kind, nines", "9c 9d 9h 9s joker"),
        ("high", "joker Ad Kd Jd Td 2c", "Royal flush", "Ad Kd joker Jd Td"),
        ("high", "joker Ac 2d 4h 5s Kc", "Straight, five high", "5s 4h joker 2d Ac"),
        ("high", "joker 4c 4d Kh Ks", "Full house, kings full of fours", "Kh Ks joker 4c 4d"),
        ("high", "joker 2c 7d 9h Ks", "Pair of kings", "Ks joker 9h 7d 2c"),
        ("short-deck", "Ac 6d 7h 8s 9c Kd", "Straight, nine high", "9c 8s 7h 6d Ac"),
        ("short-deck", "6c 6d 6h Ac Ad", "Full house, sixes full of aces", "6c 6d 6h Ac Ad"),
        ("ace-to-five", "Ac 2c 3c 4c 5c Kd", "5-4-3-2-A low", "5c 4c 3c 2c Ac"),
        ("ace-to-five", "Ac Ad 2c 2d Tc Td Kh", "Pair of aces", "Ac Ad Kh Tc 2c"),
        ("ace-to-five-8", "Ac 2d 4h 6s 8c Kd Kh", "8-6-4-2-A low", "8c 6s 4h 2d Ac"),
        ("ace-to-six", "Ac 2d 3h 4s joker", "6-4-3-2-A low", "joker 4s 3h 2d Ac"),
        ("ace-to-six", "Ac 2d 3h 4s 5c", "Straight, five high", "5c 4s 3h 2d Ac"),
        ("ace-to-six", "Ac Td Jh Qs Kc", "K-Q-J-10-A low", "Kc Qs Jh Td Ac"),
        ("ace-to-six-8", "2c 3c 4c 5c joker", "7-5-4-3-2 low", "joker 5c 4c 3c 2c"),
        ("deuce-to-seven", "Ac 2d 3h 4s 5c", "A-5-4-3-2 low", "Ac 5c 4s 3h 2d"),
        ("deuce-to-seven", "7c 2c 3c 4c 5c", "Flush, seven high", "7c 5c 4c 3c 2c"),
        ("badugi", "Ac 2d joker 7s", "7-3-2-A badugi", "7s joker 2d Ac"),
        ("badugi", "2c 4d 7h 9h", "Three-card 7-4-2", "7h 4d 2c"),
        ("badugi", "Ac Ad 5c 6d", "Two-card 5-A", "5c Ad"),
        ("badugi", "Kc Tc Qc Jc", "One-card 10", "Tc"),
    ],
)
def test_a_hand_has_its_name_and_its_cards_in_order(ranking, cards, name, five):
    ranked = best(ranking, cards.split(), ())
    assert (ranked.name, " ".join(ranked.five)) == (name, five)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("low", [False, True])
def test_up_cards_rank_by_pairs_and_ranks_alone(size, low):
    def naive(cards):
        shape, ranks = grouped(cards, ACES_LOW if low else RANKS)
        return [-number if low else number for number in (*shape, *ranks)]

    assert_same_order([(showing(cards, low=low), naive(cards)) for cards in classes("high", size)])
    for rest in classes("high", size - 1)[::7] if size > 1 else [[]]:
        expected = max(showing([*rest, card], low=low) for card in DECK if card not in rest)
        assert showing([JOKER, *rest], low=low) == expected, rest
