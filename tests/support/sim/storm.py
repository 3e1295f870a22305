"""A night in real processes, which are killed and restarted while their links fail."""

import random
from collections import Counter

from tablectl.rules.night import Night
from tablectl.runtime.room.host import FLOOR
from tablectl.sim.processes.room import ProcessRoom
from tests.support.sim.audit import Audit
from tests.support.sim.bad_wifi import FlakyFloor, FlakyTable
from tests.support.sim.broker import NetworkFaults

BAD_WIFI = NetworkFaults(lost=0.1, repeated=0.1, held_up=0.1, longest_hold=3)
CUT = NetworkFaults(lost=1)
MISHAPS = ("box", "broker", "floor", "link")
_QUIET_TRIES = 60


def play_through_a_storm(room: ProcessRoom, seed: int, every: int) -> Counter[str]:
    """Something fails every so many turns. Returns what did. Raises `AssertionError` if the audit fails."""
    rng, failures = random.Random(seed), Counter[str]()

    def nights() -> dict[str, Night | None]:
        return {name: child.ask("night") for name, child in room.on.items()}

    room.floor_type, room.table_type = FlakyFloor, FlakyTable
    room.open()
    audit = Audit(nights)
    while not (view := room.view).event.finished:
        mishap, move = MISHAPS[failures.total() % len(MISHAPS)], next(iter(view.event.moves), None)
        box = f"table/{move.table}" if move else rng.choice(room.boxes)
        victim = FLOOR if mishap == "floor" else box
        _set_network_faults(room, BAD_WIFI)
        if mishap == "broker":
            room.on[FLOOR].ask("kill_broker")
        elif mishap == "link":
            room.on[victim].ask("set_network_faults", CUT)
        else:
            room.on.pop(victim).kill()
        failures[mishap] += 1
        for turn in range(every):
            if turn == every // 2:
                if victim not in room.on:
                    room.switch_on(victim)
                _set_network_faults(room, BAD_WIFI)
            room.take_turn()
    _set_network_faults(room, NetworkFaults())
    for tries_left in reversed(range(_QUIET_TRIES)):
        room.wait(0.5)
        try:
            audit.when_quiet()
            break
        except AssertionError:
            if not tries_left:
                raise
    audit.at_the_finish()
    return failures


def _set_network_faults(room: ProcessRoom, network_faults: NetworkFaults) -> None:
    for child in room.on.values():
        child.ask("set_network_faults", network_faults)
