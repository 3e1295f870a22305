"""Counts, ties and deals that decide who is paid (S26, S30, M9, M10)."""

from random import Random

import pytest

from tests.support.game import NAMES, Game, room, table

COUNTED = "track clock; start; stack Ann 5000; stack Bob 3000; stack Cy 22000"
ROUNDED = "[prizes]\nround_to = 5\nshares = [{ players = 1, percent = [50, 30, 20] }]"


def boxless(*sizes, then=""):
    tracking = ";".join(f"table {n}; track clock" for n in range(len(sizes), 0, -1))
    return room(*sizes, then=f"{tracking}; start; {then}")


@pytest.mark.parametrize("lost", ["out Cy", "stack Cy 0", "desk count Cy 0"])
@pytest.mark.parametrize(("end", "code"), [("finish", "not_counted"), ("deal chips", "no_deal")])
def test_a_count_from_before_a_bust_decides_nothing(lost, end, code):
    game = room(3, then=f"{COUNTED}; {lost}")
    assert (game.refused(end), game["unverified"], game.desk.deals) == (code, [1, 2], {})
    assert game.play(f"stack Ann 5000; stack Bob 25000; {end}")["places"]["Bob"] == 1


def test_nor_does_one_from_before_a_rebuy():
    game = room(3, then="track clock; start; count Ann 500 Bob 1000 Cy 3000; rebuy Cy", house="charity")
    assert game["unverified"] == [1, 2]


def test_counts_that_already_have_the_losers_chips_in_them_stand():
    game = room(3, then="track clock; start; stack Ann 21000; stack Cy 0; stack Bob 9000; finish")
    assert game["places"] == {"Ann": 1, "Bob": 2, "Cy": 3}


def test_a_nought_too_many_is_asked_about_with_both_figures_and_again_at_the_deal():
    game = room(3, then="track clock; start")
    assert game.asked("desk count Ann 80000 Bob 12000 Cy 10000") == (
        "The stacks come to 102,000, but 30,000 is in play."
    )
    assert "80,000" in game.asked("stack Ann 80000")
    game.play("count Ann 80000 Bob 12000 Cy 10000")
    assert all("102,000" in game.asked(line) for line in ("deal icm", "deal chips", "finish"))


def test_a_count_within_a_fiftieth_is_not():
    game = room(3, then="track clock; start")
    assert game.asked("count Ann 8600 Bob 12000 Cy 10000") == game.asked("finish") == ""


def test_across_tables_it_is_asked_about_at_the_finish():
    game = boxless(2, 2, then="move Cy 1 3; arrive Cy; count Ann 100000 Bob 10000 Cy 10000; stack Dee 10000")
    assert "130,000, but 40,000" in game.asked("finish")


def test_an_old_count_at_a_table_that_plays_on_unseen_is_asked_about():
    assert "counted 60 minutes ago" in room(3, then=f"{COUNTED}; wait 1h").asked("finish")
    game = Game("track clock; seat 1 Ann; seat 2 Bob; stack Ann 250; wait 1h", house="club")
    assert "Ann's 250 was counted 60 minutes ago" in game.asked("out Ann")


def test_a_buy_in_of_five_times_the_tables_usual_is_asked_about():
    game = Game("seat 1 Ann 40; seat 2 Bob 40; seat 3 Cy 100", house="club")
    assert game.asked("seat 4 Dee 200") == game.asked("rebuy Ann 200") == "200 is far more than the usual 40."
    assert game.asked("seat 4 Dee 199") == ""


def test_a_count_sheet_waits_for_the_hand_to_end():
    assert table(1000, 1000).refused("desk count Ann 1000") == "hand_in_play"


def test_two_counted_to_nothing_are_not_placed_by_seat():
    game = boxless(5, then="out Eve; out Dee")
    assert game.refused("count Ann 50000 Bob 0 Cy 0") == "same_hand"
    assert game.play("samehand Bob 9000 Cy 4000")["places"] == {
        "Ann": 1,
        "Bob": 2,
        "Cy": 3,
        "Dee": 4,
        "Eve": 5,
    }
    assert boxless(3, then="samehand Bob 4000 Cy 4000")["places"] == {"Ann": 1, "Bob": 2, "Cy": 2}


def test_m9_busts_at_two_tables_tie_but_not_two_at_one():
    game = boxless(5, 5, then="handforhand on; out Ann; wait 1m; out Bob; wait 1m; out Fay")
    assert game["places"] == {"Bob": 8, "Fay": 8, "Ann": 10}


@pytest.mark.parametrize("between", ["wait 5m", "handforhand next", "handforhand off; handforhand on"])
def test_m9_nor_on_different_hands(between):
    assert boxless(5, 5, then=f"handforhand on; out Ann; {between}; out Fay")["places"] == {
        "Ann": 10,
        "Fay": 9,
    }


def test_m9_a_late_report_does_not_join_this_hand():
    game = boxless(5, 5, then="wait 20m; handforhand on; out Ann; out Fay 10m ago")
    assert game["places"] == {"Ann": 9, "Fay": 10}


@pytest.mark.parametrize("then", ["wait 5m", "handforhand next"])
def test_m9_it_ends_with_the_hand_that_bursts_the_bubble(then):
    early = [*NAMES[3:], *(f"P{n}" for n in range(13, 21))]
    game = boxless(10, 10, then=f"{';'.join(f'out {name}' for name in early)}; handforhand on; out Cy")
    assert (len(game["payouts"]), len(game["tables"]), game.session.view().event.hand_for_hand) == (
        4,
        4,
        True,
    )
    assert not game.play(then).session.view().event.hand_for_hand


def test_s30_a_seven_way_tie_shares_to_the_cent():
    prizes = room(7, then="finish", overrides=f"{ROUNDED}\nentry = 23")["prizes"]
    assert set(prizes.values()) == {23}


def test_s30_no_deal_beats_first_prize_or_favours_a_name():
    for seed in range(150):
        rng = Random(seed)
        stacks = [rng.choice([25, 100, 1000, 1000, 40_000]) for _ in range(rng.randint(2, 8))]
        game = table(*stacks, then="", overrides=f"{ROUNDED}\nentry = {rng.choice([7, 20, 33])}")
        ladder = [round(each * 100) for each in game["payouts"]]
        for offer in game.desk.deals.values():
            shares = [offer[name] for name in NAMES[: len(stacks)]]
            assert sum(shares) == sum(ladder)
            assert 0 <= min(shares) <= max(shares) <= ladder[0] + sum(ladder[len(stacks) :])
            pairs = list(zip(stacks, shares, strict=True))
            assert all(mine >= theirs - 1 for a, mine in pairs for b, theirs in pairs if a >= b), seed


def test_a_refund_after_a_deal_is_shared_as_the_deal_was():
    game = room(2, then="register Zed; deal agreed Ann 6 Bob 54; event cancelled")
    assert "Ann from 6 to 4; Bob from 54 to 36" in game.asked("ticket Zed refunded")
    assert game.play("ticket Zed refunded")["prizes"] == {"Ann": 4, "Bob": 36}


@pytest.mark.parametrize(
    "line", ["register Zed", "seat 5 Zed", "checkin Zed", "checkin Yan", "unregister Yan"]
)
def test_the_field_is_closed_by_the_last_bust(line):
    assert room(2, then="register Yan; out Bob").refused(line) == "finished"


def test_a_round_that_never_started_is_not_scored():
    game = room(3, house="dealers-choice")
    assert game.refused("round") == "not_started"
    game.play("start; round")
    assert game.refused("round") == "not_started"
    assert game.play("stack Ann 50; finish")["scores"] == dict.fromkeys(NAMES[:3], 50)
