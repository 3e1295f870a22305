"""A night in real processes, which are killed and restarted while their links fail."""

import random
from collections import Counter

from tablectl.night import Night
from tablectl.sim.audit import Audit
from tablectl.sim.pipe import FLOOR, Weather
from tablectl.sim.processes.hall import Hall

BAD_WIFI = Weather(lost=0.1, repeated=0.1, held_up=0.1, longest_hold=3)
CUT = Weather(lost=1)
MISHAPS = ("box", "broker", "floor", "link")
_QUIET_TRIES = 60


def play_through_a_storm(hall: Hall, seed: int, every: int) -> Counter[str]:
    """Something fails every so many turns. Returns what did. Raises `AssertionError` if the audit fails."""
    rng, befell = random.Random(seed), Counter[str]()

    def nights() -> dict[str, Night | None]:
        return {name: child.ask("night") for name, child in hall.on.items()}

    hall.open()
    audit = Audit(nights)
    while not (view := hall.view).event.finished:
        mishap, move = MISHAPS[befell.total() % len(MISHAPS)], next(iter(view.event.moves), None)
        box = f"table/{move.table}" if move else rng.choice(hall.boxes)
        victim = FLOOR if mishap == "floor" else box
        _set_weather(hall, BAD_WIFI)
        if mishap == "broker":
            hall.on[FLOOR].ask("kill_broker")
        elif mishap == "link":
            hall.on[victim].ask("set_weather", CUT)
        else:
            hall.on.pop(victim).kill()
        befell[mishap] += 1
        for turn in range(every):
            if turn == every // 2:
                if victim not in hall.on:
                    hall.switch_on(victim)
                _set_weather(hall, BAD_WIFI)
            hall.take_turn()
    _set_weather(hall, Weather())
    for tries_left in reversed(range(_QUIET_TRIES)):
        hall.wait(0.5)
        try:
            audit.when_quiet()
            break
        except AssertionError:
            if not tries_left:
                raise
    return befell


def _set_weather(hall: Hall, weather: Weather) -> None:
    for child in hall.on.values():
        child.ask("set_weather", weather)
