"""Each is refused in a sentence, with exit status 2, and left as it is."""

import sqlite3
from contextlib import closing

import pytest
from msgspec import msgpack

from tablectl.storage import stored_night
from tablectl.storage.journal import Journal
from tests.support.journals import contents
from tests.support.live import process, script_of, status, tablectl

WRITERS = [("run",), ("script", "-"), ("demo", "--fast")]


def overwritten(data):
    (data / "journal.sqlite").write_bytes(b"A shopping list. " * 500)


def cut_short(data):
    path = data / "journal.sqlite"
    path.write_bytes(path.read_bytes()[:5000])


def newer_file(data):
    with closing(sqlite3.connect(data / "journal.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")


def newer_night(data):
    with Journal.open(data) as journal:
        journal.commit([], journal.parts() | {"night": msgpack.encode({"version": stored_night.VERSION + 1})})


def unreadable_table(data):
    with Journal.open(data) as journal:
        journal.commit([], journal.parts() | {"table/1": msgpack.encode("a table")})


@pytest.mark.parametrize("command", [*WRITERS, ("status",)], ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (overwritten, "damaged"),
        (cut_short, "damaged"),
        (newer_file, "newer"),
        (newer_night, "newer"),
        (unreadable_table, "cannot read"),
    ],
)
def test_a_journal_that_cannot_be_read(tmp_path, command, spoil, reason):
    tablectl("script", "-", "--data", tmp_path, stdin=script_of("hand"))
    spoil(tmp_path)
    before = contents(tmp_path)
    result = tablectl(*command, "--data", tmp_path, stdin="fold\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr.replace(str(tmp_path), "")
    assert contents(tmp_path) == before


def test_a_second_process_may_read_but_not_write(tmp_path):
    with process("script", "-", "--json", "--data", tmp_path) as first:
        print("house standard", file=first.stdin, flush=True)
        first.stdout.readline()
        before = contents(tmp_path)
        for command in WRITERS:
            result = tablectl(*command, "--data", tmp_path, stdin="start\n")
            assert (result.exit_code, result.stdout) == (2, "")
            assert "another" in result.stderr.lower()
        assert contents(tmp_path) == before
        assert status(tmp_path)["commands"] == 1
