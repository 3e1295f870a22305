"""For a long run: EXPORT_HANDS=100 pytest tests/files/phh/test_export.py"""

import os
import random
import tomllib
from decimal import Decimal

import pytest
from click.testing import CliRunner
from pokerkit import CheckingOrCalling, ChipsPushing, Folding, HandHistory

from tablectl.cli.export import export
from tablectl.files.phh.export import export_phh
from tablectl.files.phh.history import VARIANTS
from tablectl.files.phh.outcomes import replay_file
from tablectl.files.script import parse_line
from tablectl.model.card import DECK
from tablectl.rules.poker import limits
from tablectl.rules.table.step import history
from tablectl.runtime.session import Session
from tests.support.game import Game, house_with, table

pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt", "ignore:There is no reason")

HANDS = int(os.environ.get("EXPORT_HANDS", "8"))
SEATED = "blinds 25 50; seat 1 Zoë 1000; seat 2 Bob 1000; seat 3 Cy 1000; button 3"
CHECKED = "card 5c 2c 7d 9h; check; check; card 6c 3c; check; check; card 8c Jd; check; check"


def exported(folder, script):
    """While the night is still open."""
    with Session(folder) as session:
        session.open_house(house_with("standard"))
        for line in f"{SEATED}; {script}".split(";"):
            session.submit(parse_line(line))
        before = [file.read_bytes() for file in sorted(folder.iterdir()) if not file.name.endswith("-shm")]
        result = CliRunner().invoke(export, ["--data", folder, "--format", "phh"], catch_exceptions=False)
        assert before == [f.read_bytes() for f in sorted(folder.iterdir()) if not f.name.endswith("-shm")]
    assert result.exit_code == 0
    return result


def read_back(text, tmp_path):
    """The stacks that the file gives, once replay has played to them and PokerKit has made the same bets."""
    stacks = [hand["finishing_stacks"] for hand in tomllib.loads(text, parse_float=Decimal).values()]
    for hand in HandHistory.loads_all(text):
        assert min(*hand.antes, *hand.winnings, *(hand.blinds_or_straddles or ())) >= 0
        state = list(hand.state_actions)[-1][0]
        # It fills in the turns that a record lacks, so a wrong order of play would show as extra ones.
        turns = [each for each in state.operations if isinstance(each, Folding | CheckingOrCalling)]
        assert len(turns) == sum(action.endswith((" f", " cc")) for action in hand.actions), hand.dumps()
        pushed = [each.amounts for each in state.operations if isinstance(each, ChipsPushing)]
        unpaid = [stack - sum(each[n] for each in pushed) for n, stack in enumerate(state.stacks)]
        ours = [stack - won for stack, won in zip(hand.finishing_stacks, hand.winnings, strict=True)]
        # It counts a bet that nobody called as won.
        assert not state.status and (unpaid == ours or state.stacks == hand.finishing_stacks), hand.dumps()
        shown = not any(" sm " in action and "??" in action for action in hand.actions)
        if shown and not hand.user_defined_fields.keys() - {"_posted"}:
            assert state.stacks == hand.finishing_stacks, hand.dumps()
    path = tmp_path / "night.phhs"
    path.write_text(text, encoding="utf-8")
    assert [outcome.stacks for outcome in replay_file(path)] == [[100 * s for s in each] for each in stacks]
    return stacks


def test_a_corrected_winner_is_exported_and_an_undone_correction_is_not(tmp_path):
    wrong = f"hand; card As Ks Qs Ah Kh Qh; fold; call; check; {CHECKED}; confirm on; show all"
    wrong += "; winner 2; hand"
    corrected = exported(tmp_path / "a", f"{wrong}; correct winner 1; misdeal; hand").stdout
    assert read_back(corrected, tmp_path) == [[1050, 950, 1000]]
    assert '"Zoë": 1,000 to 950' in exported(tmp_path / "b", f"{wrong}; correct winner 1; undo").stdout


def test_hidden_cards_change_no_byte(tmp_path):
    texts = [
        exported(
            tmp_path / a, f"hand; card As {a} {b} Ah {c} {d}; fold; call; check; {CHECKED}; show 1; muck 2"
        ).stdout
        for a, b, c, d in (("Ks", "Qs", "Kh", "Qh"), ("4d", "Ts", "4h", "Td"))
    ]
    assert texts[0] == texts[1]
    assert '"d dh p1 AsAh", "d dh p2 ????", "d dh p3 ????"' in " ".join(texts[0].split())
    assert read_back(texts[0], tmp_path) == [[1050, 950, 1000]]


def test_each_ended_hand_comes_once_as_it_last_stood(tmp_path):
    script = "hand; fold; fold; hand; undo; show 2 As Ah; " + "hand; fold; fold; " * 12 + "hand; call"
    text = exported(tmp_path / "night", script).stdout
    hands = list(tomllib.loads(text).values())
    assert [hand["hand"] for hand in hands] == list(range(1, 14))
    assert "d dh p2 AsAh" in hands[0]["actions"]
    assert len(read_back(text, tmp_path)) == 13


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("hand; allin; call; fold; winner 1", "board is not known"),
        ("hand; kill 3; fold", "killed hand"),
        ("hand draw; fold; fold", "no variant for Five-card draw"),
        ("hand; call; abandon", "called off"),
    ],
)
def test_a_hand_that_is_left_out_is_counted_and_named(tmp_path, script, reason):
    result = exported(tmp_path, script)
    assert "Hands written: 0. Left out: 1." in result.stderr
    assert reason in result.stderr
    assert result.stdout.startswith("# Left out: table 1, hand 1, ")
    assert '"Zoë": 1,000 to' in result.stdout
    assert tomllib.loads(result.stdout) == {}


def written(game, tmp_path):
    """Its last hand."""
    record = history(game.session.night.table)[-1]
    text, _ = export_phh([record])
    assert read_back(text, tmp_path) == [[Decimal(p.ended_with) / 100 for p in record.players]], text
    return tomllib.loads(text)["1"]


ROYAL = "board As Ks Qs Js Ts"
TO_THE_RIVER = "check round; check round; check round"


def test_a_split_keeps_its_odd_chip(tmp_path):
    script = f"hand; call; fold; check; {TO_THE_RIVER}; {ROYAL}; show 2 2c 3d; show 3 2d 3c"
    hand = written(Game(f"{SEATED}; {script}"), tmp_path)
    assert (hand["finishing_stacks"], hand["winnings"]) == ([975, 1025, 1000], [0, 75, 50])
    assert "_dealer_paid" not in hand


def test_a_raked_hand_gives_its_winnings_after_the_rake(tmp_path):
    script = (
        "seat 1 A 100; seat 2 B 100; seat 3 C 100; button 3; hand; raise 20; call; call; bet 9; fold rest"
    )
    hand = written(Game(script, house="home", overrides="[cash]\nrake_percent = 5"), tmp_path)
    assert (hand["finishing_stacks"], hand["winnings"]) == ([137, 80, 80], [57, 0, 0])
    assert "_dealer_paid" not in hand


@pytest.mark.parametrize(
    ("script", "winnings"),
    [
        (f"hand; call; call; check; {TO_THE_RIVER}; {ROYAL}; winner 2", [0, 150, 0]),
        (f"hand; call; call; check; {TO_THE_RIVER}; {ROYAL}; winner 2 3", [0, 75, 75]),
        (f"hand; allin; call; call; {ROYAL}; winner 1", [3000, 0, 0]),
        (f"hand plo; call; call; check; {TO_THE_RIVER}; {ROYAL}; winner 2", [0, 150, 0]),
    ],
)
def test_a_pot_given_on_the_dealers_word(tmp_path, script, winnings):
    assert written(Game(f"{SEATED}; {script}"), tmp_path)["winnings"] == winnings


NEWCOMER = (
    "seat 1 A 100; seat 2 B 100; seat 3 C 100; seat 4 D 100; seat 6 F 100; button 6; hand; fold rest; "
    "seat 5 New 100; force stack New {} because a count; post 5; hand"
)


@pytest.mark.parametrize(
    ("stack", "script", "ante"),
    [
        (100, "call; check; fold; raise 10; fold rest", 0),
        (100, "raise 6; fold; fold rest", 0.5),
        (100, "raise 6; call; raise 20; fold rest", 0),
        (100, "fold; raise 6; fold rest", 0),
        (100, "straddle 4; call; raise 20; fold rest", 0),
        (0.5, f"raise 6; call; fold; fold; fold; {TO_THE_RIVER}; {ROYAL}; winner 5; winner 4", 0),
    ],
)
def test_a_newcomers_post_is_no_blind_and_leaves_the_order_of_play(tmp_path, stack, script, ante):
    hand = written(Game(f"{NEWCOMER.format(stack)}; {script}", house="home"), tmp_path)
    new = hand["players"].index("New")
    assert (hand["blinds_or_straddles"][new], hand["antes"][new], hand["_posted"][new]) == (0, ante, 0.5)


def test_the_first_releases_negative_blind_is_still_read(tmp_path):
    (path := tmp_path / "old.phh").write_text(
        "variant = 'NT'\nantes = [0, 0, 0, 0]\nblinds_or_straddles = [1, 2, 0, -2]\nmin_bet = 2\n"
        "starting_stacks = [9, 9, 9, 9]\nactions = ['p3 f', 'p4 cc', 'p1 f', 'p2 cbr 4', 'p4 f']"
    )
    assert [each.stacks for each in replay_file(path)] == [[800, 1200, 900, 700]]


def random_record(rng, name):
    stacks = [25 * rng.randint(1, rng.choice([12, 60, 200])) for _ in range(rng.randint(2, 6))]
    overrides = rng.choice(["", '[betting]\nante_from = "big-blind"'])
    blinds = rng.choice(["25 50", "50 100 25"])
    game = table(*stacks, then=f"hand {name}", blinds=blinds, overrides=overrides)
    deck = rng.sample(game.session.night.table.state.hand.game.deck, 36)
    deck += [card for card in DECK if card not in deck]
    board, street = deck[:5], None
    size = game.session.night.table.state.hand.game.hand_size()
    cards = {seat: deck[5 + size * (seat - 1) :][:size] for seat in range(1, len(stacks) + 1)}
    while (hand := game.session.night.table.state.hand).in_play:
        if street != (street := (hand.street, hand.stage)):
            if due := hand.game.board_size(hand.streets_due - 1):
                game.play(f"board {' '.join(board[:due])}")
            for player in hand.live if hand.game.is_stud else ():
                game.play(f"hole {player.seat} {' '.join(cards[player.seat][: len(hand.held(player))])}")
        elif hand.stage == "drawing":
            game.play(f"draw {rng.randint(0, 2)}")
        elif hand.stage == "showdown":
            seat = next(player.seat for player in hand.live if not player.shown)
            if rng.random() < 0.8 or game.attempt(f"muck {seat}"):
                game.play(f"show {seat} {' '.join(cards[seat])}")
        else:
            player = hand.player(hand.to_act)
            moves = ["call", "call", "fold"] if limits.to_call(hand, player) else ["check"] * 3
            if allowed := limits.raise_range(hand, player):
                moves.append(f"raise {rng.choice(allowed) // 100}")
            game.attempt(rng.choice(moves))
    return history(game.session.night.table)[-1]


@pytest.mark.parametrize("name", VARIANTS.values())
def test_pokerkit_and_replay_play_random_hands_to_the_tables_stacks(tmp_path, name):
    rng = random.Random(name)
    text, notes = export_phh([random_record(rng, name) for _ in range(HANDS)])
    assert len(read_back(text, tmp_path)) >= HANDS / 3, notes


@pytest.mark.parametrize(
    ("players", "script", "left_out"),
    [
        (4, "straddle 3; straddle 4; call; fold; raise 20; fold rest", ""),
        (5, "straddle 3; straddle 4; call; fold; fold; call; raise 20; fold rest", ""),
        (4, "straddle 4; call; fold; call; raise 20; fold rest", ""),
        (2, "straddle 2; call; raise 20; fold", ""),
        (3, "fold; chop", "chopped blinds"),
        (2, "allin; call; run twice; winner 1", "run twice"),
    ],
)
def test_a_home_games_hands_are_written_right_or_left_out(tmp_path, players, script, left_out):
    seats = "; ".join(f"seat {n} P{n} 50" for n in range(1, players + 1))
    game = Game(f"{seats}; button {players}; hand; {script}", house="home")
    text, _ = export_phh(history(game.session.night.table))
    if left_out:
        assert f"PHH cannot express: {left_out}" in text and not tomllib.loads(text)
    else:
        assert len(read_back(text, tmp_path)) == 1, text
