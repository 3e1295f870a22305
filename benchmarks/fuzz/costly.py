"""Inputs made to cost a parser as much time or memory as its limit of size allows."""

import base64
import zlib
from collections.abc import Callable, Iterator
from random import Random

from PIL import Image

from benchmarks.fuzz.mutation import unzipped, zipped
from benchmarks.fuzz.play import with_checksum, workbook
from benchmarks.fuzz.targets import TARGETS
from tablectl.files import link_json
from tablectl.files.imports.source import LARGEST_IMPORT
from tablectl.files.imports.web_table import MOST_TAGS
from tablectl.files.imports.workbook import LARGEST_UNPACKED, MOST_ELEMENTS
from tablectl.files.phh.files import LARGEST_FILE as LARGEST_PHH
from tablectl.files.phh.files import LONGEST_HAND
from tablectl.files.script import MOST_LINES
from tablectl.files.text_file import LARGEST_FILE
from tablectl.files.toml_file import LARGEST_TOML
from tablectl.model import points
from tablectl.storage import backup, packed_nights
from tests.support.club import hum, saved

_TOML = (
    (b"a = ", b"["), (b"a = ", b"{a="), (b"", b"a."), (b"[", b"a."), (b"a = ", b"9"), (b"a = ", b" "),
    (b"", b'."'), (b'a = ."', b'.\\"'), (b'title = "', b"x"), (b"", b"[[a]]\n"), (b"[", b" "), (b"", b"\n"),
    (b"", b"[a]\n"), (b"a = [", b"1,"),
)  # fmt: skip
_TABLES = (
    (b"", b"a"), (b"", b" "), (b"", b"\n"), (b"", b","), (b"", b",\n"), (b"", b'"'), (b"<td>", b"<a "),
    (b"<td>", b"<!--"), (b"", b"<td>"), (b"<td>", b"<tr>"), (b"<td>", b"a<br>"), (b"new GameLevels(", b"["),
    (b"new GameLevels(", b"new GameRound({}),"), (b"new", b" "), (b"", b"1 " * 200 + b"\n"),
    (b"", b"a,b;c|d\t" * 50 + b"\n"), (b"Name,Ticket\n", b"1" * 3990 + b",1\n"), (b"", b"-\n"), (b"", b"|\n"),
    (b"Minutes,Blinds\n", b"20,ante " + b"1," * 90 + b"\n"), (b"a", "\u0301\u0316".encode()),
    (b"Minutes;Blinds\n", b"20;ante " + b"1," * 1900 + b"\n"), (b"<td><a ", b"b "),
    (b"", b"a" + "\u0301\u0316".encode() * 1900 + b",;|\t\n"),
)  # fmt: skip
_SHEETS = (b"<row/>", b"<a>", b"<row><c><v>1</v></c></row>", b'<row r="1048576"/>', b"<c/>")


def costly() -> Iterator[tuple[str, str, Callable[[], bytes]]]:
    """A target's name, a description, and how to make the input."""
    for target, size, shapes in (
        ("commands", LARGEST_FILE, ((b"", b"desk "), (b"", b"'"), (b"", b"\r"), (b"", b"\0"))),
        ("commands", MOST_LINES, ((b"", b"\n"),)),
        ("houses", LARGEST_TOML, _TOML),
        ("decks", LARGEST_TOML, ((b"", b"0"), (b'name = "', b"00 "))),
        ("hand histories", LARGEST_PHH, _TOML),
        ("hand histories", LONGEST_HAND, _TOML),
        ("statistics", LONGEST_HAND, _TOML),
        ("formulas", points.LONGEST, ((b"9", b"**9"), (b"", b"("), (b"", b"-"), (b"", b"9"), (b"1", b"<1"))),
        ("root requests", 1 << 20, ((b"", b"["), (b'{"type":"SetClock","epoch":', b"9"))),
        ("nmcli and dpkg", 1 << 16, ((b"SSID,SIGNAL,SECURITY\n", b"a:1:\n"), (b"UUID,TYPE\n", b"\\"))),
        ("players", 3 * MOST_TAGS, ((b"<td>", b"<a "), (b"", b"<td>"), (b"<td>", b"a<br>"))),
        ("players", LARGEST_IMPORT, _TABLES),
        ("structures", LARGEST_IMPORT, _TABLES),
        ("device frames", 1 << 18, ((b"", b"0"), (b"", b"\0\xff"), (b"", b"\xf5"), (b"", b"$1 "))),
        ("link messages", link_json.MOST_BYTES, ((b"[0,", b"["), (b'[0,"', b'\\"'), (b"[0,", b"9"))),
        ("backups", backup.LARGEST, ((b'{"tablectl_backup":1,"a":', b"["), (b'{"tablectl_backup":', b"9"))),
        ("backups", backup.LARGEST, ((b'{"tablectl_backup":', b'"["['), (b'{"tablectl_backup":"', b'\\"'))),
    ):
        for start, unit in shapes:
            yield (
                target,
                f"{start!r} then {unit[:20]!r} up to {size:,} bytes",
                lambda start=start, unit=unit, size=size: start + unit * ((size - len(start)) // len(unit)),
            )
    for unit in _SHEETS:
        yield "players", f"a sheet of {unit!r}", lambda unit=unit: _packed(unit, LARGEST_UNPACKED - 50_000)
        most = (MOST_ELEMENTS - 1000) // (unit.count(b"<") - unit.count(b"</")) * len(unit)
        yield "players", f"a full sheet of {unit!r}", lambda unit=unit, most=most: _packed(unit, most)
    yield "players", "a zip bomb", lambda: _packed(b" ", 4 * LARGEST_UNPACKED)
    yield "sounds", "five hours of FLAC", lambda: hum(5 * 3600)
    for side in (4000, 12_000):
        yield "pictures", f"{side} pixels square", lambda side=side: saved(Image.new("1", (side, side)))
    for size in (packed_nights.LARGEST - 9, 4 * packed_nights.LARGEST):
        yield "whole-box backups", f"a past night of {size:,} bytes", lambda size=size: _with_past(size)


def _with_past(size: int) -> bytes:
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b"0," * (size // 128)) for _ in range(64)) + packer.flush()
    past = b'"past":["%s",' % base64.b64encode(packed)
    whole = TARGETS["whole-box backups"].seeds()[0]
    return with_checksum(lambda _, body, __: body.replace(b'"past":[', past), Random(0), whole, [])


def _packed(unit: bytes, size: int) -> bytes:
    parts, name = unzipped(workbook([["Name"]])), "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b"</sheetData>", unit * (size // len(unit)) + b"</sheetData>")
    return zipped(parts)
