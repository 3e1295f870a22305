"""Which column of a blind structure is which."""

import re
from itertools import pairwise

from tablectl.files.imports import spelling
from tablectl.files.imports.reading import Questions
from tablectl.files.imports.source import Row, heading

Columns = dict[str, int]

_LENGTH = "durations?|length|minutes?|mins?|minuten|minutos|hours?|hrs|seconds|secs|dauer|duree|duracion"
# The first that fits a heading wins.
_ROLES = (
    ("", r".*\b(start\w*|ends?|elapsed|total|cumulative|running|clock|stack|limits?|bets?|chips? up)\b.*"),
    ("break", r"(break|pause)( after| length| time| duration)?( in)?( min\w*)?"),
    ("blinds", r"blinds?( levels?| sb bb| small big)?( (and )?((bb |big blind )?antes?|bba))?"),
    ("blinds", r"sb bb( (bb )?ante| bba)?|stakes|ciegas"),
    ("blinds", r"small( blind)? big( blinds?)?"),
    ("ante", r"(\w+ ){0,2}antes?( \w+){0,2}|bba|bbante"),
    ("small", r"(small|sm|little|low|petite|kleiner) ?(blinde?s?)?( \w+)?|s ?b|s blind|blind 1"),
    ("big", r"(big|large|high|grosse|grosser) ?(blinde?s?)?( \w+)?|b ?b|b blind|blind 2"),
    ("minutes", rf"((level|round|blind|time) )?(in )?({_LENGTH})( \w+){{0,3}}"),
    ("time", r"((level|round|blind) )?(time|zeit|temps|tiempo)( \w+){0,3}"),
    ("level", r"(level|lvl|lv|round|rd|no|nr|stufe|niveau|nivel)( no| number)?"),
)


def role(cell: str) -> str:
    words = heading(cell)
    if re.search("[0-9]", words) and not re.fullmatch("blind [12]", words):
        return ""
    return "level" if cell == "#" else next((name for name, form in _ROLES if re.fullmatch(form, words)), "")


def names_blinds(cells: list[str]) -> bool:
    roles = {role(cell) for cell in cells}
    return (
        {"small", "big"} <= roles
        or ("blinds" in roles and len(roles - {""}) > 1)
        or ("big" in roles and bool(roles & {"minutes", "time", "level"}))
    )


def find_heading(rows: list[Row]) -> Row | None:
    return next((row for row in rows[:60] if names_blinds(row.cells)), None)


def by_heading(top: Row) -> dict[str, list[int]]:
    """The columns that could hold each thing."""
    found: dict[str, list[int]] = {}
    for column, cell in enumerate(top.cells):
        found.setdefault(role(cell), []).append(column)
    # Beside a length, a time is when the level starts.
    found.setdefault("minutes", found.get("time", []))
    return found


def chosen_columns(found: dict[str, list[int]], labels: list[str], questions: Questions) -> Columns:
    """A single column of blinds, such as 25/50, is "small" with no "big"."""
    small = found.get("small") or found.get("blinds")
    asked = (
        ("small", "small blinds, or both blinds", small),
        ("big", "big blinds", found.get("big", [] if small else None)),
        ("ante", "antes", found.get("ante", [])),
        ("minutes", "lengths", found.get("minutes")),
        ("break", "breaks after levels", found.get("break", [])),
    )
    chosen = {key: questions.column(key, what, labels, could) for key, what, could in asked}
    return {key: column for key, column in chosen.items() if column is not None}


def by_content(rows: list[Row]) -> Columns | None:
    """For bare numbers with no heading: the columns, if only one reading of them makes sense."""
    if len(rows) < 3 or len({len(row.cells) for row in rows}) > 1:
        return None
    try:
        table = [[spelling.amount(cell) for cell in row.cells] for row in rows]
    except ValueError:
        return None
    series = dict(enumerate(zip(*table, strict=True)))
    if all(later - earlier == 100 for earlier, later in pairwise(series[0])):
        del series[0]
    pairs = [
        at
        for at in series
        if at + 1 in series
        and all(0 < small <= big <= 3 * small for small, big in zip(series[at], series[at + 1], strict=True))
        and series[at][0] < series[at][-1]
        and series[at] != series[at + 1]
    ]
    if len(pairs) != 1:
        return None
    rest = [at for at in series if at not in (pairs[0], pairs[0] + 1)]
    lengths = [at for at in rest if len({*series[at]}) == 1 and 300 <= series[at][0] <= 12_000]
    if len(lengths) != 1 or len(rest) > 2:
        return None
    columns = {"small": pairs[0], "big": pairs[0] + 1, "minutes": lengths[0]}
    rest.remove(lengths[0])
    return columns | ({"ante": rest[0]} if rest else {})
