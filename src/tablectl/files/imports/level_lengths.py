"""How long each level lasts. A column of lengths has one unit."""

import re
from contextlib import suppress
from itertools import pairwise

from tablectl.files.imports import spelling
from tablectl.files.imports.level_columns import role
from tablectl.files.imports.reading import Questions
from tablectl.files.imports.source import Row, heading

# In minutes. A unit that makes a level longer than this is not assumed.
_LONGEST_LIKELY = 150
_UNITS = {
    "minutes": "Minutes, or minutes:seconds",
    "hours": "Hours, or hours:minutes",
    "seconds": "Seconds",
    "starts": "The time when each level starts",
}
_NAMED_UNITS = (
    ("hours", r"\b(hours?|hrs|hh? mm)\b"),
    ("minutes", r"\b(min|mm ss)"),
    ("seconds", r"\bsec| s$"),
)


def asked_length(questions: Questions) -> int:
    """For levels that give none. It is 0 until the organiser answers."""
    if not any(question.key == "every" for question in questions.asked):
        usual = {
            "5",
            "8",
            "10",
            "12",
            "15",
            "20",
            "25",
            "30",
            "40",
            "45",
            "60",
            questions.answers.get("every"),
        }
        options = {each: f"{each} min" for each in sorted(filter(_is_length, map(str, usual)), key=int)}
        questions.ask("every", "Some levels have no length. How long is each?", options)
    return int(questions.answers.get("every", "0").split()[0])


def _is_length(text: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,2}", text))


class Lengths:
    def __init__(self, rows: list[Row], column: int | None, title: str, questions: Questions) -> None:
        self._column, self._questions = column, questions
        # A cell that names its own unit, such as "20 min", needs no other.
        cells = {
            row.line: cell
            for row in rows
            if re.fullmatch(r"[0-9.,:]+", cell := row.at(column))
            and not re.match(r"(?i)\w* ?total", row.text)
        }
        short = any(cell.count(":") < 2 for cell in cells.values())
        # Beside 20 or 20:00, a length written 0:20:00 or 1:00:00 shows its own unit.
        self._in_hours = {line for line, cell in cells.items() if short and re.match("0?[0-2]:..:", cell)}
        plain = [cell for line, cell in cells.items() if line not in self._in_hours]
        self._unit = "minutes"
        if plain:
            text = f'What are the times, such as "{plain[0]}"?'
            self._unit = questions.ask("unit", text, _UNITS, _sure_unit(plain, title)) or "minutes"
        self._gaps = _gaps(cells) if self._unit == "starts" else {}

    def of_level(self, row: Row, usual: int | None) -> int:
        if row.at(self._column):
            return self._read(row)
        return usual or asked_length(self._questions)

    def of_break(self, row: Row) -> int:
        length = self._read(row)
        if length < 3 and ":" in row.at(self._column):
            raise ValueError(f'a break of "{row.at(self._column)}" may be meant in hours. Write it as 60 min')
        return length

    def _read(self, row: Row) -> int:
        cell = row.at(self._column)
        if self._unit == "starts":
            if row.line not in self._gaps:
                raise ValueError(f'"{cell[:40]}" is not one of a run of times such as 19:00, 19:20')
            return self._gaps[row.line]
        if spelling.CLOCK.fullmatch(cell) and cell[-1].isalpha():
            return spelling.minutes(cell, "hours" if "h" in cell.lower() else "")
        return spelling.minutes(cell, "hours" if row.line in self._in_hours else self._unit)


def _sure_unit(cells: list[str], title: str) -> str:
    """Empty if the organiser must say."""
    named = next((unit for unit, form in _NAMED_UNITS if re.search(form, heading(title))), "")
    clocks = [cell for cell in cells if ":" in cell]
    if not clocks:
        return named or ("minutes" if _fits(cells, "minutes", 240) else "")
    times = [
        [int(part or 0) for part in found.groups()] for c in clocks if (found := spelling.CLOCK.match(c))
    ]
    if role(title) != "minutes" and len(times) > 2 and all(a < b for a, b in pairwise(times[:4])):
        return ""
    fitting = [unit for unit in ("hours", "minutes") if _fits(clocks, unit, _LONGEST_LIKELY)]
    if len(fitting) == 2 and clocks[0].count(":") == 2:
        return "hours"
    if named in fitting:
        return named
    # Hours would turn a bare 20 among 0:20s into most of a day.
    return fitting[0] if len(fitting) == 1 and (fitting[0] == "minutes" or clocks == cells) else ""


def _fits(cells: list[str], unit: str, longest: int) -> bool:
    with suppress(ValueError):
        return all(spelling.minutes(cell, unit) <= longest for cell in cells)
    return False


def _gaps(cells: dict[int, str]) -> dict[int, int]:
    """From each start to the next, on a 12- or 24-hour clock. The last is as long as the first."""
    starts = {
        line: int(found[1]) * 60 + int(found[2])
        for line, cell in cells.items()
        if (found := spelling.CLOCK.fullmatch(cell))
    }
    gaps = [(later - earlier) % 720 for earlier, later in pairwise(starts.values())]
    return dict(zip(starts, gaps + gaps[:1], strict=False))
