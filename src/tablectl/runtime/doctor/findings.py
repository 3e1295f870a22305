"""What the doctor reports."""

from typing import Literal

from msgspec import Struct

from tablectl.model.refusal import SetupError

Status = Literal["ok", "warn", "fail", "skip"]


class Finding(Struct, frozen=True):
    check: str
    status: Status
    detail: str
    fix: str = ""


def failure(check: str, problem: str | SetupError) -> Finding:
    """From an error whose first sentence is the cause, and whose rest is the fix."""
    cause, stop, fix = str(problem).partition(". ")
    return Finding(check, "fail", cause + stop.strip(), fix or "Correct that, and run the doctor again.")
