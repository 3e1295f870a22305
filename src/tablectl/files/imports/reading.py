"""What became of each line of a file, and what the organiser may be asked about it."""

from collections.abc import Collection, Mapping
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablectl.files.imports.source import Row
from tablectl.model.refusal import SetupError

T = TypeVar("T")

# The answer that there is no such column.
NONE = "none"


class Line(Struct, Generic[T], frozen=True):
    number: int
    text: str
    # What it is read as, or would be if it were taken.
    value: T | None = None
    # Why it is not taken.
    reason: str = ""
    # Only the organiser can say whether it should be.
    doubtful: bool = False


def line_of(row: Row, value: T | None, reason: str = "", doubtful: bool = False) -> Line[T]:
    return Line(row.line, " | ".join(filter(None, row.cells))[:200], value, reason, doubtful)


class Question(NamedTuple):
    key: str
    text: str
    # Each answer's label.
    options: dict[str, str]
    # The file's own answer, and the organiser's, which outranks it.
    found: str
    given: str
    # The command line's way to answer.
    flag: str

    @property
    def is_open(self) -> bool:
        return not (self.given or self.found)


class Questions:
    def __init__(self, origin: str, answers: Mapping[str, str] | None = None) -> None:
        self.origin, self.answers = origin, answers or {}
        self.asked: list[Question] = []

    def ask(self, key: str, text: str, options: dict[str, str], found: str = "", flag: str = "") -> str:
        """The answer, which is empty if nobody has given one. It may be given by its label."""
        given = self.answers.get(key, "")
        if given and given not in options:
            named = [each for each, label in options.items() if label.casefold() == given.casefold()]
            if len(named) != 1:
                raise SetupError(f'{self.origin}: "{given[:40]}" is not a choice. {text} {_listed(options)}.')
            given = named[0]
        self.asked.append(Question(key, text, options, found, given, flag or f"--{key} "))
        return given or found

    def column(self, key: str, what: str, labels: list[str], found: Collection[int] | None) -> int | None:
        """`found` are the columns that it could be. None is for one that is needed, and was not found."""
        options = {str(at): label[:40] or f"Column {at}" for at, label in enumerate(labels, 1)}
        only = "" if found is None or len(found) > 1 else str(min(found) + 1) if found else NONE
        text = f"Which column holds the {what}?"
        answer = self.ask(key, text, options | {NONE: "None"}, only, f"--column {key}=")
        return int(answer) - 1 if answer.isdecimal() else None

    @property
    def open(self) -> list[Question]:
        return [question for question in self.asked if question.is_open]


class Reading(Struct, Generic[T], frozen=True):
    lines: list[Line[T]]
    questions: Questions
    big_blind_ante: bool = False

    def ticked(self, take: Collection[int], skip: Collection[int]) -> "Reading[T]":
        """A copy with the organiser's choices for these lines."""
        lines = []
        for line in self.lines:
            if line.number in skip and (line.doubtful or not line.reason):
                line = replace(line, reason="You left it out.", doubtful=False)
            elif line.number in take:
                line = replace(line, reason="", doubtful=False)
            lines.append(line)
        return replace(self, lines=lines)

    def settled(self) -> list[T]:
        """What is taken. Refuses if anything is in doubt, and names the flags that would settle it."""
        origin = self.questions.origin
        problems = [
            f"{origin}: {each.text} Answer with {each.flag}ANSWER: {_listed(each.options)}."
            for each in self.questions.open
        ]
        for line in [] if problems else self.lines:
            place = f"{origin}, line {line.number}"
            if line.doubtful:
                take = f'--take {line.number} to take it as "{line.value}", or ' if line.value else ""
                problems.append(
                    f'{place}: {line.reason[0].lower()}{line.reason[1:]} The line is "{line.text[:60]}". '
                    f"Correct it, or add {take}--skip {line.number} to leave it out."
                )
            elif not line.reason and line.value is None:
                problems.append(f"{place} cannot be taken as it is written. Correct it in the file.")
        if problems:
            more = [f"There are {len(problems) - 20:,} more."] if len(problems) > 20 else []
            raise SetupError("\n".join(problems[:20] + more))
        return [line.value for line in self.lines if line.value is not None and not line.reason]


def _listed(options: dict[str, str]) -> str:
    return ", ".join(key if key == label.lower() else f"{key} ({label})" for key, label in options.items())
