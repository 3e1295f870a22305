"""`tablectl sim`: a simulated reader on a pty, for any program to talk to."""

import os
import random
import select
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import click

from tablectl.devices.pepper.codec import ISO_15693_BYTES, MOST_TAGS_A_SCAN
from tablectl.files.uid import UID_LENGTHS, read_hex
from tablectl.model.refusal import SetupError
from tablectl.sim.line_reader import SimLineReader
from tablectl.sim.pepper import ANTENNAS
from tablectl.sim.pty_port import PtyPort
from tablectl.sim.reader_faults import Field, ReaderFaults

# A reader that prints has to repeat itself for a host that opens the port late.
REPEAT_SECONDS = 0.1
# Between the pieces of a split frame.
PIECE_SECONDS = 0.002


class Kind(NamedTuple):
    simulator: str
    uid_lengths: tuple[int, ...]
    antennas: int = 1


KINDS = {
    "line": Kind("line_reader:SimLineReader", UID_LENGTHS),
    "pn532": Kind("pn532:SimPn532", (4, 7, 10)),
    "pepper": Kind("pepper:SimPepper", (4, 7, 8, 10), ANTENNAS),
    "wedge": Kind("wedge:SimWedge", UID_LENGTHS),
}


def _chance(name: str, what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        name, type=click.FloatRange(0, 1), default=0.0, metavar="CHANCE", help=f"How often {what}."
    )


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False))
@click.option("--tags", default="", metavar="UID,UID", help="The tags lying on it. UID@3 is on antenna 3.")
@click.option(
    "--link", type=click.Path(path_type=Path), metavar="PATH", help="A name that outlasts unplugging."
)
@_chance("--split", "a frame comes in pieces")
@_chance("--corrupt", "a frame has a byte changed")
@_chance("--drop", "a tag fails to answer")
@_chance("--repeat", "a tag answers twice")
@_chance("--ghost", "a tag that is not there answers")
@click.option("--seed", type=int, default=0, metavar="N", help="Seeds the misbehaviour.")
def sim(kind: str, tags: str, link: Path | None, seed: int, **chances: float) -> None:
    """Simulate a reader until Ctrl+C. The first line printed is its port.

    While it runs, type: put UID, put UID@ANTENNA, take UID, clear, unplug or plug.
    """
    field = Field(ReaderFaults(rng=random.Random(seed), **chances))
    _lay_out(KINDS[kind], tags, field)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(0))
    # In a shell's background, reading the terminal then fails, where it would have stopped the simulator.
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    with tempfile.TemporaryDirectory(prefix="tablectl-sim-") as folder:
        path = link or Path(folder, kind)
        try:
            port: PtyPort = resolve_name(f"tablectl.sim.{KINDS[kind].simulator}")(path, field)
        except OSError as error:
            raise SetupError(f"{path} cannot be made: {error.strerror}. Give another --link.") from error
        try:
            _Console(KINDS[kind], port, field, link).run()
        finally:
            port.unplug()


def _lay_out(kind: Kind, tags: str, field: Field) -> None:
    unplaced = 0
    for text in filter(None, map(str.strip, tags.split(","))):
        uid, antenna = _read_tag(kind, text)
        if "@" not in text and len(uid) != 2 * ISO_15693_BYTES:
            # A Pepper finds only five type A tags on one antenna, so the rest spill over to the next.
            antenna = min(kind.antennas, 1 + unplaced // MOST_TAGS_A_SCAN)
            unplaced += 1
        field.put(uid, antenna)


def _read_tag(kind: Kind, text: str) -> tuple[str, int]:
    digits, placed, antenna = text.partition("@")
    raw = read_hex(digits)
    if raw is None or len(raw) not in kind.uid_lengths:
        lengths = " or ".join(map(str, kind.uid_lengths))
        raise SetupError(
            f'"{digits}" is no UID for this reader. Give {lengths} bytes of hex, as in 040E3BD2286B85.'
        )
    if placed and antenna not in map(str, range(1, kind.antennas + 1)):
        raise SetupError(f'This reader has no antenna "{antenna}". It has {kind.antennas}, numbered from 1.')
    return raw.hex().upper(), int(antenna or 1)


class _Console:
    """Serves the port, and obeys the lines of standard input for as long as there are any."""

    def __init__(self, kind: Kind, port: PtyPort, field: Field, link: Path | None) -> None:
        self._kind, self._port, self._field, self._link = kind, port, field, link
        self._inputs = [sys.stdin.fileno()] if sys.stdin else []
        self._typed = b""

    def run(self) -> None:
        self._announce()
        port, repeat_at = self._port, 0.0
        while True:
            if isinstance(port, SimLineReader) and time.monotonic() >= repeat_at:
                repeat_at = time.monotonic() + REPEAT_SECONDS
                port.repeat_resting()
            timeout = PIECE_SECONDS if port.serve() else REPEAT_SECONDS
            ready = select.select([*self._inputs, *port.descriptors()], [], [], timeout)[0]
            if self._inputs and self._inputs[0] in ready:
                self._read_lines()

    def _announce(self) -> None:
        click.echo(self._link or self._port.path.readlink())

    def _read_lines(self) -> None:
        try:
            data = os.read(self._inputs[0], 4096)
        except OSError:
            data = b""
        if not data:
            self._inputs = []
        *lines, self._typed = (self._typed + (data or b"\n")).split(b"\n")
        for line in lines:
            try:
                self._obey(line.decode(errors="replace").lower().split())
            except SetupError as error:
                click.echo(error, err=True)

    def _obey(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["put", *tag] if tag:
                uid, antenna = _read_tag(self._kind, " ".join(tag))
                self._field.take(uid)
                self._field.put(uid, antenna)
                if isinstance(self._port, SimLineReader):
                    self._port.present(uid)
            case ["take", *tag] if tag:
                self._field.take(_read_tag(self._kind, " ".join(tag))[0])
            case ["clear"]:
                self._field.clear()
            case ["unplug"]:
                self._port.unplug()
            case ["plug"]:
                self._port.plug()
                self._announce()
            case _:
                raise SetupError("Type put UID, put UID@ANTENNA, take UID, clear, unplug or plug.")
