"""Reports for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from tablectl.files.reports.tables import Cell, Chips, Report
from tablectl.model.amounts import say

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# What a spreadsheet would run, or would turn into a number, a date, a truth or an error.
_NOT_PLAIN = re.compile(rf"[-=+@#'\"]|[(.,$€£ ]*\d|(true|false)$|{_MONTH}[-/., ]*\d", re.IGNORECASE)
# Where the comma is the decimal mark, Excel splits at semicolons and takes no notice of our quotes.
_AFTER_A_SPLIT = re.compile(r'(?<=[;\t\r\n])(?=[\s"]*[-=+@])')
_TIMES = ("Time", "Undone", "Date")


def as_csv(reports: Iterable[Report]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    writer = csv.writer(out)
    for report in reports:
        writer.writerow([report.title, _text(report.event), report.date, report.state])
        if report.licence:
            writer.writerow(["Licence", _text(report.licence)])
        for section in report.sections:
            writer.writerows([[], [_text(section.title)], section.columns])
            for row in filter(None, (*section.rows, section.total)):
                cells = zip(section.columns, row, strict=False)
                writer.writerow([cell if column in _TIMES else _cell(cell) for column, cell in cells])
            if section.note:
                writer.writerow([_text(section.note)])
        writer.writerow([])
    return out.getvalue().encode("utf-8-sig")


def _cell(cell: Cell) -> str | float | None:
    if isinstance(cell, Chips):
        return say(cell.hundredths).replace(",", "")
    return _text(cell) if isinstance(cell, str) else cell


def _text(text: str) -> str:
    """A leading apostrophe keeps it text in every spreadsheet."""
    seen = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "'" * bool(_NOT_PLAIN.match(seen.strip())) + _AFTER_A_SPLIT.sub("'", text)
