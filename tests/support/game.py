"""A night played in this process from script lines, for tests of the rules.

game = Game("seat 1 Ann; seat 2 Bob; hand", overrides='[betting]\\nante_from = "big-blind"')
assert game.play("raise 150")["to_call"] == 100
assert game.refused("check") == "cannot_check"
"""

import tempfile
from functools import cache
from itertools import chain, count
from pathlib import Path

from msgspec.msgpack import encode

from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line
from tablectl.files.state_json import state_json
from tablectl.model.commands import Careful
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view
from tablectl.runtime.session import Session

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")


@cache
def house_with(name, overrides=""):
    if not overrides:
        return load_house(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(f'extends = "{name}"\n{overrides}', encoding="utf-8")
        return load_house(str(path))


class Game:
    """`game["pot"]` reads the public state. `events` are those of the last command taken."""

    def __init__(self, script="", *, house="standard", overrides=""):
        self.session = _Listening()
        self.session.open_house(house_with(house, overrides))
        self.play(script)

    @property
    def state(self):
        return state_json(self.session.view())

    @property
    def events(self):
        return self.session.events

    @property
    def stacks(self):
        """In seat order."""
        return list(self["stacks"].values())

    @property
    def desk(self):
        return desk_view(self.session.night)

    @property
    def needs(self):
        return [need.kind for need in self.desk.needs]

    def __getitem__(self, key):
        return self.state[key]

    def play(self, script):
        """Lines, split at newlines and semicolons. Each must be accepted."""
        for line in script.replace(";", "\n").splitlines():
            if refusal := self.attempt(line):
                raise AssertionError(f"`{line.strip()}` was refused: {refusal.message}")
        return self

    def refused(self, line):
        """The code that the line is refused with."""
        refusal = self.attempt(line)
        assert refusal, f"`{line}` was accepted"
        return refusal.code

    def asked(self, line):
        """The question that this line would raise for a person. If there is none, it is carried out."""
        refusal = self.attempt(Careful(parse_line(line) if isinstance(line, str) else line))
        assert refusal is None or refusal.question, refusal.message
        return refusal.message if refusal else ""

    def attempt(self, line):
        """The refusal, if there is one: it must give a reason, and change nothing."""
        before = encode(self.session.night)
        try:
            if command := parse_line(line) if isinstance(line, str) else line:
                self.session.submit(command)
        except Refusal as refusal:
            assert refusal.message and refusal.code != "fault", f"`{line}` broke a rule's code"
            assert encode(self.session.night) == before, f"`{line}` changed the night"
            return refusal
        return None


def table(*stacks, then="hand", blinds="25 50", **house):
    """Players in seats 1, 2..., with the button on the last. A stack of None leaves its seat empty."""
    seats = [f"seat {n} {NAMES[n - 1]} {chips}" for n, chips in enumerate(stacks, 1) if chips]
    setup = [*([f"blinds {blinds}"] if blinds else []), *seats, f"button {len(stacks)}", then]
    return Game(";".join(setup), **house)


def room(*sizes, then="", **house):
    """Tables of those sizes, each with its button on its last seat. Commands are then for table 1."""
    names, lines = chain(NAMES, (f"P{n}" for n in count(len(NAMES) + 1))), []
    for number, size in enumerate(sizes, 1):
        lines += [f"table {number}", *(f"seat {n + 1} {next(names)}" for n in range(size)), f"button {size}"]
    return Game(";".join([*lines, "table 1", then]), **house)


class _Listening(Session):
    def _commit(self, command, events, *, is_command):
        self.events = events
        super()._commit(command, events, is_command=is_command)
