"""A list of players from a table, or from lines such as a chat's sign-up list."""

import re
from collections.abc import Iterable

from tablectl.files.imports.choosing import chosen_sheet, chosen_text
from tablectl.files.imports.player import Player, player_line, without_remark
from tablectl.files.imports.player_lines import from_lines, is_a_list
from tablectl.files.imports.player_table import find_heading, from_table, role
from tablectl.files.imports.reading import Line, Questions, Reading
from tablectl.files.imports.source import Row, check_size, lines_of, splittings
from tablectl.files.imports.tdt import is_tdt
from tablectl.files.imports.workbook import is_workbook
from tablectl.model.refusal import SetupError

# With only spaces between them, a number at either end of a line is a column of its own.
_APART = re.compile(r"(?i)(?<=[0-9]) (?=\D)|(?<=\D) (?=[0-9]+$)|(?<=^name) (?=ticket)|(?<=^ticket) (?=name)")


def read_players(data: bytes, origin: str) -> list[Player]:
    """In the file's order, with any duplicates. Refuses whatever is in doubt."""
    return taken_players(players_reading(data, Questions(origin)))


def taken_players(reading: Reading[Player]) -> list[Player]:
    if players := reading.settled():
        return players
    reasons = [f'Line {each.number}, "{each.text[:60]}": {each.reason}' for each in reading.lines[:20]]
    said = f"{reading.questions.origin} has no players to take. Add --take LINE for any who are playing."
    raise SetupError("\n".join([said, *reasons]))


def players_reading(data: bytes, questions: Questions) -> Reading[Player]:
    origin = questions.origin
    check_size(data, origin)
    if is_workbook(data):
        rows = chosen_sheet(data, questions, find_heading)
        lines = list(_read([rows], rows, questions))
    elif is_tdt(text := chosen_text(data, questions)):
        raise SetupError(
            f"{origin} is a .tdt file, from which only levels are read. Export its players as CSV."
        )
    else:
        tables = splittings(text, origin)
        plain = [] if any(map(find_heading, tables)) else lines_of(text, origin)
        lines = list(_read(tables, plain, questions))
    if questions.open:
        return Reading([], questions)
    if not questions.answers and not any(line.value or line.doubtful for line in lines):
        raise SetupError(f'{origin} holds no names. Put one on each line, or in a column headed "Name".')
    return Reading(lines, questions)


def _read(tables: list[list[Row]], lines: list[Row], questions: Questions) -> Iterable[Line[Player]]:
    for rows in (*tables, [Row(row.line, _APART.split(row.text)) for row in lines]):
        if (top := find_heading(rows)) and (rows in tables or all(map(role, top.cells))):
            return from_table(rows, top, questions)
    for rows in () if is_a_list(lines) else tables:
        wide = [row for row in rows if len([cell for cell in row.cells if cell]) > 1]
        if len(rows) == 1 and wide and not re.search("[0-9@]", rows[0].text):
            names = [without_remark(cell) for cell in rows[0].cells if cell]
            return [player_line(rows[0], Player(name), verdict) for name, verdict in names]
        if len(wide) * 2 > len(rows):
            return from_table(rows, None, questions)
    return from_lines(lines)
