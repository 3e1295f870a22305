"""Cuts in work that is done once to a folder. The next start must find it as before, or as after."""

import shutil
import socket
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from benchmarks.disk_image import Disk, disk_image
from benchmarks.power_cuts.recordings import Recording
from benchmarks.power_cuts.writer import Cut, Step, cut_disks, timed
from tablectl.files.house_file import load_house
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.past_night import PastRunner
from tablectl.runtime.session import Session
from tablectl.runtime.system import messages
from tablectl.runtime.system.programs import Programs
from tablectl.runtime.system.service import Service
from tablectl.storage import night_marks, seasons, stored_night
from tablectl.storage.journal import Journal, files
from tablectl.storage.saved_events import SavedEvents
from tests.support.samples import SAMPLES, unpack
from tests.support.system import Machine

VERSION_1 = sorted((SAMPLES / "v1").glob("*.tar.xz"))


class Task(NamedTuple):
    moment: str
    prepare: Callable[[Path], object]
    do: Callable[[Path], object]
    # What the next start finds.
    look: Callable[[Path], object]


def cuts(task: Task, count: int, seed: int) -> Iterator[Cut]:
    rng = Random(seed)
    with TemporaryDirectory() as prepared, disk_image() as disk:
        task.prepare(Path(prepared))
        data, lay_out = disk.root / "data", partial(_lay_out, Path(prepared), disk)
        lay_out()
        before = task.look(data)
        lay_out()
        seconds, after = timed(partial(task.do, data)), task.look(data)

        def steps() -> Iterator[Step]:
            for number in range(count):
                lay_out()
                # The first comes just after it is acknowledged, which is what shows a missing sync.
                yield partial(task.do, data), rng.uniform(1e-5, seconds) if number else 3600

        for root, _, acknowledged in cut_disks(disk, steps()):
            try:
                found = task.look(root / "data")
                lost = found != after and (acknowledged or found != before)
                if found != after:
                    task.do(root / "data")
                    found = task.look(root / "data")
            except (Refusal, SetupError):
                lost, found = True, None
            yield Cut(task.moment, not acknowledged, lost, found == after)


def _lay_out(prepared: Path, disk: Disk) -> None:
    shutil.rmtree(disk.root / "data", ignore_errors=True)
    shutil.copytree(prepared, disk.root / "data")
    disk.sync()


def _nights(data: Path) -> list[object]:
    """Each with its whole log, but for the time of writing."""
    Session(data).close()
    return [
        (each.id, stored_night.decode(each.parts(), ""), [(e.command, e.events) for e in each.entries()])
        for each in map(Journal.read_file, [*Journal.archives(data), data / files.NAME])
    ]


def migration(sample: Path) -> Task:
    return Task("migration", partial(unpack, sample), lambda data: Session(data).close(), _nights)


def first_start(tonight: Path, earlier: list[Path]) -> Task:
    """Of this release, on version 1's folder. It also gathers the saved events and files the seasons."""

    def prepare(data: Path) -> None:
        for day, sample in enumerate(earlier, 1):
            (unpack(sample, data) / files.NAME).rename(data / f"journal-2026-01-{day:02}-190000.sqlite")
        unpack(tonight, data)

    def start(data: Path) -> None:
        with Session(data, live=True) as session:
            NightRunner(session, lambda: 0.0, Random(0))

    def look(data: Path) -> object:
        start(data)
        return _nights(data), SavedEvents(data).all(), seasons.read(data, ())

    return Task("upgrade's first start", prepare, start, look)


def past_correction(recording: Recording, number: int) -> Task:
    """That correction of the recording, but made once its night has been put away."""

    def prepare(data: Path) -> None:
        with Session(data) as session:
            session.join(recording.nights[number])
            session.open_house(load_house("standard"))

    def correct(data: Path) -> None:
        runner = PastRunner(Journal.archives(data)[0], lambda: datetime(2026, 1, 2, 12))
        runner.rng = Random(0)
        runner.submit(recording.corrections[number])

    return Task("past night's correction", prepare, correct, lambda d: (_nights(d), night_marks.read(d)))


def package(machine: Machine) -> Task:
    """The root service takes in a package and is told to install it. Its programs are stand-ins."""
    deb, folder = machine.package(), "var/lib/tablectl-system"

    def service(root: Path) -> Service:
        return Service(Programs(str(machine.root / "bin")), root, lambda: 0.0)

    def send(root: Path) -> None:
        code = _ask(running := service(root), messages.Upload(len(deb)), deb).code
        if error := _ask(running, messages.Install(code)).error:
            raise SetupError(error)

    def look(root: Path) -> object:
        installing = _ask(service(root), messages.Look()).status.upgrade.installing
        kept = root / folder / "upgrade.deb"
        whole = installing and kept.exists() and kept.read_bytes() == deb
        return (root / folder / "system.json").read_bytes(), whole

    return Task("receipt of a package", service, send, look)


def _ask(service: Service, operation: messages.Operation, more: bytes = b"") -> messages.Reply:
    ours, theirs = socket.socketpair()
    with ours, ours.makefile("rb") as answers:
        ours.sendall(msgspec.json.encode(operation) + b"\n" + more)
        service.answer(theirs)
        return msgspec.json.decode(answers.readline(), type=messages.Reply)
