"""A box's hands reach the floor, which replays them."""

from tablectl.files.script import parse_line
from tablectl.model.events import HandRecorded
from tablectl.rules.night import joining
from tablectl.runtime.session import Session
from tests.support.game import house_with
from tests.support.replays import read_afresh

FOLDED = "hand", "fold", "fold"


def winners(hall):
    return {key: hand.winners(0, "") for key, hand in read_afresh(hall.floor.session).hands.items()}


def held(hall):
    return sum(isinstance(report, HandRecorded) for _, report in hall.box(1).night.joined.told)


def test_the_floor_has_each_hand_as_it_ends_and_follows_an_undo_and_a_correction(hall):
    hall.key(2, "track bets", "button 3", *FOLDED)
    hall.key(1, "track bets", "button 3", "hand", "fold", "call", *["check"] * 7, "winner 1")
    assert winners(hall) == {(2, 1): (2,), (1, 1): (1,)}
    hall.key(1, "undo")
    assert winners(hall) == {(2, 1): (2,)}
    hall.key(1, "winner 1", "hand", "correct winner 2")
    assert winners(hall)[1, 1] == (2,)
    assert (held(hall), hall.conflicts) == (0, [])


def test_a_box_that_is_cut_off_keeps_its_latest_hands_for_the_floor(hall, monkeypatch):
    monkeypatch.setattr(joining, "MOST_HANDS_HELD", 2)
    hall.cut(1)
    hall.key(1, "track bets", "button 3", *FOLDED * 3)
    hall.mend()
    assert (list(winners(hall)), held(hall)) == ([(1, 2), (1, 3)], 0)


def test_every_wall_gets_the_rooms_biggest_pot_at_the_end(hall):
    hall.key(1, "track bets", "button 3", *FOLDED)
    hall.key(2, "track bets", "button 3", "hand", "raise 200", "raise 600", "fold", "fold")
    hall.desk("force finish")
    read_afresh(hall.floor.session)
    hall.wait(5)
    story = hall.box(1).session.story
    assert (story.biggest.table, story.biggest.hands[0].name, len(story.stacks)) == (2, "Di", 6)


def test_the_last_hand_of_a_round_is_kept(tmp_path):
    with Session(tmp_path) as session:
        session.open_house(house_with("dealers-choice"))
        for line in ("seat 1 Ann", "seat 2 Bob", "start", "hand stud", "bet 1", "fold", "round"):
            session.submit(parse_line(line))
        assert list(read_afresh(session).hands) == [(1, 1)]
