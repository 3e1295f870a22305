"""Every way to stored data goes through the migrations, and no stored field is dropped in silence."""

import hashlib
import json

import pytest
from msgspec import Struct, ValidationError, field, msgpack

from tablectl.model.refusal import SetupError
from tablectl.runtime.session import Session
from tablectl.storage import backup, migrations, stored
from tablectl.storage.journal import Journal
from tests.support.journals import contents
from tests.support.live import tablectl
from tests.support.samples import BACKUP, SAMPLES, restored, shown, unpack


@pytest.fixture
def marking(monkeypatch):
    """The step from version 1 also leaves a mark that reports show, once each time that it runs."""
    first, *rest = migrations.MIGRATIONS

    def night(data):
        first.night(data)
        data["house"]["title"] += "!"

    def event(data):
        first.event(data)
        if data["event"] == "ruling":
            data["text"] += "!"

    def season_night(data):
        first.season_night(data)
        data["title"] += "!"

    monkeypatch.setattr(migrations, "MIGRATIONS", (migrations.Migration(night, event, season_night), *rest))


def sample(name, folder):
    return unpack(SAMPLES / "v1" / f"{name}.tar.xz", folder)


def test_a_night_that_spans_an_upgrade_has_each_part_migrated_once(marking, tmp_path):
    sample("standard-mid-hand", tmp_path)
    assert "a recount" in (before := "\n".join(shown(tmp_path)["reports"]))
    assert "!," in before
    assert "\n".join(restored(tmp_path)["reports"]).count("!") == before.count("!")
    tablectl("script", "-", "--data", tmp_path, stdin="abandon\nforce stack Bob 50 because anew")
    after = shown(tmp_path)["reports"]
    assert "!!" not in "".join(after)
    assert ["!" in line for line in after if "a recount" in line or "anew" in line] == [True, False]


def test_archives_and_the_nights_that_a_restore_carried_in_are_migrated(marking, tmp_path):
    """A night whose title missed the mark would be of another league, and drop out of the season."""

    def nights(reports):
        return [line for line in reports if line.startswith("2026-")]

    sample("league-season", tmp_path)
    assert len(nights(shown(tmp_path)["reports"])) == len(nights(restored(tmp_path)["reports"])) == 4
    Session(tmp_path).close()
    assert len(nights(shown(tmp_path)["reports"])) == 4


def test_a_step_that_fails_leaves_the_original(monkeypatch, tmp_path):
    failing = migrations.MIGRATIONS[0]._replace(night=lambda night: night["absent"])
    monkeypatch.setattr(migrations, "MIGRATIONS", (failing, *migrations.MIGRATIONS[1:]))
    before = contents(sample("league-season", tmp_path))
    with pytest.raises(SetupError, match="cannot read"):
        Session(tmp_path)
    assert contents(tmp_path) == before


def test_an_unknown_field_refuses_a_journal_and_a_backup(tmp_path):
    sample("club-mid-hand", tmp_path)
    with Journal.open(tmp_path) as journal:
        table = msgpack.decode(journal.parts()["table/1"])
        table["felt"]["seats"][2]["credit"] = 50
        journal.commit([], journal.parts() | {"table/1": msgpack.encode(table)})
    with pytest.raises(SetupError, match="cannot read"):
        Session(tmp_path)

    file = json.loads((tmp_path / BACKUP).read_text())
    file["backup"]["log"][0][1]["credit"] = 50
    body = json.dumps(file["backup"], separators=(",", ":"))
    file["sha256"] = hashlib.sha256(body.encode()).hexdigest()
    with pytest.raises(SetupError) as raised:
        backup.decode(json.dumps(file).encode())
    assert "credit" in str(raised.value.__cause__)


class Pair(Struct, array_like=True):
    left: int


class Holder(Struct, tag="holder", omit_defaults=True):
    pairs: dict[int, tuple[Pair, ...]] = {}
    money: int = field(default=0, name="cash")


def test_defaults_tags_and_stored_names_are_no_unknown_fields():
    assert stored.convert({"type": "holder", "cash": 0, "pairs": {"3": [[1]]}}, Holder).pairs == {
        3: (Pair(1),)
    }


@pytest.mark.parametrize("data", [{"money": 5}, {"pairs": {"3": [[1, 2]]}}])
def test_a_renamed_field_or_a_longer_row_is_an_error(data):
    with pytest.raises(ValidationError, match="Unknown field"):
        stored.convert(data, Holder)
