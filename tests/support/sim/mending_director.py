"""A director who voids and corrects at random, and switches the tables' broadcasts."""

import random
from collections.abc import Callable

from tablectl.model import commands
from tablectl.model.history import HistoryLine
from tablectl.rules.night import desk_view, history_view
from tablectl.runtime.night_runner import NightRunner

_MENDED = {"out", "bounty", "rebuy", "addon", "reentry"}
Mend = tuple[HistoryLine, commands.Command]


def mend_something(
    runner: NightRunner, submit: Callable[[commands.Command], object], tables: int, rng: random.Random
) -> Mend | None:
    """Returns the line that it corrected, and how. Raises `Refusal`."""
    table, night = rng.randint(1, tables), runner.session.night
    assert night
    if runner.broadcasts.order(table) and rng.random() < 0.3:
        runner.broadcasts.stop(table)
    else:
        runner.broadcasts.start(table, 2)
    lines = history_view(night)
    if not (kinds := sorted({each.kind for each in lines} & _MENDED)):
        return None
    kind = rng.choice(kinds)
    line, other = rng.choices([each for each in lines if each.kind == kind][:3], k=2)
    if kind == "out":
        mend = rng.choice([commands.PutBack(line.name), commands.PlaceBust(line.name, other.name)])
    elif kind == "bounty":
        mend = commands.NameTakers(line.name, (rng.choice(desk_view(night).players).name,), line.number)
    else:
        mend = rng.choice(
            [commands.VoidEntry(line.number), commands.CorrectEntry(line.number, line.amount + 1)]
        )
    submit(commands.Desk(mend))
    return line, mend
