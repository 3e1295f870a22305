"""A wrong award, once corrected, ends as the right award does."""

from random import Random

import pytest

from tests.support.game import NAMES, Game

HOUSES = [
    ("standard", ""),
    ("standard", '[chips]\nodd = "out-of-play"'),
    ("charity", ""),
    ("club", ""),
    ("bounty-night", "[bounty]\namount = 5.03\nprogressive = true"),
]


def to_showdown(rng, house, overrides):
    """The lines that reach one, with a player who is never in it, so that the event goes on."""
    game, count = Game(house=house, overrides=overrides), rng.randint(3, 6)
    unit = game.session.night.house.chips.stack // 100 // 20
    lines = [
        "track bets",
        *(f"force seat {n + 1} {NAMES[n]} {unit * rng.randint(3, 30)}" for n in range(count)),
    ]
    lines += ["start", f"force hand {rng.choice(['holdem', 'holdem', 'plo8', 'stud8'])}"]
    game.play(";".join(lines))
    while game["phase"] == "betting":
        line = rng.choice(["call", "call", "check", "check", "raise", "allin", "open 1"])
        lines += [line] * (not game.attempt(line))
    return game, [*lines, "force seat 8 Hal", "force seat 9 Ivy"]


def some_winners(rng, table):
    """For each pot and half, from the main pot on. Whoever wins one wins each later one that they are in."""
    named = {}
    for half in table.halves or ("",):
        ranks = {seat: rng.randint(0, 3) for seat in table.live}
        for number, pot in enumerate(table.pots):
            best = max(ranks[seat] for seat in pot.seats)
            named[number, half] = [seat for seat in pot.seats if ranks[seat] == best]
    return named


def award(game, named):
    for (number, half), seats in named.items():
        pots = game.session.night.table.state.hand.pots
        if pots[number].left and half not in pots[number].paid:
            game.play(f"winner {half} {' '.join(map(str, seats))}")
    return game


def outcome(game):
    view = game.session.view()
    seats = {
        seat.name: (seat.seat, seat.stack, seat.deciding) for seat in view.table.seats if seat.status != "out"
    }
    return seats, view.event, [each.ended_with for each in view.table.history[0].players]


@pytest.mark.parametrize("seed", range(100))
def test_a_wrong_award_corrected_ends_as_the_right_award_and_undo_takes_it_back(seed):
    rng, (house, overrides) = Random(seed), HOUSES[seed % len(HOUSES)]
    game, lines = to_showdown(rng, house, overrides)
    table = game.session.view().table
    wrong, right = some_winners(rng, table), some_winners(rng, table)
    mended, rightly = (
        award(Game(";".join(lines), house=house, overrides=overrides), named) for named in (wrong, right)
    )
    for seat in mended.session.view().table.seats:
        if seat.deciding and (decision := rng.choice(["", "rebuy", "out"])):
            # Whoever would have been broke anyway decides alike in both.
            mended.play(f"{decision} {seat.name}")
            if any(each.deciding and each.name == seat.name for each in rightly.session.view().table.seats):
                rightly.play(f"{decision} {seat.name}")
    before = outcome(mended)
    parts = (f"side {n} {half} {' '.join(map(str, seats))}" for (n, half), seats in right.items())
    # Under `charity` the next hand ends the chance to re-buy, so the two nights would rightly differ.
    dealt = house != "charity" and rng.random() < 0.6
    mended.play("wait 1m; force hand" if dealt else "wait 1m")
    refusal = mended.attempt(f"correct winner hand 1 {' and '.join(parts)}")
    assert not refusal or refusal.code == "no_change"
    mended.play("force misdeal" * dealt)
    assert outcome(mended) == outcome(rightly)
    assert outcome(mended.play("undo;" * (2 * dealt + (not refusal)))) == before
