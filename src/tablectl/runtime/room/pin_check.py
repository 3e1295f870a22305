"""A table in a room asks its floor whether a PIN is the director's. The floor counts the wrong guesses.

It goes through the broker, which knows each end. Anyone at a keypad can change the floor's web address.
"""

import secrets
from collections.abc import Callable
from typing import Annotated

import msgspec

from tablectl.model.refusal import Refusal

PATIENCE_SECONDS = 5.0
WRONG_PIN = "That is not the director's PIN, so nothing was shown or changed."

# Takes the PIN and the name of the box. Raises `Refusal`.
Check = Callable[[str, str], bool]
_Short = Annotated[str, msgspec.Meta(max_length=64)]


class Question(msgspec.Struct, frozen=True):
    id: _Short
    pin: _Short


class Answer(msgspec.Struct, frozen=True):
    id: str
    right: bool
    why_not: str = WRONG_PIN


def answer(payload: bytes, box: str, check: Check) -> bytes:
    """The floor's side. Empty for what is no question."""
    try:
        question = msgspec.json.decode(payload, type=Question)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return b""
    try:
        return msgspec.json.encode(Answer(question.id, check(question.pin, box)))
    except Refusal as refusal:
        return msgspec.json.encode(Answer(question.id, False, refusal.message))


class Waiting:
    """The table's side, from question to answer."""

    def __init__(self, now: float, if_right: Callable[[], None]) -> None:
        self._id, self._ends, self._if_right = secrets.token_hex(8), now + PATIENCE_SECONDS, if_right

    def question(self, pin: str) -> bytes:
        return msgspec.json.encode(Question(self._id, pin))

    def settle(self, payload: bytes | None, now: float) -> bool:
        """Whether the PIN has been found right. Raises `Refusal` if it is wrong, or the wait is over."""
        if now >= self._ends:
            raise Refusal("offline", "The floor did not answer, so nothing was shown. Try again.")
        try:
            heard = msgspec.json.decode(payload or b"", type=Answer)
        except (ValueError, RecursionError, msgspec.MsgspecError):
            return False
        if heard.id != self._id:
            return False
        if not heard.right:
            raise Refusal("wrong_pin", heard.why_not[:300])
        self._if_right()
        return True
