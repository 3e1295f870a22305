"""A box in a room has no past nights, so its wall gets the standings from the floor."""

from tests.ui.screens.test_season import SEASON


def test_the_feed_brings_the_standings(open_hall):
    hall = open_hall("league")
    floor = hall.floor.session
    floor.show_season(floor.journal_id, SEASON)
    hall.wait(3)
    assert hall.box(2).session.season == SEASON
