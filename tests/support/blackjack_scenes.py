"""Scenes of elimination blackjack, played on the real engine."""

from functools import cache

from tablectl.ui.blackjack.keypad.key_map import labels
from tests.support.game import Game
from tests.support.game_scenes import scene

NAMES = ("Zoë", "Marcus", "Priya", "Łukasz", "Diego", "Mei", "Hannah")
LONG_NAMES = (
    "Małgorzata Brzęczyszczykiewicz",
    "Nguyễn Thị Phương Thảo",
    "Bartholomew-Fitzgerald",
    "Александра Воскресенская",
    "王小明",
    "W" * 30,
    "Þórunn Guðmundsdóttir",
)
# A short final, whose third hand eliminates.
SHORT = '[blackjack]\nfinal_hands = 4\nfinal_eliminations = [3]\nhost_prize = "Dinner for two"'


def seated(names=NAMES, stacks=(), stage="final", overrides=""):
    stacks = stacks or [""] * len(names)
    seats = (f'seat {n} "{name}" {stacks[n - 1]}' for n, name in enumerate(names, 1))
    return Game(f"stage {stage}; {';'.join(seats)}", house="blackjack", overrides=overrides)


def push(game, hands):
    for _ in range(hands):
        game.play("hand;" + "bet;" * len(game["seats"]) + "result all push")
    return game


@cache
def blackjack_scenes():
    found = {}

    def keep(name, script=""):
        found[name] = scene(game.play(script), relabelled=labels(game.session.view().table))

    game = push(seated(stacks=(9200, 6450, 12800, 3100, 7725, 5000, 4300)), 7)
    keep("betting", "hand; bet 1500; bet 400; bet 2000")
    keep("dealing", "bet 3100; bet 250; bet; bet 800; card Ac 6d 8h Th")
    keep("insurance", "card As Tc 9c Ah Ad 5c 8s 6h Kd 7d 7h 5d")
    keep("playing", "insure 3; peek; split; card Kh 4c; double; card 9h; split; card 3c; double; card Ts Td")
    keep("hole", "stand; card Qs; stand; stand")
    keep("draws", "show")
    keep("paid", "card 2d")
    push(game, 1)
    keep("announced")
    keep("elimination", "hand; bet 2000; bet 500; bet; bet 1000; bet 4000; bet 600")

    game = seated(LONG_NAMES, [8_888_800] * 7)
    game.play("hand;" + "bet 1111175;" * 7 + "card" + " 8c" * 7 + " 6d" + " 8h" * 7 + " Td")
    game.play("split; card 8d; split; card 8s; split; card 3c; double; card Ks")
    game.play("card 2c 2d 2h 2s Ac; stand; card 7d Kd; card Ah; stand")
    game.play("surrender; split; card 9c; stand; card Tc; stand")
    game.play("split; card 8d; split; card 8s; split" + "; card Jc; stand" * 4)
    game.play("split; card 8d; split" + "; card 9c; stand" * 3 + "; card 2c 2d; stand")
    keep("crowded", "split; card Ad")
    keep("crowded paid", "stand; card 9d; stand; show; card Ad")

    game = seated(stage="qualifier").play(";".join(f'queue "{name}"' for name in (*LONG_NAMES, "Olu")))
    keep("before play")
    keep("no reader", "track bets; hand;" + "bet 300;" * 7 + "result 1 win; result 2 lose")
    push(game.play("result all push"), 6)
    keep("seat taken", "hand;" + "bet;" * 7 + "result 4 lose; result all push")

    game = push(seated(NAMES[:4], stage="qualifier"), 4)
    keep("advance", "hand; bet; bet; bet; bet; result 2 lose; result 3 win; result all push")

    game = push(seated(NAMES[:5], overrides=SHORT), 2)
    keep("playoff", "hand;" + "bet;" * 5 + "result 4 lose; result 5 lose; result all push; hand; bet 900")
    game.play("bet; result 4 lose; result 5 win; hand; bet; bet; result all push")
    keep("results", "hand; bet 900; bet 600; bet 300; bet; result all win")
    return found
