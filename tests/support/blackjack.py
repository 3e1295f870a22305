"""Blackjack tables for tests of the rules. Seats are filled from 1, by the names in `game.NAMES`."""

from tests.support.game import NAMES, Game


def blackjack(*stacks, then="", stage="final", rules="", queue=""):
    """`rules` are lines of the `[blackjack]` settings, and `queue` is names with spaces between."""
    lines = [f"stage {stage}", *(f"seat {n} {NAMES[n - 1]} {chips}" for n, chips in enumerate(stacks, 1))]
    lines += [f"queue {name}" for name in queue.split()]
    overrides = rules and f"[blackjack]\n{rules}"
    return Game(";".join([*lines, then]), house="blackjack", overrides=overrides)


def dealt(own, dealer, *, bet=400, stack=4000, rules="", then=""):
    """Ann has these cards and is to act. Bob has 19, and 200 on it."""
    (first, second), (up, hole) = own.split(), dealer.split()
    deal = f"hand; bet {bet}; bet; card {first} Th {up} {second} 9h {hole}"
    return blackjack(stack, 4000, rules=rules, then=f"{deal}; {then}")


def hand(game, results="", bets=None):
    """A hand with no reader. `results` is like `1 win, 2 lose`, and the rest push. `bets` is seat: bet."""
    game.play("hand")
    while game["phase"] == "wagering":
        game.play(f"bet {(bets or {}).get(game['to_act'], '')}")
    for result in filter(None, results.split(",")):
        game.play(f"result {result}")
    return game.play("result all push") if game["pot"] else game


def pushes(game, count):
    for _ in range(count):
        hand(game)
    return game
