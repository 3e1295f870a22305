"""The hands in a `.phh` or `.phhs` file, as TOML tables that have not been checked yet."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rtoml
from msgspec import Struct

from tablectl.formats.text_file import read_text
from tablectl.refusal import SetupError

# About 100,000 hands.
LARGEST_FILE = 64 * 1024 * 1024

_HEADING = re.compile(r"""^[ \t]*\[[ \t]*["']?([\w -]+?)["']?[ \t]*\][ \t]*(?:#.*)?$""", re.MULTILINE)


class Entry(Struct, frozen=True):
    """`name` is the hand's heading, which a `.phh` does not have. `error` says why it cannot be read."""

    name: str | None
    fields: dict[str, Any] = {}
    error: str | None = None


def read_entries(path: Path) -> list[Entry]:
    """What is in the file decides whether it is one hand or many, whatever its name ends in."""
    text = read_text(path, LARGEST_FILE)
    try:
        entries = _entries(rtoml.loads(text))
    except rtoml.TomlParsingError:
        entries = list(_salvaged(text))
    if not entries:
        raise SetupError(f"{path}: there are no hands in it. Give a .phh or .phhs file.")
    return entries


def _entries(document: dict[str, Any]) -> list[Entry]:
    tables = [Entry(name, value) for name, value in document.items() if isinstance(value, dict)]
    if "variant" not in document and "actions" not in document:
        return tables
    # Beside a hand's own fields, a table is just one more unknown field unless it is a hand too.
    return [Entry(None, document), *(table for table in tables if "actions" in table.fields)]


def _salvaged(text: str) -> Iterator[Entry]:
    """Each hand on its own, so that a slip in one does not lose the others."""
    headings = list(_HEADING.finditer(text))
    names = [None, *(heading[1] for heading in headings)]
    starts = [0, *(heading.start() for heading in headings)]
    lines_before = 0
    for name, start, end in zip(names, starts, [*starts[1:], len(text)], strict=True):
        part = text[start:end]
        try:
            yield from _entries(rtoml.loads(part))
        except rtoml.TomlParsingError as error:
            yield Entry(name, error=f"It is not valid TOML: {_in_whole_file(str(error), lines_before)}.")
        lines_before += part.count("\n")


def _in_whole_file(complaint: str, lines_before: int) -> str:
    return re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + lines_before), complaint)
