"""A night in real processes, which are killed and restarted while their links fail."""

import random
from collections import Counter
from contextlib import suppress
from itertools import cycle

from tablectl.rules.night import Night
from tablectl.runtime.room.host import FLOOR
from tablectl.sim.processes.room import ProcessRoom
from tests.support.sim.audit import Audit
from tests.support.sim.bad_wifi import FlakyFloor, FlakyTable, LedTable
from tests.support.sim.broker import NetworkFaults

BAD_WIFI = NetworkFaults(lost=0.1, repeated=0.1, held_up=0.1, longest_hold=3)
CUT = NetworkFaults(lost=1)
MISHAPS = ("box", "broker", "floor", "link")
_QUIET_TRIES = 60
# Or it would put players back as fast as they go out.
_MOST_CORRECTIONS = 4


def play_through_a_storm(room: ProcessRoom, seed: int, every: int, *, led: bool = False) -> Counter[str]:
    """Something fails every so many turns. Returns what did. Raises `AssertionError` if the audit fails.

    With `led`, the cards lead every hand, and the director corrects entries and switches broadcasts.
    """
    rng, befell = random.Random(seed), Counter[str]()

    def nights() -> dict[str, Night | None]:
        return {name: child.ask("night") for name, child in room.on.items()}

    room.floor_type, room.table_type = FlakyFloor, LedTable if led else FlakyTable
    room.open()
    audit, mishaps = Audit(nights), cycle(MISHAPS)
    while True:
        while not room.view.event.finished:
            mends = led and befell["corrections"] < _MOST_CORRECTIONS
            if mends and (mend := room.on[FLOOR].ask("mend", len(room.boxes), rng.getrandbits(32))):
                audit.expect_correction(*mend)
                befell["corrections"] += 1
            _play_through(room, mishap := next(mishaps), every, rng)
            befell[mishap] += 1
            audit.at_any_time()
        _audit_when_quiet(room, audit)
        # A late message may have opened it again.
        if room.view.event.finished:
            audit.at_the_finish()
            hands = sum(night.table.state.hand_number for night in nights().values() if night)
            return befell + Counter({"hands led by the cards": hands * led})


def _play_through(room: ProcessRoom, mishap: str, turns: int, rng: random.Random) -> None:
    move = next(iter(room.view.event.moves), None)
    box = f"table/{move.table}" if move else rng.choice(room.boxes)
    victim = FLOOR if mishap == "floor" else box
    _set_network_faults(room, BAD_WIFI)
    if mishap == "broker":
        room.on[FLOOR].ask("kill_broker")
    elif mishap == "link":
        room.on[victim].ask("set_network_faults", CUT)
    else:
        room.on.pop(victim).kill()
    for turn in range(turns):
        if turn == turns // 2:
            if victim not in room.on:
                room.switch_on(victim)
            _set_network_faults(room, BAD_WIFI)
        room.take_turn()
    # Turns are far quicker than hands, so the next failure would nearly always come before the links were up.
    if rng.random() < 0.7:
        room.until(lambda night: not night.context().cut_off and not night.context().unheard)


def _audit_when_quiet(room: ProcessRoom, audit: Audit) -> None:
    _set_network_faults(room, NetworkFaults())
    for _ in range(_QUIET_TRIES):
        room.wait(0.5)
        with suppress(AssertionError):
            audit.when_quiet()
            return
    audit.when_quiet()


def _set_network_faults(room: ProcessRoom, network_faults: NetworkFaults) -> None:
    for child in room.on.values():
        child.ask("set_network_faults", network_faults)
