"""One line of a script, taken a word at a time.

No refusal here repeats what was typed: any word may be a hidden card, or a slip that gives one away.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import NamedTuple, TypeVar

from tablectl.files.suggest import did_you_mean, either
from tablectl.model.amounts import read_amount
from tablectl.model.card import Card, Scan, is_card, read_card
from tablectl.model.commands import Who
from tablectl.model.names import visible
from tablectl.model.refusal import Refusal
from tablectl.rules.timetable import read_time

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)

LONGEST_LINE = 4096
LONGEST_HOURS = 168

# A quote opens only at the start of a word and closes only at its end, so O'Neil needs no escape.
_WORD = re.compile(
    r"""\s*(?:
        ["“”„](?P<double>.*?)["“”](?=[\s#]|$)
      | ['‘’‚](?P<single>.*?)['‘’](?=[\s#]|$)
      | (?P<unclosed>["“”„'‘’‚])
      | (?P<bare>[^\s#]+)
    )""",
    re.VERBOSE,
)
_WHOLE = re.compile(r"[0-9]{1,6}")
_NUMERIC = re.compile(r"[-+$€£]?[\d.,]*\d[\d.,]*[kK]?[$€£]?")
_TAG = re.compile(r"[0-9A-F]{1,64}")
_COUNT = r"([0-9]{1,7}(?:\.[0-9]{1,3})?)"
_DURATION = re.compile(rf"0|(?:{_COUNT}h)?(?:{_COUNT}m)?(?:{_COUNT}s)?")
_RUN_OF_CARDS = re.compile(r".?(?:(?:[2-9tjqka]|10)[cdhs]\W?)+.?(?:@.*)?")


class Word(NamedTuple):
    text: str
    quoted: bool


def split_line(line: str) -> list[Word]:
    if len(line) > LONGEST_LINE:
        raise Refusal("line_too_long", f"That line is too long. The limit is {LONGEST_LINE:,} characters.")
    line = line.removeprefix("\ufeff").strip()
    words, at = [], 0
    while (found := _WORD.match(line, at)) and found.lastgroup:
        if found.lastgroup == "unclosed":
            raise Refusal("open_quote", 'A quote is not closed. Write a name with spaces like "Mary Ann".')
        words.append(Word(found[found.lastgroup], quoted=found.lastgroup != "bare"))
        at = found.end()
    # A surrogate is a byte that was not text; it could be neither stored nor printed.
    if any(unicodedata.category(char) in ("Cc", "Cs") and char != "\t" for char in line[:at]):
        raise Refusal("bad_character", "That line holds a character that is not text. Type it again.")
    return words


def hint(word: Word, choices: Iterable[str]) -> str:
    """Even the choice of suggestion would say something of a card."""
    return "" if _RUN_OF_CARDS.fullmatch(word.text.lower()) else did_you_mean(word.text, choices)


class Words:
    """The words after a command's own. Each method takes what it names, or refuses with the form."""

    def __init__(self, words: Iterable[Word], form: str) -> None:
        self._words = deque(words)
        self._form = form

    def refusal(self, code: str, reason: str) -> Refusal:
        return Refusal(code, f"{reason} Write: {self._form}")

    @property
    def is_over(self) -> bool:
        return not self._words

    def end(self) -> None:
        if self._words:
            names = " A name with spaces needs quotes." if re.search("NAME|WHO", self._form) else ""
            raise self.refusal("extra_words", f"There are too many words.{names}")

    def maybe(self, take: Callable[[], T]) -> T | None:
        return take() if self._words else None

    def several(self, take: Callable[[], T]) -> tuple[T, ...]:
        """One or more, to the end of the line."""
        taken = [take()]
        while self._words:
            taken.append(take())
        return tuple(taken)

    def any_number(self, take: Callable[[], T]) -> tuple[T, ...]:
        return self.several(take) if self._words else ()

    def next_is(self, test: Callable[[str], object]) -> bool:
        return bool(self._words and not self._words[0].quoted and test(self._words[0].text.lower()))

    def keyword(self, keyword: str) -> bool:
        """Takes the next word only if it is this one."""
        found = self.next_is(lambda text: text == keyword)
        if found:
            self._words.popleft()
        return found

    def until(self, keyword: str) -> list[Word]:
        taken = []
        while self._words and not self.next_is(lambda text: text == keyword):
            taken.append(self._words.popleft())
        return taken

    def choice(self, *choices: Choice) -> Choice:
        for choice in choices:
            if self.keyword(choice):
                return choice
        word = self._take(f"One of {either(choices)}")
        raise self.refusal("bad_choice", f"That is not one of {either(choices)}.{hint(word, choices)}")

    def number(self, what: str = "number") -> int:
        text = self._bare(f"The {what}")
        if not _WHOLE.fullmatch(text):
            raise self.refusal("bad_number", f"The {what} must be a whole number, like 3.")
        return int(text)

    def seat(self) -> int:
        return self.number("seat")

    def amount(self) -> int:
        text = self._bare("An amount")
        try:
            return read_amount(text)
        except Refusal as refusal:
            raise self.refusal(refusal.code, refusal.message) from None

    def duration(self) -> int:
        """In milliseconds."""
        text = self._bare("A length of time").lower()
        if text and (found := _DURATION.fullmatch(text)):
            hours, minutes, seconds = map(Decimal, found.groups("0"))
            total = (hours * 60 + minutes) * 60 + seconds
            if total <= LONGEST_HOURS * 3600:
                return int(total * 1000)
        raise self.refusal(
            "bad_duration", f"Give a length of time like 90s, 20m or 1h30m, up to {LONGEST_HOURS} hours."
        )

    def time_of_day(self) -> int:
        """In milliseconds after midnight."""
        if (time := read_time(self._bare("A time of day"))) is None:
            raise self.refusal("bad_time", "Give a time of day from 00:00 to 23:59.")
        return time

    def name(self) -> str:
        word = self._take("A name")
        if not word.quoted and _NUMERIC.fullmatch(word.text):
            raise self.refusal("bad_name", "A name that could be read as a number needs quotes.")
        name = visible(word.text)
        if not name:
            raise self.refusal("bad_name", "A name cannot be empty.")
        return name

    def who(self) -> Who:
        if not self._words:
            raise self.refusal("missing_word", "A seat or a name is missing.")
        return self.seat() if self.next_is(_NUMERIC.fullmatch) else self.name()

    def holder(self) -> Who:
        """Before cards. If the seat was forgotten, the first card must not travel on as a name."""
        if self.next_is(lambda text: is_card(text.partition("@")[0])):
            raise self.refusal(
                "missing_word", "Say whose cards they are first. A name that looks like a card needs quotes."
            )
        return self.who()

    def card(self) -> Card:
        return read_card(self._bare("A card"))

    def scan(self) -> Scan:
        face, tagged, tag = self._bare("A card").upper().partition("@")
        card = read_card(face)
        if tagged and not _TAG.fullmatch(tag):
            raise Refusal("bad_tag", "After a card and @, give its tag in hex digits (0-9 and A-F) alone.")
        return Scan(card, tag)

    def verbatim(self, what: str) -> str:
        return self._take(what).text

    def text(self) -> str:
        """All the rest, which may be nothing."""
        text = visible(" ".join(word.text for word in self._words))
        self._words.clear()
        return text

    def _take(self, what: str) -> Word:
        if not self._words:
            raise self.refusal("missing_word", f"{what} is missing.")
        return self._words.popleft()

    def _bare(self, what: str) -> str:
        word = self._take(what)
        if word.quoted:
            raise self.refusal("quoted_word", f"{what} takes no quotes: a quoted word is always a name.")
        return word.text
