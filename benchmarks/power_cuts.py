"""Cuts the power under a night of each house, and checks that all that was acknowledged comes back."""

import os
import random
import signal
import sqlite3
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.disk_image import can_mount, disk_image
from benchmarks.figures import Figure
from tablectl.files.house_file import load_house, presets
from tablectl.model.commands import Command, Wait
from tablectl.model.houses.settings import House
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.runtime.session import Session
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.dealer import SimDealer
from tablectl.sim.room import SimRoom
from tablectl.sim.seat import DealerSeat
from tablectl.storage import stored_night
from tablectl.storage.journal import Journal, files

CUTS = {"first start": 6, "checkpoint": 8, "new night": 8, "play": 18}
CONTROL_CUTS = 5
_PLAYED_ON = 25


class Recording(Session):
    """What simulated people did at a box, and the night as each thing left it."""

    def __init__(self) -> None:
        super().__init__()
        self.actions: list[Callable[[Session], object]] = []
        self.nights: list[Night | None] = [None]
        self.openings: list[int] = []

    def open_house(self, house: House) -> None:
        super().open_house(house)
        self.openings.append(len(self.actions))
        self._note(methodcaller("open_house", house))

    def submit(self, command: Command, *, counted: bool = True) -> str:
        echo = super().submit(command, counted=counted)
        self._note(methodcaller("submit", command, counted=counted))
        return echo

    def pass_time(self, milliseconds: int) -> None:
        if self.night and milliseconds > 0:
            self.submit(Wait(milliseconds), counted=False)

    def pause_after_restart(self) -> None:
        super().pause_after_restart()
        self._note(methodcaller("pause_after_restart"))

    def _note(self, action: Callable[[Session], object]) -> None:
        self.actions.append(action)
        self.nights.append(self.night)


class Cut(NamedTuple):
    moment: str
    # Whether the writer died during the very command that was aimed at.
    on_target: bool
    acknowledged: int
    lost: bool
    played_on: bool


def record(name: str, hands: int) -> Recording:
    """Two nights, through the keypad and the shoe."""
    recording, house = Recording(), load_house(name)
    for seed in (1, 2):
        recording.open_house(house)
        with DealerSeat(recording, name, seed) as seat:
            dealer: BlackjackDealer | SimRoom | SimDealer = SimDealer(seat, seed)
            players = 6
            if house.features.contests:
                dealer = BlackjackDealer(seat, house, seed)
            elif not house.features.ledger:
                dealer, players = SimRoom(recording, seat, seed), 2 * house.seats
            dealer.set_up(players)
            dealer.play(hands if seed == 1 else 1)
    return recording


def cuts(recording: Recording, counts: dict[str, int], seed: int, *, syncing: bool = True) -> Iterator[Cut]:
    rng = random.Random(seed)
    seconds, checkpoints = _rehearse(recording)
    aims = {
        "first start": [0],
        "checkpoint": checkpoints,
        "new night": recording.openings[1:],
        "play": list(range(1, len(seconds) - _PLAYED_ON)),
    }
    for moment in Counter(counts).elements():
        aim = rng.choice(aims[moment])
        with disk_image() as disk:
            data = disk.root / "data"
            done = _write(recording, data, aim, rng.uniform(1e-5, seconds[aim]), syncing=syncing)
            disk.cut_power()
            yield Cut(moment, done == aim, done, *_examine(recording, data, done))


def _rehearse(recording: Recording) -> tuple[list[float], list[int]]:
    """How long each action takes, and which of them move the log into the main file."""
    seconds, checkpoints = [], []
    with disk_image() as disk:
        began, path = time.perf_counter(), disk.root / "data" / files.NAME
        with Session(path.parent, live=True) as session:
            for number, action in enumerate(recording.actions):
                changed = path.stat().st_mtime_ns
                action(session)
                seconds.append(time.perf_counter() - began)
                if path.stat().st_mtime_ns != changed and number not in recording.openings:
                    checkpoints.append(number)
                began = time.perf_counter()
    return seconds, checkpoints


def _write(recording: Recording, data: Path, aim: int, delay: float, *, syncing: bool) -> int:
    """In a process that the kernel kills `delay` into action `aim`. Returns how many it acknowledged."""
    heard, said = os.pipe()
    if (child := os.fork()) == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            with ExitStack() as stack:
                if not syncing:
                    stack.enter_context(patch.object(files, "connect_to_write", _never_syncing))
                session = None
                for number, action in enumerate(recording.actions):
                    if number == aim:
                        signal.setitimer(signal.ITIMER_REAL, delay)
                    action(session := session or Session(data, live=True))
                    assert not session.not_saving
                    os.write(said, b".")
                signal.pause()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(said)
    with os.fdopen(heard, "rb") as pipe:
        acknowledged = len(pipe.read())
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGALRM:
        raise RuntimeError("The writer failed before the power was cut.")
    return acknowledged


def _never_syncing(
    path: Path, connect: Callable[[Path], sqlite3.Connection] = files.connect_to_write
) -> sqlite3.Connection:
    db = connect(path)
    db.execute("PRAGMA synchronous = OFF")
    return db


def _examine(recording: Recording, data: Path, done: int) -> tuple[bool, bool]:
    """Whether anything was lost; and whether play went on, to the state that it reached with no cut."""
    nights = recording.nights
    try:
        with Session(data) as session:
            at = next((n for n in (done + 1, done) if session.night in map(_stored, nights[n : n + 1])), None)
            # A night that is being put away loses its hidden cards first.
            if done in recording.openings and session.night == _stored(nights[done], keep_hands=False):
                at = done
            if at is None:
                return True, False
            end = min(at + _PLAYED_ON, len(recording.actions))
            for action in recording.actions[at:end]:
                action(session)
        # Every entry of every night must match its checksum, and no night may have gone or doubled.
        journals = [*map(Journal.read_file, Journal.archives(data)), Journal.read(data)]
        kept = sum(bool(list(journal.entries())) for journal in journals)
        with Session(data) as session:
            return kept != sum(n < end for n in recording.openings), session.night == _stored(nights[end])
    except SetupError:
        return True, False


def _stored(night: Night | None, *, keep_hands: bool = True) -> Night | None:
    """Without the cards of hands that can no longer be undone."""
    return night and stored_night.decode(stored_night.NightEncoder(keep_hands=keep_hands).encode(night), "")


def measure() -> list[Figure]:
    if not can_mount():
        raise SystemExit("power_cuts mounts disk images, so run it as root on Linux.")
    real: list[Cut] = []
    control: list[Cut] = []
    for seed, (name, _) in enumerate(presets()):
        recording = record(name, hands=6)
        real += cuts(recording, CUTS, seed)
        control += cuts(recording, {"play": CONTROL_CUTS}, seed, syncing=False)
    landed = Counter(cut.moment for cut in real if cut.on_target)
    return [
        Figure(f"Power cuts, over {len(presets())} houses", len(real), ""),
        *(Figure(f"  inside the commit aimed at: {moment}", landed[moment], "") for moment in CUTS),
        Figure("Commits acknowledged before them", sum(cut.acknowledged for cut in real), ""),
        Figure("Cuts that lost anything", sum(cut.lost for cut in real), "", 0),
        Figure("Cuts after which play could not go on", sum(not cut.played_on for cut in real), "", 0),
        Figure(
            f"Of {len(control)} with no syncing, cuts that lost nothing",
            sum(not cut.lost for cut in control),
            "",
            len(control) // 2,
        ),
    ]
