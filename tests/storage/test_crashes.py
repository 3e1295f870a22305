import subprocess
import sys
from itertools import count

import pytest

from tablectl.model.refusal import SetupError
from tablectl.storage.journal import Journal
from tests.support.journals import contents, entry, state, wait_for, writer

# Kills itself at the nth line that it runs of the code that makes and moves the files.
KILLED_PART_WAY = """
import os, signal, sys
from pathlib import Path
from tablectl.storage.journal import Journal

def trace(frame, event, _):
    global lines
    if frame.f_code.co_name not in ("create", "_write_draft", "save", "_set_aside", "_take_next", "open"):
        return None
    lines -= 1
    if lines == 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return trace

for lines in range(1, 1000):
    if os.fork() == 0:
        folder = Path(sys.argv[1], str(lines))
        sys.settrace(trace)
        Journal.open(folder)
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""


def test_a_kill_loses_nothing_acknowledged_and_tears_nothing(tmp_path):
    reached = 0
    for more in (1, 7, 60, 300):
        with writer(tmp_path, 10**6) as process:
            wait_for(process, reached + more)
            process.kill()
            acknowledged = max([reached + more, *map(int, process.stdout.read().split(b"\n")[:-1])])
        with Journal.open(tmp_path) as journal:
            reached = journal.commands
            assert reached in (acknowledged, acknowledged + 1)
            assert journal.parts() == state(reached)
            assert list(journal.entries()) == [entry(n) for n in range(1, reached + 1)]


def test_a_kill_at_any_line_of_creation_leaves_a_folder_that_opens(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_PART_WAY, str(tmp_path)], check=True)
    folders = list(tmp_path.iterdir())
    assert any((folder / "journal.sqlite.new").exists() for folder in folders)
    for folder in folders:
        with Journal.open(folder) as journal:
            assert journal.commands == 0
            journal.commit([entry(1)], {})


def test_a_second_process_is_refused_until_the_first_dies(tmp_path):
    with writer(tmp_path, 3) as process:
        wait_for(process, 3)
        before = contents(tmp_path)
        with pytest.raises(SetupError, match="already using"):
            Journal.open(tmp_path)
        assert Journal.read(tmp_path).parts() == state(3)
        assert contents(tmp_path) == before
    Journal.open(tmp_path).close()


def test_a_reader_beside_a_busy_writer_sees_whole_commits(tmp_path):
    with writer(tmp_path, 10**6) as process:
        for n in count(1, 25):
            wait_for(process, n)
            reader = Journal.read(tmp_path)
            assert reader.commands >= n
            assert reader.parts() == state(reader.commands)
            if n > 600:
                break


@pytest.mark.parametrize("index_lost", [False, True])
def test_reading_after_a_crash_changes_nothing(tmp_path, index_lost):
    with writer(tmp_path, 5) as process:
        wait_for(process, 5)
    if index_lost:
        (tmp_path / "journal.sqlite-shm").unlink()
    before = contents(tmp_path)
    assert before["journal.sqlite-wal"]
    reader = Journal.read(tmp_path)
    assert (reader.parts(), len(list(reader.entries()))) == (state(5), 5)
    assert contents(tmp_path) == before


def test_a_log_without_its_journal_is_kept_but_not_played(tmp_path):
    with writer(tmp_path, 5) as process:
        wait_for(process, 5)
    (tmp_path / "journal.sqlite").unlink()
    log = contents(tmp_path)["journal.sqlite-wal"]
    with Journal.open(tmp_path) as journal:
        assert (journal.commands, journal.parts()) == (0, {})
    assert log in contents(tmp_path).values()
