"""The promises hold over random play, the play reaches what matters, and each check catches a fault."""

from collections import Counter
from importlib import import_module
from itertools import islice

import pytest
from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.model.refusal import Refusal
from tablectl.rules.floor import ledger as accounts
from tablectl.rules.floor import pool, reports
from tablectl.rules.link.messages import Bounty, Busted
from tablectl.rules.poker import piles, scanning, seen, showdown
from tablectl.rules.poker import play as poker
from tablectl.rules.poker.games import GAMES
from tablectl.rules.table import prompts
from tablectl.storage import stored_night
from tests.rules.properties import checks
from tests.support.random_play import COMMANDS, play

SEEDS = range(14)
TAKEN = c.Draw, c.Pass, c.Roll, c.Declare, c.Straddle, c.Rebuy, c.PostBlind, c.UpCards, c.Open, c.Exposed


@pytest.fixture(scope="module")
def nights():
    """Playing them is itself a test: any exception but a refusal escapes."""
    # Seven and eight players, to use up the deck.
    stud = [play(seed, length=80, mistakes=0, game=("stud", False)) for seed in (9, 24)]
    # A bounty that a short stack cannot cover.
    debt = play(16, length=40, mistakes=0, kind="club")
    return [list(moves) for moves in (*map(play, SEEDS), debt, *stud)]


@pytest.mark.parametrize("check", checks.IN_MEMORY)
def test_property(nights, check):
    """The checks that play a night again are slow, so the soak gives them the rest."""
    for moves in nights if check in checks.MONEY else [*nights[3:6], nights[-1]]:
        check(moves)


@pytest.mark.parametrize("seed", SEEDS[4:5])
def test_reopening_the_journal_gives_the_same_night(nights, seed):
    checks.the_journal_reopens(nights[seed])


def test_every_command_is_tried(nights):
    assert {type(move.command) for moves in nights for move in moves} == set(COMMANDS)


def test_the_play_reaches_what_matters(nights):
    reached = Counter()
    for moves in nights:
        reached.update({name for move in moves for name, happened in _features(move).items() if happened})
    assert [name for name in _features(nights[0][0]) if not reached[name]] == []


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_played_to_a_showdown(name, joker):
    for seed in [3, 4, 5, 6, 7, 8][list(GAMES).index(name) % 3 :]:
        moves = list(play(seed, length=25, mistakes=0.1, game=(name, joker)))
        checks.chips_match_the_ledger(moves)
        checks.hidden_cards_change_nothing(moves)
        checks.cards_turn_up_only_when_due(moves)
        hands = filter(None, (move.after.table.state.hand for move in moves))
        if any(hand.called and (hand.game.name, hand.game.joker) == (name, joker) for hand in hands):
            return
    pytest.fail("No hand reached a showdown.")


def test_a_cash_night_with_no_mistakes_sums_to_zero():
    moves = list(play(4, length=200, mistakes=0, kind="club"))
    checks.the_cash_ledger_balances(moves)
    ledger = moves[-1].view.event.ledger
    assert len(moves[-1].view.table.side_games) == 4
    assert ledger.gap == 0
    assert ledger.payments


def _features(move):
    table, hand = move.view.table, move.after.table.state.hand
    bounties = [event for event in move.events if isinstance(event, Bounty)]
    ledger = move.view.event.ledger
    return {
        **{kind.__name__: isinstance(move.taken, kind) for kind in TAKEN},
        "side pot split by the cards": any(
            award.pot.startswith("Side") and award.half and award.hand_name for award in table.awards
        ),
        "declarations judged": table.awards and any(seat.declared and seat.halves for seat in table.seats),
        "stud deck runs out": hand and hand.cards.reshuffled and hand.game.is_stud,
        "common card": hand and hand.game.is_stud and table.board,
        "draw deck runs out": hand and hand.cards.reshuffled and not hand.game.is_stud,
        "shown from antennas": isinstance(move.taken, c.Show) and not move.taken.cards and hand.cards.sensed,
        "bounty": bounties,
        "debt": any(bounty.debt for bounty in bounties),
        "rake": ledger and ledger.rake,
        "settling up": ledger and ledger.payments,
        "showdown decided by the cards": any(award.hand_name for award in table.awards),
        "side pot paid": any(award.pot.startswith("Side") for award in table.awards),
        "bust": any(isinstance(event, Busted) for event in move.events),
        "doubt": table.in_doubt,
        "undo": isinstance(move.taken, c.Undo),
        "confirm": table.phase == "confirm",
        "force": isinstance(move.command, c.Force) and not move.refusal,
        "second table": table.number > 1 and table.phase == "betting",
        "untracked": table.tracking in ("clock", "button"),
        "ante from everyone": table.blinds.ante and not table.blinds.big_blind_ante,
        "big blind ante": table.blinds.ante and table.blinds.big_blind_ante,
        "heads up": len(table.seats) == 2 and table.phase == "betting",
        "full table": len(table.seats) == 10 and table.phase == "betting",
        "event over": move.view.event.finished and move.view.event.entrants > 1,
    }


def _drop_a_chip(real, hand, *rest):
    real(hand, *rest)
    max(hand.players, key=lambda player: player.stack).stack -= 1


def _hint(real, felt, *rest):
    hand = felt.in_play
    return real(felt, *rest) + "!" * bool(hand and hand.cards.piles[hand.players[0].seat][0] < "8")


def _refuse_a_hidden_clash(real, hand, faces, into):
    if any(card in pile for card in faces for pile in hand.cards.piles.values()):
        raise Refusal("card_already_out", "That card is out.")


# What is replaced, the faulty version (given the real one first), and the check that must notice.
FAULTS = {
    "a chip is lost": ((showdown, "_hand_over"), _drop_a_chip, checks.chips_match_the_ledger),
    "a prize is short": (
        (pool, "payouts_now"),
        lambda real, *args: tuple(prize - 1 for prize in real(*args)),
        checks.prizes_sum_to_the_pool,
    ),
    "a payment is left out": (
        (accounts, "fewest_payments"),
        lambda real, nets: real(nets)[1:],
        checks.the_cash_ledger_balances,
    ),
    "the floor is not copied": (
        (import_module("tablectl.rules.night.exchange"), "private_copy"),
        lambda _, state: state,
        checks.no_night_is_changed,
    ),
    "undo keeps the ledger line": ((reports, "_take_back"), lambda *_: None, checks.undo_restores_the_view),
    "the time is not stored": (
        (stored_night, "decode"),
        lambda real, *args: (read := real(*args)) and replace(read, now=0),
        checks.the_journal_reopens,
    ),
    "a prompt hints at a card": ((prompts, "prompt"), _hint, checks.hidden_cards_change_nothing),
    "a refusal names a card": (
        (scanning, "_check_not_out"),
        lambda _, hand, card, proving: _refuse(card) if card < "3" else None,
        checks.hidden_cards_change_nothing,
    ),
    "keys can probe": ((piles, "_drop_hidden"), _refuse_a_hidden_clash, checks.hidden_cards_change_nothing),
    "every hand is face up": (
        (seen, "face_up"),
        lambda _, hand, player: hand.cards.piles[player.seat],
        checks.cards_turn_up_only_when_due,
    ),
}


def _refuse(card):
    raise Refusal("card_already_out", f"{card} is out.")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(monkeypatch, fault):
    (module, name), faulty, check = FAULTS[fault]
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: faulty(real, *args))
    with pytest.raises(AssertionError):
        for seed in SEEDS:
            check(list(islice(play(seed, length=100), 300)))


def test_a_dead_end_is_caught(monkeypatch):
    monkeypatch.setitem(poker._RULES, c.Pass, lambda *_: None)
    with pytest.raises(AssertionError, match="stuck"):
        checks.the_next_hand_can_be_reached(list(islice(play(5, mistakes=0, game=("anaconda", False)), 30)))


def test_an_exception_in_a_rule_escapes(monkeypatch):
    monkeypatch.setitem(poker._RULES, c.Kill, lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        for seed in SEEDS:
            list(play(seed))
