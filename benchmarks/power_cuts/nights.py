"""Cuts under a recorded night, each aimed at a commit of some kind."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.disk_image import disk_image
from benchmarks.power_cuts.recordings import Recording
from benchmarks.power_cuts.writer import Cut, Step, cut_disks, timed
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.runtime.broadcast.tables import USUAL, Broadcasts
from tablectl.runtime.session import Session
from tablectl.storage import stored_night
from tablectl.storage.journal import Journal, files

# The most of each in one recording. No commit is cut twice.
CUTS = {
    "first start": 1,
    "new night": 4,
    "starting a broadcast": 2,
    "tonight's correction": 14,
    "forgetting a hand": 12,
    "checkpoint": 4,
    "card-led hand": 12,
    "other play": 26,
}
_PLAYED_ON = 10


class _Box:
    """It starts with its first action, so that a cut can fall in that."""

    def __init__(self, data: Path) -> None:
        self._data, self.session = data, None

    def start(self) -> Session:
        self.session = Session(self._data, live=True)
        self.broadcasts = Broadcasts(self.session, lambda: 0.0)
        self.session.broadcast = lambda: self.broadcasts.start(self.session.night.current, USUAL)
        return self.session

    def do(self, action: Callable[[Session], object]) -> None:
        action(self.session or self.start())
        assert not self.session.not_saving
        self.broadcasts.follow()

    def close(self) -> None:
        if self.session:
            self.broadcasts.close()
            self.session.close()


def cuts(recording: Recording, counts: dict[str, int], seed: int, *, syncing: bool = True) -> Iterator[Cut]:
    rng, aims = Random(seed), {}
    seconds, moments = _rehearse(recording)
    for moment, most in counts.items():
        found = [number for number, each in enumerate(moments) if each == moment]
        aims |= {n: rng.uniform(1e-5, seconds[n]) for n in rng.sample(found, min(most, len(found)))}

    def steps(box: _Box) -> Iterator[Step]:
        with ExitStack() as stack:
            if not syncing:
                stack.enter_context(patch.object(files, "connect_to_write", _never_syncing))
            for number, action in enumerate(recording.actions[: max(aims, default=0) + 1]):
                yield partial(box.do, action), aims.get(number)

    with disk_image() as disk:
        for root, number, acknowledged in cut_disks(disk, steps(_Box(disk.root / "data"))):
            found = _examine(recording, root / "data", number, acknowledged)
            yield Cut(moments[number], not acknowledged, *found)


def _rehearse(recording: Recording) -> tuple[list[float], list[str]]:
    """How long each action takes, and which kind of commit it makes."""
    seconds, moments, changed = [], [], 0
    with disk_image() as disk, closing(_Box(disk.root / "data")) as box:
        for number, action in enumerate(recording.actions):
            seconds.append(timed(partial(box.do, action)))
            before, changed = changed, (disk.root / "data" / files.NAME).stat().st_mtime_ns
            kinds = (
                number == 0,
                number in recording.openings,
                number - 1 in recording.openings,
                number in recording.corrections,
                box.session._encoder.forgot,
                changed != before,
                number in recording.card_led,
                True,
            )
            moments.append(next(moment for moment, applies in zip(CUTS, kinds, strict=True) if applies))
    return seconds, moments


def _never_syncing(
    path: Path, connect: Callable[[Path], sqlite3.Connection] = files.connect_to_write
) -> sqlite3.Connection:
    db = connect(path)
    db.execute("PRAGMA synchronous = OFF")
    return db


def _examine(recording: Recording, data: Path, number: int, acknowledged: bool) -> tuple[bool, bool]:
    """Whether anything was lost; and whether play went on, to the state that it reached with no cut."""
    nights, possible = recording.nights, [number + 1, *[number] * (not acknowledged)]
    try:
        with closing(_Box(data)) as box:
            night = box.start().night
            at = next((n for n in possible if night == _stored(nights[n])), None)
            # A night that is being put away loses its hidden cards first.
            putting_away = number in recording.openings and not acknowledged
            if at is None and putting_away and night == _stored(nights[number], keep_hands=False):
                at = number
            if at is None:
                return True, False
            opened = max((n for n in recording.openings if n < at), default=at)
            if opened + 1 < number + acknowledged and not box.broadcasts.is_on(1):
                return True, False
            end = min(at + _PLAYED_ON, len(recording.actions))
            for action in recording.actions[at:end]:
                box.do(action)
        # Every entry of every night must match its checksum, and no night may have gone or doubled.
        journals = [*map(Journal.read_file, Journal.archives(data)), Journal.read(data)]
        kept = sum(bool(list(journal.entries())) for journal in journals)
        went_on = stored_night.decode(journals[-1].parts(), "") == _stored(nights[end])
        return kept != sum(n < end for n in recording.openings), went_on
    except SetupError:
        return True, False


def _stored(night: Night | None, *, keep_hands: bool = True) -> Night | None:
    """Without the cards of hands that can no longer be undone."""
    return night and stored_night.decode(stored_night.NightEncoder(keep_hands=keep_hands).encode(night), "")
