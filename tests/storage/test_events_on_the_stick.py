from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.runtime.session import Session
from tablectl.runtime.spare import REDACTOR
from tablectl.storage.journal import Journal, mirror
from tablectl.storage.saved_events import SavedEvents


def test_a_spare_box_gets_the_saved_events_but_not_one_that_was_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda root, data: "")
    data, root, spare = tmp_path / "data", tmp_path / "stick", tmp_path / "spare"
    root.mkdir()
    spare.mkdir()
    with Session(data) as session:
        session.open_house(load_house("standard"))
    events = SavedEvents(data)
    for title in "Friday", "Sunday":
        events.save(replace(load_house("league"), title=title))
    SavedEvents(spare).save(replace(load_house("club"), title="Monday"))
    stick, journal = mirror.Stick(root, data, REDACTOR), Journal.read(data)
    assert stick.copy(journal, journal.parts()) == ""
    events.remove(events.named("Sunday"))
    assert stick.copy(journal, journal.parts()) == ""
    stick.close()
    mirror.take_over(mirror.night_on(root), spare, REDACTOR)
    assert [house.title for house in SavedEvents(spare).all().values()] == ["Friday", "Monday"]
