"""Guarantees, satellites, and paying a part of the field (T5-T7)."""

from itertools import product

import pytest
from msgspec.structs import replace

from tablectl.files.reports.structure import sections
from tablectl.model.houses.payouts import payouts_of
from tablectl.model.houses.settings import Prizes
from tablectl.model.refusal import SetupError
from tablectl.web.setup.preview import preview
from tests.support.game import Game, house_with, room, table
from tests.support.pixels import drawn, wording
from tests.support.scenes import FLOP

SATELLITE = "[prizes]\nseat_value = 50\n"
SHOVE = "hand; allin; call; winner {}"


def by_the_clock(players, overrides=SATELLITE):
    return room(players, then="track clock; start", overrides=overrides)


def test_a_guarantee_costs_less_with_each_late_entry_and_nothing_once_called_off():
    game = by_the_clock(4, "[prizes]\nguarantee = 110\nfee = 2")
    assert (game["payouts"], game["shortfall"]) == ([110], 38)
    assert (game.play("seat 5 Eve")["payouts"], game["shortfall"]) == ([71.5, 38.5], 20)
    assert (game.desk.money.organiser, game.desk.money.shortfall) == (0, 2000)
    assert game.play("event cancelled")["shortfall"] == 0


def test_the_organisers_own_share_goes_to_the_guarantee_first():
    half = "[prizes]\nguarantee = 100\nshares = [{ players = 1, percent = [50] }]"
    game = by_the_clock(2, half)
    assert (game["payouts"], game["shortfall"], game.desk.money.organiser) == ([50], 10, 0)
    assert (game.play("seat 3 Cy")["shortfall"], game.desk.money.organiser) == (0, 1000)


def test_a_deal_shares_the_guarantee():
    game = table(3000, 1000, then="deal chips", overrides="[prizes]\nguarantee = 100")
    assert (game["prizes"], game["shortfall"]) == ({"Ann": 75, "Bob": 25}, 60)


def test_a_guarantee_buys_seats():
    game = by_the_clock(4, SATELLITE + "guarantee = 160").play("out Dee")
    assert (game["prizes"], game["shortfall"]) == ({"Ann": 50, "Bob": 50, "Cy": 50, "Dee": 10}, 80)


def last_three(*stacks):
    """Of six, for two seats and $20."""
    return table(*stacks, 100, 100, 100, then="out 4; out 5; out 6; button 3", overrides=SATELLITE)


def test_the_table_stops_once_the_seats_are_won_and_undo_starts_it_again():
    game = last_three(5000, 3000, 1000).play("hand; allin; call; fold; winner Ann")
    assert (game["phase"], game["prizes"]) == ("finished", {"Ann": 50, "Bob": 50, "Cy": 20})
    assert [game.refused(line) for line in ("hand", "out Bob", "handforhand on")] == ["finished"] * 3
    assert game.refused("reopen") == "ended_by_play"
    game.refused("seat 7 Gus")
    game.play("undo; winner Cy; hand")
    assert "Cy" not in game["places"]


def test_voiding_the_last_bust_resumes_play():
    game = last_three(5000, 3000, 1000).play("out Cy; void out Cy; hand")
    assert (game["phase"], game["prizes"]) == ("betting", {})


@pytest.mark.parametrize(
    ("bob", "places", "prizes"),
    [(3000, [1, 2, 3], [50, 50, 20]), (1000, [1, 2, 2], [50, 35, 35])],
)
def test_two_busts_on_the_last_hand_rank_by_their_stacks(bob, places, prizes):
    game = last_three(5000, bob, 1000).play("hand; allin; allin; call; winner Ann")
    assert [[game[key][name] for name in ("Ann", "Bob", "Cy")] for key in ("places", "prizes")] == [
        places,
        prizes,
    ]


def two_tables():
    """Four left of eight, for three seats and $10."""
    game = room(4, 4, then="start; out Cy; out Dee; out Gus; out Hal", overrides=SATELLITE)
    return game.play("button 1; table 2; button 1; table 1")


def test_hand_for_hand_waits_for_every_table_and_a_tie_shares_the_seat():
    game = two_tables()
    assert "The next player out wins no seat. Play hand for hand." in [need.text for need in game.desk.needs]
    game.play("handforhand on;" + SHOVE.format("Ann"))
    assert not game.session.view().event.finished
    game.play("table 2;" + SHOVE.format("Eve"))
    assert (game["phase"], game["prizes"]) == ("finished", {"Ann": 50, "Eve": 50, "Bob": 30, "Fay": 30})


def test_a_seat_that_is_won_is_not_lost_in_a_hand_that_was_still_being_played():
    game = two_tables().play("table 2; hand; table 1;" + SHOVE.format("Ann"))
    game.play("table 2; allin; call; winner Eve")
    assert [game["places"][name] for name in ("Ann", "Eve", "Fay", "Bob")] == [1, 1, 1, 4]
    assert game["prizes"] == {"Ann": 50, "Eve": 50, "Fay": 50, "Bob": 10}


def test_hand_for_hand_goes_on_from_the_money_to_the_seats():
    game = room(4, 4, then="start; out Cy; out Dee; out Hal", overrides=SATELLITE)
    assert "bubble" in game.needs
    game.play("handforhand on; hand; fold; table 2; button 3; hand; allin; call; fold; winner Eve")
    assert game.session.view().event.hand_for_hand and game["places"]["Gus"] == 5


def test_a_late_ticket_that_pays_for_another_seat_still_gets_to_play():
    game = by_the_clock(7).play("out 7; out 6; out 5; out 4; register Hal")
    assert (game["payouts"], game["phase"]) == ([50, 50, 50, 10], "ready")
    game.play("checkin Hal; out Ann")
    assert game["prizes"] == {"Bob": 50, "Cy": 50, "Hal": 50, "Ann": 10}


def test_when_top_ups_buy_everyone_a_seat_the_director_finishes_without_a_count():
    rebuys = "[rebuys]\nchips = 1000\nprice = 10\nonly_when_broke = false"
    game = by_the_clock(7, SATELLITE + rebuys).play("out 7; out 6; out 5; out 4; rebuy Ann")
    assert "seats" in game.needs
    game.play("finish")
    assert [(game["places"][name], game["prizes"][name]) for name in ("Ann", "Bob", "Cy")] == [(1, 50)] * 3
    assert game.play("reopen")["phase"] == "ready"


def test_a_deal_in_a_satellite_pays_nobody_more_than_a_seat():
    game = last_three(50000, 1000, 1000).play("deal chips")
    assert game["prizes"] == {"Ann": 50, "Bob": 35, "Cy": 35}


def test_takings_that_buy_no_seat_go_to_the_winner():
    assert by_the_clock(2).play("out Bob")["prizes"] == {"Ann": 40}


def test_a_part_of_the_field_follows_the_entries():
    game = by_the_clock(10, "[prizes]\npaid_percent = 30\n[entry]\nreentries = 1")
    assert game["payouts"] == [97, 58, 45]
    assert len(game.play("out Ann; reenter Ann")["payouts"]) == 4


def test_a_part_of_the_field_never_rises_and_sums_to_the_pool():
    for entries, percent, entry, each, unit in product(
        (1, 2, 7, 25, 100, 333), (0.1, 7, 14, 28, 50, 100), (0, 75, 2250), (1, 1333, 2250, 9000), (1, 500)
    ):
        rules, pool = Prizes(entry=entry, paid_percent=percent, round_to=unit), entries * each
        prizes = list(payouts_of(rules, pool, entries).prizes)
        assert len(prizes) == -(-entries * round(percent * 10) // 1000)
        assert sum(prizes) == pool and prizes == sorted(prizes, reverse=True)
        assert prizes[-1] >= min(entry, pool // len(prizes))


@pytest.mark.parametrize(
    ("house", "settings", "reason"),
    [
        ("standard", "seat_value = 50\npaid_percent = 10", "each decides who is paid"),
        ("standard", "guarantee = 50\nshares = []", "needs prizes to pay"),
        ("dealers-choice", "seat_value = 50", "is for a tournament"),
        ("club", "paid_percent = 10", "a cash game has no prizes"),
    ],
)
def test_a_mix_that_means_nothing_is_refused(house, settings, reason):
    with pytest.raises(SetupError, match=reason):
        house_with(house, f"[prizes]\n{settings}")


def test_the_turbo_preset_seats_one_table():
    game = Game(";".join(f"seat {n} P{n}" for n in range(1, 10)), house="turbo")
    assert game["payouts"] == [45, 27, 18] and game.refused("register Late")


def test_the_preview_gives_every_seat_winner_the_points_for_first_place():
    league = SATELLITE + '[league]\npoints = "by-field"'
    game = by_the_clock(6, league).play("out 6; out 5; out 4; out 3")
    rows = preview(house_with("standard", league), 6).rows
    shown = [int(row.points) for row in rows for _ in range(row.first, row.last + 1)]
    assert shown == list(game["points"].values()) == [6, 6, 4, 3, 2, 1]


def test_the_structure_sheet_gives_each_format():
    house = house_with("standard", SATELLITE + "guarantee = 500\n[bounty]\namount = 5")
    to_play, *_, prizes = sections(house)
    assert ("Bounty", "$5 of the buy-in") in to_play.rows and not prizes.rows
    assert "seats worth $50 each" in prizes.note and "$500 is guaranteed." in prizes.note


def test_the_wall_says_how_many_seats_there_are():
    view = by_the_clock(6).session.view()
    assert "2 SEATS OF\n$50\n3RD PRIZE\n$20" in wording(drawn(replace(FLOP, view=view)))
