import random

import pytest

from tablectl.model.card import DECK
from tablectl.model.commands import Antennas, NewHand
from tablectl.model.keys import Key
from tests.support.pad import Rig, table_of

# Weighted towards play, or few hands would reach a showdown.
KEYS = [*Key, *[Key.CALL, Key.CHECK, Key.OK, Key.CLR] * 4, Key.DEAL, Key.UNDO]


def mash(rig, chance):
    roll = chance.random()
    if roll < 0.02:
        rig.try_line(chance.choice(["wait 31s", "wait 9m", "card Ac", "card Kd 2s 9h 7c"]))
    elif roll < 0.08:
        rig.type(chance.choice("ast9dhcu é?\r\b"))
    else:
        offered = [choice.key for choice in rig.screen.choices]
        key = chance.choice(offered if offered and roll < 0.7 else KEYS)
        rig.keys(f"{key}+" if chance.random() < 0.2 else key, refusable=True)


def new_night(rig):
    if rig.view() is None:
        return rig.keys("1 OK")
    return rig.keys("MENU 7 1 2 OK" if rig.not_counted() else "MENU 7 1 OK OK")


def deal_the_next_hand(rig):
    """By keys alone, and without giving up on a night that can still be played."""
    rig.keys("SEAT UNDO", refusable=True)
    if rig.view() is not None and rig.table.blackjack:
        new_night(rig).keys("UNDO")
    if rig.view() is not None and rig.table.in_hand:
        rig.keys("FIX 00 OK", refusable=True)
        # A pot that is partly paid cannot be called off.
        for seat in rig.table.seats:
            if rig.table.phase in ("showdown", "confirm") and seat.status in ("live", "all-in"):
                rig.keys(f"SEAT {seat.seat % 10} WIN OK", refusable=True)
    if rig.view() is None or rig.table.phase in ("seating", "finished"):
        new_night(rig).keys("00 2 OK UNDO")
    if rig.table.phase == "break":
        rig.keys("MENU 4 3 0 OK")
    for seat in rig.table.seats:
        if seat.away and seat.status != "out":
            rig.keys(f"SEAT {seat.seat % 10} AWAY")
    rig.keys("MENU 3 2 DEAL 1" if rig.table.dealer_calls else "MENU 3 2 MENU 8 1 DEAL")


@pytest.mark.parametrize("seed", range(40))
def test_no_keys_raise_and_the_keys_alone_reach_the_next_hand(seed):
    chance = random.Random(seed)
    rig = table_of(chance.randint(2, 10), chance.choice(["bets", "cards"])) if seed % 4 else Rig()
    for _ in range(chance.randint(50, 400)):
        mash(rig, chance)
        screen = rig.screen
        assert len(screen.last_keys) <= 3
        assert len({choice.key for choice in screen.choices}) == len(screen.choices)
    deal_the_next_hand(rig)
    assert type(rig.sent[-1]).__name__ == "NewHand"


@pytest.mark.parametrize("house", ["club", "dealers-choice"])
@pytest.mark.parametrize("seed", range(14))
def test_no_keys_raise_in_any_game(house, seed):
    chance = random.Random(seed)
    rig = table_of(chance.randint(2, 7), chance.choice(["bets", "cards"]), house)
    game = rig.table.games[seed % len(rig.table.games)].name
    rig.submit(NewHand(game, rig.table.joker_allowed, 500 if game == "bomb" else None))
    for _ in range(200):
        if rig.pad.wants_card and chance.random() < 0.5:
            rig.pad.scan(chance.choice(DECK))
        mash(rig, chance)
        screen = rig.screen
        assert len({choice.key for choice in screen.choices}) == len(screen.choices)
    assert rig.keys("SEAT UNDO MENU", refusable=True).screen.title == "Menu"


def deal_the_next_blackjack_hand(rig):
    rig.keys("SEAT UNDO", refusable=True)
    if rig.table.in_hand:
        rig.keys("FIX 1 OK")
    if rig.table.blackjack.over and rig.table.phase != "finished":
        rig.keys("MENU 9 1 OK")
    if rig.view().event.moves:
        rig.keys("OK")
    if not all(seat.counted for seat in rig.table.seats):
        rig.keys("MENU 2" + " OK" * sum(seat.status != "out" for seat in rig.table.seats), refusable=True)
        rig.keys("SEAT UNDO", refusable=True)
    if rig.table.phase in ("seating", "finished"):
        new_night(rig).keys("1 00 2 OK UNDO")
    rig.keys("MENU 3 1 DEAL")


@pytest.mark.parametrize("seed", range(16))
def test_no_keys_raise_in_blackjack_and_the_keys_alone_reach_the_next_hand(seed):
    chance = random.Random(seed)
    rig = Rig([("blackjack", "Blackjack")])
    rig.keys(f"1 OK 1 00 {chance.randint(2, 7)} OK OK {'1 OK ' * (seed % 3)} OK {chance.choice('12')}")
    for _ in range(chance.randint(50, 400)):
        roll = chance.random()
        if roll < 0.15 and rig.pad.wants_card:
            rig.pad.scan(chance.choice(DECK))
        elif roll < 0.25:
            rig.try_line(f"card {' '.join(chance.choices(DECK, k=chance.choice([1, 1, 4])))}")
        elif roll < 0.45:
            rig.keys(chance.choice(["DEAL", "00 BET", "CHECK", "SHOW", "OK", "WIN"]), refusable=True)
        else:
            mash(rig, chance)
        assert len({choice.key for choice in rig.screen.choices}) == len(rig.screen.choices)
    deal_the_next_blackjack_hand(rig)
    assert isinstance(rig.sent[-1], NewHand)


@pytest.mark.parametrize("seed", range(12))
def test_no_keys_raise_while_the_cards_lead(seed):
    chance = random.Random(seed)
    rig = table_of(chance.randint(2, 6), "cards")
    rig.submit(Antennas(muck=bool(seed % 4)))
    stub, out, led = [], [], False
    for _ in range(200):
        led |= rig.table.in_hand and rig.table.cards_lead
        if not (rig.table.in_hand or rig.table.scans_seen) or not stub:
            stub, out = chance.sample(DECK, len(DECK)), []
        roll = chance.random()
        if not rig.table.in_hand or rig.table.scans_seen < rig.table.scans_expected or roll < 0.05:
            out.append(stub.pop())
            rig.try_line(f"card {out[-1]}")
        elif roll < 0.15 and out:
            rig.try_line(f"sense muck {chance.choice(out)}")
        elif roll < 0.35:
            rig.keys(
                f"SEAT {chance.randint(1, 6)} {chance.choice(['BET', 'FOLD', '0', 'DRAW'])}", refusable=True
            )
        else:
            mash(rig, chance)
    assert led
    deal_the_next_hand(rig)
    assert type(rig.sent[-1]).__name__ == "NewHand"
