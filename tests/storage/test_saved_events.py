import sys

import pytest
from msgspec.structs import replace

from tablectl.files.house_file import load_house, ready_made
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.session import Session
from tablectl.storage import saved_events
from tablectl.storage.saved_events import SavedEvents
from tests.support.game import house_with


def event(title, entry=30):
    house = load_house("standard")
    return replace(house, title=title, prizes=replace(house.prizes, entry=entry * 100))


def listed(data):
    return [(house.title, house.prizes.entry // 100) for house in SavedEvents(data).all().values()]


@pytest.mark.parametrize("title", ["../../out", "/etc/x", "a\\b", ".", "standard", "Zoë's 1/2 🂡", "x" * 80])
def test_a_name_is_text_and_never_a_path(tmp_path, title):
    (data := tmp_path / "a" / "data").mkdir(parents=True)
    SavedEvents(data).save(event(title))
    assert listed(data) == [(title, 30)]
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [data / "events"]


@pytest.mark.parametrize("title", ["\u200b", " ", "x" * 81])
def test_a_name_that_cannot_be_shown_is_refused(tmp_path, title):
    with pytest.raises(Refusal, match="1 to 80"):
        SavedEvents(tmp_path).save(event(title))


def test_an_event_is_replaced_only_on_purpose(tmp_path):
    saved = SavedEvents(tmp_path)
    saved.save(event("Friday"))
    saved.save(event("Friday"))
    with pytest.raises(Refusal, match="There is a saved event"):
        saved.save(event(" friday", 50))
    saved.keep(event("FRIDAY", 50), "another night")
    assert listed(tmp_path) == [("Friday", 30)]
    saved.save(event("Friday", 50), replacing=True)
    assert listed(tmp_path) == [("Friday", 50)]


def test_an_event_takes_the_changes_of_the_night_that_saved_it_but_never_anothers_name(tmp_path):
    saved = SavedEvents(tmp_path)
    saved.keep(event("Monday"), "first")
    saved.keep(event("Fryday"), "second")
    saved.keep(event("Friday"), "second")
    saved.keep(event("Friday", 40), "second")
    saved.keep(event("Monday", 50), "second")
    assert listed(tmp_path) == [("Friday", 40), ("Monday", 30)]


def test_loading_another_event_into_the_night_that_saved_one_keeps_both(tmp_path):
    saved = SavedEvents(tmp_path)
    saved.keep(event("Friday"), "night")
    saved.keep(event("Monday", 50), "night")
    assert listed(tmp_path) == [("Friday", 30), ("Monday", 50)]


def test_a_preset_is_not_saved_and_nor_is_a_date(tmp_path):
    saved = SavedEvents(tmp_path)
    for name, house in ready_made().items():
        saved.keep(replace(house, schedule=replace(house.schedule, date="2031-05-02")), name)
    assert listed(tmp_path) == []
    saved.keep(house_with("charity", 'title = "Ours"\n[schedule]\ndate = "2031-05-02"'), "night")
    assert list(saved.all().values()) == [replace(load_house("charity"), title="Ours")]


def test_a_damaged_file_is_reported_and_left_and_hides_no_other(tmp_path):
    saved = SavedEvents(tmp_path)
    saved.save(event("Friday"))
    (damaged := tmp_path / "events" / "damaged.toml").write_text("version = 99")
    saved.save(event("Monday"))
    assert listed(tmp_path) == [("Friday", 30), ("Monday", 30)]
    assert ["damaged.toml" in problem for problem in saved.unreadable()] == [True]
    assert damaged.read_text() == "version = 99"


def test_a_disk_that_cannot_be_written_is_a_refusal(tmp_path):
    (tmp_path / "events").touch()
    with pytest.raises(Refusal, match="Check the box's disk"):
        SavedEvents(tmp_path).save(event("Friday"))


@pytest.mark.parametrize("title", ["Friday", "x" * 80])
def test_restoring_keeps_both_of_one_name_and_adds_nothing_twice(tmp_path, title):
    old, new = tmp_path / "old", tmp_path / "new"
    for data, entry in ((old, 30), (new, 50)):
        data.mkdir()
        SavedEvents(data).save(event(title, entry))
        SavedEvents(data).save(event("Both"))
    texts = saved_events.for_backup(old)
    with pytest.raises(SetupError):
        saved_events.restore(new, [*texts, "seats = 99"])
    assert [saved_events.restore(new, texts) for _ in range(2)] == [1, 0]
    assert set(listed(new)) == {("Both", 30), (title, 50), (f"{title[:76]} (2)", 30)}


def test_a_power_cut_while_old_nights_are_gathered_leaves_none_of_their_events_out(tmp_path, monkeypatch):
    with Session(tmp_path) as session:
        for title in ("Monday", "Tuesday", "Friday"):
            session.open_house(event(title))
    tonight = session.night.house, session.journal_id
    with monkeypatch.context() as cut, pytest.raises(SystemExit):
        cut.setattr(saved_events.Journal, "read_file", sys.exit)
        SavedEvents(tmp_path).gather(*tonight)
    SavedEvents(tmp_path).gather(*tonight)
    assert listed(tmp_path) == [("Friday", 30), ("Monday", 30), ("Tuesday", 30)]
