"""Tables of levels that arrive out of shape: turned on their side, split by spaces, or a cell to a line."""

import re

from tablectl.files.imports import spelling
from tablectl.files.imports.level_columns import names_blinds, role
from tablectl.files.imports.period import BREAK, COLOUR_UP, LABEL
from tablectl.files.imports.source import Row


def turned(rows: list[Row]) -> list[Row]:
    """For a table whose levels run across the page. A column's number then stands for the line."""
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) > 10 or not all(re.search("[0-9]", row.text) for row in wide):
        return []
    width = max((len(row.cells) for row in wide), default=0)
    titles = [Row(0, row.cells) for row in rows if len(row.cells) == 1]
    return titles + [Row(at + 1, [row.at(at) for row in wide]) for at in range(width)]


def words(text: str) -> list[str]:
    value = r"level [0-9]+|\S+ (?:min\w*|hours?)\b(?<![a-z] minutes)|" if re.search("[0-9]", text) else ""
    # In "SB BB Ante" the BB is a column of its own.
    ante = (
        r"(?<=bb )bb ante|(?<=blind )bb ante|(?<=blinds )bb ante|(?<=big )bb ante|(?<=blind )big blind ante"
    )
    return re.findall(rf"(?i){ante}|(?:small|big) blinds?|{value}\S+", text)


def restacked(lines: list[Row]) -> list[Row]:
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
    labelled = bool(LABEL.fullmatch(cells[start].text))
    if labelled and role(names[0]) != "level":
        names.insert(0, "Level")
    rows = [*cells[:first], Row(cells[first].line, names)]
    for at, cell in enumerate(cells[start:], start):
        last = rows[-1]
        if _is_rest(cell.text):
            # Its length may come before its name.
            begins = at == start or len(last.cells) > 2 or bool(_is_rest(last.text))
        elif labelled:
            begins = bool(LABEL.fullmatch(cell.text))
        elif _is_rest(last.text):
            begins = bool(spelling.STATED_LENGTH.search(last.text)) or len(last.cells) > 1
        else:
            begins = len(last.cells) == len(names)
        if begins:
            rows.append(Row(cell.line, [cell.text]))
        else:
            last.cells.append(cell.text)
    return rows


def _is_rest(text: str) -> bool:
    return bool(BREAK.search(text) or COLOUR_UP.search(text))
