"""A blind structure in lines such as "Level 3: 100/200, ante 25 (20 min)"."""

import re
from collections.abc import Iterator

from tablectl.files.imports import spelling
from tablectl.files.imports.level_lengths import asked_length
from tablectl.files.imports.period import (
    ANTE,
    BLINDS,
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

_NUMBER_OR_DATE = re.compile(
    r"^[0-9]{1,3}[.):] |\b[0-9]{1,4}([/.-])[0-9]{1,2}\1[0-9]{4}\b|\b20[0-9]{2}-..-.."
)
_RANGE = re.compile(r"(?i)\b(?:levels|rounds) ([0-9]{1,3}) ?(?:[-–—]|to) ?([0-9]{1,3})\b(?! ?(?:min|m\b))")
_NOT_BLINDS = re.compile(
    r"(?i)\b(?:buy.?ins?|re.?buys?|add.?ons?|entry|stacks?|prizes?|pay.?outs?|chips|(?:mon|tues|wednes|thurs"
    r"|fri|satur|sun)day)\b"
)
_BREAK_AFTER = re.compile(
    rf"(?i)(?:(?:then|followed by|[,+(;]) ?(?:an? )?(?:[0-9]+[ -]?min\w* )?(?:\w+ )?)?"
    rf"{BREAK.pattern.removeprefix('(?i)')}.*"
)


def from_lines(lines: list[Row], questions: Questions) -> Iterator[Line[Period]]:
    usual, count = None, 0
    # The lengths given for a run of levels, by level.
    ranged: dict[int, int] = {}
    for row in lines:
        text = _NUMBER_OR_DATE.sub("", row.text)
        labelled = LABEL.match(text)
        text = text[labelled.end() :] if labelled else text
        blinds = BLINDS.search(text)
        before = text[: blinds.start()] if blinds else text
        try:
            if (run := _RANGE.search(text)) and (stated := usual_length(text)):
                ranged |= dict.fromkeys(range(int(run[1]), int(run[2]) + 1), stated)
                yield line_of(row, None, f"It gives the length of these levels, {stated} min.")
            elif blinds and not run and not any(w.search(before) for w in (BREAK, COLOUR_UP, _NOT_BLINDS)):
                count += 1
                periods = _periods(text, ranged.get(count, usual), questions)
                yield from (line_of(row, each) for each in periods)
            elif not (count and COLOUR_UP.search(text)) and (stated := usual_length(row.text)):
                usual = stated
                if BREAK.search(text) and len(spelling.STATED_LENGTH.findall(text)) > 1:
                    raise ValueError("this speaks of breaks too. Put each on a line of its own, in its place")
                yield line_of(row, None, f"It gives the usual length, {stated} min.")
            elif count and (labelled or re.match("[0-9][^a-z]*$", text)) and not BREAK.search(text):
                raise ValueError("this level's blinds are not clear. Write them as 25/50")
            else:
                yield remark(row, count)
        except ValueError as error:
            yield unreadable(row, error)


def _periods(text: str, usual: int | None, questions: Questions) -> list[Period]:
    """A level, and any break after it."""
    rest = []
    if after := _BREAK_AFTER.search(text):
        text, rest = text[: after.start()], [Period(break_length(after[0]), is_break=True)]
    # 1m/2m is a pair of blinds, and not a length.
    lengths = [
        found[0]
        for found in spelling.STATED_LENGTH.finditer(text)
        if not re.match(" ?/", text[found.end() :]) and not text[: found.start()].endswith("/ ")
    ]
    for length in lengths:
        text = text.replace(length, ";")
    unclear = ValueError('it is not clear what each number is. Write it as "25/50 ante 5, 20 min"')
    if not (found := BLINDS.search(text)):
        raise unclear
    ante = ANTE.search(text, found.end())
    left = text.replace(found[0], ";", 1).replace(ante[0] if ante else ";", ";", 1)
    if len(lengths) > 1 or re.search(r"[0-9]", re.sub(r"^\W*[0-9]{1,3}\b", "", left)):
        raise unclear
    small, big = found[1], found[2]
    if " " in small and spelling.amount(small) > spelling.amount(big):
        # In "3 100/200" the 3 is the level's number.
        small = small.split(maxsplit=1)[1]
    if spelling.amount(big) > 10 * spelling.amount(small) > 0:
        raise ValueError(f'"{found[0]}" does not look like blinds. Write them as 25/50')
    third = (ante[1] or ante[2]) if ante else found[3] or found[4] or ""
    minutes = spelling.minutes(lengths[0]) if lengths else usual or asked_length(questions)
    return [level(minutes, small, big, third), *rest]
