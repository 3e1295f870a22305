"""A wrong winner, corrected after the hand was paid."""

import pytest

from tablectl.model.events import HandRecorded, Ruling, Undone
from tests.support.game import Game, table

# Ann and Bob are all in, and Cy has folded.
ALL_IN = "hand; fold; allin; call"
# Cy, Ann and Bob each put in 50.
CHECKED_DOWN = "hand; call; call; check; check round; check round; check round"


def played(*stacks, then, **house):
    return table(*stacks, then=f"track bets; start; {then}", **house)


def rulings(game):
    return [each.text for each in game.events if isinstance(each, Ruling)]


def by_name(game):
    return {seat.name: seat.stack // 100 for seat in game.session.night.table.state.seats.values()}


def paid(game, number=1):
    record = next(each for each in game.session.view().table.history if each.number == number)
    return [(each.seat, each.amount // 100) for each in record.payments]


def test_the_chips_move_during_the_next_hand_and_the_ruling_keeps_old_and_new():
    game = played(1000, 1000, 1000, then=f"{CHECKED_DOWN}; winner Bob; hand; raise 200")
    told = "Hand 1: pot (150) to Ann, not Bob. Move 150 from Bob to Ann"
    assert game.asked("correct winner Ann") == f"{told}."
    game.play("correct winner Ann")
    assert rulings(game) == [told] == [game.session.view().table.announcement]
    assert (game.stacks, game["pot"], game["to_act"]) == ([900, 925, 900], 275, 2)
    assert paid(game) == [(1, 150)]
    game.play("fold; fold; hand")
    assert paid(game) == [(1, 150)] and not game.session.view().table.announcement


def test_whoever_it_knocked_out_is_back_and_whoever_should_have_gone_is_out_as_of_that_hand():
    game = played(1000, 1000, 1000, 1000, then="hand; fold; fold; allin; call; winner Bob; wait 1m")
    game.play("out Dee; wait 1m; hand; raise 100; fold; correct winner hand 1 Ann")
    assert by_name(game) == {"Ann": 2050, "Cy": 950}
    assert game["places"] == {"Dee": 3, "Bob": 4}
    assert "Move 2,050 from Bob to Ann, with the 50 won since" in rulings(game)[0]


@pytest.mark.parametrize("bob, places", [(500, {"Cy": 3, "Bob": 4}), (900, {"Bob": 3, "Cy": 4})])
def test_two_who_go_out_on_that_hand_place_by_the_stacks_that_they_began_it_with(bob, places):
    game = played(2000, bob, 700, 1000, then="hand; allin; fold; allin; call; winner Bob")
    game.attempt("winner Ann")
    game.play("correct winner Ann")
    assert game["places"] == places


def test_an_event_that_the_mistake_finished_goes_on():
    game = played(1000, 3000, then="hand; allin; call; winner Bob")
    assert game["phase"] == "finished"
    game.play("correct winner Ann")
    assert (game["phase"], game.stacks, game["places"]) == ("ready", [2000, 2000], {})


def test_the_prizes_that_change_are_shown_first():
    game = played(1000, 1000, then="hand; allin; call; winner Bob")
    assert "Ann is back in seat 1. Bob is out" in (asked := game.asked("correct winner Ann"))
    assert "prizes" in asked
    assert game.play("correct winner Ann")["places"] == {"Ann": 1, "Bob": 2}


def test_chips_that_are_at_stake_in_this_hand_move_when_it_ends():
    game = played(1000, 1000, 3000, then=f"{ALL_IN}; winner Bob; hand")
    before = game.stacks
    assert "when this hand ends. As stacks stood: Move 2,000 from Bob to Ann" in game.asked(
        "correct winner Ann"
    )
    assert game.play("correct winner Ann").stacks == before
    game.play("misdeal")
    assert by_name(game) == {"Ann": 2000, "Cy": 3000}
    assert rulings(game)[0].startswith("Hand 1 is put right: Move 2,000 from Bob to Ann. Ann is back")
    assert game.play("undo").stacks == before
    assert sum(by_name(game.play("fold")).values()) == 5000 and "Bob" in game["places"]


def test_the_oldest_hand_that_is_kept_can_wait_for_its_chips_too():
    game = played(1000, 1000, 5000, 5000, then="hand; fold; fold; allin; call; winner Bob")
    game.play("hand; fold rest;" * 9 + "hand; correct winner hand 1 Ann; fold rest")
    assert set(by_name(game)) == {"Ann", "Cy", "Dee"} and sum(by_name(game).values()) == 12_000
    assert game.refused("correct winner hand 1 Bob") == "no_showdown"


def test_it_is_refused_while_there_are_too_few_seats_for_those_who_would_come_back():
    game = played(500, 500, 5000, then="hand; allin; call; call", overrides="seats = 4")
    game.play("seat 4 Dee; winner Cy; seat 1 Eve")
    assert game.refused("correct winner Ann Bob") == "cannot_repay"


def test_a_hand_of_a_round_that_has_closed_stays_as_it_was_scored():
    seated = "track bets; seat 1 Ann 1; seat 2 Bob 1; seat 3 Cy; button 3; start"
    hand = "hand; allin; call; fold; winner Bob"
    game = Game(f"{seated}; {hand}; rebuy Ann; correct winner Ann", house="dealers-choice")
    assert "re-buy is void" in rulings(game)[0] and "Bob has no chips" in rulings(game)[0]
    assert game.play("force round").refused("correct winner Bob") == "no_showdown"


def test_nobody_who_is_all_in_gets_chips_to_bet():
    game = played(1000, 1000, 2000, then=f"{CHECKED_DOWN}; winner Bob; hand; allin; correct winner Ann")
    assert by_name(game)["Ann"] == 0
    game.play("fold; call; winner Cy")
    assert by_name(game) == {"Ann": 150, "Bob": 925, "Cy": 2925} and game["places"] == {}


def test_chips_that_the_wrong_winner_has_lost_are_not_made_up():
    game = played(1000, 1000, 3000, 1000, then="hand; fold; fold; allin; call; winner Bob")
    game.play("adjust Bob Cy 2000; correct winner Ann")
    assert "Bob no longer has 2,000. Ann stays out" in rulings(game)[0]
    assert by_name(game) == {"Cy": 5000, "Dee": 1000}


def test_in_a_cash_game_what_cannot_be_handed_over_is_owed():
    game = played(200, 200, 200, then=f"{ALL_IN}; winner Bob; out Bob", house="club", blinds=None)
    game.play("correct winner Ann")
    ledger = game.session.view().event.ledger
    assert {each.name: each.net for each in ledger.accounts} == {"Ann": 200_00, "Bob": -200_00, "Cy": 0}


def rebuy_game(then):
    return Game(f"track bets; seat 1 Ann; seat 2 Bob; seat 3 Cy; button 3; start; {then}", house="charity")


@pytest.mark.parametrize("since", ["", "rebuy Ann", "out Ann"])
def test_it_ends_as_the_right_award_does_whatever_was_decided_about_a_rebuy(since):
    right = rebuy_game(f"{ALL_IN}; winner Ann")
    game = rebuy_game(f"{ALL_IN}; winner Bob; {since}")
    wrong = game.state, game.desk
    game.play("correct winner Ann")
    assert by_name(game) == by_name(right) and game.session.view().event == right.session.view().event
    assert game.session.night.table.state.seats[1].purchases == ()
    assert "Bob may re-buy" in rulings(game)[0]
    game.play("undo")
    assert all(game[key] == wrong[0][key] for key in ("stacks", "places", "prizes"))
    assert game.desk.players == wrong[1].players


def test_undo_takes_back_the_record_the_ruling_and_the_notice():
    game = played(1000, 1000, 1000, then=f"{CHECKED_DOWN}; winner Bob; hand; correct winner Ann")
    ruling = next(each for each in game.events if isinstance(each, Ruling))
    game.play("undo")
    assert [each.ruling for each in game.events if isinstance(each, Undone)] == [ruling.id]
    assert [e.record.payments[0].seat for e in game.events if isinstance(e, HandRecorded)] == [2]
    assert paid(game) == [(2, 150)] and not game.session.view().table.announcement


def test_a_side_pot_is_corrected_by_itself():
    game = played(500, 1000, 2000, then="hand; allin; call; call; winner Ann; winner Cy")
    assert game.refused("correct winner side 1 Ann") == "not_in_pot"
    assert game.play("correct winner side 1 Bob").stacks == [1500, 1000, 1000]
    assert paid(game) == [(1, 1500), (2, 1000)]


def test_a_player_is_followed_through_a_new_name_and_gets_another_seat_if_theirs_is_taken():
    game = played(1000, 3000, 1000, then=f"{ALL_IN}; winner Bob; rename Bob Rob; seat 1 Dee 500")
    assert "Move 2,000 from Rob to Ann. Ann is back in seat 4" in game.asked("correct winner Ann")


def test_chips_are_not_moved_for_a_player_at_another_table():
    game = played(1000, 1000, 1000, then=f"{CHECKED_DOWN}; winner Bob; move Bob 2 1; arrive Bob")
    assert game.refused("correct winner Ann") == "cannot_repay"
    assert by_name(game.play("move Bob 1 5; arrive Bob; correct winner Ann"))["Bob"] == 950


def test_it_says_when_the_shown_cards_disagree_and_never_uses_a_hidden_one():
    def asked(hidden):
        cards = f"board 2c 7d 9h Js 3s; show Ann Ah Ad; show Bob Kh Kd; hole Cy {hidden}; winner Ann"
        game = played(1000, 1000, 1000, then=f"{CHECKED_DOWN}; {cards}; hand")
        return game.asked("correct winner Bob"), game.play("correct winner Cy").events

    assert "The cards say that Ann (seat 1) has the best hand shown" in asked("Jh Jd")[0]
    assert asked("Jh Jd") == asked("4h 5d")


@pytest.mark.parametrize(
    "line, code",
    [
        ("Bob", "no_change"),
        ("Cy", "not_in_pot"),
        ("hand 2 Ann", "no_showdown"),
        ("low Ann", "no_such_half"),
        ("side 3 Ann", "no_such_pot"),
        ("Ann and", "missing_word"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(line, code):
    game = played(1000, 3000, 1000, then=f"{ALL_IN}; winner Bob; hand; fold")
    assert game.refused(f"correct winner {line}") == code


def test_a_corrected_bust_places_below_a_later_one_though_no_time_has_passed():
    game = played(1000, 1000, 1000, 1000, then="hand; fold; fold; allin; call; winner Bob")
    game.play("out Dee; correct winner hand 1 Ann")
    assert game["places"] == {"Dee": 3, "Bob": 4}
    game.play("correct winner hand 1 Bob")
    assert game["places"] == {"Dee": 3, "Ann": 4}
