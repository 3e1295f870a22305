"""A night in real processes, which are killed and restarted while their links fail."""

import random
from collections import Counter

from tablectl.rules.night import Night
from tablectl.sim.pipe import FLOOR, NetworkFaults
from tablectl.sim.processes.room import ProcessRoom
from tests.support.sim.audit import Audit

BAD_WIFI = NetworkFaults(lost=0.1, repeated=0.1, held_up=0.1, longest_hold=3)
CUT = NetworkFaults(lost=1)
MISHAPS = ("box", "broker", "floor", "link")
_QUIET_TRIES = 60


def play_through_a_storm(hall: ProcessRoom, seed: int, every: int) -> Counter[str]:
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
        _set_network_faults(hall, BAD_WIFI)
        if mishap == "broker":
            hall.on[FLOOR].ask("kill_broker")
        elif mishap == "link":
            hall.on[victim].ask("set_network_faults", CUT)
        else:
            hall.on.pop(victim).kill()
        befell[mishap] += 1
        for turn in range(every):
            if turn == every // 2:
                if victim not in hall.on:
                    hall.switch_on(victim)
                _set_network_faults(hall, BAD_WIFI)
            hall.take_turn()
    _set_network_faults(hall, NetworkFaults())
    for tries_left in reversed(range(_QUIET_TRIES)):
        hall.wait(0.5)
        try:
            audit.when_quiet()
            break
        except AssertionError:
            if not tries_left:
                raise
    return befell


def _set_network_faults(hall: ProcessRoom, network_faults: NetworkFaults) -> None:
    for child in hall.on.values():
        child.ask("set_network_faults", network_faults)
