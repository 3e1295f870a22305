import json
import random
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablectl.cli.replay import replay
from tablectl.model.card import DECK

REAL = Path(__file__).resolve().parents[4] / "shared" / "phh"
needs_real_hands = pytest.mark.skipif(
    not REAL.is_dir(), reason="the public hands in ../shared/phh are absent"
)

DEAL = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 QsQh"
BOARD = "d db 2c7d9h, d db 3c, d db 4d"
SHOW = "p1 sm -, p2 sm -, p3 sm -"
WALK = f"{DEAL}, p3 f, p1 f"
ALL_IN = f"{DEAL}, p3 cbr 100, p1 cc, p2 cc"


def phh(actions=WALK, **changes):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": actions.split(", "),
    } | changes
    lines = [f"{name} = {json.dumps(value)}\n" for name, value in fields.items() if value is not None]
    return "".join(lines).replace("Infinity", "inf").replace("NaN", "nan")


def run(*arguments):
    result = CliRunner().invoke(replay, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def run_json(*files):
    status, output = run(*files, "--json")
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="hand.phh", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return save


@needs_real_hands
@pytest.mark.parametrize(("name", "count"), [("pluribus.phhs", 2000), ("wsop-2023.phhs", 56)])
def test_real_hands_reach_their_recorded_stacks(name, count):
    hands = tomllib.loads((REAL / name).read_text()).values()
    _, lines = run_json(REAL / name)
    assert len(lines) == count
    for hand, line in zip(hands, lines, strict=True):
        assert line.get("finishing_stacks") == pytest.approx(hand["finishing_stacks"], abs=0.5), line


@needs_real_hands
@pytest.mark.parametrize(
    ("name", "stacks"),
    [
        ("dwan-ivey-2009.phh", [572_100, 1_997_500, 1_109_500]),
        ("antonius-blom-2009.phh", [1_937_923.75, 0]),
        ("phua-xuan-2019.phh", [489_000, 226_000, 684_000, 400_000, 0, 198_000]),
    ],
)
def test_real_hands_with_comments_cents_and_unknown_cards(name, stacks):
    status, [line] = run_json(REAL / name)
    assert (status, line["finishing_stacks"]) == (0, stacks)


HEADS_UP = {"antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 100]}
SHORT_OF_ANTE = {"antes": [5, 5, 5], "starting_stacks": [2, 100, 100]}
CHECKED_DOWN = f"{DEAL}, p3 cc, p2 cc, " + ", ".join(f"{deal}, p2 cc, p3 cc" for deal in BOARD.split(", "))
TIE = "d dh p2 AsKh, d dh p3 AhKs, p3 cbr 100, p1 f, p2 cc, p2 sm -, p3 sm -, " + BOARD
STUD = {"variant": "F7S", "antes": [1, 1, 1], "bring_in": 1, "small_bet": 4, "big_bet": 8}
THIRD = "d dh p1 ????Kd, d dh p2 ????2c, d dh p3 ????2d"
EIGHT_ALL_IN = STUD | {"antes": [1] * 8, "starting_stacks": [1] * 8}
SIX_EACH = ", ".join(f"d dh p{n + 1} {''.join(DECK[n:48:8])}" for n in range(8))
PLAYED = {
    "the lowest card brings in": (phh(f"{THIRD}, p2 pb, p3 f, p1 f", **STUD), [99, 102, 99]),
    "with no up cards the record says who opens": (phh("p3 pb, p1 cbr 4, p2 f, p3 f", **STUD), [103, 99, 98]),
    "S23 a common card": (
        phh(f"{SIX_EACH}, d db As, " + ", ".join(f"p{n} sm -" for n in range(1, 9)), **EIGHT_ALL_IN),
        [0, 0, 0, 0, 0, 0, 0, 8],
    ),
    "a big bet that is not twice the small": (
        phh(
            "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, p2 cc, d db 3c, p1 cbr 5, p2 cbr 10, p1 f",
            variant="FT",
            small_bet=2,
            big_bet=5,
        ),
        [93, 107, 100],
    ),
    "a walk": (phh(), [99, 101, 100]),
    "heads-up the lists are reversed": (phh("p2 f", **HEADS_UP), [101, 99]),
    "heads-up the ante is reversed too": (phh("p2 cbr 6, p1 f", **HEADS_UP | {"antes": [0, 3]}), [95, 105]),
    "a straddler acts last": (
        phh("p1 cc, p2 f, p3 cbr 8, p1 f", blinds_or_straddles=[1, 2, 4]),
        [96, 98, 106],
    ),
    "a newcomer's post is live": (phh("p3 cc, p1 f, p2 f", blinds_or_straddles=[1, 2, -2]), [99, 98, 103]),
    "antes alone": (
        phh("p1 cbr 2, p2 f, p3 f", antes=[1, 1, 1], blinds_or_straddles=[0, 0, 0]),
        [102, 99, 99],
    ),
    "a big-blind ante is dead": (phh("p3 cbr 4, p1 f, p2 f", antes=[0, 2, 0]), [99, 96, 105]),
    "S5 the blind comes before its ante": (
        phh(
            f"{DEAL}, p3 cc, p1 f, p2 sm -, p3 sm -, {BOARD}", antes=[0, 2, 0], starting_stacks=[100, 3, 100]
        ),
        [99, 6, 98],
    ),
    "untrimmed antes are all won": (phh(f"{CHECKED_DOWN}, {SHOW}", **SHORT_OF_ANTE), [12, 97, 93]),
    "trimmed antes are won in part": (
        phh(f"{CHECKED_DOWN}, {SHOW}", **SHORT_OF_ANTE, ante_trimming_status=True),
        [6, 103, 93],
    ),
    "side pots": (phh(f"{ALL_IN}, {SHOW}, {BOARD}", starting_stacks=[20, 50, 100]), [60, 60, 50]),
    "shows after the board": (phh(f"{ALL_IN}, {BOARD}, {SHOW}"), [300, 0, 0]),
    "a mucked hand cannot win": (phh(f"{ALL_IN}, p1 sm, p2 sm -, p3 sm -, {BOARD}"), [0, 300, 0]),
    "a board after the last muck": (phh(f"{ALL_IN}, p1 sm, p2 sm, {BOARD}"), [0, 0, 300]),
    "cards first seen at the showdown": (
        phh(f"d dh p3 Q???, p3 cbr 100, p1 cc, p2 f, p1 sm ????, {BOARD}, p1 sm 5c8c, p3 sm QsQh"),
        [0, 98, 202],
    ),
    "an odd chip": (phh(TIE), [99, 101, 100]),
    "an odd chip in cents": (phh(TIE, min_bet=2.0), [99, 100.5, 100.5]),
    "cents": (
        phh("p3 cbr 0.35, p1 f, p2 f", blinds_or_straddles=[0.05, 0.1, 0], min_bet=0.3 - 0.2),
        [99.95, 99.9, 100.15],
    ),
    "an unknown stack": (phh("p3 cbr 5000, p1 f, p2 f", starting_stacks=[9, 9, float("inf")]), [8, 7, None]),
    "comments and empty actions": (phh("# a walk, , p3 f # at once, p1 f"), [99, 101, 100]),
    "a short raise that covers the opponent": (
        phh("p3 f, p1 cbr 3, p2 f", starting_stacks=[100, 3, 100]),
        [102, 1, 100],
    ),
    "S9 a check by the last player with chips": (
        phh(f"{DEAL}, p3 f, p1 cc, p2 cc, p1 sm -, p2 sm -, {BOARD}", starting_stacks=[2, 100, 100]),
        [4, 98, 100],
    ),
    "wrong recorded stacks": (phh(finishing_stacks=[1, 2, 297]), [99, 101, 100]),
    "unusable extra fields": (phh(finishing_stacks="x", players=[1], _ours=3), [99, 101, 100]),
}


@pytest.mark.parametrize(("text", "stacks"), PLAYED.values(), ids=PLAYED)
def test_finishing_stacks(saved, text, stacks):
    path = saved(text)
    assert run_json(path) == (0, [{"file": str(path), "finishing_stacks": stacks}])
    assert run(path)[0] == 0


BROKEN = [
    (phh(variant="XX"), "Variant 'XX' cannot be replayed"),
    (phh(variant="FT"), "small_bet is missing"),
    (phh(**STUD | {"bring_in": 5}), "bring_in is more than small_bet"),
    (phh(**STUD | {"antes": [1] * 9, "starting_stacks": [9] * 9}), "too small for 9 players"),
    (phh(f"{THIRD}, p1 pb", **STUD), "Action 4, 'p1 pb': It is seat 2's turn"),
    (phh("p3 pb"), "No bring-in is due"),
    (phh("p3 sd"), "Nobody is drawing"),
    (phh("d dh p1 As2c", variant="NS"), "2c is no part of this game's deck"),
    (phh("d dh p1 2c3c4c5c7d, p3 f, p1 cc, p2 cc, p1 sd Ks", variant="N2L1D"), "p1 does not hold Ks"),
    (phh("p3 cbr 8", variant="PO"), "over the limit"),
    ("a = " + "[" * 100_000, "It is not valid TOML"),
    ("a." * 100_000 + "b = 1", "is not valid TOML"),
    (phh(variant=None), "No variant"),
    (phh(min_bet=None), "min_bet"),
    (phh(min_bet=0), "min_bet must be above 0"),
    (phh(min_bet=0.125), "two decimal places"),
    (phh(antes=[0, 0]), "antes lists 2"),
    (phh(antes=[0, "1", 0]), "antes[1]"),
    (phh(starting_stacks=[100, -1, 100]), "starting_stacks has -1"),
    (phh(starting_stacks=[100, float("nan"), 100]), "starting_stacks has nan"),
    (phh(starting_stacks=[100]), "2 to 10 players"),
    (phh("p1 f"), "Action 1, 'p1 f': It is seat 3's turn"),
    (phh("p4 f"), "There is no p4"),
    (phh("p3 cbr 3"), "Action 1, 'p3 cbr 3': That is under the minimum"),
    (phh("p3 cbr 101"), "more than the stack"),
    (phh("p3 cbr lots"), "'lots' is not an amount"),
    (phh("p3 f, p1 dances"), "Action 2, 'p1 dances': That is not a PHH action"),
    (phh("d dh p1 AsXx"), "not a run of cards"),
    (phh("d dh p1 AsKsQs"), "more than 2 cards"),
    (phh("d dh p1 AsKs, d dh p2 As2c"), "As is dealt twice"),
    (phh(f"{ALL_IN}, d db As2c3c"), "As is dealt twice"),
    (phh(f"{ALL_IN}, p1 sm 2c2d"), "p1 was dealt other cards"),
    (phh("p3 cc, d db 2c3c4c"), "0 are due, with p1 to act"),
    (phh("p3 cc, p1 cc, p2 cc, p1 cc"), "the flop, which has not been dealt"),
    (phh(f"{WALK}, p2 cc"), "already over"),
    (phh(f"{ALL_IN}, p1 cc"), "already over"),
    (phh("p3 f"), "p1 still to act"),
    (phh(f"{ALL_IN}, {SHOW}"), "needs the whole board"),
    (phh(f"{ALL_IN}, {BOARD}, p1 sm -, p3 sm -"), "no cards from p2"),
    (phh(f"p3 cbr 100, p1 cc, p2 f, {BOARD}, p1 sm ????, p3 sm QsQh"), "no cards from p1"),
    (phh() + "min_bet = 2", "not valid TOML"),
    ("", "no hands in it"),
]


@pytest.mark.parametrize(("text", "reason"), BROKEN, ids=[reason for _, reason in BROKEN])
def test_a_broken_hand_is_explained(saved, text, reason):
    path = saved(text)
    status, [line] = run_json(path)
    assert (status, set(line)) == (1, {"file", "error"})
    assert line["error"].startswith(str(path))
    assert reason in line["error"]


def test_the_rest_still_run_after_a_broken_hand_or_file(saved, tmp_path):
    hands = [phh(), phh("p3 f, p2 f"), phh().replace('"NT"', '"NT'), phh()]
    many = saved("".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1)), "night.phhs")
    status, lines = run_json(tmp_path / "absent.phh", many, saved(phh()))
    assert status == 1
    assert ["error" in line for line in lines] == [True, False, True, True, False, False]
    assert "no such file" in lines[0]["error"]
    assert "night.phhs, hand 2: Action 2, 'p2 f'" in lines[2]["error"]
    assert "night.phhs, hand 3: It is not valid TOML" in lines[3]["error"]
    assert "line 16" in lines[3]["error"]


def test_two_files_joined_together_keep_all_their_hands(saved):
    status, lines = run_json(saved(f"[1]\n{phh()}[2]\n{phh()}" * 2, "joined.phhs", "utf-16"))
    assert (status, len(lines)) == (0, 4)


def test_the_account_names_players_and_hands_and_compares_with_the_record(saved):
    actions, names = f"{ALL_IN}, {SHOW}, {BOARD}", ["Zoë", "Bo", "Cy"]
    right = saved(phh(actions, players=names, finishing_stacks=[300, 0, 0]), "right.phh")
    wrong = saved(phh(actions, finishing_stacks=[299, 1, 0]), "wrong.phh")
    status, output = run(right, wrong, saved(phh()), saved(phh("p1 f"), "broken.phh"))
    assert status == 1
    assert "Zoë 300 +200 Pair of aces (As Ah 9h 7d 4d)" in " ".join(output.split())
    assert "DIFFER from the recorded stacks: 299; 1; 0." in output
    assert "Hands replayed: 3. Failed: 1.\nRecorded stacks: 1 match, 1 differ, 1 not given." in output


def test_a_garbled_hand_is_refused_or_keeps_its_chips(saved):
    rng = random.Random(1)
    actions = (
        f"{DEAL}, p3 cbr 6, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 94, p2 cc, p3 cc, {SHOW}, d db 3c, d db 4d"
    )
    extras = ["p1 sm", "p2 sm", "p3 sm", "p2 f", "p3 cbr 0", "d db ??", "p1 sm ??As"]
    hands = []
    for number in range(500):
        garbled = actions.split(", ")
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(garbled))
            garbled[at : at + rng.randint(0, 1)] = rng.sample(garbled + extras, rng.randint(0, 1))
        hands.append(f"[{number}]\n{phh(', '.join(garbled))}")
    _, lines = run_json(saved("".join(hands), "garbled.phhs"))
    totals = [sum(line["finishing_stacks"]) for line in lines if "error" not in line]
    assert len(lines) == 500
    assert 50 < len(totals) < 450
    assert set(totals) == {300}
