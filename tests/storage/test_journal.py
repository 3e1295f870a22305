import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tablectl.model.refusal import SetupError
from tablectl.storage.journal import Entry, Journal, NotSaved, schema
from tests.support.journals import contents, entry

SAMPLE = Path(__file__).parents[1] / "samples" / "journal-v1.sqlite"


@contextmanager
def no_room():
    """The kernel refuses every write to a file. Python ignores the signal that comes with that."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_reopening_gives_back_the_last_commit(tmp_path):
    folder = tmp_path / "new" / "odd ?#% name"
    note = Entry(5, 6, False, b"{}", b"[]")
    with Journal.open(folder) as first:
        assert (first.parts(), first.commands) == ({}, 0)
        first.commit([entry(1), note], {"table": b"a", "gone": b"b", "empty": b""})
        first.commit([], {"table": b"c", "empty": b""})
        assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    with Journal.open(folder) as second:
        assert (second.id, second.commands) == (first.id, 1)
        assert second.parts() == {"table": b"c", "empty": b""}
        assert list(second.entries()) == [entry(1), note]


def test_the_version_1_sample_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "journal.sqlite")
    with Journal.open(tmp_path) as journal:
        assert (journal.commands, journal.parts()) == (3, {"floor": b"{}", "table": b"[3]"})
        journal.commit([entry(4)], {})
        assert list(journal.entries()) == [entry(n) for n in (1, 2, 3, 4)]


def test_commits_are_synced_to_a_log(tmp_path):
    with Journal.open(tmp_path) as journal:
        assert journal._db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert journal._db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_only_changed_parts_are_written(tmp_path):
    with Journal.open(tmp_path) as journal:
        parts = {"floor": b"x" * 200_000, "clock": b"1"}
        journal.commit([], parts)
        before = journal._db.total_changes
        parts["clock"] = b"2"
        journal.commit([], parts)
        journal.commit([], parts)
        # The clock's row and the meta row, once.
        assert journal._db.total_changes - before == 2
        assert Journal.read(tmp_path).parts() == parts


def test_entries_cannot_be_changed(tmp_path):
    with Journal.open(tmp_path) as journal:
        journal.commit([entry(1)], {})
    with closing(sqlite3.connect(journal.path)) as db:
        for statement in ("DELETE FROM entries", "UPDATE entries SET utc_ms = 0"):
            with pytest.raises(sqlite3.IntegrityError, match="append only"):
                db.execute(statement)


def test_a_reader_sees_one_commit_and_creates_nothing(tmp_path):
    with pytest.raises(SetupError, match="no journal"):
        Journal.read(tmp_path / "absent")
    assert contents(tmp_path) == {}
    with Journal.open(tmp_path) as journal:
        journal.commit([entry(1)], {"n": b"1"})
        reader = Journal.read(tmp_path)
        journal.commit([entry(2)], {"n": b"2"})
        assert (reader.commands, reader.parts(), list(reader.entries())) == (1, {"n": b"1"}, [entry(1)])
    before = contents(tmp_path)
    assert len(list(Journal.read(tmp_path).entries())) == 2
    assert contents(tmp_path) == before


def test_failed_writes_are_held_and_then_saved_once_in_order(tmp_path):
    with Journal.open(tmp_path) as journal:
        journal.commit([entry(1)], {"n": b"1", "gone": b""})
        for n in (2, 3):
            with pytest.raises(NotSaved, match="disk"), no_room():
                journal.commit([entry(n)], {"n": b"3"})
        assert (journal.saved, journal.commands, Journal.read(tmp_path).commands) == (False, 3, 1)
        assert list(journal.entries()) == [entry(1), entry(2), entry(3)]
        journal.commit([], {"n": b"3"})
        journal.commit([entry(4)], {"n": b"3"})
        reader = Journal.read(tmp_path)
        assert (journal.saved, reader.commands, reader.parts()) == (True, 4, {"n": b"3"})
        assert list(reader.entries()) == [entry(n) for n in (1, 2, 3, 4)]


def test_a_write_that_landed_but_reported_failure_is_not_doubled(tmp_path, monkeypatch):
    def land_then_fail(*arguments, save=schema.save):
        save(*arguments)
        raise OSError(5, "Input/output error")

    with Journal.open(tmp_path) as journal:
        with monkeypatch.context() as patch, pytest.raises(NotSaved):
            patch.setattr(schema, "save", land_then_fail)
            journal.commit([entry(1)], {"brief": b"1"})
        journal.commit([entry(2)], {})
    reader = Journal.read(tmp_path)
    assert (reader.commands, reader.parts(), list(reader.entries())) == (2, {}, [entry(1), entry(2)])


def test_a_folder_that_goes_away_is_noticed_and_closing_saves_what_was_held(tmp_path):
    folder = tmp_path / "data"
    with Journal.open(folder) as journal:
        journal.commit([entry(1)], {})
        folder.rename(tmp_path / "away")
        with pytest.raises(NotSaved, match="moved or deleted"):
            journal.commit([entry(2)], {})
        (tmp_path / "away").rename(folder)
    assert list(Journal.read(folder).entries()) == [entry(1), entry(2)]


def test_another_nights_journal_put_in_its_place_is_not_written_to(tmp_path):
    Journal.open(tmp_path / "other").close()
    with Journal.open(tmp_path / "data") as journal:
        (tmp_path / "data").rename(tmp_path / "away")
        (tmp_path / "other").rename(tmp_path / "data")
        with pytest.raises(NotSaved, match="replaced"):
            journal.commit([entry(1)], {})
    assert Journal.read(tmp_path / "data").commands == 0


def test_creation_on_a_full_disk_is_refused_and_works_later(tmp_path):
    with pytest.raises(SetupError, match="disk is full"), no_room():
        Journal.open(tmp_path)
    Journal.open(tmp_path).close()


def test_archiving_keeps_each_night_and_starts_afresh(tmp_path):
    ids = []
    with Journal.open(tmp_path / "data") as journal:
        for n in (1, 2):
            assert journal.commands == 0
            journal.commit([entry(n)], {})
            ids.append(journal.id)
            journal.begin_again({})
    nights = dict(enumerate(zip(ids, Journal.archives(tmp_path / "data"), strict=True), 1))
    assert nights[1][0] != nights[2][0]
    assert set(contents(tmp_path / "data")) == {"journal.sqlite", *(path.name for _, path in nights.values())}
    for n, (_, path) in nights.items():
        path.rename(tmp_path / "journal.sqlite")
        assert list(Journal.read(tmp_path).entries()) == [entry(n)]


def test_a_repr_shows_no_content():
    assert "Kd" not in repr(Entry(1, 2, True, b"Kd", b"Kd"))
