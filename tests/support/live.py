"""A table set up by script, and the `tablectl` command, in this process or in its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from click.testing import CliRunner

from tablectl.cli.main import main
from tablectl.files.house_file import load_house
from tablectl.files.script import parse_line

# Only a failing test waits this long.
TIMEOUT = 30
# Cy has the button, and is first to act.
SEATED = ("blinds 25 50", "seat 1 Ann 1000", "seat 2 Bob 1000", "seat 3 Cy 1000", "button 3", "start")


def seat_three(session, *lines):
    session.open_house(load_house("standard"))
    for line in (*SEATED, *lines):
        session.submit(parse_line(line))
    return session


def script_of(*lines):
    return "\n".join(["house standard", *SEATED, *lines, ""])


def tablectl(*arguments, stdin=None):
    """Runs `tablectl` in this process. What would be a traceback for a user is raised here."""
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def status(data):
    return json.loads(tablectl("status", "--data", data, "--json").stdout)


@contextmanager
def process(*arguments, entry=("-m", "tablectl"), cwd=None, **environment):
    """Starts `tablectl` in its own process, with no desktop. It is killed on exit."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYTHONUNBUFFERED")
    inherited = {name: value for name, value in os.environ.items() if name not in hidden}
    with subprocess.Popen(
        [sys.executable, *entry, *map(str, arguments)],
        cwd=cwd,
        env=inherited | {"SDL_AUDIODRIVER": "dummy", "TABLECTL_PORT": "0"} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as child:
        try:
            yield child
        finally:
            child.kill()
