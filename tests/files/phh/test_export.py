"""For a long run: EXPORT_HANDS=100 pytest tests/files/phh/test_export.py"""

import os
import random
import tomllib
from decimal import Decimal

import pytest
from click.testing import CliRunner
from pokerkit import HandHistory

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
    """The stacks that the file gives, once PokerKit and our own replay have both played to them."""
    stacks = [hand["finishing_stacks"] for hand in tomllib.loads(text, parse_float=Decimal).values()]
    for hand, expected in zip(HandHistory.loads_all(text), stacks, strict=True):
        steps = list(hand.state_actions)
        assert (steps[-1][0].status, steps[-1][0].stacks) == (False, expected), hand.dumps()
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
        ("hand; allin; call; fold; winner 1", "dealer's word"),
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
