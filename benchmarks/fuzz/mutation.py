"""Ways to spoil a good input: by its bytes, by its words, and by the values of its JSON."""

import io
import json
import re
import zipfile
from random import Random

NUMBERS = (
    "0", "1", "2", "-1", "10", "11", "200", "0.01", "0.001", "1e400", "1e-400", "nan", "inf", "-inf",
    "999999", "1000000000000", "9223372036854775807", "18446744073709551616", "9" * 400, "9" * 5000,
    "0x" + "f" * 5000, "1e999999999999", "²", "٣", "1,5", "23:59",
)  # fmt: skip
WORDS = (
    "", "true", "false", "[]", "{}", "[[]]", '""', '" "', "??", "joker", "ß", "İ", "\u202e", "\u2028",
    "🂡", "\ufeff", "\x7f", "\x85", r"\u0000", r"\u001b[2J", r"\ud800", r"\n", "x" * 300, "1979-05-27",
    "07:32:00", "<![", "<td>", "&#99999999;", "..", "/", "~",
)  # fmt: skip
_VALUES = (None, True, 0, 1, -1, 11, 10**6, 10**15, 2**63 - 1, 2**64, -(2**64), 0.5, "", "\0", "x" * 300)
_TOKEN = re.compile(rb"[0-9][0-9.]*|[A-Za-z_][\w-]*")


def spoil_bytes(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    at = rng.randint(0, len(data))
    end = at + rng.choice((0, 1, 1, 2, 8, 64))
    other = rng.choice(others)
    piece = rng.choice(
        (
            b"",
            rng.randbytes(end - at),
            data[at:end] * rng.choice((2, 50)),
            other[rng.randint(0, len(other)) :],
        )
    )
    return data[:at] + piece + (data[end:] if rng.random() < 0.9 else b"")


def spoil_text(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    """Mostly a word for a word or a line for a line, so that the input gets past the first checks."""
    tokens, way = list(_TOKEN.finditer(data)), rng.random()
    if way < 0.15 or not tokens:
        return spoil_bytes(rng, data, others)
    if way < 0.35:
        lines, at = data.split(b"\n"), rng.randint(0, data.count(b"\n"))
        borrowed = rng.choice(rng.choice(others).split(b"\n"))
        lines[at : at + rng.randint(0, 1)] = [borrowed] * rng.randint(0, 2)
        return b"\n".join(lines)
    numbers = [token for token in tokens if token[0][:1].isdigit()]
    if way < 0.7 and numbers:
        token, new = rng.choice(numbers), rng.choice(NUMBERS).encode()
    elif way < 0.85:
        token, new = rng.choice(tokens), rng.choice(WORDS).encode()
    else:
        token, new = rng.choice(tokens), rng.choice(_TOKEN.findall(rng.choice(others)) or [b""])
    return data[: token.start()] + new + data[token.end() :]


def spoil_json(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    try:
        root = [json.loads(data)]
    except ValueError:
        return spoil_bytes(rng, data, others)
    if rng.random() < 0.1:
        return spoil_text(rng, data, others)
    places, unvisited = [], [root]
    while unvisited:
        holder = unvisited.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            unvisited += [holder[key]] if isinstance(holder[key], dict | list) else []
    holder, key = rng.choice(places)
    alike = [value for value in _VALUES if type(value) is type(holder[key])]
    if holder is not root and rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(alike if alike and rng.random() < 0.8 else (*_VALUES, [], {}))
    return json.dumps(root[0], separators=(",", ":")).encode()


def spoil_import(rng: Random, data: bytes, others: list[bytes]) -> bytes:
    """A workbook is spoilt inside its zip, whose checksums would otherwise catch everything."""
    try:
        parts = unzipped(data)
    except Exception:
        return spoil_text(rng, data, others)
    name = rng.choice([name for name in parts if "sheet1" in name] * 8 + list(parts))
    return zipped(parts | {name: spoil_text(rng, parts[name], list(parts.values()))})


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return file.getvalue()
