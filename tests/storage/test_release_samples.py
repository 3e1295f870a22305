"""What each release stored opens whole: it shows what that release showed, and play goes on from it."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing

import pytest
from msgspec import msgpack

from tablectl.runtime.session import Session
from tests.support.journals import contents
from tests.support.samples import BACKUP, SAMPLES, played, restored, shown, unpack

ARCHIVES = sorted(SAMPLES.glob("v*/*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: f"{path.parent.name}-{path.name.split('.')[0]}")
def sample(request, tmp_path):
    unpack(request.param, tmp_path)
    return json.loads(request.param.with_suffix("").with_suffix(".json").read_text())


def assert_same(now, then):
    # A later release may add keys to the state.
    now["status"]["state"] = {key: now["status"]["state"][key] for key in then["status"]["state"]}
    assert now["status"] == then["status"]
    # It may add reports too, after the others.
    assert now["reports"][: len(then["reports"])] == then["reports"]
    # And write more fields of a hand, and hands that were left out.
    written, left_out = hands(now["hands"])
    was_written, was_left_out = hands(then["hands"])
    assert left_out <= was_left_out and len(written) + len(left_out) == len(was_written) + len(was_left_out)
    assert all(fields.items() <= written[key].items() for key, fields in was_written.items())


def hands(lines):
    """However the file is laid out."""
    left_out = {tuple(line.split(",")[:2]) for line in lines if line.startswith("# Left out")}
    return {
        (each["table"], each["hand"]): each for each in tomllib.loads("\n".join(lines)).values()
    }, left_out


def test_it_is_read_as_it_was_and_left_unchanged(sample, tmp_path):
    before = contents(tmp_path)
    assert_same(shown(tmp_path), sample["shown"])
    assert contents(tmp_path) == before


def test_it_is_the_same_once_a_box_has_opened_it_and_play_goes_on(sample, tmp_path):
    with Session(tmp_path) as session:
        session.save()
    assert_same(shown(tmp_path), sample["shown"])
    assert played(tmp_path, sample["then"]) == sample["played"]


def test_its_backup_restores(sample, tmp_path):
    if sample["restored"]:
        assert_same(restored(tmp_path), sample["restored"])
    else:
        assert not (tmp_path / BACKUP).exists()


@pytest.mark.parametrize("version", sorted({each.parent.name for each in ARCHIVES}))
def test_the_samples_hold_every_tag_of_their_version(version, tmp_path):
    text = ""
    for archive in SAMPLES.glob(f"{version}/*.tar.xz"):
        for journal in unpack(archive, tmp_path / archive.name).glob("*.sqlite"):
            with closing(sqlite3.connect(journal)) as db:
                text += "".join(row[0] for row in db.execute("SELECT command || events FROM entries"))
                parts = [msgpack.decode(data) for (data,) in db.execute("SELECT data FROM parts")]
            text += json.dumps(parts, separators=(",", ":"))
    held = {f"{field}:{tag}" for field, tag in re.findall(r'"(do|event)":"(\w+)"', text)}
    assert set((SAMPLES / version / "tags.txt").read_text().split()) - held == set()
