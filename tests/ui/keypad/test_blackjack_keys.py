"""A blackjack night from the 32 keys."""

import pytest

from tablectl.model.amounts import as_number
from tests.support.pad import Rig, table_of

# Seat 1 has 19, seat 2 has 11 and seat 3 two eights, against a nine with a ten in the hole.
DEAL = "card Tc 5d 8h 9s 9c 6d 8s Td"
# Seat 1 has a blackjack, seat 2 has 11 and seat 3 has 16, against an ace.
ACE_UP = "card Ac 5d 8h As Kc 6d 8s"


def blackjack(players=3, tracking="cards"):
    return table_of(players, tracking, "blackjack")


def dealt(cards=DEAL):
    return blackjack().keys("DEAL 0 00 BET").run(cards)


def unread():
    return blackjack(tracking="bets").keys("DEAL 00 BET")


def bets(rig):
    return [as_number(spot.bet) for spot in rig.table.blackjack.spots]


def hands(rig):
    return [" ".join(spot.cards) for spot in rig.table.blackjack.spots]


def bare_box():
    return Rig([("blackjack", "Blackjack")]).keys("1 OK")


def test_first_start_asks_stage_seats_waiting_list_and_reader_and_then_deals():
    rig = bare_box().keys("1 00 7 OK OK 1").type("Zoe\r").keys("1 OK 1 OK 2 2 OK 2")
    assert rig.table.blackjack.waiting == ("Zoe", "Player 10")
    assert (len(rig.table.seats), rig.table.tracking, rig.view().clock.status) == (7, "cards", "running")
    assert rig.keys("DEAL OK").table.prompt.startswith("Burn one")
    assert rig.run("card 2c").table.phase == "wagering"


def test_certificates_keyed_at_first_start_set_a_grand_final_stack():
    rig = bare_box().keys("CARD 1").type("Ann\r").keys("1 3 OK OK 3 1").type("Ann\r")
    assert rig.stacks == {1: 6000}
    assert "no certificate" in rig.keys("2").refused("OK")


def test_a_name_with_no_default_offers_none():
    assert "OK alone" not in bare_box().keys("CARD 1").screen.text


def test_bets_are_an_amount_the_minimum_or_all_in():
    rig = blackjack().keys("DEAL 0 5 00 BET BET ALL-IN")
    assert bets(rig) == [500, 200]
    assert bets(rig.keys("OK")) == [500, 200, 4000]


def test_00_bets_for_all_the_rest_and_is_one_undo():
    rig = blackjack().run("stack 3 100").keys("DEAL 0 BET 00 3 00")
    assert rig.screen.entry == "All the rest: 300"
    assert bets(rig.keys("BET")) == [200, 300, 100]
    assert bets(rig.keys("UNDO")) == [200]


def test_a_bet_for_all_asks_before_it_puts_anyone_all_in():
    rig = blackjack().run("stack 3 400").keys("DEAL 0 00 5 00 BET")
    assert "all in for P3" in rig.screen.text
    assert bets(rig.keys("OK")) == [500, 500, 400]


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("1 00 BET", "from 200 to 4,000"),
        ("9 00 0 BET", "from 200 to 4,000"),
        ("00 1 00 BET", "from 200 to 4,000"),
        ("SEAT 2 BET", "P1 (seat 1) is next"),
        *[(key, "then BET") for key in ("FOLD", "CHECK", "CALL", "DRAW", "BUY", "SHOW", "WIN", "CARD", "OK")],
    ],
)
def test_a_refusal_says_what_would_be_accepted(keys, says):
    assert says in blackjack().keys("DEAL 0").refused(keys)


def test_with_a_reader_only_decisions_are_keyed():
    rig = dealt().keys("CHECK 1 00 MAX").run("card Kh").keys("DRAW").run("card 2c")
    assert rig.keys("CALL").screen.reminder.startswith("P3 (seat 3) hits")
    assert not rig.run("card Qd").screen.reminder
    rig.keys("CHECK").run("card 9d").keys("CHECK SHOW")
    assert rig.screen.relabelled == {"OK": "PAY"}
    assert rig.keys("OK").stacks == {1: 4000, 2: 4300, 3: 4000}


def test_seat_then_a_decision_stands_those_before_and_is_one_undo():
    rig = dealt().keys("SEAT 3 FOLD")
    assert (rig.table.phase, rig.stacks[3]) == ("dealer", 3900)
    assert rig.keys("UNDO").table.turn.seat == 1


def test_show_never_turns_a_read_hole_card_early():
    assert "once every hand has played" in dealt().refused("SHOW")


def test_buy_insures_or_takes_even_money_and_ok_is_the_peek():
    rig = dealt(f"{ACE_UP} Kd").keys("SEAT 1 BUY WIN BUY 2")
    assert "OK closes" in rig.refused("CHECK")
    assert rig.keys("OK").table.blackjack.dealer_says == "Blackjack"
    assert rig.keys("OK").stacks == {1: 4200, 2: 4000, 3: 3800}


def test_an_absent_player_needs_no_key():
    rig = blackjack().keys("SEAT 2 AWAY DEAL 0 BET BET").run(DEAL).keys("CHECK CHECK SHOW OK")
    assert rig.stacks[2] == 3800


def test_with_no_reader_each_result_is_one_press():
    rig = unread().keys("SEAT 2 DRAW SEAT 3 MAX SHOW MAX WIN CHECK FOLD")
    assert rig.stacks == {1: 4300, 2: 4200, 3: 3600}
    assert rig.keys("UNDO UNDO 00 WIN").stacks == {1: 4300, 2: 4400, 3: 4400}


@pytest.mark.parametrize(("keys", "stack"), [("FOLD 1 00 FOLD", 4000), ("FOLD 0 FOLD FOLD", 3700)])
def test_with_no_reader_the_box_asks_who_wins_the_insurance(keys, stack):
    rig = unread().keys(f"SEAT 2 BUY BUY SHOW {keys}")
    assert (rig.table.phase, rig.stacks[2]) == ("ready", stack)


def test_the_cut_card_is_called_at_deal():
    rig = blackjack().keys("DRAW OK").run("card 2c")
    while not rig.table.blackjack.shuffle_due:
        rig.keys("DEAL 00 BET").run("card" + " Tc" * 8).keys("FIX 1 OK")
    assert rig.keys("DEAL").screen.title == "The cut card is out"
    assert rig.keys("OK").table.blackjack.burn_due


def test_each_repair_shows_its_ruling():
    rig = dealt().keys("FIX")
    assert sorted(choice.detail for choice in rig.screen.choices) == sorted(rig.table.rulings.values())


def test_a_forgotten_stand_moves_the_card_on():
    assert hands(dealt().run("card 7h").keys("FIX 2 OK"))[:2] == ["Tc 9c", "5d 6d 7h"]


def test_a_wrong_bet_is_changed_in_mid_hand():
    assert bets(dealt().keys("CHECK FIX 3 1 7 00 OK")) == [700, 200, 200]


def test_a_card_missed_in_the_deal_is_put_in_its_place():
    rig = dealt(DEAL.replace(" 5d", ""))
    assert "Missed scan" in rig.refused("SHOW")
    assert hands(rig.keys("FIX 4 2 2 1 5 CHECK")) == hands(dealt())


def test_a_keyed_card_is_a_hit_and_one_undo():
    rig = dealt().keys("CHECK CARD 2 FOLD")
    assert hands(rig)[1] == "5d 6d 2c"
    assert (hands(rig.keys("UNDO"))[1], rig.table.turn.seat) == ("5d 6d", 2)


def test_a_keyed_hole_card_stays_off_the_screen():
    screens = []
    for rank in ("0", "7"):
        rig = dealt(DEAL.removesuffix(" Td")).keys(f"CARD {rank}")
        screens.append((rig.screen, rig.keys("CHECK").screen, rig.view()))
    assert screens[0] == screens[1]


def test_whole_hands_can_be_keyed_before_paying():
    rig = dealt().keys("CHECK CHECK CHECK SHOW CARD 9 BET 8 CHECK OK SEAT 2 CARD 0 FOLD 0 CHECK OK OK")
    assert rig.stacks == {1: 4200, 2: 4200, 3: 3800}


def test_a_dead_reader_is_set_aside():
    assert dealt("card Tc").keys("FIX 4 0 SHOW 00 WIN").stacks == dict.fromkeys((1, 2, 3), 4200)


def test_a_wrong_payment_reopens_the_hand():
    rig = dealt().keys("CHECK CHECK CHECK SHOW OK FIX 7 2 WIN")
    assert (rig.table.phase, rig.keys("OK").stacks) == ("confirm", {1: 4000, 2: 4200, 3: 3800})


def test_a_wrong_keyed_result_is_replaced_on_the_right_split_hand():
    rig = unread().keys("DRAW SHOW WIN WIN FOLD FOLD FIX 7 1 2 FOLD FOLD")
    assert rig.stacks == {1: 4000, 2: 3800, 3: 3800}


def test_a_wrong_payment_never_undoes_a_later_key():
    rig = unread().keys("SHOW 00 WIN SEAT 3 AWAY FIX 7 1")
    assert "Count the player's stack" in rig.refused("FOLD")
    assert rig.keys("DEAL FIX 7 1 3 8 00 OK").stacks[1] == 3800


def test_one_box_runs_two_qualifiers_and_their_final():
    rig = bare_box()
    for then in ("2", "1"):
        rig.keys("1 00 4 OK OK OK 1 DEAL 00 BET SHOW FOLD WIN MAX CHECK MENU 8 OK").keys(f"OK {then} OK")
    assert rig.table.blackjack.stage == "final"
    assert sorted(rig.stacks.values()) == [4000, 4000, 4200, 4200, 4300, 4300]
    assert rig.keys("DEAL").table.hand_number == 1


def test_a_qualifier_that_nobody_survives_can_be_followed_by_another():
    rig = blackjack(2, "bets").keys("DEAL ALL-IN OK ALL-IN OK SHOW 00 FOLD OK 2")
    assert rig.keys("OK 1 00 2 OK OK OK 1 DEAL").table.phase == "wagering"


def test_an_unread_hole_card_is_keyed_once_it_is_turned():
    rig = dealt(DEAL.removesuffix(" Td")).keys("CARD 00 CHECK CHECK CHECK SHOW CARD 9 BET 0 CHECK OK OK")
    assert rig.stacks == {1: 4000, 2: 3800, 3: 3800}


def after_a_hand(lead="cards"):
    rig = blackjack().run(f"lead {lead}").keys("DEAL 0 00 BET").run(DEAL)
    rig.keys("CHECK CHECK CHECK SHOW")
    return rig.keys("OK") if rig.table.in_hand else rig


@pytest.mark.parametrize(
    ("keys", "placed"), [("5 00 BET", [500]), ("BET", [200]), ("00 BET", [200] * 3), ("ALL-IN OK", [3800])]
)
def test_while_the_cards_lead_the_first_bet_starts_the_hand(keys, placed):
    rig = after_a_hand()
    assert f"{rig.table.seats[1].name}'s bet starts" in rig.table.prompt
    assert bets(rig.keys(keys)) == placed
    assert rig.table == after_a_hand().keys(f"DEAL {keys}").table


def test_while_the_keys_lead_a_bet_starts_nothing():
    rig = after_a_hand().keys("MENU DEAL 2")
    assert "Press DEAL" in rig.keys("5 00").refused("BET")
    assert rig.table.hand_number == 1


def test_the_first_bet_is_that_of_the_first_player_present():
    rig = after_a_hand().run("away 2")
    assert "is first" in rig.keys("SEAT 1").refused("BET")
    assert not rig.table.in_hand
    rig.keys("CLR 5 00 BET")
    assert {spot.seat: as_number(spot.bet) for spot in rig.table.blackjack.spots} == {2: 200, 3: 500}


def test_a_shuffle_and_an_elimination_hand_still_wait_for_deal():
    assert "Press DEAL" in blackjack().run("lead cards").refused("BET")
    rig = table_of(5, "cards", "blackjack").run("lead cards").keys("DEAL 0")
    while rig.table.in_hand or rig.table.blackjack.first_bettor:
        rig.keys("00 BET").run("card" + " Tc" * 12).keys("CHECK " * 5 + "SHOW")
        if rig.table.in_hand:
            rig.keys("OK")
    assert rig.table.hand_number > 1
    assert "Announce an ELIMINATION HAND" in rig.refused("BET")


def test_the_deal_supplies_no_bet_and_is_placed_once_all_are_in():
    rig = after_a_hand().keys("5 00 BET").run(DEAL)
    assert (rig.table.phase, bets(rig), hands(rig)) == ("wagering", [500], [""])
    assert hands(rig.keys("00 BET")) == ["5d 6d", "8h 8s", "Tc 9c"]
