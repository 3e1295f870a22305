"""A level or a break, and what tables and lines of text share in reading one."""

import re

from msgspec import Struct

from tablectl.files.imports import spelling
from tablectl.files.imports.reading import Line, line_of
from tablectl.files.imports.source import Row
from tablectl.model.amounts import say

BREAK = re.compile(
    r"(?i)\b(break|pause|pausa|descanso|interval|intermission|dinner|lunch|supper|recess)(?![a-z])"
)
LABEL = re.compile(r"(?i)(?:level|lvl|round|l)\.? ?#?[0-9]+\b[:.)]?")
_FIGURE = r"[$€£]?(?<![0-9])[0-9]+(?:[.,'][0-9]+| [0-9]{3}\b)*(?: ?k\b|m\b)?"
BLINDS = re.compile(rf"(?i)({_FIGURE}) ?[/–—-] ?({_FIGURE})(?: ?/ ?({_FIGURE})| ?[(+] ?({_FIGURE})\)?$)?")
ANTE = re.compile(rf"(?i)(?:\bantes?|\bbba)(?: of)?[ :=]*({_FIGURE})|({_FIGURE}) ?(?:bb )?antes?\b")
COLOUR_UP = re.compile(r"(?i)(?:colou?r|chip)\w*.?(?:up|off|out)|\brace\b|\bremove\b")
BIG_BLIND_ANTE = re.compile(
    r"(?i)(?<![a-z])(?:(?:bb|big.?blind)[ _-]?antes?|bba|antes? \((?:bb|big blind)\))(?![a-z])"
)


class Period(Struct, frozen=True):
    """A level, or a break."""

    minutes: int
    small: int = 0
    big: int = 0
    ante: int = 0
    is_break: bool = False

    def __str__(self) -> str:
        stakes = f"{say(self.small)}/{say(self.big)}" + (f", ante {say(self.ante)}" if self.ante else "")
        return f"{'Break' if self.is_break else stakes}, {self.minutes} min"


def unreadable(row: Row, error: ValueError) -> Line[Period]:
    return line_of(row, None, f"{str(error)[0].upper()}{str(error)[1:]}.", doubtful=True)


def level(minutes: int, small: str, big: str, ante: str) -> Period:
    level = Period(minutes, spelling.amount(small), spelling.amount(big), spelling.amount(ante))
    if level.small > level.big:
        raise ValueError(
            f"the small blind, {say(level.small)}, is more than the big, {say(level.big)}. Check the columns"
        )
    if not level.big and not level.ante:
        raise ValueError("this level has no blinds. Fill them in, or call it a break")
    return level


def usual_length(text: str) -> int | None:
    """From a line such as "All levels are 20 minutes"."""
    about_levels = re.search("(?i)level|round|blind", text) and not LABEL.match(text)
    stated = [
        each
        for clause in re.split(r"[,;] |\. | with ", text)
        if not BREAK.search(clause) and not re.search(r"(?i)\b(?:reg|re.?buy|re.?entr|late|clos)", clause)
        for each in spelling.STATED_LENGTH.findall(clause)
        if ":" not in each
    ]
    return spelling.minutes(stated[0]) if about_levels and len(stated) == 1 else None


def break_length(text: str) -> int:
    stated = spelling.STATED_LENGTH.findall(text)
    # Beside a length in words, 21:00 is when the break starts.
    stated = [each for each in stated if ":" not in each] or stated
    after = re.split(r"(?i)break|pause", text)[-1].strip(" ,;:()-")
    # In "Break 2" the number may only count the breaks.
    if not stated and after.isdecimal() and int(after) >= 5:
        stated = [after]
    if len(stated) != 1:
        raise ValueError('it is not clear how long this break is. Write it as "Break 15 min"')
    return spelling.minutes(stated[0])


def remark(row: Row, levels_before: int) -> Line[Period]:
    """A line with no blinds: a break, or a note."""
    timed, is_break = spelling.STATED_LENGTH.search(row.text), BREAK.search(row.text)
    placed = re.search(
        r"(?i)\b(?:every|each|after (?:levels?|rounds?) ([0-9]+))\b(,? ?(?:and |& )?[0-9]+\b(?! ?m))?",
        row.text,
    )
    if is_break and timed and placed and (placed[1] != str(levels_before) or placed[2]):
        raise ValueError("this says when the breaks are. Put each break on a line of its own, in its place")
    if not levels_before:
        return line_of(row, None, "Above the first level.")
    if re.search(r"(?i)\b(?:no|until|before|during|at the|end of the)\b.*\bbreak", row.text) and not timed:
        return line_of(row, None, "A note.")
    if is_break or (timed and COLOUR_UP.search(row.text)):
        return line_of(row, Period(break_length(row.text), is_break=True))
    if timed and ":" not in timed[0] and not re.search(r"(?i)total|\breg|\blate\b|about|approx", row.text):
        rest = Period(spelling.minutes(timed[0]), is_break=True)
        return line_of(row, rest, "It has a length and no blinds, so it may be a break.", doubtful=True)
    return line_of(row, None, "A colour-up with no length." if COLOUR_UP.search(row.text) else "A note.")
