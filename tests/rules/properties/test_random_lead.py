"""The promises hold while the cards lead, in every game with a board and in stud."""

from itertools import chain

import pytest

from tablectl.model import commands as c
from tablectl.model.events import HandEnded, HandStarted, Supplied
from tablectl.rules.poker import supplying
from tablectl.rules.poker.games import GAMES
from tests.rules.properties import checks
from tests.support.random_play import play

LED = [name for name, game in GAMES.items() if game.board_size() or game.is_stud]


def night(name):
    """The first in which the box supplies something in that game, since any new command changes them all."""
    for seed in range(LED.index(name), 99, 7):
        moves = list(play(seed, length=110, mistakes=0.06, game=(name, False), led=True))
        if any(_supplied(move) and move.after.table.state.hand.game.name == name for move in moves):
            return moves
    return pytest.fail(f"The box never supplied an action in {name}.")


@pytest.fixture(scope="module")
def nights():
    return {name: night(name) for name in LED}


@pytest.mark.parametrize("name", LED)
def test_the_promises_hold(nights, name):
    for check in checks.IN_MEMORY:
        check(nights[name])


@pytest.mark.parametrize("name", ["holdem", "stud"])
def test_reopening_the_journal_gives_the_same_night(nights, name):
    checks.the_journal_reopens(nights[name])


def test_the_play_reaches_every_rule(nights):
    unreached = set(_features(nights["holdem"][0]))
    more = (list(play(seed, mistakes=0.03, game=("holdem", False), led=True)) for seed in range(20))
    for moves in chain(nights.values(), more):
        if reached := {name for move in moves for name in unreached if _features(move)[name]}:
            checks.hidden_cards_change_nothing(moves)
        if not (unreached := unreached - reached):
            return
    pytest.fail(f"Never reached: {unreached}")


def test_a_fold_that_hangs_on_a_hidden_card_is_caught(monkeypatch):
    real = supplying.hold_fold
    monkeypatch.setattr(supplying, "hold_fold", lambda hand, card: card < "8" or real(hand, card))
    with pytest.raises(AssertionError):
        for name in LED:
            checks.hidden_cards_change_nothing(night(name))


def _supplied(move):
    return {line.action for event in move.events if isinstance(event, Supplied) for line in event.lines}


def _features(move):
    command, table, events = move.taken, move.view.table, set(map(type, move.events))
    return {
        "the deal starts a hand": isinstance(command, c.Scans) and HandStarted in events,
        "the muck folds": isinstance(command, c.Sense) and "fold" in _supplied(move),
        "a fold is held": any(seat.fold_held for seat in table.seats),
        "a fold waits for OK": table.fold_waits,
        "the board calls": isinstance(command, c.Scans) and "call" in _supplied(move),
        "the showdown checks": isinstance(command, c.Show) and _supplied(move),
        "a missed fold": isinstance(command, c.Folded),
        "proof pays": isinstance(command, c.Scans | c.Wait) and HandEnded in events,
        "an antenna raises a doubt": isinstance(command, c.Sense) and table.in_doubt,
    }
