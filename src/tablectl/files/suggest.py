"""The words in which an error says what would have been accepted."""

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    by_spelling = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_spelling, n=1)
    return by_spelling[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append, with its leading space, or nothing."""
    choice = nearest(word, choices)
    return f' Did you mean "{choice}"?' if choice else ""


def either(choices: Iterable[str]) -> str:
    """`a, b or c`."""
    *rest, last = choices
    return f"{', '.join(rest)} or {last}" if rest else last
