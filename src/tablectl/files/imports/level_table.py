"""A blind structure in columns."""

import re
from collections.abc import Iterator

from tablectl.files.imports import spelling
from tablectl.files.imports.level_columns import Columns, names_blinds
from tablectl.files.imports.level_lengths import Lengths
from tablectl.files.imports.period import (
    ANTE,
    BREAK,
    COLOUR_UP,
    LABEL,
    Period,
    break_length,
    level,
    remark,
    unreadable,
    usual_length,
)
from tablectl.files.imports.reading import Line, Questions, line_of
from tablectl.files.imports.source import Row


def from_table(
    rows: list[Row], top: Row, columns: Columns, questions: Questions, *, by_spaces: bool = False
) -> Iterator[Line[Period]]:
    """`top` has no cells if there are no headings. `by_spaces` says that a gap may not be a column's edge."""
    at = columns.get("minutes")
    body = [row for row in rows if row.line > top.line]
    lengths = Lengths(body, at, top.at(at), questions)
    usual, count = None, 0
    for row in rows:
        try:
            if row is top or names_blinds(row.cells):
                lines: list[Line[Period]] = [line_of(row, None, "The headings.")]
            elif re.match(r"(?i)# \D|(grand )?totals?\b|sum\b", row.text):
                lines = [line_of(row, None, "A total, or a comment.")]
            elif row.line <= top.line and (stated := usual_length(row.text)):
                usual, lines = stated, [line_of(row, None, f"It gives the usual length, {stated} min.")]
            elif row.line <= top.line:
                lines = [remark(row, 0)]
            elif rest := _break_or_note(row, top, columns, lengths, count):
                lines = [rest]
            else:
                count += 1
                if by_spaces and len(row.cells) != len(top.cells):
                    raise ValueError(
                        f"it has {len(row.cells)} values under {len(top.cells)} headings. "
                        "Put a tab or a semicolon between the columns"
                    )
                lines = [line_of(row, each) for each in _periods(row, top, columns, lengths, usual)]
        except ValueError as error:
            lines = [unreadable(row, error)]
        yield from lines


def _break_or_note(row: Row, top: Row, columns: Columns, lengths: Lengths, count: int) -> Line[Period] | None:
    small, big, ante, length, after = (
        row.at(columns.get(name)) for name in ("small", "big", "ante", "minutes", "break")
    )
    stakes = f"{small} {big}".strip()
    has_stakes = bool(re.search("[1-9]", stakes)) and not re.search(r"(?i)(?!ante|bba)\b[^\W\d_]{4}", stakes)
    has_stakes &= not spelling.STATED_LENGTH.fullmatch(stakes) or not re.search("(?i)min|[:h']", stakes)
    has_stakes &= not spelling.STATED_LENGTH.fullmatch(stakes) or bool(big)
    rests = BREAK.search(row.text) or COLOUR_UP.search(row.text)
    if has_stakes and not (rests and len(row.cells) < len(top.cells) and not big and "/" not in small):
        return None
    timed = re.search("[0-9]", length) and not re.search(r"(?i)(?!min|hour|sec)\b[^\W\d_]{4}", length)
    if rests or after.lower() in ("yes", "y", "true", "x"):
        if timed:
            return line_of(row, Period(lengths.of_break(row), is_break=True))
        if re.search("[0-9]", after):
            return line_of(row, Period(spelling.minutes(after), is_break=True))
        if has_stakes and not BREAK.search(row.text):
            return line_of(row, Period(spelling.minutes(small), is_break=True))
        if BREAK.search(row.text) and not count:
            return line_of(row, Period(break_length(row.text), is_break=True))
        return remark(row, count)
    if re.search("[1-9]", ante) or (timed and re.search("[0-9]", stakes)):
        return None
    if timed:
        rest = Period(lengths.of_break(row), is_break=True)
        return line_of(row, rest, "It has a length and no blinds, so it may be a break.", doubtful=True)
    if re.search("[0-9] ?/ ?[0-9]", row.text) and (LABEL.match(row.text) or row.text[0].isdigit()):
        raise ValueError("its blinds are not in their columns")
    return remark(row, count)


def _periods(row: Row, top: Row, columns: Columns, lengths: Lengths, usual: int | None) -> list[Period]:
    """A level, and any break after it."""
    small, big, ante, after = (row.at(columns.get(name)) for name in ("small", "big", "ante", "break"))
    if top.cells and any(re.fullmatch("[0-9]+", each) for each in row.cells[len(top.cells) :]):
        raise ValueError("it has more values than there are headings. Put quotes round a number like 1,500")
    if "big" not in columns:
        small, big, stated_ante = _blinds(small)
        ante = stated_ante or ante
    ante = re.sub(r"(?i) ?\(?\b(?:bba|bb ante|bb)\b\)? ?", "", ante)
    periods = [level(lengths.of_level(row, usual), small, big, ante)]
    notes = [cell for at, cell in enumerate(row.cells) if at not in columns.values() and BREAK.search(cell)]
    if not spelling.is_nothing(after):
        rest = break_length(after) if BREAK.search(after) else spelling.minutes(after)
        periods += [Period(rest, is_break=True)] if rest else []
    elif notes and spelling.STATED_LENGTH.search(notes[0]):
        periods.append(Period(break_length(notes[0]), is_break=True))
    elif notes and not re.search(r"(?i)\b(?:no|until|before)\b", notes[0]):
        raise ValueError('it has blinds, and speaks of a break. Give that a line such as "Break 15 min"')
    return periods


def _blinds(text: str) -> tuple[str, str, str]:
    stated = ANTE.search(text) if re.search("(?i)ante|bba", text) else None
    rest = text.replace(stated[0], "").strip(" (),+") if stated else text.rstrip(")")
    parts = [part.strip() for part in re.split(r"[/\\–—(+-]", rest)]
    if len(parts) not in (2, 3):
        raise ValueError(f'"{text[:40]}" is not a pair of blinds. Write them as 25/50')
    return parts[0], parts[1], (stated[1] or stated[2]) if stated else "".join(parts[2:])
