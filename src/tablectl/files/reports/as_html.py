"""Reports as one page that needs no other file, for a phone or a printer."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from tablectl.files.reports.tables import Cell, Chips, Money, Report, Section
from tablectl.model.amounts import UNIT, say
from tablectl.model.names import keep_direction

# The lines that each holds on a page of Letter, which is shorter than A4.
_LAYOUTS = {"one-column": 52, "two-columns": 102, "two-small-columns": 128}
_LETTERS_IN_A_LINE = 40


def as_html(reports: Sequence[Report]) -> bytes:
    return _page().render(reports=reports, style=style()).encode()


def as_articles(reports: Sequence[Report]) -> str:
    """For a page that has its own frame, and links to `style`."""
    return _page().render(reports=reports, style="")


def style() -> str:
    return (files(__package__) / "report.css").read_text("utf-8")


@cache
def _page() -> Template:
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"shown": shown, "kinds": column_kinds, "layout": _layout}
    return pages.from_string((files(__package__) / "report.html").read_text("utf-8"))


def shown(cell: Cell, currency: str) -> str:
    if isinstance(cell, Chips):
        sign, size = "−" * (cell.hundredths < 0), abs(cell.hundredths)
        # Money always has its cents, so that a column of it lines up.
        return sign + (
            currency + say(size) + ".00" * (not size % UNIT) if isinstance(cell, Money) else say(size)
        )
    return "" if cell is None else keep_direction(str(cell))


def _layout(report: Report) -> str:
    """The class in `report.css` with the largest print that fits the report on one page, if it must."""
    if not report.one_page:
        return ""
    lines = 0
    for section in report.sections:
        texts = [" ".join(cell for cell in row if isinstance(cell, str)) for row in section.rows]
        lines += 3 + sum(1 + len(text) // _LETTERS_IN_A_LINE for text in (*texts, section.note))
    return next((name for name, most in _LAYOUTS.items() if lines <= most), "three-columns")


def column_kinds(section: Section) -> list[str]:
    """For each column: numbers line up on the right, but a place or a seat in front reads as a label."""
    return [
        ("number" if index else "label")
        if any(isinstance(row[index], int | float | Chips) for row in section.rows)
        else "text"
        for index in range(len(section.columns))
    ]
