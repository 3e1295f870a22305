"""Cash nights whose players run it twice, chop and tip at most chances."""

import pytest

from tablectl.model import commands as c
from tablectl.rules.night import public_view
from tests.rules.properties import checks
from tests.support import led_dealer, random_play


def agreeing(usual):
    def choose(rng, night, *rest):
        table = public_view(night).table
        if table.may_run_twice and rng.random() < 0.6:
            return c.RunTwice()
        if table.may_chop and rng.random() < 0.3:
            return c.Chop()
        if table.phase == "ready" and rng.random() < 0.2:
            return c.Tip(rng.choice(table.seats).seat, night.floor.directives.chip)
        if table.phase == "betting" and table.turn and table.board and rng.random() < 0.7:
            return c.Act("allin")
        return usual(rng, night, *rest)

    return choose


@pytest.mark.parametrize(("seed", "led"), [(1, False), (2, False), (3, True), (6, True)])
def test_the_promises_hold(monkeypatch, seed, led):
    monkeypatch.setattr(random_play, "sensible", agreeing(random_play.sensible))
    monkeypatch.setattr(led_dealer, "sensible", agreeing(led_dealer.sensible))
    game = ("plo8" if seed == 2 else "holdem", False)
    moves = list(random_play.play(seed, length=200, mistakes=0.08, kind="club", game=game, led=led))
    assert any(move.view.table.shared_cards is not None and move.view.table.awards for move in moves)
    checks.chips_match_the_ledger(moves)
    checks.the_cash_ledger_balances(moves)
    checks.hidden_cards_change_nothing(moves)
    checks.cards_turn_up_only_when_due(moves)
    checks.undo_restores_the_view(moves)
    checks.the_journal_reopens(moves)
