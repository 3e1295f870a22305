"""Journals with known contents, and writers that can be killed."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tablectl.storage.journal import Entry

_WRITER = """
import sys
from pathlib import Path
from tablectl.storage.journal import Journal
from tests.support.journals import entry, state

journal = Journal.open(Path(sys.argv[1]))
for n in range(journal.commands + 1, int(sys.argv[2]) + 1):
    journal.commit([entry(n)], state(n))
    print(n, flush=True)
input()
"""


def entry(n):
    return Entry(n * 1000, 1_900_000_000_000 + n, True, b'{"do":"entry-%d"}' % n, b"[%s1]" % (b"0," * 100))


def state(n):
    return {"floor": b"the floor " * 900, "table": b"the table at %d" % n}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@contextmanager
def writer(folder, last):
    """A process that commits up to entry `last`, printing each number once it is durable. Killed on exit."""
    with subprocess.Popen(
        [sys.executable, "-c", _WRITER, str(folder), str(last)],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, n):
    assert n in (int(line) for line in process.stdout)
