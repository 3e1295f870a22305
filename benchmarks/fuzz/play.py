"""The parsers that a night needs, each with good inputs and the use that is made of whatever it accepts."""

import hashlib
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import openpyxl
from click.testing import CliRunner

from benchmarks.fuzz import mutation
from tablectl.cli.replay import replay
from tablectl.cli.stats import stats
from tablectl.devices.line_codec import LineCodec
from tablectl.devices.panel import codec as panel
from tablectl.devices.pepper import codec as pepper
from tablectl.devices.pn532 import ccid, commands, frames
from tablectl.devices.wedge.codec import EVENT, WedgeCodec
from tablectl.files import imports, link_json, state_text
from tablectl.files.deck_file import load_deck, save_deck
from tablectl.files.house_file import house_from_text, load_house
from tablectl.files.house_writer import house_text
from tablectl.files.keymap_file import load_keymap
from tablectl.files.phh.export import export_phh
from tablectl.files.script import _FORMS, OpenHouse, parse_line, read_script
from tablectl.files.state_json import state_json
from tablectl.files.table_settings import load_table_settings
from tablectl.model import points
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.link.wire import Feed, FloorMessage, TableFeed, TableMessage
from tablectl.rules.night import desk_view
from tablectl.runtime.room import pin_check
from tablectl.runtime.room.host import FLOOR
from tablectl.runtime.session import Session
from tablectl.storage import backup, stored_night
from tests.support.sim.broker import NetworkFaults
from tests.support.sim.network import Network

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
PRESETS = ROOT / "src/tablectl/model/houses/presets"
_CASE_HOUSES = {path.name: str(path) for path in sorted((ROOT / "tests/cases").rglob("*.toml"))}
_FORMULAS = (
    b"round(10 * sqrt(players / place), 1)",
    b"max(1, entries - place + 1) + 2 * knockouts - rebuys",
    b"log(pool + 1) ** 2 if place <= 3 else floor(entry / 10) + ceil(log10(players))",
)
_A_NIGHT = (
    "seat 1 Ann\nseat 2 Bob\nseat 3 Cy\nseat 1 Ann 100\nseat 2 Bob 100\nstart\nhand\ncall\nbet\nallin\n"
    "call\nfold rest\nwinner 1\nwait 2h\ncolorup\nrebuy 2\nout 3\nround\nfinish"
)
_PLAYERS = (
    'Name,Ticket,Phone\nAnn Lee,7,555 010 2000\n"Ó Sé, Bob",8,\n',
    "Poker night\n1. Ann #7\n2. Bob (paid)\n3. Cy\nWaiting list\n1. Dee\n",
    "<table><tr><th>First name<th>Last name<tr><td colspan=1>Ann<td>Lee</table>",
    "Ann;7\nBob;8\n",
)
_LEVELS = (
    "Level;Small blind;Big blind;Ante;Minutes\n1;25;50;;20\nBreak;;;;10\n2;1.000;2k;25;0:20:00\n",
    "All levels 20 minutes\nLevel 1: 25/50\nBreak 10\nLevel 2: 100/200, ante 25 (15 min)\n",
    "Level\nBlinds\nMinutes\nLevel 1\n25/50\n20\nBreak\n10 min\nLevel 2\n50/100\n20\n",
    "Small\t25\t50\nBig\t50\t100\nMinutes\t20\t20\n",
    "1 25 50 20\n2 50 100 20\n3 100 200 20\n",
    "new GameLevels([new GameRound({Minutes: 20, SmallBlind: 25, BigBlind: 50}), "
    "new GameBreak({Minutes: 5})])",
)


class Target(NamedTuple):
    seeds: Callable[[], list[bytes]]
    spoil: Callable[[Random, bytes, list[bytes]], bytes]
    # It may raise `SetupError` or `Refusal`, and has a scratch folder.
    use: Callable[[bytes, Path], object]


def _files(folder: Path, pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.rglob(pattern))]


def _saved(data: bytes, folder: Path) -> Path:
    (path := folder / "input.toml").write_bytes(data)
    return path


def _play(session: Session, script: str) -> Session:
    for line in script.split("\n"):
        before = session.view()
        with suppress(Refusal):
            command = parse_line(line)
            if isinstance(command, OpenHouse):
                session.open_house(load_house(_CASE_HOUSES.get(command.name, command.name)))
            elif command:
                echo = session.submit(command)
                "".join(state_text.changes(before, session.view(), echo)).encode()
                stored_night.NightEncoder().encode(session.night)
    show_and_store(session)
    return session


def show_and_store(session: Session) -> None:
    if night := session.night:
        json.dumps(state_json(session.view()), allow_nan=False)
        desk_view(night)
        try:
            stored_night.decode(stored_night.NightEncoder().encode(night), "memory")
        except SetupError as error:
            raise AssertionError("What was stored cannot be opened") from error


def _spoil_script(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    """Half the time, a new line is made from a command's own form."""
    if rng.random() < 0.5:
        return mutation.spoil_text(rng, data, others)
    fillings = ("1", "2", "3", "Ann", "Bob", "As", "100", "2h", "nit", rng.choice(mutation.NUMBERS))
    form = rng.choice(rng.choice(list(_FORMS)).split(", or "))
    form = re.sub(r"\[([^][]*)\]", lambda part: rng.choice((part[1], "")), form)
    words = [rng.choice(word.strip("[].").split("|")) for word in form.split()]
    line = " ".join(rng.choice(fillings) if word.isupper() else word for word in words)
    lines = data.split(b"\n")
    lines.insert(rng.randint(0, len(lines)), (rng.choice(("", "", "force ", "desk ")) + line).encode())
    return b"\n".join(lines)


def _use_house(data: bytes, folder: Path) -> None:
    house = load_house(str(_saved(data, folder)))
    session = Session()
    session.open_house(house)
    _play(session, _A_NIGHT)
    try:
        assert house_from_text(house_text(house), "the copy") == house
    except SetupError as error:
        raise AssertionError("A house that was written out cannot be read") from error


def _houses() -> list[bytes]:
    """Written out in full as well, so that every setting is there to be spoilt."""
    full = [house_text(load_house(path.stem)).encode() for path in sorted(PRESETS.glob("*.toml"))]
    return [
        *_files(PRESETS, "*.toml"),
        *_files(SAMPLES, "house-*"),
        *_files(ROOT / "tests/cases", "*.toml"),
        *full,
    ]


def _use_formula(data: bytes, _: Path) -> None:
    try:
        points.check(formula := data.decode(errors="replace"), 20, pays=True)
    except ValueError as error:
        if "league.formula" not in str(error):
            raise
        raise SetupError(str(error)) from None
    for facts in (points.Facts(1, 1, 1, 0, 0, 0, 0), points.Facts(2000, 4000, 2000, 1e6, 1e9, 99, 1999)):
        with suppress(points.FormulaError):
            json.dumps(points.evaluate(formula, facts), allow_nan=False)


def _use_deck(data: bytes, folder: Path) -> None:
    deck = load_deck(path := _saved(data, folder))
    save_deck(path, deck)
    assert load_deck(path) == deck


def _use_table_settings(data: bytes, folder: Path) -> None:
    for sample in (*SAMPLES.glob("deck-*"), *SAMPLES.glob("keymap-*")):
        (folder / sample.name).write_bytes(sample.read_bytes())
    settings = load_table_settings(_saved(data, folder))
    settings.roles(), settings.load_keymap(), settings.load_decks()


def workbook(rows: list[list[object]]) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    # Without the time of saving, a seed gives the same inputs on every run.
    return mutation.zipped(
        {name: part for name, part in mutation.unzipped(file.getvalue()).items() if "core" not in name}
    )


def _hands() -> list[bytes]:
    scripts = sorted((ROOT / "tests/cases").glob("[gt]*/*.txt"))[::2]
    nights = [_play(Session(), path.read_text("utf-8")).night for path in scripts]
    return [text.encode() for night in nights if "actions" in (text := export_phh(night.table.history)[0])]


def _use_hands(command: click.Command, data: bytes, folder: Path) -> None:
    result = CliRunner().invoke(command, [str(_saved(data, folder))], catch_exceptions=False)
    if result.exit_code:
        raise SetupError(result.output)


def _frames() -> list[bytes]:
    listing = bytes.fromhex("D5 4B 01 01 00 44 00 07 04 20 4F 22 65 B1 F5")
    return [
        b"UID: 04 A1 B2 C3\r\n\x020F0368D2A513\x03\n0012345678\n",
        frames.Signal.ACK.value + frames.encode(listing) + frames.encode(b"\xd5" * 260),
        ccid.Message(ccid.DATA_BLOCK, 1, listing).encode(),
        pepper.frame(bytes.fromhex("00 03 01 20 04 A1 B2 C3")),
        panel.frame("PRESS", "ab", 1, "cd", 2, 3) + panel.frame("HERE", "ab", 1, "cd", 0, "-"),
        b"".join(EVENT.pack(0, 0, 1, code, 1) for code in (2, 3, 4, 28)),
        b"PRESS ab 1 cd 2 3",
        listing,
    ]


def _use_frames(data: bytes, _: Path) -> None:
    """Every codec gets the bytes as they are, and inside each kind of frame with its checksum right."""
    body = data[:80]
    data += frames.encode(b"\xd5" + body) + pepper.frame(body) + panel.frame(body.decode("latin-1"))
    commands.listed(body)
    lines = [LineCodec(spelling) for spelling in ("hex", "hex-xor", "decimal")]
    chips = frames.FrameCodec(), ccid.CcidCodec([ccid.DATA_BLOCK])
    size = min(4096, 1 + len(data) // (1 + sum(body) % 9))
    for codec in (*lines, *chips, pepper.PepperCodec(), panel.PanelCodec(), WedgeCodec()):
        for at in range(0, len(data), size):
            codec.feed(data[at : at + size])
            held = codec.pending if isinstance(codec.pending, int) else len(codec.pending)
            assert held <= pepper.LONGEST_FRAME


@cache
def _house():
    return load_house("charity")


def _room(meddle: Callable[[int, bytes], bytes]) -> None:
    """A floor and a table for a few seconds, with each message that arrives passed through `meddle`."""
    network = Network(_house(), None, 1, NetworkFaults())
    table, arrivals, count = network.switch_on("table/1"), network.pipe.arrivals, iter(range(10**6))
    network.pipe.arrivals = lambda: [(to, topic, meddle(next(count), data)) for to, topic, data in arrivals()]
    network.wait(2)
    with suppress(Refusal):
        network.floor.runner.broadcasts.start(1, 2)
    played = "seat 1 Ann;seat 2 Bob;seat 3 Cy;track bets;button 1;hand;fold;fold;force rebuy Ann;out 3"
    for computer, lines in (
        (table, played),
        (network.floor, "desk void out Cy 500;desk away Bob;desk void rebuy Ann"),
    ):
        for line in lines.split(";"):
            with suppress(Refusal):
                computer.runner.submit(parse_line(line))
        network.wait(2)
    for name in (FLOOR, "table/1"):
        network.on[name].runner.broadcasts.close()
        show_and_store(network.on[name].session)


def _messages() -> list[bytes]:
    """Each is a JSON list: which message of the conversation to replace, and with what."""
    heard: list[bytes] = []
    _room(lambda number, data: heard.append(b"[%d,%s]" % (number, data)) or data)
    return heard


def _use_message(data: bytes, _: Path) -> None:
    which, _, message = data[1:-1].partition(b",")
    # A box logs whatever a message raises, so the parser is also tried alone.
    for kind in (TableMessage, FloorMessage, Feed, TableFeed):
        with suppress(Refusal):
            link_json.decode(message, kind)
    turn = int(which) if which.isdigit() and len(which) < 3 else 0
    _room(lambda number, sent: message if number == turn else sent)


def _use_pin_message(data: bytes, _: Path) -> None:
    pin_check.answer(data, "table/1", lambda *_: False)
    pin_check.Waiting(0, lambda: None).settle(data, 0)


def with_checksum(spoil: Callable, rng: Random, data: bytes, others: list[bytes]) -> bytes:
    """A spoilt backup with its checksum put right, or nothing would get past that."""
    head, mark, body = data.partition(b'"backup":')
    if rng.random() < 0.1 or not mark:
        return mutation.spoil_bytes(rng, data, others)
    body = spoil(rng, body.rstrip()[:-1], others)
    return re.sub(rb"[0-9a-f]{64}", hashlib.sha256(body).hexdigest().encode(), head) + mark + body + b"}"


def _use_backup(data: bytes, _: Path) -> None:
    session = Session()
    session.restore(backup.decode(data))
    show_and_store(session)


TARGETS = {
    "commands": Target(
        lambda: [each for each in _files(ROOT / "tests/cases", "*.txt") if each.count(b"\n") < 80],
        _spoil_script,
        lambda data, folder: _play(Session(), "\n".join(read_script(_saved(data, folder)))),
    ),
    "houses": Target(_houses, mutation.spoil_text, _use_house),
    "formulas": Target(lambda: list(_FORMULAS), mutation.spoil_text, _use_formula),
    "decks": Target(lambda: _files(SAMPLES, "deck-*"), mutation.spoil_text, _use_deck),
    "key maps": Target(
        lambda: _files(SAMPLES, "keymap-*"),
        mutation.spoil_text,
        lambda data, folder: load_keymap(_saved(data, folder)),
    ),
    "table settings": Target(lambda: _files(SAMPLES, "table-*"), mutation.spoil_text, _use_table_settings),
    "players": Target(
        lambda: [*map(str.encode, _PLAYERS), workbook([["Name", "Ticket"], ["Ann", 7], ["Bob", 8.5]])],
        mutation.spoil_import,
        lambda data, _: imports.read_players(data, "list"),
    ),
    "structures": Target(
        lambda: [*map(str.encode, _LEVELS), workbook([["Minutes", "Small", "Big"], [20, 25, 50]])],
        mutation.spoil_import,
        lambda data, _: imports.as_levels(imports.read_structure(data, "levels")),
    ),
    "hand histories": Target(_hands, mutation.spoil_text, partial(_use_hands, replay)),
    "statistics": Target(_hands, mutation.spoil_text, partial(_use_hands, stats)),
    "device frames": Target(_frames, mutation.spoil_bytes, _use_frames),
    "link messages": Target(_messages, mutation.spoil_json, _use_message),
    "PIN messages": Target(
        lambda: [b'{"id":"0a1b","pin":"482916"}', b'{"id":"0a1b","right":false,"why_not":"No."}'],
        mutation.spoil_json,
        _use_pin_message,
    ),
    "backups": Target(
        lambda: _files(SAMPLES, "backup-*"), partial(with_checksum, mutation.spoil_json), _use_backup
    ),
}
