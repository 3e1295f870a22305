from tablectl.runtime.session import Session
from tablectl.storage.saved_events import SavedEvents
from tests.support.game import house_with
from tests.support.own_box import Evening
from tests.support.samples import SAMPLES, unpack


def saved(data):
    return [(house.title, house.prizes.entry // 100) for house in SavedEvents(data).all().values()]


def offered(data):
    evening = Evening(None, data=data)
    with evening.session:
        return [choice.label for choice in evening.keys("MENU 7").scene.pad.choices]


def test_what_was_changed_at_the_keypad_is_on_offer_after_other_nights(tmp_path):
    evening = Evening(None, data=tmp_path)
    with evening.session:
        evening.keys("1 1 1 0 OK OK CLR MENU 7 5 OK OK CLR")
        assert evening.session.night.house.title == "Club Cash Game"
        assert evening.keys("MENU 7").scene.pad.choices[0].label == "Saved: No-Limit Hold'em"
        evening.keys("1 OK 1 1 5 OK OK")
        assert evening.session.night.house.prizes.entry == 1500
    assert saved(tmp_path) == [("No-Limit Hold'em", 10)]


def test_the_keypad_saves_under_a_name_and_asks_before_replacing(tmp_path):
    evening = Evening(None, data=tmp_path)
    with evening.session:
        evening.keys("1 9 2 5 OK 1 3 0 OK 9 OK")
        assert (evening.scene.pad.title, saved(tmp_path)) == ("Replace the saved event?", [("Aj", 20)])
        evening.keys("OK OK")
        assert evening.session.night.house.title == "Aj"
    assert saved(tmp_path) == [("Aj", 30)]


def test_an_event_that_version_1_kept_is_on_offer_until_it_is_removed(tmp_path):
    unpack(SAMPLES / "v1" / "charity-in-transit.tar.xz", tmp_path)
    assert offered(tmp_path)[0] == "Saved: Winter Cup"
    events = SavedEvents(tmp_path)
    events.remove(events.named("Winter Cup"))
    assert "Saved: Winter Cup" not in offered(tmp_path)


def test_the_latest_rules_of_each_earlier_night_are_gathered(tmp_path):
    with Session(tmp_path) as session:
        for title, entry in (("Friday", 30), ("Monday", 5), ("Friday", 35)):
            session.open_house(house_with("standard", f'title = "{title}"\n[prizes]\nentry = {entry}'))
        session.open_house(house_with("league"))
    assert offered(tmp_path)[:3] == ["Saved: Friday", "Saved: Monday", "No-Limit Hold'em"]
    assert saved(tmp_path) == [("Friday", 35), ("Monday", 5)]


def test_a_night_starts_though_its_event_cannot_be_saved(tmp_path):
    (tmp_path / "events").touch()
    evening = Evening(None, data=tmp_path)
    with evening.session:
        assert evening.keys("1 1 1 0 OK OK").scene.pad.title == "Who sits where?"


def test_the_house_file_that_the_box_starts_with_is_offered_once(tmp_path):
    (file := tmp_path / "ours.toml").write_text('title = "Ours"')
    evening = Evening(str(file), data=tmp_path / "data")
    with evening.session:
        assert [offer.title for offer in evening.box.houses()][:2] == ["Ours", "No-Limit Hold'em"]
    assert saved(tmp_path / "data") == [("Ours", 20)]
