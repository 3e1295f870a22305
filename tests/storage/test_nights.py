"""Copies of one night, nights that came with a backup, the stick, and the nights that a release stored."""

import pytest
from msgspec.structs import replace

from tablectl.files import reports
from tablectl.files.season import SeasonNight, SeasonPlace
from tablectl.model.commands import Certify, Desk, Rename
from tablectl.rules.night import desk_view
from tablectl.runtime.past_night import PastRunner
from tablectl.runtime.spare import REDACTOR
from tablectl.storage import backup, nights
from tablectl.storage.journal import Journal, mirror
from tests.support.paperwork import Kept, league_night
from tests.support.samples import SAMPLES, unpack

RELEASED = sorted(path.stem for path in SAMPLES.glob("v1/*.json"))


@pytest.fixture
def game(tmp_path):
    game = Kept(tmp_path / "data")
    with game.session:
        yield game


def listed(game):
    return game.session.documents().nights().listed


def winners(game):
    return [row[2] for row in game.rows("season", "Nights counted")]


def rename(night, old, new):
    PastRunner(night.path).submit(Desk(Rename(old, new)))


def restore_again(game, **origin):
    found = backup.decode(game.session.documents().backup())
    game.session.restore(replace(found, origin=replace(found.origin, **origin)))


def test_of_two_copies_the_one_last_corrected_counts_and_deleting_it_deletes_both(game):
    restore_again(game.night("league", league_night("Ann", "Bob")))
    game.night("league", league_night("Cy", "Bob"))
    assert [each.other_copy for each in listed(game)] == [True, False, False]
    rename(listed(game)[0], "Ann", "Anna")
    assert [each.other_copy for each in listed(game)] == [False, True, False]
    assert winners(game) == ["Anna", "Cy"]
    nights.delete(game.session.data, listed(game)[0], listed(game))
    assert (winners(game), Journal.archives(game.session.data)) == (["Cy"], [])


def test_results_that_came_with_a_backup_outlast_its_night_and_can_be_dropped_or_deleted(game):
    title, folder = (
        game.night("league", league_night("Ann", "Bob")).session.night.house.title,
        game.session.data,
    )
    places = (SeasonPlace(name="Old", place=1, prize=0, points=5),)
    restore_again(game, earlier=(SeasonNight("elsewhere", "2020-01-02", title, "", True, places),))
    game.night("league", league_night("Cy", "Bob"))
    nights.delete(folder, listed(game)[2], listed(game))
    assert winners(game) == ["Old", "Cy"]
    assert listed(game)[0].notes == ["Finished", "Results only"]
    nights.set_dropped(folder, listed(game)[0], True)
    assert game.rows("season", "Nights not counted")[0] == ["2020-01-02", "Dropped"]
    nights.delete(folder, listed(game)[0], listed(game))
    assert [each.winners for each in listed(game)] == [("Cy",)]


def test_the_stick_follows_a_correction_a_drop_and_a_deletion(game, tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda root, data: "")
    folder, root = game.session.data, tmp_path / "stick"
    root.mkdir()
    stick = mirror.Stick(root, folder, REDACTOR)

    def copy():
        journal = Journal.read(folder)
        assert stick.copy(journal, journal.parts()) == ""

    for winner in ("Ann", "Bob", "Cy", "Dee"):
        game.night("league", league_night(winner, "Zed"))
        copy()
    first, second, third, _ = listed(game)
    rename(first, "Ann", "Anna")
    nights.set_dropped(folder, second, True)
    nights.delete(folder, third, listed(game))
    copy()
    stick.close()
    assert len(Journal.archives(root / mirror.FOLDER)) == 2
    mirror.take_over(mirror.night_on(root), tmp_path / "spare", REDACTOR)
    found = [(*each.winners, each.dropped) for each in nights.all_nights(tmp_path / "spare").listed]
    assert found == [("Anna", False), ("Bob", True), ("Dee", False)]


@pytest.mark.parametrize("name", [name for name in RELEASED if name != "room-table"])
def test_a_night_that_the_release_stored_is_corrected_once_put_away(name, tmp_path):
    game = Kept(unpack(SAMPLES / f"v1/{name}.tar.xz", tmp_path))
    with game.session:
        before = game.session.view().event
        game.night("standard")
    path = Journal.archives(tmp_path)[-1]
    runner = PastRunner(path)
    runner.submit(Desk(Rename(desk_view(runner.session.night).players[0].name, "Corrected")))
    session = PastRunner(path).session
    data = session.documents().report_data()
    assert all(reports.report(each, data).sections for each in reports.available(data))
    assert data.desk.players[0].name == "Corrected"
    assert [(p.place, p.prize) for p in data.event.places] == [(p.place, p.prize) for p in before.places]
    assert not (session.night.boxes or any(each.state.in_play for each in session.night.tables.values()))


@pytest.mark.parametrize("by_hand", [False, True])
def test_certificates_follow_a_correction_once_and_from_the_next_night(game, by_hand):
    final = "stage final; seat 1 Ann 9000; seat 2 Bob 8000; seat 3 Cy 7000; hand; bets; result all push"
    game.night("blackjack", final, "[blackjack]\nfinal_hands = 1").night("club").night("club")
    rename(listed(game)[0], "Ann", "Anne")
    rename(listed(game)[0], "Anne", "Anna")
    assert game["certificates"] == {"Ann": [1], "Bob": [2], "Cy": [3]}
    if by_hand:
        game.session.submit(Desk(Certify("Ann", ())))
        game.session.submit(Desk(Certify("Anna", (1,))))
    for _ in range(2):
        assert game.night("club")["certificates"] == {"Anna": [1], "Bob": [2], "Cy": [3]}


def test_version_1_of_the_file_of_marks_opens(tmp_path):
    (tmp_path / "nights.json").write_bytes((SAMPLES / "nights-v1.json").read_bytes())
    (night,) = nights.all_nights(tmp_path).listed
    assert (night.result.date, night.winners, night.dropped) == ("2026-03-05", ("Ann",), True)
