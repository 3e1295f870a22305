import random

import pytest

from tablectl.files.house_file import house_from_text, presets
from tablectl.files.house_writer import house_text
from tablectl.model.keys import Key
from tests.support.pad import Rig, house, table_of


def picked(name):
    return Rig(houses=[(name, name)]).keys("1")


def labels(rig):
    return [choice.label for choice in rig.screen.choices[:-2]]


def opened(rig):
    return rig.keys("OK").night.house


SHARES, NO_MONEY = "Prizes: shares of the takings", "Prizes: no money"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (
            "standard",
            ["Buy-in: $20", "Stack: 10,000 chips", "Levels: 20 minutes", "Prizes: by the number of players"],
        ),
        ("league", ["Buy-in: Free", "Stack: 5,000 chips", "Levels: 15 minutes", NO_MONEY]),
        (
            "charity",
            [
                "Buy-in: $40",
                "Stack: 1,500 chips",
                "Levels: 20 minutes",
                SHARES,
                "Re-buy: $20 for 1,500 chips",
            ],
        ),
        ("club", ["Stakes: blinds 1 / 2", "Usual buy-in: $200", "Least buy-in: $40"]),
        ("blackjack", ["Buy-in: Free", "Stack: 4,000 chips", NO_MONEY]),
        (
            "dealers-choice",
            [
                "Buy-in: $55, with $5 for the house",
                "Stack: 50 chips",
                "Rounds: 120 minutes",
                SHARES,
                "Re-buy: $20 for 20 chips",
                "Stakes: ante 0.50, bets 0.50 to 1",
            ],
        ),
    ],
)
def test_what_a_night_costs_and_pays_is_shown_before_it_opens(name, shown):
    rig = picked(name)
    assert (labels(rig), rig.night) == (shown, None)
    assert opened(rig) == house(name)


def test_the_wall_promises_what_the_host_keyed():
    assert "5 to 7 players: 65%, 35%. 8 to 18 players: 50%, 30%, 20%." in picked("standard").screen.text
    rig = picked("standard").keys("1 1 0 OK 2 5 0 00 OK 3 1 2 OK 4 2")
    assert labels(rig)[:3] == ["Buy-in: $10", "Stack: 5,000 chips", "Levels: 12 minutes"]
    assert {level.minutes for level in opened(rig).levels} == {12}
    rig.keys("00 4 OK")
    assert (rig.view().event.payouts, set(rig.stacks.values())) == ((2600, 1400), {5000})


@pytest.mark.parametrize("name", ["standard", "charity", "dealers-choice"])
def test_no_prizes_is_a_choice(name):
    rig = picked(name).keys("4 0")
    assert (labels(rig)[3], rig.screen.text) == (NO_MONEY, "Press a number to change a line.")
    assert opened(rig).high_hand.bonus == 0
    assert rig.keys("00 4 OK").view().event.payouts == ()


def test_shares_are_typed_and_never_pass_the_whole():
    rig = picked("league").keys("1 1 0 OK 4 4 6 0 OK 5 0 OK")
    assert "Give from 1 to 40" in rig.screen.text
    assert "Places win 60%, 30% (the organiser keeps 10%)." in rig.keys("3 0 OK OK").screen.text
    rig.keys("OK 00 2 OK")
    assert rig.view().event.payouts == (1200, 600)


@pytest.mark.parametrize(
    ("name", "keys", "asked"),
    [
        ("standard", "1 2 00 OK", "200"),
        ("standard", "2 1 00 00 0 OK", "100,000"),
        ("standard", "2 1 00 0 OK", "1,000"),
        ("standard", "3 2 00 OK", "200"),
        ("league", "1 1 00 OK", "100"),
        ("charity", "5 OK 2 00 OK", "200"),
        ("club", "1 1 0 OK", "10"),
        ("club", "1 2 OK 4 0 OK", "40"),
        ("club", "2 2 00 0 OK", "2,000"),
        ("dealers-choice", "6 OK OK 1 0 OK", "10"),
        ("blackjack", "2 4 00 00 OK", "40,000"),
    ],
)
def test_a_nought_too_many_or_too_few_is_asked_about(name, keys, asked):
    rig = picked(name).keys(keys)
    assert rig.screen.title.endswith(f"is {asked} right?")
    assert opened(rig.keys("CLR CLR")) == house(name)


def test_a_large_figure_that_is_meant_is_taken():
    assert opened(picked("standard").keys("1 2 00 OK OK")).prizes.entry == 20_000


@pytest.mark.parametrize(
    ("name", "keys", "why"),
    [
        ("standard", "2 5 0 1 0 OK", "cannot be made from chips of 25"),
        ("standard", "2 0 OK", "The least is 50"),
        ("standard", "3 0 OK", "from 1 to 1,440"),
        ("club", "1 2 OK 1 OK", "The least is 2"),
        ("club", "3 3 00 OK", "only 200"),
        ("dealers-choice", "1 2 0 OK 2 1 OK", "only 20"),
    ],
)
def test_a_figure_that_cannot_be_played_is_asked_for_again(name, keys, why):
    assert why in picked(name).keys(keys).screen.text


def test_a_cash_games_chips_and_buy_ins_follow_its_stakes():
    rig = picked("club").keys("1 2 5 MAX OK")
    assert labels(rig) == ["Stakes: blinds 0.25 / 0.50", "Usual buy-in: $50", "Least buy-in: $10"]
    rig.keys("OK 00 3 OK OK OK 1 3 OK DEAL")
    assert (rig.table.pot, rig.stacks[1]) == (75, 50)


@pytest.mark.parametrize("name", [name for name, _ in presets()])
def test_any_keys_give_a_house_that_a_file_could_hold(name):
    rng = random.Random(name)
    for _ in range(12):
        rig = picked(name)
        for _ in range(12):
            words = [rng.choice("123456"), *rng.choices(["0", "00", "1", "2", "5"], k=rng.randint(0, 3))]
            for word in [*words, rng.choice(["OK", "MAX"]), "OK", "OK"]:
                if not (word in ("OK", "9") and rig.screen.title == house(name).title):
                    rig.pad.press(Key(word))
        while rig.screen.title != house(name).title:
            rig.pad.press(Key.CLR)
        assert house_from_text(house_text(rules := opened(rig)), "file") == rules


def test_a_new_night_says_what_will_not_count_and_offers_to_finish_first():
    rig = table_of(3, house="league").keys("MENU 7 1")
    assert "None of its points will count" in rig.screen.text
    rig.keys("1 OK")
    assert (rig.view().event.finished, len(rig.view().event.places)) == (True, 3)
    assert rig.keys("MENU 7 1 OK OK").screen.title == "Who sits where?"


def test_ok_pressed_by_habit_does_not_end_an_unfinished_night():
    rig = table_of(3).keys("MENU 7 1")
    assert rig.refused("OK OK")


def test_a_night_that_the_desk_began_meanwhile_is_asked_about():
    rig = picked("standard")
    rig.open_house("league")
    assert "Pub League" in rig.run("seat 1 Al; seat 2 Bo").keys("OK").screen.text
    assert rig.night.house.title == "Pub League"


def test_each_format_is_shown_and_can_be_changed(tmp_path):
    formats = """title = "Big"
        prizes = { guarantee = 500, paid_percent = 15 }
        bounty = { amount = 10 }
        addon = { chips = 5000, price = 10 }
        entry = { reentries = 1 }"""
    (tmp_path / "big.toml").write_text(formats)
    rig = Rig(houses=[(str(tmp_path / "big.toml"), "Big")]).keys("1")
    assert labels(rig)[3:] == [
        "Prizes: the top 15%",
        "Add-on: $10 for 5,000 chips",
        "Re-entries each: 1",
        "Bounty: $10 of the buy-in",
    ]
    assert "$500 is guaranteed. A knock-out wins $10." in rig.screen.text
    # A buy-in under the bounty asks for the bounty again.
    night = opened(rig.keys("1 8 OK 3 OK 4 2 0 OK 3 00 OK 5 0 OK 6 2 OK"))
    assert (night.bounty.amount, night.prizes.paid_percent, night.prizes.guarantee) == (300, 20, 30000)
    assert (night.addon.chips, night.entry.reentries) == (0, 2)
