"""Runs a function in a process of its own, so that a large upload or a preview does not hold up play."""

import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from tablectl.model.refusal import SetupError

Given = TypeVar("Given")
Made = TypeVar("Made")
_LONGEST_SECONDS = 50
# A small sound file can unpack to hours, and the mixer tells its length only afterwards.
_MOST_MEMORY = 400 * 2**20


def apart(work: Callable[[Given], Made], given: Given) -> Made:
    """Blocks until it is done. Raises `SetupError`."""
    quiet = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((work, given)),
            stdout=subprocess.PIPE,
            env=os.environ | quiet,
            timeout=_LONGEST_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise SetupError(
            "The box could not finish that. A file may be damaged or too large: try another."
        ) from None
    made = pickle.loads(done.stdout)
    if isinstance(made, SetupError):
        raise made
    return cast(Made, made)


def _main() -> None:
    # Well below the table, whose own raised priority it starts with.
    os.nice(15)
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    work, given = pickle.load(sys.stdin.buffer)
    try:
        made = work(given)
    except SetupError as error:
        made = error
    pickle.dump(made, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
