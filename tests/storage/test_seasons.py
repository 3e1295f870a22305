"""Which season a night counts in, and the standings that follow (T9)."""

import pytest
from msgspec.structs import replace

from tablectl.files.people import Person, Register
from tablectl.files.season import Season, SeasonNight, SeasonPlace
from tablectl.files.standings import Standings
from tablectl.model.commands import Amend, Desk
from tablectl.model.refusal import SetupError
from tablectl.runtime.spare import REDACTOR
from tablectl.storage import backup, nights, seasons, whole_box
from tablectl.storage.journal import Journal, mirror
from tests.support.paperwork import Kept, league_night
from tests.support.samples import SAMPLES

ANN = league_night("Ann", "Bob")


@pytest.fixture
def game(tmp_path):
    game = Kept(tmp_path / "data")
    with game.session:
        yield game


def play(game, title="Pub League", season="", more=""):
    game.night("league", ANN, f'title = "{title}"\n[league]\nseason = "{season}"\n{more}')
    return counted(game)


def counted(game):
    season = game.session.documents().season()
    return season.name, len(season.nights)


def test_only_a_new_name_starts_a_season(game):
    assert play(game, season="Spring") == ("Spring", 1)
    assert play(game, "Pub League, week 2", "spring") == ("Spring", 2)
    assert play(game, "Week 3") == ("Spring", 3)
    assert play(game, "Thursdays", "Cup") == ("Cup", 1)
    assert play(game) == ("Spring", 4)


def test_a_house_file_finds_a_renamed_season_and_a_blank_finds_one_just_created(game):
    play(game, season="Spring")
    with seasons.changing(game.session.data) as filed:
        filed.rename(filed.named("Spring"), "Spring 2030")
    assert play(game, season="Spring") == ("Spring 2030", 2)
    with seasons.changing(game.session.data) as filed:
        filed.create("Summer")
    assert play(game) == ("Summer", 1)


def test_changing_tonights_rules_moves_it_only_if_they_name_another_season(game):
    play(game, season="Spring")
    play(game, season="Spring")
    house = game.session.night.house
    for name, expected in ("", ("Spring", 2)), ("Cup", ("Cup", 1)), ("Spring", ("Spring", 2)):
        game.session.submit(
            Desk(Amend(replace(house, title="New", league=replace(house.league, season=name))))
        )
        assert counted(game) == expected


def test_nights_from_version_1_keep_the_seasons_that_title_and_name_made(game):
    for title, season in ("A", ""), ("A", "Spring"), ("B", "Spring"), ("a", "SPRING"), ("B", ""):
        play(game, title, season)
    (game.session.data / seasons.NAME).unlink()
    assert counted(game) == ("B", 1)
    assert play(game, "A", "Spring") == ("Spring", 3)
    assert play(game, "B", "Spring") == ("B: Spring", 2)
    assert len(seasons.read(game.session.data).seasons) == 4


def test_a_backup_brings_its_seasons_once(game, tmp_path):
    play(game, "One", "Spring")
    play(game, "Two")
    with seasons.changing(game.session.data) as filed:
        filed.rename(filed.named("Spring"), "Ours")
    found, other = backup.decode(game.session.documents().backup()), Kept(tmp_path / "other")
    with other.session as session:
        play(other, "Elsewhere", "Ours")
        for _ in range(2):
            target = whole_box.before_restore(session.data)
            session.restore(found)
            whole_box.restore(target, found, session.journal_id)
            assert counted(other) == ("Ours (2)", 2)
            assert len(seasons.read(session.data).seasons) == 2


def test_a_spare_box_gets_the_seasons_from_the_stick(game, tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "absence", lambda root, data: "")
    play(game, "One", "Spring")
    play(game, "Two")
    (root := tmp_path / "stick").mkdir()
    stick, journal = mirror.Stick(root, game.session.data, REDACTOR), Journal.read(game.session.data)
    assert stick.copy(journal, journal.parts()) == ""
    stick.close()
    mirror.take_over(mirror.night_on(root), tmp_path / "spare", REDACTOR)
    spare = Kept(tmp_path / "spare")
    with spare.session:
        assert counted(spare) == ("Spring", 2)


def test_version_1_of_the_file_opens(tmp_path):
    (tmp_path / seasons.NAME).write_bytes((SAMPLES / "seasons-v1.json").read_bytes())
    filed = seasons.read(tmp_path)
    assert filed.get(filed.meant_by("", "Winter")) == seasons.Record(
        "Winter 2030", ["winter"], ["pub league"], 8
    )
    assert list(filed.nights.values()) == [filed.named("winter 2030")]


@pytest.mark.parametrize(
    "text", ["{", '{"version": 99}', '{"version": 1, "seasons": {"../": {"name": "A"}}}']
)
def test_a_damaged_file_is_kept_and_does_not_stop_a_night(game, text):
    (game.session.data / seasons.NAME).write_text(text)
    assert game.night("league", ANN)["points"] == {"Ann": 2, "Bob": 1}
    with pytest.raises(SetupError, match="Move it away"):
        counted(game)
    assert (game.session.data / seasons.NAME).read_text() == text


def test_best_nights_come_from_the_house_unless_the_season_sets_them(game):
    for more in "", "best_nights = 2", "":
        play(game, more=more)
    assert game.rows("season", "Standings")[0][:4] == ["1", "Ann", "4", "3"]
    assert game.rows("season", "Points by night")[0] == ["Ann", "2", "2", "'(2)"]
    with seasons.changing(game.session.data) as filed:
        filed.get(filed.named("Pub League")).best_nights = 0
    assert game.rows("season", "Standings")[0][2] == "6"


def test_winnings_and_knockouts_are_added_up(game):
    rules = "[prizes]\nentry = 10\nshares = [{ players = 2, percent = [100] }]\n[bounty]\namount = 4"
    for _ in range(2):
        game.night("league", f"{ANN} by Ann", rules)
    assert game.rows("season", "More about each player")[0] == ["Ann", "2", "40"]
    assert nights.all_nights(game.session.data).listed[0].result.places[0].other_money == 8_00


def standings(*played, **season):
    """Each night is its day of January 2024, which began on a Monday, and the points by name, best first."""
    found = (
        SeasonNight(
            str(day),
            f"2024-01-{day:02}",
            "",
            "",
            True,
            tuple(
                SeasonPlace(name=name, place=n, prize=0, points=own[name]) for n, name in enumerate(own, 1)
            ),
        )
        for day, own in played
    )
    return Standings(Season(tuple(found), **season))


def table(found):
    return [(each.rank, each.name, each.points, each.movement) for each in found.players]


def test_decimals_add_up_exactly_and_equal_points_share_a_rank():
    found = standings((2, {"Bob": 0.3, "Ann": 0.1}), (9, {"Ann": 0.2, "Cy": 0}))
    assert table(found) == [(1, "Ann", 0.3, "+1"), (1, "Bob", 0.3, ""), (3, "Cy", 0, "new")]


def test_movement_is_since_last_week_however_many_nights_this_one_had():
    found = standings((3, {"Bob": 2, "Ann": 1}), (9, {"Ann": 5}), (11, {"Ann": 1}))
    assert (found.since, table(found)) == ("2024-01-03", [(1, "Ann", 7, "+1"), (2, "Bob", 2, "−1")])


def test_the_rank_after_each_night_counts_the_best_nights_up_to_then():
    found = standings((1, {"Bob": 3, "Ann": 2}), (8, {"Ann": 2}), (15, {"Ann": 9}), best_nights=1)
    ann = found.players[0]
    assert [each.shown for each in ann.results] == ["(2)", "(2)", "9"]
    assert found.ranks_by_night([ann.id], 9) == {ann.id: [(0, 2), (1, 2), (2, 1)]}
    assert found.ranks_by_night([ann.id], 2) == {ann.id: [(0, 2), (2, 1)]}


def test_merged_people_count_their_better_place_and_namesakes_of_one_night_stay_two():
    register = Register(
        people={"a": Person("Jon", ("Jon",)), "b": Person("John", ("John",), merged_into="a")}
    )
    played = (1, {"John": 5, "Jon": 4, "Al": 2, "AL": 1}), (2, {"Jon": 1})
    assert [row[1:3] for row in table(standings(*played, register=register))] == [
        ("Jon", 6),
        ("Al", 2),
        ("AL", 1),
    ]
    assert len(standings(*played, register=Register()).players) == 4
