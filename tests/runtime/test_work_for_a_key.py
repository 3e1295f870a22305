"""Slow work that must stay out of the time between a key and its screen."""

from tablectl.rules.floor import deals
from tests.support.own_box import Evening


def test_the_key_that_ends_a_hand_works_out_no_deal(monkeypatch):
    evening = Evening("standard", "both").run("seat 1 Ann; seat 2 Bob; button 1; start; hand")
    asked = []
    monkeypatch.setattr(deals, "offers", lambda *given: asked.append(given) or {})
    assert not evening.keys("FOLD").scene.view.table.in_hand
    assert not asked
