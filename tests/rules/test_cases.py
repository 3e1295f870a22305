"""Every script in tests/cases. A `#>` line says what must hold after the command above it.

#> refused                  with a message, and nothing changed; any other command must be accepted
#> hidden Ac Kd             these cards are in neither the state nor the refusal
#> to_act 3                 a number, a word, none, true or false
#> board [9c 8d 3h]         a list, exactly
#> stacks 1=975 2=none      these entries of a mapping; none is absent or null
"""

import json
import re
from pathlib import Path

import pytest

from tablectl.files.script import parse_line
from tests.support.game import Game

CASES = Path(__file__).parents[1] / "cases"
CARD = "[2-9TJQKA][cdhs]"
WORDS = {"none": None, "true": True, "false": False}


def parse(text):
    if "=" in text:
        return {key: parse(value) for key, value in re.findall(r"(\S+?)=(\[[^]]*\]|\S+)", text)}
    if text.startswith("["):
        return [parse(word) for word in text.strip("[]").split()]
    return float(text) if re.fullmatch(r"-?[\d.]+", text) else WORDS.get(text, text)


def matches(want, got):
    if isinstance(want, dict):
        return all(matches(value, (got or {}).get(key)) for key, value in want.items())
    if isinstance(want, list):
        return want == (got or [])
    return want == got and isinstance(want, bool) == isinstance(got, bool)


def commands_of(case):
    commands = []
    for number, line in enumerate(case.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("#>"):
            commands[-1][2].append(line[2:].strip())
        elif line.strip() and not line.lstrip().startswith("#"):
            commands.append((f"{case.name}:{number}: {line}", line, []))
    return commands


@pytest.mark.parametrize("case", sorted(CASES.rglob("*.txt")), ids=lambda c: f"{c.parent.name}/{c.stem}")
def test_case(case):
    game = None
    for where, line, expectations in commands_of(case):
        if game is None:
            house = parse_line(line).name
            game, refusal = Game(house=str(case.parent / house) if "." in house else house), None
        else:
            refusal = game.attempt(line)
        assert bool(refusal) == ("refused" in expectations), f"{where}: {refusal or 'accepted'}"
        for key, _, rest in (each.partition(" ") for each in expectations):
            if key == "hidden":
                printed = json.dumps([game.state, str(refusal)])
                for card in rest.split():
                    assert not re.search(rf"\b({CARD})*{card}({CARD})*\b", printed), f"{where}: shows {card}"
            elif key != "refused":
                assert matches(parse(rest), game[key]), f"{where}: {key} is {game[key]}, not {rest}"
