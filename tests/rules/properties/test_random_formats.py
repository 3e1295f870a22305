"""Under any mix of formats, corrections and undo, the money in equals the money out, to the cent."""

from collections import Counter

import pytest

from tablectl.files.reports.data import ReportData
from tablectl.files.reports.money import cash_sheet, club_ledger
from tablectl.files.reports.tables import Money
from tablectl.model.commands import VoidCheckIn
from tablectl.rules.floor import pool, results
from tests.support.format_nights import CashGame, Tournament
from tests.support.game import Game
from tests.support.sim.audit import whereabouts


def sheet_of(night, report):
    """Each section's rows, as the text and the amounts in each."""
    return {
        section.title: [
            [
                cell.hundredths if isinstance(cell, Money) else cell
                for cell in row
                if isinstance(cell, str | Money)
            ]
            for row in section.rows
        ]
        for section in report(ReportData(night.game.session.night, ""))
    }


def check_tournament(night):
    state = night.game.session.night
    assert whereabouts(state.floor, [each.state for each in state.tables.values()]) == sorted(
        state.floor.entrants
    )
    sheet, rules, till = sheet_of(night, cash_sheet), night.house.prizes, night.till
    taken, fees, heads = (sum(getattr(each, part) for each in till) for part in ("amount", "fee", "bounty"))
    takings = taken - fees - heads
    prizes = max(takings, rules.guarantee) if till else 0
    went = dict(sheet["Where it goes"])
    assert sum(amount for _, amount in sheet["Cash taken"]) == taken == sum(went.values())
    assert sum(row[-1] for row in sheet["Who took the cash"]) == taken
    assert (went["Prizes"], went.get("House's fees", 0), went.get("Bounties", 0)) == (prizes, fees, heads)
    assert (went["Organiser's share"], night.event.shortfall) == (0, prizes - takings)
    bounties = {row[0]: row[1] for row in sheet.get("Bounties", [])}
    assert sum(bounties.values()) == heads and min(bounties.values(), default=0) >= 0
    if night.event.finished and night.event.places:
        assert sum(row[1] for row in sheet["Prizes"]) == prizes
        assert "Not yet won" not in bounties


def check_cash_game(night):
    sheet = sheet_of(night, club_ledger)
    tips = sum(each.amount for each in night.till if each.kind == "tip")
    bought = Counter()
    for each in night.till:
        bought[each.name] += each.amount * (each.kind != "tip")
    checks, accounts = dict(sheet["Checks"]), sheet["Accounts"]
    gap = checks["Counted, less bought (should be 0)"]
    assert +Counter({row[0]: row[1] for row in accounts}) == +bought
    assert checks.get("Tips", 0) == tips
    # Only a correction can disagree with chips that have since been lost or cashed out.
    assert not gap or any(word.startswith(("void", "correct")) for word in night.done)
    assert bought.total() + gap == sum(row[2] + row[3] for row in accounts) + checks["Rake"] + tips
    if night.event.finished and not gap:
        received = Counter()
        for payer, payee, amount in sheet["Who pays whom"]:
            received.update({payer.lower(): -amount, payee.lower(): amount})
        # A corrected winner can leave a debt that no stack covered.
        assert sum(row[5] for row in accounts) == 0
        for name, paid, cashed_out, stack, _, owed, *_ in accounts:
            assert received[name.lower()] == stack + owed + (
                0 if night.house.cash.bank else cashed_out - paid
            )


def run(kind, check, seeds):
    done = Counter()
    for seed in seeds:
        night = kind(seed)
        for _ in night.play(40):
            try:
                check(night)
            except AssertionError as error:
                error.add_note("\n".join([f"seed {seed}", *map(str, night.log)]))
                raise
        assert night.event.finished, seed
        done += night.done
    return set(done)


def test_a_tournament_pays_out_what_it_took():
    sales = {"register", "rebuy", "addon", "reenter"}
    mends = {
        "void ticket",
        "void rebuy",
        "void addon",
        "void reentry",
        "void out",
        "correct",
        "correct winner",
    }
    others = {"bounty", "place", "deal", "reopen", "amend", "undo", "desk"}
    assert sales | mends | others <= run(Tournament, check_tournament, range(25))


def test_a_cash_game_pays_out_what_it_took():
    wanted = {
        "tip",
        "chop",
        "run",
        "straddle",
        "void tip",
        "void rebuy",
        "void out",
        "correct",
        "undo",
        "desk",
    }
    assert wanted <= run(CashGame, check_cash_game, range(10))


@pytest.mark.parametrize(
    "planted",
    [
        (pool, "shortfall", lambda *_: 0),
        (results, "share_out", lambda total, weights: [total // len(weights) for _ in weights]),
    ],
)
def test_a_lost_cent_is_caught(monkeypatch, planted):
    monkeypatch.setattr(*planted)
    with pytest.raises(AssertionError):
        run(Tournament, check_tournament, range(25))


def test_a_corrected_winner_whose_buy_in_is_void_is_flagged_for_the_director():
    game = Game("seat 1 Ann 200; seat 2 Bob 200; seat 3 Cy 200; button 3; track bets", house="club")
    game.play("hand; call; call; check; check round; check round; check round; winner Ann; out Ann")
    assert not game.attempt(VoidCheckIn("Ann"))
    game.play("correct winner Bob")
    assert "conflict" in game.needs
