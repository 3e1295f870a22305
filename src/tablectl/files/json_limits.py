"""The limits that JSON itself lacks, checked unparsed, in time and memory that follow its length."""

import re

# JSON's numbers have no end, but the journal's do.
LARGEST_INTEGER = 2**63 - 1

_OTHERS = bytes(set(range(256)) - set(b'[]{}"'))
_SQUARE = bytes.maketrans(b"{}", b"[]")
# Splitting costs a hundred bytes a piece. Only a string that holds a bracket counts towards this.
_MOST_QUOTES = 200_000
_LONG_NUMBER = re.compile(rb"[:,\[]\s*+-?([0-9]{19,}+)(?![.eE])")
_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


def within_limits(data: bytes, deepest: int) -> bool:
    """False too if its brackets or quotes do not pair up."""
    plain = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    return _nests_within(deepest, plain) and _numbers_fit(plain)


def _numbers_fit(plain: bytes) -> bool:
    if b"0" * 19 not in plain.translate(_DIGITS):
        return True
    quotes = at = 0
    for number in _LONG_NUMBER.finditer(plain):
        quotes, at = quotes + plain.count(b'"', at, number.start()), number.start()
        if quotes % 2 == 0 and int(number[1][:20]) > LARGEST_INTEGER:
            return False
    return True


def _nests_within(limit: int, plain: bytes) -> bool:
    marks = plain.translate(_SQUARE, _OTHERS).replace(b'""', b"")
    if (quotes := marks.count(b'"')) > _MOST_QUOTES or quotes % 2:
        return False
    brackets = b"".join(marks.split(b'"')[::2])
    # A pass is slow over brackets that it cannot take away.
    if 2 * brackets.count(b"[") != len(brackets) or b"[" * (limit + 1) in brackets:
        return False
    for _ in range(limit):
        brackets = brackets.replace(b"[]", b"")
    return not brackets
