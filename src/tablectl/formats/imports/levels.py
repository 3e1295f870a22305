"""A blind structure from a table, a pasted web page, lines of text or a .tdt file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tablectl.amounts import say
from tablectl.formats.imports import spelling, tdt
from tablectl.formats.imports.choosing import read_workbook
from tablectl.formats.imports.level_columns import (
    Columns,
    by_content,
    by_heading,
    find_heading,
    names_blinds,
    role,
)
from tablectl.formats.imports.source import Row, check_size, heading, lines_of, splittings, text_of
from tablectl.formats.imports.workbook import is_workbook
from tablectl.houses.settings import Level
from tablectl.refusal import SetupError

MOST_LEVELS = 200

_BREAK = re.compile(
    r"(?i)\b(break|pause|pausa|descanso|interval|intermission|dinner|lunch|supper|recess)(?![a-z])"
)
_LABEL = re.compile(r"(?i)(?:level|lvl|round|l)\.? ?#?[0-9]+\b[:.)]?")
_FIGURE = r"[$€£]?(?<![0-9])[0-9]+(?:[.,'][0-9]+| [0-9]{3}\b)*(?: ?k\b|m\b)?"
_BLINDS = re.compile(rf"(?i)({_FIGURE}) ?[/–—-] ?({_FIGURE})(?: ?/ ?({_FIGURE})| ?[(+] ?({_FIGURE})\)?$)?")
_ANTE = re.compile(rf"(?i)(?:\bantes?|\bbba)(?: of)?[ :=]*({_FIGURE})|({_FIGURE}) ?(?:bb )?antes?\b")
_NAME_THEM = 'Add a first line that names the columns, such as "Minutes, Small blind, Big blind, Ante".'


class Period(Struct, frozen=True):
    """A level, or a break."""

    minutes: int
    small: int = 0
    big: int = 0
    ante: int = 0
    is_break: bool = False


def read_structure(data: bytes, origin: str) -> list[Period]:
    check_size(data, origin)
    if is_workbook(data):
        periods = read_workbook(data, origin, find_heading, lambda rows, name: _read([rows], rows, name))
    elif tdt.is_tdt(text := text_of(data, origin)):
        periods = list(_from_tdt(text, origin))
    else:
        tables = splittings(text, origin)
        periods = _read(tables, [] if any(map(find_heading, tables)) else lines_of(text, origin), origin)
    count = sum(not period.is_break for period in periods)
    if not count:
        raise SetupError(f"{origin} holds no blind levels. {_NAME_THEM}")
    if count > MOST_LEVELS:
        raise SetupError(f"{origin} has {count:,} levels, and the limit is {MOST_LEVELS}.")
    return periods


def as_levels(periods: list[Period]) -> tuple[Level, ...]:
    """A house keeps each break with the level before it, so one before the first level is dropped."""
    levels: list[Level] = []
    for each in periods:
        if not each.is_break:
            levels.append(Level(minutes=each.minutes, small=each.small, big=each.big, ante=each.ante))
        elif levels:
            levels[-1] = replace(levels[-1], break_minutes=levels[-1].break_minutes + each.minutes)
    return tuple(levels)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise SetupError(f"{place}: {error}.") from None


def _level(minutes: int, small: str, big: str, ante: str) -> Period:
    level = Period(minutes, spelling.amount(small), spelling.amount(big), spelling.amount(ante))
    if level.small > level.big:
        raise ValueError(
            f"the small blind, {say(level.small)}, is more than the big, {say(level.big)}. Check the columns"
        )
    if not level.big and not level.ante:
        raise ValueError("this level has no blinds. Fill them in, or call it a break")
    return level


def _from_tdt(text: str, origin: str) -> Iterator[Period]:
    for number, (is_break, values) in enumerate(tdt.entries(text, origin), 1):
        with _at(f"{origin}, level {number}"):
            minutes = spelling.minutes(values.get("minutes", values.get("duration", "")))
            if is_break or values.get("isbreak") == "true":
                yield Period(minutes, is_break=True)
            else:
                yield _level(minutes, *(values.get(name, "") for name in ("smallblind", "bigblind", "ante")))


def _read(tables: list[list[Row]], lines: list[Row], origin: str) -> list[Period]:
    spaced = [Row(row.line, _words(row.text)) for row in lines]
    for rows in (*tables, *map(_turned, tables), _restacked(lines), spaced):
        if top := find_heading(rows):
            usual = _usual_length([row for row in rows if row.line < top.line])
            body = [row for row in rows if row.line > top.line]
            if role(top.at(0)) != "level" and top.at(0) and body and _LABEL.fullmatch(body[0].at(0)):
                # The empty corner of a web table is lost in pasting.
                top = Row(top.line, ["", *top.cells])
            if rows is spaced and any(_BLINDS.search(row.text) for row in body):
                break
            if rows is spaced:
                _check_widths(body, top, origin)
            return list(_from_table(body, by_heading(top, origin), top, usual, origin))
    for table in (*tables, spaced):
        rows = [
            Row(row.line, [part.strip() for cell in row.cells for part in cell.split("/")]) for row in table
        ]
        figures = [row for row in rows if not re.search(r"[^\W\d_]{2}", row.text)]
        if columns := by_content(figures):
            body = [row for row in rows if row.line >= figures[0].line]
            return list(_from_table(body, columns, Row(0, []), None, origin))
    if not any(_BLINDS.search(row.text) for row in lines):
        raise SetupError(
            f"{origin} has no headings, so it is not clear which numbers are the blinds, the ante and the "
            f"minutes. {_NAME_THEM}"
        )
    return list(_from_lines(lines, origin))


def _turned(rows: list[Row]) -> list[Row]:
    """For a table whose levels run across the page. A column's number then stands for the line."""
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) > 10 or not all(re.search("[0-9]", row.text) for row in wide):
        return []
    width = max((len(row.cells) for row in wide), default=0)
    return [Row(at + 1, [row.at(at) for row in wide]) for at in range(width)]


def _words(text: str) -> list[str]:
    return re.findall(r"(?i)(?:small|big) blinds?|level [0-9]+|\S+ (?:min\w*|hours?)\b(?<![a-z] minutes)|\S+"
                      if re.search("[0-9]", text) else r"(?i)(?:small|big) blinds?|\S+", text)  # fmt: skip


def _check_widths(rows: list[Row], top: Row, origin: str) -> None:
    for row in rows:
        if len(row.cells) != len(top.cells) and row.text[0].isdigit() and not _BREAK.search(row.text):
            raise SetupError(
                f"{origin}, line {row.line} has {len(row.cells)} values under {len(top.cells)} headings. "
                "Put a tab or a semicolon between the columns."
            )


def _restacked(lines: list[Row]) -> list[Row]:
    """A table pasted from a web page often arrives with each cell on a line of its own."""
    cells = [Row(row.line, [text]) for row in lines if (text := row.text.strip('|;," '))]
    start = next((at for at, cell in enumerate(cells) if re.search("[0-9]", cell.text) and at > 1
                  and role(cells[at - 1].text) and role(cells[at - 2].text)), 0)  # fmt: skip
    first = start
    while first and role(cells[first - 1].text):
        first -= 1
    names = [cell.text for cell in cells[first:start]]
    if not names_blinds(names):
        return []
    labelled = bool(_LABEL.fullmatch(cells[start].text))
    if labelled and role(names[0]) != "level":
        names.insert(0, "Level")
    rows = [*cells[:first], Row(cells[first].line, names)]
    for at, cell in enumerate(cells[start:], start):
        last = rows[-1]
        if _BREAK.search(cell.text):
            # Its length may come before its name.
            begins = at == start or len(last.cells) > 2 or bool(_BREAK.search(last.text))
        elif labelled:
            begins = bool(_LABEL.fullmatch(cell.text))
        elif _BREAK.search(last.text):
            begins = bool(spelling.STATED_LENGTH.search(last.text)) or len(last.cells) > 1
        else:
            begins = len(last.cells) == len(names)
        if begins:
            rows.append(Row(cell.line, [cell.text]))
        else:
            last.cells.append(cell.text)
    return rows


def _usual_length(titles: list[Row]) -> int | None:
    """From a title such as "All levels are 20 minutes"."""
    for row in titles:
        stated = [each for each in spelling.STATED_LENGTH.findall(row.text) if ":" not in each]
        if len(stated) == 1 and re.search("(?i)level|round|blind", row.text) and not _BREAK.search(row.text):
            with _at(f"Line {row.line}"):
                return spelling.minutes(stated[0])
    return None


def _from_table(
    rows: list[Row], columns: Columns, top: Row, usual: int | None, origin: str
) -> Iterator[Period]:
    unit = heading(top.at(columns.get("minutes")))
    bare = 60 if re.search(r"\b(hours?|hrs)\b", unit) else 1 / 60 if re.search(r"\bsec", unit) else 1
    _check_not_start_times([row.at(columns.get("minutes")) for row in rows], origin)
    for row in rows:
        cell = {
            name: row.at(columns.get(name)) for name in ("small", "big", "blinds", "ante", "minutes", "break")
        }
        stakes = " ".join(cell[name] for name in ("small", "big", "blinds"))
        has_stakes = bool(re.search("[1-9]", stakes)) and not _BREAK.search(stakes)
        has_stakes &= not spelling.STATED_LENGTH.fullmatch(stakes.strip())
        short = len(row.cells) < len(top.cells) and not cell["big"] and "/" not in cell["blinds"]
        if names_blinds(row.cells) or re.match(r"(?i)# \D|(grand )?totals?\b|sum\b", row.text):
            continue
        with _at(f"{origin}, line {row.line}"):
            timed_colour_up = cell["minutes"] and re.search("(?i)(colou?r|chip).?up|race", row.text)
            flagged = cell["break"].lower() in ("yes", "y", "true", "x")
            if not has_stakes and (flagged or timed_colour_up):
                yield Period(_break_length(row, cell["minutes"], bare), is_break=True)
                continue
            if _BREAK.search(row.text) and (short or not has_stakes):
                yield Period(_break_length(row, cell["minutes"] or cell["break"], bare), is_break=True)
                continue
            if len([each for each in row.cells if each]) == 1 and re.search(r"[^\W\d_]{3}", row.text):
                continue
            if not has_stakes and not cell["ante"] and not re.search("[0-9]", cell["minutes"]):
                continue
            if top.cells and any(re.fullmatch("[0-9]+", each) for each in row.cells[len(top.cells) :]):
                raise ValueError(
                    "it has more values than there are headings. Put quotes round a number like 1,500"
                )
            small, big, ante = cell["small"], cell["big"], cell["ante"]
            if "big" not in columns:
                small, big, stated_ante = _blinds(cell["blinds"])
                ante = stated_ante or ante
            if not cell["minutes"] and usual is None:
                raise ValueError('this level has no length. Give it in a column headed "Minutes"')
            yield _level(
                spelling.minutes(cell["minutes"], bare) if cell["minutes"] else usual or 0, small, big, ante
            )
            if not spelling.is_nothing(cell["break"]) and (rest := spelling.minutes(cell["break"])):
                yield Period(rest, is_break=True)


def _check_not_start_times(cells: list[str], origin: str) -> None:
    times = [(int(at[1]), int(at[2])) for cell in cells if (at := re.match("([0-9]{1,2}):([0-9]{2})", cell))]
    if len(times) > 2 and all(earlier < later for earlier, later in pairwise(times[:4])):
        raise SetupError(
            f'{origin}: its times look like when each level starts. Add a "Minutes" column of lengths.'
        )


def _blinds(text: str) -> tuple[str, str, str]:
    stated = _ANTE.search(text) if re.search("(?i)ante|bba", text) else None
    rest = text.replace(stated[0], "").strip(" (),+") if stated else text.rstrip(")")
    parts = [part.strip() for part in re.split(r"[/\\–—(+-]", rest)]
    if len(parts) not in (2, 3):
        raise ValueError(f'"{text[:40]}" is not a pair of blinds. Write them as 25/50')
    return parts[0], parts[1], (stated[1] or stated[2]) if stated else "".join(parts[2:])


def _break_length(row: Row, given: str, bare: float = 1) -> int:
    if re.search("[0-9]", given) and not _BREAK.search(given):
        return spelling.minutes(given, bare)
    stated = spelling.STATED_LENGTH.findall(row.text)
    after = re.split(r"(?i)break|pause", row.text)[-1].strip(" ,;:()-")
    # In "Break 2" the number may only count the breaks.
    if not stated and after.isdecimal() and int(after) >= 5:
        stated = [after]
    if len(stated) != 1:
        raise ValueError('it is not clear how long this break is. Write it as "Break 15 min"')
    return spelling.minutes(stated[0])


def _from_lines(lines: list[Row], origin: str) -> Iterator[Period]:
    """Such as "Level 3: 100/200, ante 25 (20 min)"."""
    usual, begun = None, False
    for row in lines:
        text = re.sub(
            r"^[0-9]{1,3}[.):] |\b[0-9]{1,4}([/.-])[0-9]{1,2}\1[0-9]{4}\b|\b20[0-9]{2}-..-..", "", row.text
        )
        text = _LABEL.sub("", text, count=1) if _LABEL.match(text) else text
        # 1m/2m is a pair of blinds, and not a length.
        lengths = [
            found[0]
            for found in spelling.STATED_LENGTH.finditer(text)
            if not re.match(" ?/", text[found.end() :]) and not text[: found.start()].endswith("/ ")
        ]
        for length in lengths:
            text = text.replace(length, ";")
        with _at(f"{origin}, line {row.line}"):
            ante = _ANTE.search(text, found.end()) if (found := _BLINDS.search(text)) else None
            if found:
                begun = True
                left = text.replace(found[0], ";", 1).replace(ante[0] if ante else ";", ";", 1)
                if len(lengths) > 1 or re.search(r"[0-9]", re.sub(r"^\W*[0-9]{1,3}\b", "", left)):
                    raise ValueError(f"it is not clear what each number is. {_NAME_THEM[:-1]}")
                if not lengths and usual is None:
                    raise ValueError('this level has no length. Write it as "25/50 20 min"')
                small, big = found[1], found[2]
                if " " in small and spelling.amount(small) > spelling.amount(big):
                    # In "3 100/200" the 3 is the level's number.
                    small = small.split(maxsplit=1)[1]
                if spelling.amount(big) > 10 * spelling.amount(small) > 0:
                    raise ValueError(f'"{found[0]}" does not look like blinds. Write them as 25/50')
                third = (ante[1] or ante[2]) if ante else found[3] or found[4] or ""
                yield _level(spelling.minutes(lengths[0]) if lengths else usual or 0, small, big, third)
            elif begun and _BREAK.search(text):
                yield Period(_break_length(row, ""), is_break=True)
            elif stated := _usual_length([row]):
                usual = stated
            elif begun and (_LABEL.match(row.text) or text[:1].isdigit()):
                raise ValueError("this level's blinds are not clear. Write them as 25/50")
