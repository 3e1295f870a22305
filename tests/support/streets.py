"""Shorthand for getting a hand to the point that a test is about."""

from tests.support.game import table


def check_down(game):
    """Nobody bets, draws or folds, until the players must declare or the betting is over."""
    steps = {"drawing": "draw 0", "passing": "pass", "rolling": "roll"}
    while (phase := game["phase"]) == "betting" or phase in steps:
        game.play(steps.get(phase) or ("call" if game["to_call"] else "check"))
    return game


def turn(game):
    return game["to_act"], game["to_call"], game["min_raise_to"], game["max_raise_to"]


def dealers_choice(then, players=3, overrides=""):
    return table(*[50] * players, then=then, blinds=None, house="dealers-choice", overrides=overrides)


def club(then, stacks=(100, 100, 100), overrides=""):
    return table(*stacks, then=then, blinds=None, house="club", overrides=overrides)
