"""A blind structure from a table, a pasted web page, lines of text or a .tdt file."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablectl.files.imports import spelling, tdt
from tablectl.files.imports.choosing import chosen_sheet, chosen_text
from tablectl.files.imports.level_columns import by_content, by_heading, chosen_columns, find_heading, role
from tablectl.files.imports.level_layouts import restacked, turned, words
from tablectl.files.imports.level_lines import from_lines
from tablectl.files.imports.level_table import from_table
from tablectl.files.imports.period import BIG_BLIND_ANTE, BLINDS, LABEL, Period, level, unreadable
from tablectl.files.imports.reading import Line, Questions, Reading, line_of
from tablectl.files.imports.source import Row, check_size, column_labels, lines_of, splittings
from tablectl.files.imports.workbook import is_workbook
from tablectl.model.houses.settings import Level
from tablectl.model.refusal import SetupError

MOST_LEVELS = 200

_NAME_THEM = 'Add a first line that names the columns, such as "Minutes, Small blind, Big blind, Ante".'


def read_structure(data: bytes, origin: str) -> list[Period]:
    """Refuses whatever is in doubt."""
    return structure_reading(data, Questions(origin)).settled()


def structure_reading(data: bytes, questions: Questions) -> Reading[Period]:
    origin = questions.origin
    check_size(data, origin)
    if is_workbook(data):
        rows = chosen_sheet(data, questions, find_heading)
        found = _read([rows], rows, questions) if rows else ()
    elif tdt.is_tdt(text := chosen_text(data, questions)):
        found = _from_tdt(text, origin)
    else:
        tables = splittings(text, origin)
        found = _read(tables, [] if any(map(find_heading, tables)) else lines_of(text, origin), questions)
    lines = list(_checked(found))
    if questions.open:
        return Reading([], questions)
    count = sum(not line.value.is_break for line in lines if line.value)
    if not count and not any(line.doubtful for line in lines):
        raise SetupError(f"{origin} holds no blind levels. {_NAME_THEM}")
    if count > MOST_LEVELS:
        raise SetupError(f"{origin} has {count:,} levels, and the limit is {MOST_LEVELS}.")
    return Reading(lines, questions, _has_big_blind_ante(lines, questions))


def as_levels(periods: list[Period]) -> tuple[Level, ...]:
    """A house keeps each break with the level before it, so one before the first level is dropped."""
    levels: list[Level] = []
    for each in periods:
        if not each.is_break:
            levels.append(Level(minutes=each.minutes, small=each.small, big=each.big, ante=each.ante))
        elif levels:
            levels[-1] = replace(levels[-1], break_minutes=levels[-1].break_minutes + each.minutes)
    return tuple(levels)


def _checked(lines: Iterable[Line[Period]]) -> Iterator[Line[Period]]:
    before = None
    for line in lines:
        if (period := line.value) and not line.reason:
            if not period.is_break:
                if before and period.big < before.big:
                    line = replace(line, reason="Its blinds are lower than those before it.", doubtful=True)
                before = period
            elif not before:
                line = replace(line, reason="A break before the first level.")
        yield line


def _has_big_blind_ante(lines: list[Line[Period]], questions: Questions) -> bool:
    for question in questions.asked:
        label = question.options.get(question.given or question.found, "")
        if question.key == "ante" and role(label) == "ante" and question.given:
            return bool(BIG_BLIND_ANTE.search(label))
    # "SB | BB | Ante" has cells between the words, but "SB BB Ante" does not.
    texts = (re.sub(r"(?i)\bsb\W+bb\b|\bno (?:bb|big)", "", line.text) for line in lines)
    return any(line.value and line.value.ante for line in lines) and any(map(BIG_BLIND_ANTE.search, texts))


def _from_tdt(text: str, origin: str) -> Iterator[Line[Period]]:
    """An entry's number stands for the line."""
    for number, (is_break, values) in enumerate(tdt.entries(text, origin), 1):
        stakes = [values.get(name, "") for name in ("smallblind", "bigblind", "ante")]
        length = values.get("minutes", values.get("duration", ""))
        row = Row(number, [length, *stakes])
        try:
            minutes = spelling.minutes(length)
            is_break |= values.get("isbreak") == "true"
            yield line_of(row, Period(minutes, is_break=True) if is_break else level(minutes, *stakes))
        except ValueError as error:
            yield unreadable(row, error)


def _read(tables: list[list[Row]], lines: list[Row], questions: Questions) -> Iterable[Line[Period]]:
    spaced = [Row(row.line, words(row.text)) for row in lines]
    for rows in (*tables, *map(turned, tables), restacked(lines), spaced):
        if top := find_heading(rows):
            body = [row for row in rows if row.line > top.line]
            if role(top.at(0)) != "level" and top.at(0) and body and LABEL.fullmatch(body[0].at(0)):
                # The empty corner of a web table is lost in pasting.
                top = Row(top.line, ["", *top.cells])
            if rows is spaced and any(BLINDS.search(row.text) for row in body):
                break
            columns = chosen_columns(by_heading(top), column_labels(body, top), questions)
            return from_table(rows, top, columns, questions, by_spaces=rows is spaced)
    for table in (*tables, spaced):
        rows = [
            Row(row.line, [part.strip() for cell in row.cells for part in cell.split("/")]) for row in table
        ]
        figures = [row for row in rows if not re.search(r"[^\W\d_]{2}", row.text)]
        if sure := by_content(figures):
            return _unheaded(rows, figures, {key: [at] for key, at in sure.items()}, questions)
    if any(BLINDS.search(row.text) for row in lines):
        return from_lines(lines, questions)
    for rows in (*tables, spaced):
        if figures := [row for row in rows if sum(cell[:1].isdigit() for cell in row.cells) > 1]:
            return _unheaded(rows, figures, {}, questions)
    return ()


def _unheaded(
    rows: list[Row], figures: list[Row], found: dict[str, list[int]], questions: Questions
) -> Iterator[Line[Period]]:
    labels = [", ".join(row.at(at) for row in figures[:3]) for at in range(len(column_labels(figures, None)))]
    if not found and len(labels) > 3:
        found = {"ante": list(range(len(labels)))}
    return from_table(rows, Row(figures[0].line - 1, []), chosen_columns(found, labels, questions), questions)
