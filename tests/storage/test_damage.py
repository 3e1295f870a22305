import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tablectl.model.refusal import SetupError
from tablectl.storage.journal import Journal
from tests.support.journals import contents, entry, state, wait_for, writer

PAGE = 4096


def night(folder, entries):
    with Journal.open(folder) as journal:
        journal.commit([entry(n) for n in range(1, entries + 1)], state(entries))
    return journal.path


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


def assert_refused_untouched(folder, said, **options):
    def kept():
        # The index is scratch, which SQLite rebuilds from the log.
        return {name: data for name, data in contents(folder).items() if not name.endswith("-shm")}

    before = kept()
    # Twice, since the first refusal must give up the lock.
    for _ in range(2):
        with pytest.raises(SetupError, match=said):
            Journal.open(folder, **options)
    assert kept() == before


@pytest.fixture
def crashed(tmp_path):
    """A long night, with its last twenty commits only in the log."""
    path = night(tmp_path, 6000)
    with writer(tmp_path, 6020) as process:
        wait_for(process, 6020)
    return path


@pytest.mark.parametrize("entries", [50, 6000])
@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: data[: len(data) // 2], id="halved"),
        pytest.param(lambda data: data[:-1], id="a byte short"),
        pytest.param(lambda data: b"name,ticket\n" * 999, id="not SQLite"),
        pytest.param(lambda data: bytes(PAGE) + data[PAGE:], id="first page zeroed"),
        pytest.param(lambda data: data[:PAGE] + bytes(len(data) - PAGE), id="the rest zeroed"),
        pytest.param(lambda data: data.replace(b"the table at", b"the cable at"), id="state changed"),
        pytest.param(lambda data: data.replace(b"entry-", b"entry+"), id="entries changed"),
    ],
)
def test_a_damaged_journal_is_refused_untouched(tmp_path, entries, change):
    edit(night(tmp_path, entries), change)
    assert_refused_untouched(tmp_path, "is damaged")


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("PRAGMA user_version = 99", "Upgrade tablectl"),
        ("PRAGMA application_id = 0", "not a tablectl journal"),
        ("DELETE FROM parts WHERE name = 'floor'", "is damaged"),
        ("UPDATE meta SET commands = 2", "is damaged"),
        ("DROP TABLE meta", "is damaged"),
    ],
)
def test_writer_and_reader_refuse_what_is_not_ours(tmp_path, script, said):
    sql(night(tmp_path, 5), script)
    assert_refused_untouched(tmp_path, said)
    with pytest.raises(SetupError, match=said):
        Journal.read(tmp_path)


def test_someone_elses_database_is_refused_untouched(tmp_path):
    sql(tmp_path / "journal.sqlite", "CREATE TABLE diary (day)")
    assert_refused_untouched(tmp_path, "not a tablectl journal")


def test_a_file_where_the_folder_should_be_is_refused(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(SetupError, match="a file is in the way"):
        Journal.open(tmp_path / "data")


def test_the_callers_check_refuses_before_the_log_is_touched(crashed):
    def check(parts):
        assert parts == state(6020)
        raise SetupError("cannot decode")

    assert_refused_untouched(crashed.parent, "cannot decode", check=check)


@pytest.mark.parametrize("at", [3, 17, 100, 50_000])
def test_a_log_broken_before_its_end_is_refused(crashed, at):
    edit(crashed.with_name("journal.sqlite-wal"), lambda log: flipped(log, at))
    assert_refused_untouched(crashed.parent, "its log")


@pytest.mark.parametrize(
    "tear",
    [lambda log: log[:-100], lambda log: flipped(log, len(log) - PAGE - 200)],
    ids=["short", "garbled"],
)
def test_a_torn_last_commit_is_only_a_power_cut(crashed, tear):
    edit(crashed.with_name("journal.sqlite-wal"), tear)
    with Journal.open(crashed.parent) as journal:
        assert (journal.commands, journal.parts()) == (6019, state(6019))


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.8])
def test_a_log_cut_short_is_refused(crashed, kept):
    edit(crashed.with_name("journal.sqlite-wal"), lambda log: log[: int(len(log) * kept)])
    assert_refused_untouched(crashed.parent, "its log.*cut short")


def test_a_journal_cut_short_under_its_log_is_refused(crashed):
    edit(crashed, lambda data: data[: -3 * PAGE])
    assert_refused_untouched(crashed.parent, "is damaged")


def test_damage_to_an_old_entry_spoils_reports_but_not_play(tmp_path):
    edit(night(tmp_path, 6000), lambda data: data.replace(b'entry-700"', b'entry-701"'))
    with Journal.open(tmp_path) as journal:
        assert journal.parts() == state(6000)
        with pytest.raises(SetupError, match="entry 700"):
            list(journal.entries())


def test_no_flipped_byte_gives_a_wrong_state(tmp_path):
    data = night(tmp_path / "whole", 20).read_bytes()
    used = [at for at, byte in enumerate(data) if byte and at < 4 * PAGE]
    refused = 0
    for at in [*range(100), *random.Random(1).sample(used, 200)]:
        folder = tmp_path / "flipped"
        folder.mkdir()
        (folder / "journal.sqlite").write_bytes(flipped(data, at))
        try:
            with Journal.open(folder) as journal:
                assert (journal.commands, journal.parts()) == (20, state(20))
        except SetupError:
            refused += 1
            assert contents(folder) == {"journal.sqlite": flipped(data, at)}, at
        shutil.rmtree(folder)
    assert refused > 100
