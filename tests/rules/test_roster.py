"""Checking in, putting back and renaming, and whose undo takes what back (M4, M7, S27)."""

from collections import Counter

import pytest

from tablectl.model import commands as c
from tablectl.model.events import Ruling
from tests.support.game import Game, room, table

REBOUGHT = "track clock; start; rebuy Ann; rebuy Ann; stack Ann 700; out Ann"


def sizes(game):
    return sorted(Counter(game["tables"].values()).values())


@pytest.mark.parametrize(
    "back", ["force seat 1 Ann", "void out Ann", "force checkin Ann", "table 2; force seat 1 Ann"]
)
def test_m4_a_player_comes_back_with_their_own_stack_and_no_new_chips(back):
    game = room(3, then=REBOUGHT, house="charity")
    in_play = game.desk.chips_in_play
    game.play(back)
    assert (game.desk.players[0].last_stack, game.desk.chips_in_play) == (700_00, in_play)
    assert game.refused("rebuy Ann") == "no_rebuys_left"


def test_m4_chips_that_left_play_come_back_into_it():
    game = table(1000, 2000, 3000, then="out Bob; void out Bob")
    assert (game.stacks, game["removed"], game["unverified"]) == ([1000, 2000, 3000], 0, [])


def test_m4_chips_that_were_lost_in_a_hand_must_be_counted():
    game = table(1000, 2000, 3000, then="hand; fold; allin; call; winner 2; void out Ann")
    assert (game["stacks"]["1"], game["unverified"], game.desk.chips_in_play) == (1000, [1, 2, 3], 6000_00)
    assert game.refused("undo") == "nothing_to_undo"


def test_m4_someone_else_has_the_seat():
    assert room(3, then="out Ann; seat 1 Zed; void out Ann")["seats"] == {
        "1": "Zed",
        "2": "Bob",
        "3": "Cy",
        "4": "Ann",
    }


def test_m7_a_player_who_is_out_is_renamed_and_the_old_name_is_free():
    game = room(3, then="out Cy; rename Cy Si; seat 3 Cy")
    assert (game["places"], game["seats"]["3"]) == ({"Si": 4}, "Cy")


def test_m7_in_a_hand_and_on_the_way_to_another_table():
    game = room(3, 2, then="move Cy 2 5; desk rename Cy Si; arrive Si; hand; desk rename Ann Anne")
    assert (game["tables"]["Si"], game["seats"]["1"]) == (2, "Anne")
    assert game.play("kill Anne; desk undo")["seats"]["1"] == "Ann"


def test_m7_a_rename_does_not_bring_back_a_spent_certificate():
    game = Game("certificates Bobb 1; certificates Zed 2; stage grand; seat 1 Bobb", house="blackjack")
    assert game.play("rename Bobb Bob")["certificates"] == {"Zed": [2]}
    assert game.desk.certificates == {"Bob": (1,), "Zed": (2,)}


@pytest.mark.parametrize(
    "line", ['register "ann lee"', 'seat 2 "Ánn Lee"', 'checkin "ANN LEE"', 'rename Bo "ann lee"']
)
def test_a_name_like_another_is_asked_about(line):
    assert "Ann Lee already has ticket 1" in Game('register "Ann Lee"; register Bo').asked(line)


def test_the_dealers_undo_leaves_what_the_desk_took():
    game = Game("seat 1 Ann; seat 2 Bob; desk rebuy Ann 100", house="club")
    receipt = game.desk.receipts[-1]
    game.play("undo")
    assert (game.stacks, game.desk.receipts[-1]) == ([300], receipt)
    assert game.refused("undo") == "desk_did_that"
    assert game.play("desk undo").stacks == [200]


def test_it_still_takes_back_the_hands_keys_from_before_it():
    game = table(
        200, 200, 200, 200, then="away Dee; hand; fold; desk rebuy Dee 50; undo", house="club", blinds=""
    )
    assert (game["stacks"]["4"], len(game.desk.receipts), game["pot"]) == (250, 5, 3)
    assert not any(seat.status == "folded" for seat in game.session.view().table.seats)


def test_but_not_a_bust_that_the_desk_has_sold_a_rebuy_on():
    game = table(500, 1000, then="hand; allin; call; winner 2; desk rebuy Ann", house="charity")
    assert game.refused("undo") == "desk_did_that"


@pytest.mark.parametrize("line", ["unseat Ann", "desk undo"])
def test_a_check_in_is_not_taken_back_after_play(line):
    game = Game("track clock; seat 1 Bob; seat 2 Cy; start; desk checkin Ann; wait 100m")
    assert game.refused(line) == "has_played"


def test_it_is_at_once():
    game = Game("track clock; seat 1 Bob; seat 2 Cy; start; wait 100m; desk checkin Ann; wait 1m; desk undo")
    assert [each.name for each in game.desk.players] == ["Bob", "Cy"]


@pytest.mark.parametrize(("house", "most"), [("dealers-choice", 21), ("standard", 34)])
@pytest.mark.parametrize("door", ["checkin P{0}", "register P{0}; checkin P{0}"])
def test_players_who_buy_one_by_one_are_seated_level(house, most, door):
    game = Game(house=house)
    for n in range(most):
        game.play(door.format(n))
        assert sizes(game)[-1] - sizes(game)[0] <= 1, n


def test_undoing_the_check_in_that_opened_a_table_brings_its_players_back():
    game = Game(";".join(f"desk checkin P{n}" for n in range(11)))
    assert (sizes(game), sizes(game.play("desk undo"))) == ([5, 6], [10])


def test_everyone_at_once_is_level_and_one_undo():
    game = Game(";".join(f"register P{n}" for n in range(25)) + "; checkin P3; desk checkin all")
    assert (sizes(game), game.refused("checkin all")) == ([8, 8, 9], "no_change")
    assert list(game.play("desk undo")["tables"]) == ["P3"]


@pytest.mark.parametrize(
    ("then", "unverified"),
    [
        ("wait 2h", []),
        ("start; wait 2m", []),
        ("start; wait 1h; seat 3 Cy", [1, 2]),
        ("track button; hand", [1, 2]),
    ],
)
def test_stacks_just_bought_are_known_when_tracking_starts(then, unverified):
    assert Game(f"track clock; seat 1 Ann; seat 2 Bob; {then}; track bets")["unverified"] == unverified


def test_the_desk_overrules_what_a_phone_table_was_refused():
    game = table(1000, 1000, 1000)
    game.session.submit(c.At(1, c.CallFloor("That is under the minimum.", c.Act("bet", 75_00))))
    assert game.desk.needs[0].may_overrule
    game.session.submit(c.Desk(c.Overrule(1, "misheard"), by="Meg"))
    assert (game["pot"], game.needs) == (150, [])
    assert [(each.by, each.reason) for each in game.events if isinstance(each, Ruling)] == [
        ("Meg", "misheard")
    ]


def test_but_not_once_that_table_has_played_on():
    game = table(1000, 1000, 1000)
    game.session.submit(c.At(1, c.CallFloor("That is under the minimum.", c.Act("bet", 75_00))))
    assert game.play("call").refused(c.Desk(c.Overrule(1))) == "table_moved_on"
