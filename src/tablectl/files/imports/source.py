"""A file's bytes as rows of cells, whatever made it. Its name is never trusted to say what it is."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tablectl.files.imports.web_table import is_web_table, web_rows
from tablectl.model.names import visible
from tablectl.model.refusal import SetupError

LARGEST_IMPORT = 2 * 1024 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 100
LONGEST_LINE = 4000

# No name, heading or level is so long, and both searching and sorting accents take quadratic time.
_MEANT = 200
_SEPARATORS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def check_size(data: bytes, origin: str) -> None:
    if len(data) > LARGEST_IMPORT:
        raise SetupError(
            f"{origin} is too large: the limit is {LARGEST_IMPORT >> 20} MiB. Is it the right file?"
        )
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise SetupError(
            f"{origin} is a PDF, or an old or locked Office file. Save it as .xlsx or CSV, or paste its text."
        )


def tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    cell = cell if cell.isascii() else " ".join([visible(cell[:_MEANT]), cell[_MEANT:]]).strip()
    # The two ways in which a spreadsheet is made to keep the zeros of 007.
    return re.sub(r"""^="(.*)"$|^'(?=[0-9+])""", lambda found: found[1] or "", cell)


@lru_cache(maxsize=1024)
def heading(cell: str) -> str:
    """A column's name in plain lower-case words."""
    spaced = re.sub(r"^([A-Z]?[a-z]{3,})([A-Z][a-z]{2,})$", r"\1 \2", cell[:_MEANT])
    plain = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold().replace("'s", "").replace("’s", "")))


def column_labels(rows: list[Row], top: Row | None) -> list[str]:
    """Each column's heading, or failing that its first value."""
    rows = [top, *rows] if top else rows
    width = max((len(row.cells) for row in rows), default=0)
    return [next((row.at(at) for row in rows if row.at(at)), "") for at in range(width)]


def gather(rows: Iterable[tuple[int, Iterable[str]]], origin: str) -> list[Row]:
    """The rows that hold anything."""
    kept: list[Row] = []
    for line, raw in rows:
        cells = [cell and tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS or sum(map(len, cells)) > LONGEST_LINE:
            raise SetupError(
                f"{origin}, line {line} is too long: the limits are {MOST_COLUMNS} columns and "
                f"{LONGEST_LINE:,} characters. Put each player or level on a line of its own."
            )
        # Ruled lines go, but a dash alone may be a cell that means "no ante".
        if any(re.search(r"[^-=_+:| ]", cell) for cell in cells) or cells in (["-"], ["- |"]):
            kept.append(Row(line, cells))
        if len(kept) > MOST_ROWS:
            raise _too_many_rows(origin)
    return kept


def _too_many_rows(origin: str) -> SetupError:
    return SetupError(f"{origin} has too many rows: the limit is {MOST_ROWS:,}. Is it the right file?")


def lines_of(text: str, origin: str) -> list[Row]:
    """The lines, each cut to a greatest length."""
    rows = gather(((number, [line]) for number, line in enumerate(text.split("\n"), 1)), origin)
    return [Row(row.line, [row.text[:_MEANT]]) for row in rows]


def splittings(text: str, origin: str) -> list[list[Row]]:
    """The text cut at each separator that it holds, the most regular first."""
    if is_web_table(text):
        return [gather(enumerate(web_rows(text, origin), 1), origin)]
    if text.count("\n") > 10 * MOST_ROWS:
        # Excel may write out any number of empty rows below the last.
        text = re.sub(r"(?m)^[ \t,;]*\n", "", text)
        if text.count("\n") > 10 * MOST_ROWS:
            raise _too_many_rows(origin)
    if not lines_of(text, origin):
        raise SetupError(f"{origin} is empty. Check that it was saved.")
    text = re.sub(r'(?i)\A"?sep=.*', "", text)
    found = [_split(text, separator, origin) for separator in _SEPARATORS if separator in text]
    found.sort(key=_regularity, reverse=True)
    aligned = [re.split(r"\s{2,}", line.strip()) for line in text.split("\n")]
    if sum(len(cells) > 1 for cells in aligned) > 1:
        found.append(gather(enumerate(aligned, 1), origin))
    return found


def _split(text: str, separator: str, origin: str) -> list[Row]:
    lines = text.split("\n")
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return gather(((reader.line_num, cells) for cells in reader), origin)
    except csv.Error:
        # A stray quote must not swallow the lines after it.
        single = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines)
        try:
            return gather(enumerate(single, 1), origin)
        except csv.Error:
            raise SetupError(f"{origin} has a cell that is far too long. Is it the right file?") from None


def _regularity(rows: list[Row]) -> int:
    return sum(len(row.cells) > 1 for row in rows)
