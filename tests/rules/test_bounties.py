"""T3, T4: heads and winnings through every undo and correction."""

import pytest
from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.refusal import SetupError
from tablectl.rules.night import history_view
from tests.support.game import Game, house_with, room, table

PLAIN = "[bounty]\namount = 5\n"
PROGRESSIVE = "[bounty]\namount = 10\nprogressive = true\n"
ALL_IN = "hand; allin; call; call"


def named(then, rules=PLAIN, players=4):
    return room(players, then=f"track clock; start; {then}", overrides=rules)


def won(game):
    """Having checked that the money adds up."""
    money, bounties = game.desk.money, game.session.view().event.bounties
    out = money.prizes + money.bounties + money.fees + money.organiser - money.shortfall
    assert money.entries + money.purchases == out
    if game["phase"] == "finished":
        assert sum(bounties.won.values()) == money.bounties and not bounties.heads
    return game["bounties"]


def ticket_of(game, name):
    lines = history_view(game.session.night)
    return next(line.number for line in lines if (line.kind, line.name) == ("ticket", name))


def test_the_odd_cents_go_to_those_named_first():
    game = named("out Eve by Cy Ann 2", players=5)
    assert won(game) == {"Cy": 1.67, "Ann": 1.67, "Bob": 1.66}
    assert game["knockouts"] == {"Ann": 1, "Bob": 1, "Cy": 1}


def test_half_a_head_is_rounded_down_before_it_is_shared():
    game = named("out Dee by Bob Ann", "[bounty]\namount = 5.03\nprogressive = true")
    assert won(game) == {"Bob": 1.26, "Ann": 1.25}
    assert game["heads"] == {"Ann": 6.29, "Bob": 6.29, "Cy": 5.03}


def test_a_split_pot_gives_the_odd_cent_left_of_the_button():
    game = table(
        900,
        900,
        500,
        then=f"button 1; {ALL_IN}; winner Ann Bob",
        overrides="[bounty]\namount = 5.01",
    )
    assert won(game) == {"Bob": 2.51, "Ann": 2.5}


def test_both_halves_of_a_hi_lo_pot_share_it_equally():
    deal = "hand plo8; raise 175; call; call; bet 325; call; call; check round; check round"
    game = table(900, 900, 500, then=f"{deal}; winner high Bob; winner low Ann", overrides=PLAIN)
    assert won(game) == {"Ann": 2.5, "Bob": 2.5}


def test_two_out_on_one_hand_both_count_and_an_undo_takes_them_back():
    game = table(
        500,
        900,
        2000,
        2000,
        then="hand; allin; fold; call; call; winner Cy",
        overrides=PROGRESSIVE,
    )
    assert (won(game), game["heads"], game["knockouts"]) == ({"Cy": 10}, {"Cy": 20, "Dee": 10}, {"Cy": 2})
    while game["places"]:
        game.play("undo")
    assert (won(game), game["knockouts"]) == ({}, {})


def test_a_corrected_winner_takes_a_bust_that_stands():
    game = table(
        900, 900, 500, then=f"{ALL_IN}; check round; check round; check round; winner Ann", overrides=PLAIN
    )
    assert won(game) == {"Ann": 5}
    assert won(game.play("correct winner Bob")) == {"Bob": 5}
    assert won(game.play("undo")) == {"Ann": 5}
    # The table's later word replaces the director's.
    assert won(game.play("bounty Cy by Ann Bob; correct winner Bob")) == {"Bob": 5}


def test_a_corrected_winner_changes_who_is_out():
    game = table(900, 900, 2000, then="hand; fold; allin; call; winner Ann", overrides=PROGRESSIVE)
    game.play("correct winner Bob")
    assert (won(game), game["heads"], game["places"]) == ({"Bob": 5}, {"Bob": 15, "Cy": 10}, {"Ann": 3})


def test_a_player_who_re_buys_keeps_their_head():
    rules = PLAIN + "[rebuys]\nchips = 1000\nprice = 10"
    game = table(900, 900, 2000, then="hand; fold; allin; call; winner Ann", overrides=rules)
    assert won(game) == {}
    assert (won(game.play("rebuy Bob")), game["heads"]["Bob"], game.desk.money.bounties) == ({}, 5, 1500)
    assert won(game.play("undo; out Bob")) == {"Ann": 5}


def test_a_re_entry_has_a_head_of_its_own():
    game = named("out Dee by Ann; out Ann by Bob; reenter Ann", PROGRESSIVE + "[entry]\nreentries = 1")
    assert game["heads"] == {"Ann": 10, "Bob": 17.5, "Cy": 10}
    game.play("out Ann by Cy; out Bob by Cy")
    assert won(game) == {"Ann": 5, "Bob": 7.5, "Cy": 37.5}
    assert not game.attempt(commands.NameTakers("Ann", ("Cy",), nth=1))
    assert won(game) == {"Ann": 5, "Cy": 45}


def test_naming_a_taker_late_moves_every_later_head():
    game = named("out Dee; out Ann by Bob", PROGRESSIVE)
    assert (won(game), game.needs) == ({"Bob": 5}, ["bounty"])
    assert (won(game.play("desk bounty Dee by Ann")), game.needs) == ({"Ann": 5, "Bob": 7.5}, [])
    assert won(game.play("desk undo")) == {"Bob": 5}


def test_a_voided_bust_gives_the_head_back():
    game = named("out Dee by Ann; void out Dee 1000", PROGRESSIVE)
    assert (won(game), set(game["heads"].values())) == ({}, {10})


def test_a_bust_that_is_placed_again_keeps_its_taker():
    game = named("out Dee by Ann; wait 1m; out Ann by Bob; place Ann before Dee", PROGRESSIVE)
    # Ann was out by then, so none of Dee's can go on her head.
    assert (won(game), game["heads"]) == ({"Ann": 10, "Bob": 5}, {"Bob": 15, "Cy": 10})
    assert won(game.play("place Ann with Dee")) == {"Ann": 5, "Bob": 7.5}


def test_busts_in_each_others_names_swap_their_takers():
    game = named("out Dee by Ann; out Ann by Bob", PROGRESSIVE)
    assert not game.attempt(commands.PlaceBust("Dee", "Ann", swap=True))
    assert won(game) == {"Dee": 5, "Bob": 7.5}


def test_first_place_gets_what_is_unclaimed_until_it_is_claimed():
    game = named("register Late; out Dee; out Cy by Bob; out Bob by Ann")
    assert (won(game), game["knockouts"]) == ({"Ann": 20, "Bob": 5}, {"Ann": 1, "Bob": 1})
    assert "Bounties: Ann from $20 to $15; Cy from none to $5" in game.asked("bounty Dee by Cy")
    assert won(game.play("bounty Dee by Cy")) == {"Ann": 15, "Bob": 5, "Cy": 5}


def test_those_in_a_deal_keep_their_own():
    game = named("out Dee by Cy; out Cy; count Ann 10000 Bob 30000; deal chips", PROGRESSIVE)
    assert won(game) == {"Ann": 10, "Bob": 25, "Cy": 5}


def test_a_satellites_winners_share_what_is_unclaimed():
    game = named("out Dee by Ann; out Cy", PLAIN + "[prizes]\nseat_value = 30")
    assert won(game) == {"Ann": 12.5, "Bob": 7.5}


def test_a_ticket_keeps_the_bounty_it_was_sold_with():
    game = named("", players=3)
    house = game.session.night.house
    assert not game.attempt(commands.Amend(replace(house, bounty=replace(house.bounty, amount=800))))
    assert game.play("seat 4 Dee")["heads"] == {"Ann": 5, "Bob": 5, "Cy": 5, "Dee": 8}


def test_a_corrected_price_and_a_refund_follow_through():
    game = named("out Dee by Ann; out Cy by Bob")
    for price, bounty in (200, 2), (2000, 5):
        assert not game.attempt(commands.CorrectEntry(ticket_of(game, "Dee"), price))
        assert won(game) == {"Ann": bounty, "Bob": 5}
    assert won(game.play("force ticket Cy refunded; out Bob by Ann")) == {"Ann": 15}


def test_a_taker_who_never_played_leaves_it_unclaimed():
    game = named("out Dee by Ann")
    assert not game.attempt(commands.VoidCheckIn("Ann"))
    assert (won(game), game.needs) == ({}, ["bounty"])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("out Ann by Ann", "bad_taker"),
        ("out Ann by Bob 2", "bad_taker"),
        ("out Ann by Zed", "no_such_player"),
        ("out Ann by 9", "no_such_player"),
        ("out Ann by Dee", "already_out"),
        ("out Ann by", "missing_word"),
        ("bounty Ann by Bob", "not_out"),
        ("bounty Dee by Cy", "no_change"),
        ("bounty Cy by Dee", "already_out"),
    ],
)
def test_an_impossible_taker_is_refused(line, code):
    assert named("out Dee by Cy; out Cy", players=5).refused(line) == code


def test_knockouts_are_counted_with_no_bounty_and_nobody_is_asked():
    game = named("out Dee by Ann; out Cy", "")
    assert (won(game), game["knockouts"], game.needs) == ({}, {"Ann": 1}, [])


def test_only_a_tournament_has_knockouts():
    game = Game("seat 1 Ann 200; seat 2 Bob 200", house="club")
    assert game.refused("out Ann by Bob") == game.refused("bounty Ann by Bob") == "no_knockouts"
    with pytest.raises(SetupError, match="needs a tournament"):
        house_with("club", PLAIN)
    with pytest.raises(SetupError, match="cannot be more than 4"):
        house_with("standard", PLAIN + "[prizes]\nfee = 16")
