"""A room plays a whole night while its broker, floor, boxes and links fail, and is audited as it goes."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.night import desk_view, public_view
from tablectl.runtime.room.host import FLOOR
from tablectl.sim.box_dealer import BoxDealer
from tablectl.sim.command_dealer import CommandDealer
from tablectl.sim.director import SimDirector, tables_needed
from tablectl.storage import backup
from tests.support.sim.audit import Audit
from tests.support.sim.broker import NetworkFaults
from tests.support.sim.mending_director import mend_something
from tests.support.sim.network import Network

Mishap = Literal["broker", "link", "floor link", "box", "floor", "spare box", "restored floor"]
MISHAPS: tuple[Mishap, ...] = get_args(Mishap)
BAD_WIFI = NetworkFaults(jitter=0.2, lost=0.1, repeated=0.1, held_up=0.05)

_HAND_SECONDS = 120
_MISHAP_CHANCE = 0.35
_LONGEST_OUTAGE = 4
_MOST_TURNS = 3000
_MEND_CHANCE = 0.15


class _Interrupted(Exception):
    """Leaves a hand half played, so that mishaps and the floor's news come in the middle of it."""


class StormyNight:
    def __init__(
        self,
        house: House,
        players: int,
        folder: Path,
        seed: int,
        mishaps: Sequence[Mishap] = MISHAPS,
        boxless: Sequence[int] = (),
        mends: bool = False,
    ) -> None:
        """A `boxless` table lives on the floor, so restoring a backup would take it back in time.

        A director who `mends` also voids and corrects at random, and switches the tables' broadcasts.
        """
        self._mends, self._interrupts = mends, True
        self.network = Network(house, folder, seed, BAD_WIFI)
        self.audit = Audit(lambda: {name: each.session.night for name, each in self.network.on.items()})
        self.befell = Counter[str]()
        self._rng, self._players, self._mishaps = random.Random(seed), players, mishaps
        self._turn = 0
        # What has failed: the turn at which it is put right, and how.
        self._outages: dict[str, tuple[int, Callable[[], object]]] = {}
        self._backup = b""
        self._director = SimDirector(
            lambda: desk_view(self.network.floor.night), partial(self._view, FLOOR), self._desk, house, seed
        )
        self._dealers: dict[str, BoxDealer] = {}
        self._boxless: list[CommandDealer] = []
        for number in range(1, 1 + tables_needed(house, players)):
            name, own_seed = f"table/{number}", seed * 1000 + number
            if number in boxless:
                view, give = partial(self._view, FLOOR, number), partial(self._give, number)
                self._boxless.append(CommandDealer(view, give, "clock", own_seed))
            else:
                self.network.switch_on(name)
                self._dealers[name] = BoxDealer(partial(self._view, name), partial(self._key, name), own_seed)

    def play(self) -> None:
        """Raises `AssertionError` if the audit fails."""
        network = self.network
        self._calm()
        self._director.check_in_players(self._players)
        self._calm()
        self._director.start()
        self._take_backup()
        for self._turn in range(_MOST_TURNS):
            if FLOOR in network.on and self._view(FLOOR).event.finished:
                self._calm()
                self.audit.when_quiet()
                if self._view(FLOOR).event.finished:
                    self.audit.at_the_finish()
                    self._count_the_formats()
                    return
            self._take_turn()
            if self._turn % 20 == 19:
                self._calm()
                self.audit.when_quiet()
        waiting = " ".join(need.text for need in desk_view(network.floor.night).needs)
        raise AssertionError(f"The night does not end. {waiting}")

    def _take_turn(self) -> None:
        network, rng = self.network, self._rng
        for what, (turn, mend) in list(self._outages.items()):
            if turn <= self._turn:
                del self._outages[what]
                mend()
        for _ in range(2):
            for name, dealer in self._dealers.items():
                if name in network.on and network.on[name].session.night:
                    with suppress(_Interrupted, Refusal):
                        dealer.take_turn()
            self._maybe_fail()
            network.wait(rng.choice((0.1, 0.5, 2)))
            if FLOOR in network.on:
                self._run_the_floor()
            self._maybe_fail()
            network.wait(rng.choice((0.1, 0.5, 2)))
            self.audit.at_any_time()
        network.jump(_HAND_SECONDS * 2)
        network.wait(1)

    def _run_the_floor(self) -> None:
        for dealer in self._boxless:
            with suppress(Refusal):
                dealer.take_turn()
        with suppress(Refusal):
            self._director.answer_needs()
        if self._mends and self._rng.random() < _MEND_CHANCE:
            with suppress(Refusal):
                self._mend()
        if self._rng.random() < 0.1:
            self._take_backup()
        if self._view(FLOOR).clock.status == "paused" or self._rng.random() < 0.02:
            with suppress(Refusal):
                paused = self._view(FLOOR).clock.status == "paused"
                self._desk(commands.Desk(commands.Resume() if paused else commands.Pause()))

    def _mend(self) -> None:
        if not (mend := mend_something(self.network.floor.runner, self._desk, len(self._dealers), self._rng)):
            return
        self.befell["corrections"] += 1
        self.audit.expect_correction(*mend)
        # A restored floor asks for a lost correction to be made again, which this director cannot do.
        self._take_backup()

    def _count_the_formats(self) -> None:
        floor = self.network.floor
        kinds, event = (
            Counter(each.kind for each in floor.night.floor.money.values()),
            self._view(FLOOR).event,
        )
        self.befell.update(
            {
                "re-entries": kinds["reentry"],
                "add-ons": kinds["addon"],
                "bounties": len(event.bounties.taken),
                "satellites": bool(event.seats_to_win),
            }
        )

    def _maybe_fail(self) -> None:
        network, pipe, rng = self.network, self.network.pipe, self._rng
        move = (
            next(iter(network.floor.night.floor.directives.moves.values()), None)
            if FLOOR in network.on
            else None
        )
        if not self._mishaps or rng.random() > _MISHAP_CHANCE / (1 if move else 4):
            return
        mishap, box = rng.choice(self._mishaps), rng.choice(list(self._dealers))
        if move and (end := f"table/{rng.choice((move.source, move.table))}") in self._dealers:
            box = end
        victim = FLOOR if "floor" in mishap else "broker" if mishap == "broker" else box
        if victim in self._outages:
            return
        mend: Callable[[], object]
        if mishap == "broker":
            pipe.broker_is_up, mend = False, partial(setattr, pipe, "broker_is_up", True)
        elif "link" in mishap:
            pipe.cut.add(victim)
            mend = partial(pipe.cut.discard, victim)
        elif mishap in ("box", "floor"):
            network.pull_plug(victim)
            mend = partial(network.switch_on, victim)
        elif self.audit.settled:
            # What only a dead box knew is gone, so the floor must not lose its own record at the same time.
            self.audit.expect_loss(None if victim == FLOOR else victim)
            network.pull_plug(victim)
            mend = self._restore_floor if victim == FLOOR else partial(network.switch_on, victim, spare=True)
        else:
            return
        self._outages[victim] = self._turn + rng.randint(0, _LONGEST_OUTAGE), mend
        self.befell[mishap] += 1
        self.befell["mid-move"] += bool(move)

    def _restore_floor(self) -> None:
        self.network.switch_on(FLOOR, spare=True).runner.restore(backup.decode(self._backup))

    def _take_backup(self) -> None:
        documents = self.network.floor.session.documents()
        assert documents
        self._backup = documents.backup()

    def _calm(self) -> None:
        network = self.network
        for _, mend in self._outages.values():
            mend()
        self._outages.clear()
        self._end_the_hands()
        network_faults, network.pipe.network_faults = network.pipe.network_faults, NetworkFaults()
        for _ in range(2):
            network.jump(network_faults.longest_hold)
            network.wait(4)
        network.pipe.network_faults = network_faults
        self._take_backup()

    def _end_the_hands(self) -> None:
        """A table follows a correction only between hands."""
        self._interrupts = False
        for name, dealer in self._dealers.items() if self._mends else ():
            if (night := self.network.on[name].session.night) and night.table.state.playing:
                with suppress(Refusal):
                    dealer.take_turn()
        self._interrupts = True

    def _view(self, name: str, table: int | None = None) -> PublicView:
        computer = self.network.on[name]
        computer.runner.keep_time(idle=False)
        view = computer.session.view() if table is None else public_view(computer.night, table)
        assert view
        return view

    def _desk(self, command: commands.Command) -> None:
        self.network.floor.runner.submit(command)
        self.network.floor.turn()

    def _give(self, table: int, command: commands.TableCommand) -> None:
        self._desk(commands.At(table, command))

    def _key(self, name: str, command: commands.TableCommand) -> None:
        box = self.network.on[name]
        box.runner.submit(command)
        box.turn()
        if box.night.table.state.playing and self._interrupts and self._rng.random() < 0.05:
            raise _Interrupted
