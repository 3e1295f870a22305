"""The hands in a `.phh` or `.phhs` file, as TOML tables that have not been checked yet."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import rtoml
from msgspec import Struct

from tablectl.files.text_file import read_text
from tablectl.model.refusal import SetupError

# About 60,000 hands of six players.
LARGEST_FILE = 32 * 1024 * 1024
MOST_HANDS = 100_000
# Also the most that is parsed at once: the parser takes up to a few hundred bytes for each character.
LONGEST_HAND = 256 * 1024
# The parser's own limit.
DEEPEST = 80

_HEADING = re.compile(
    r"""^[ \t]*+\[[ \t]*+([\w -]++|"[^"\n]++"|'[^'\n]++')[ \t]*+\][ \t]*+(?:#.*)?$""", re.MULTILINE
)


class _Part(NamedTuple):
    """From one heading to the next."""

    name: str | None
    start: int
    end: int


class Entry(Struct, frozen=True):
    """`name` is the hand's heading, which a `.phh` does not have. `error` says why it cannot be read."""

    name: str | None
    fields: dict[str, Any] = {}
    error: str | None = None


def read_entries(path: Path) -> Iterator[Entry]:
    """What is in the file decides whether it is one hand or many, whatever its name ends in.

    Any `SetupError` comes before the first entry.
    """
    text = read_text(path, LARGEST_FILE)
    found, lines_before = False, 0
    for batch in _batches(_parts(text, path)):
        for entry in _parsed(text, batch, lines_before):
            found = True
            yield entry
        lines_before += text.count("\n", batch[0].start, batch[-1].end)
    if not found:
        raise SetupError(f"{path}: there are no hands in it. Give a .phh or .phhs file.")


def _parts(text: str, path: Path) -> list[_Part]:
    headings = list(islice(_HEADING.finditer(text), MOST_HANDS + 1))
    if len(headings) > MOST_HANDS:
        raise SetupError(f"{path} has too many hands: the limit is {MOST_HANDS:,}. Split it into several.")
    names = [None, *(heading[1].strip("\"' ")[:100] for heading in headings)]
    starts = [0, *(heading.start() for heading in headings)]
    return list(map(_Part, names, starts, [*starts[1:], len(text)]))


def _batches(parts: list[_Part]) -> Iterator[list[_Part]]:
    """Only a batch of one can be longer than a hand may be."""
    batch: list[_Part] = []
    for part in parts:
        if batch and part.end - batch[0].start > LONGEST_HAND:
            yield batch
            batch = []
        batch.append(part)
    yield batch


def _parsed(text: str, parts: list[_Part], lines_before: int) -> Iterator[Entry]:
    name, start, end = parts[0].name, parts[0].start, parts[-1].end
    if end - start > LONGEST_HAND:
        limit = f"the limit is {LONGEST_HAND:,} characters"
        yield Entry(name, error=f"It is too long for one hand: {limit}. Head each hand [1], [2] and so on.")
        return
    try:
        yield from _entries(rtoml.loads(text[start:end]))
    except rtoml.TomlParsingError as error:
        if len(parts) == 1:
            yield Entry(name, error=f"It is not valid TOML: {_in_whole_file(str(error), lines_before)}.")
            return
        # Each hand on its own, so that a slip in one does not lose the others.
        for part in parts:
            yield from _parsed(text, [part], lines_before)
            lines_before += text.count("\n", part.start, part.end)


def _entries(document: dict[str, Any]) -> list[Entry]:
    tables = [Entry(name, value) for name, value in document.items() if isinstance(value, dict)]
    if "variant" not in document and "actions" not in document:
        return tables
    # Beside a hand's own fields, a table is just one more unknown field unless it is a hand too.
    return [Entry(None, document), *(table for table in tables if "actions" in table.fields)]


def _in_whole_file(complaint: str, lines_before: int) -> str:
    return re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + lines_before), complaint)
