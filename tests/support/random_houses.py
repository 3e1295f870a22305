"""The presets with their settings shuffled, and the commands that open a night in each.

A new kind of night is one more entry in `KINDS`.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.files.house_file import load_house
from tablectl.model import commands as c
from tablectl.model.amounts import UNIT
from tablectl.model.houses.settings import Level

NAMES = ["Ann", "Bo", "Cy", "Dée", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
SIDE_GAMES = "nit", "stupid", "seven-deuce", "high-hand"
STANDARD, CLUB, DEALERS_CHOICE, BLACKJACK = map(
    load_house, ("standard", "club", "dealers-choice", "blackjack")
)

# Section: setting: its other values. Any house may be given any of them.
ALTERNATIVES = {
    "betting": {"raises": [1, 3], "silent_chips": ["half-raise", "call"]},
    "games": {
        "joker": [True],
        "double_ace_flush": [True],
        "suits_rank": [True, False],
        "low": ["ace-to-five", "ace-to-six"],
        "stud_opener": ["left-of-dealer"],
        "anaconda_bets_after_passes": [True],
        "anaconda_rolls": [False],
        "declare": [True, False],
        "bomb_moves_button": [True],
    },
    "dealing": {"exposed_card": ["burn", "players-choice"], "absent_players": ["dealt-in", "dealt-out"]},
    "cash": {"may_return": [True], "rake_percent": [2.5, 10], "rake_cap": [3 * UNIT]},
    "side_games": {"score": ["any-share"], "stupid_bounty": ["each-token"]},
}


def vary(rng, house, alternatives=ALTERNATIVES):
    sections = {}
    for section, settings in alternatives.items():
        if section != "cash" or house.features.ledger:
            changed = {name: rng.choice(values) for name, values in settings.items() if rng.random() < 0.3}
            sections[section] = replace(getattr(house, section), **changed)
    return replace(house, **sections)


def some_stack(rng, house):
    """Often short, so that there are side pots, and sometimes not in whole chips."""
    chip = house.chips.smallest
    return chip * rng.randint(1, rng.choice([4, 40, 400, 400])) + rng.choice([0, 0, 0, chip * 7 // 25])


def seat_player(rng, house, seat, name):
    player = c.SeatPlayer(seat, name, some_stack(rng, house))
    return c.Force(player) if house.features.ledger else player


def _tournament(rng):
    chip = STANDARD.chips.smallest
    ante = rng.choice([0, chip, 2 * chip])
    levels = tuple(
        Level(minutes=5, small=n * chip, big=2 * n * chip, ante=n * ante, break_minutes=2 * (n == 2))
        for n in (1, 2, 4, 8)
    )
    prizes = replace(
        STANDARD.prizes, entry=rng.choice([20 * UNIT, 1_333]), round_to=rng.choice([1, 5 * UNIT])
    )
    betting = replace(STANDARD.betting, ante_from=rng.choice(["everyone", "big-blind"]))
    return replace(STANDARD, levels=levels, prizes=prizes, betting=betting)


def _one_table(rng, house, players):
    seats = rng.sample(range(1, house.seats + 1), min(players, house.seats))
    seating = [seat_player(rng, house, seat, name) for seat, name in zip(seats, NAMES, strict=False)]
    return [c.ConfirmShowdowns(rng.random() < 0.5), *seating, c.Start()]


def _with_side_games(rng, house, players):
    games = [c.StartSideGame(game, rng.choice([1, 5, 150]) * UNIT) for game in SIDE_GAMES]
    return [*_one_table(rng, house, players), *games]


def _blackjack(rng):
    """Short finals, so that a night gets to its end."""
    rules = {
        "short_stack": ["out"],
        "absent_player": ["surrenders"],
        "dealer_checks": [False],
        "insure_for_less": [False],
        "double_after_split": [False],
        "split_by": ["rank"],
        "split_for_less": [False],
        "most_hands": [2],
        "twenty_one": ["may-double"],
        "elimination_hand_counts": [True],
        "out_each_time": [2],
        "minimums_count_from": ["first-hand"],
        "advance": [2, 4],
        "final_keeps": [1],
    }
    short = replace(BLACKJACK.blackjack, final_hands=rng.randint(3, 8), final_eliminations=(1, 2, 5))
    return vary(rng, replace(BLACKJACK, blackjack=short), {"blackjack": rules})


def _blackjack_table(rng, house, players):
    """Most stacks are equal, so that there are ties."""
    stage, seats = rng.choice(["qualifier", "final"]), rng.sample(range(1, house.seats + 1), 2 + players % 6)
    seating = [
        c.SeatPlayer(seat, name, rng.choice([None, None, 600 * UNIT, some_stack(rng, house)]))
        for seat, name in zip(seats, NAMES, strict=False)
    ]
    waiting = [c.Queue(name) for name in NAMES[7 : rng.randint(7, 10)] if stage == "qualifier"]
    return [c.ConfirmShowdowns(rng.random() < 0.5), c.SetStage(stage), *seating, *waiting]


class Kind(NamedTuple):
    house: Callable
    opening: Callable


KINDS = {
    "standard": Kind(_tournament, _one_table),
    "club": Kind(lambda _: CLUB, _with_side_games),
    "dealers-choice": Kind(lambda _: DEALERS_CHOICE, _one_table),
    "blackjack": Kind(_blackjack, _blackjack_table),
}
POKER = "standard", "club", "dealers-choice"
