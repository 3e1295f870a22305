import json
import tomllib
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner
from pokerkit import HandHistory

from tablectl.cli.main import main
from tablectl.files.script import parse_line
from tablectl.runtime.session import Session
from tests.support.game import house_with

REAL = Path(__file__).resolve().parents[4] / "shared" / "phh"
KEYS = ("hands", "vpip", "pfr", "showdowns", "net")
THREE = "blinds 1 2; seat 1 Ann 100; seat 2 Bob 100; seat 3 Cy 100; button 3"
TO_THE_RIVER = "check round; check round; check round; board 2c 7d 9h 3s Jd"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def figures(result):
    lines = [json.loads(line, parse_float=Decimal) for line in result.stdout.splitlines()]
    return {line["name"]: tuple(line[key] for key in KEYS) for line in lines}


def count_from_the_text(hand, totals):
    """Uses nothing of tablectl's."""
    numbers = range(len(hand["starting_stacks"]))
    bets = list(hand.get("blinds_or_straddles") or [0 for _ in numbers])[:: -1 if len(numbers) == 2 else 1]
    called, raised, folded, first_round, begun = set(), set(), set(), True, False
    for who, verb, *rest in filter(None, (line.split("#")[0].split() for line in hand["actions"])):
        if who == "d" or verb == "sd":
            first_round &= not begun
            continue
        n, begun = int(who[1:]) - 1, True
        if verb == "f":
            folded.add(n)
        elif first_round and verb == "pb":
            bets[n] = hand["bring_in"]
        elif first_round and verb == "cbr":
            bets[n] = Decimal(rest[0])
            raised.add(n)
        elif first_round and verb == "cc" and bets[n] < max(bets):
            bets[n] = max(bets)
            called.add(n)
    for n, name in enumerate(hand["players"]):
        at_showdown = n not in folded and len(numbers) - len(folded) > 1
        totals[name].update(hands=1, vpip=n in called | raised, pfr=n in raised, showdowns=at_showdown)
        totals[name]["net"] += hand["finishing_stacks"][n] - hand["starting_stacks"][n]


@pytest.mark.skipif(not REAL.exists(), reason="needs the real hands in ../shared/phh")
def test_real_hands_match_an_independent_count():
    paths, totals = sorted(REAL.glob("*.phh*")), defaultdict(Counter)
    for path in paths:
        text = path.read_text("utf-8")
        found = tomllib.loads(text, parse_float=Decimal)
        if path.suffix == ".phh":
            # These record no result, and one has an unknown stack.
            text = text.replace("inf,", "9000000,").replace("inf]", "9000000]")
            state = list(HandHistory.loads(text))[-1]
            found = {1: found | {"starting_stacks": state.starting_stacks, "finishing_stacks": state.stacks}}
        for hand in found.values():
            count_from_the_text(hand, totals)
    result = run("stats", *paths, "--json")
    assert result.exit_code == 0
    assert figures(result) == {name: tuple(each[key] for key in KEYS) for name, each in totals.items()}
    assert sum(each["hands"] for each in totals.values()) > 12_000


def night(folder, script, overrides="", house="standard"):
    with Session(folder) as session:
        session.open_house(house_with(house, overrides))
        for line in script.split(";"):
            session.submit(parse_line(line))
    return figures(run("stats", "--data", folder, "--json"))


def exported(folder):
    (path := folder / "night.phhs").write_bytes(run("export", "--data", folder).stdout_bytes)
    return figures(run("stats", path, "--json"))


@pytest.mark.parametrize(
    ("script", "ann", "bob", "cy"),
    [
        ("hand; fold; fold", (1, 0, 0, 0, -1), (1, 0, 0, 0, 1), (1, 0, 0, 0, 0)),
        ("hand; fold; fold; show 2 As Ah", (1, 0, 0, 0, -1), (1, 0, 0, 0, 1), (1, 0, 0, 0, 0)),
        ("hand; fold; call; check; bet 2; fold", (1, 1, 0, 0, 2), (1, 0, 0, 0, -2), (1, 0, 0, 0, 0)),
        ("hand; raise 6; raise 20; fold; fold", (1, 1, 1, 0, 8), (1, 0, 0, 0, -2), (1, 1, 1, 0, -6)),
        (
            "hand; straddle 3; call; fold; check; bet 4; fold",
            *((1, 1, 0, 0, 6), (1, 0, 0, 0, -2), (1, 0, 0, 0, -4)),
        ),
        (
            f"hand; fold; call; check; {TO_THE_RIVER}; show 1 As Ah; muck 2",
            *((1, 1, 0, 1, 2), (1, 0, 0, 1, -2), (1, 0, 0, 0, 0)),
        ),
        (
            "hand; misdeal; hand; raise 6; undo; fold; fold; hand; undo; hand; call; abandon",
            *((1, 0, 0, 0, -1), (1, 0, 0, 0, 1), (1, 0, 0, 0, 0)),
        ),
        (
            f"hand; fold; call; check; {TO_THE_RIVER}; winner 1; hand; correct winner 2",
            *((1, 1, 0, 1, -2), (1, 0, 0, 1, 2), (1, 0, 0, 0, 0)),
        ),
        (
            "hand stud; hole 1 ?? ?? 2c; hole 2 ?? ?? Kd; hole 3 ?? ?? Qs; call; raise 2; call; fold; "
            "hole 2 ?? ?? Kd Kh; hole 3 ?? ?? Qs 4h; bet 2; fold",
            *((1, 0, 0, 0, -1), (1, 1, 1, 0, 3), (1, 1, 0, 0, -2)),
        ),
    ],
)
def test_a_night_and_its_export_count_alike(tmp_path, script, ann, bob, cy):
    rules = "[betting]\nstraddle = 2\n[chips]\nsmallest = 1"
    assert night(tmp_path, f"{THREE}; {script}", rules) == {"Ann": ann, "Bob": bob, "Cy": cy}
    assert exported(tmp_path) == {"Ann": ann, "Bob": bob, "Cy": cy}


def test_a_post_is_no_call_and_chopped_blinds_are_no_showdown(tmp_path):
    seats = "; ".join(f"seat {n} P{n} 100" for n in (1, 2, 3, 4, 6))
    script = f"{seats}; button 6; hand; fold rest; seat 5 New 100; post 5; hand; call; check; fold; raise 9"
    script += "; fold rest"
    assert night(tmp_path, script, "", "home")["New"] == exported(tmp_path)["New"] == (1, 0, 0, 0, -0.5)
    chopped = night(tmp_path / "b", "seat 1 A 50; seat 2 B 50; seat 3 C 50; hand; fold; chop", "", "home")
    assert set(chopped.values()) == {(1, 0, 0, 0, 0)}


def test_hands_follow_a_player_whose_name_is_corrected_even_to_anothers(tmp_path):
    script = "seat 1 Ann 1000; seat 2 Bob 1000; button 1; blinds 25 50; hand; raise 200; fold; hand; fold"
    script += "; rename 1 Zed; rename 2 Ann; rename 1 Bob; hand; fold"
    assert night(tmp_path, script) == {"Bob": (3, 1, 1, 0, 50), "Ann": (3, 0, 0, 0, -50)}


def hand(actions, **more):
    fields = {"variant": "NT", "antes": [0, 0], "blinds_or_straddles": [1, 2], "min_bet": 2}
    fields |= {"starting_stacks": [100, 100], "actions": actions.split("; "), **more}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())


@pytest.mark.parametrize(
    ("text", "nets"),
    [
        (hand("p2 cbr 100; p1 cc", finishing_stacks=[195, 0]), (95, -100)),
        (hand("p2 cbr 100; p1 cc", winnings=[0, 195]), (-100, 95)),
        (hand("p2 f", finishing_stacks=[7, 193], players=["", ""]), (1, -1)),
    ],
)
def test_a_recorded_result_counts_only_where_the_play_bears_it_out(tmp_path, text, nets):
    (path := tmp_path / "a.phh").write_text(text)
    found = figures(run("stats", path, "--json"))
    assert (found["p1"][-1], found["p2"][-1]) == nets


def test_a_broken_hand_is_named_and_the_rest_count(tmp_path):
    hands = [hand("p1 f"), hand("p2 f", players=["A", "B"]), hand("p2 f", players=["A"]), hand("p2 cc")]
    (path := tmp_path / "a.phhs").write_text("".join(f"[{n}]\n{text}" for n, text in enumerate(hands, 1)))
    result = run("stats", path, tmp_path / "absent.phh", "--json")
    assert (result.exit_code, figures(result)) == (1, {"A": (1, 0, 0, 0, 1), "B": (1, 0, 0, 0, -1)})
    assert all(said in result.stderr for said in ("hand 1: Action 1", "hand 3: players", "hand 4", "absent"))
    assert "A 1 0 0% 0 0% 0 0% +1" in " ".join(run("stats", path).stdout.split())
    assert "not both" in run("stats", path, "--data", tmp_path).stderr
