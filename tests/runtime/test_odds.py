"""All-in odds, against brute force and known matchups, and on their way to the wall."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import permutations
from queue import SimpleQueue

import pytest
from msgspec.structs import replace

from tablectl.model.card import DECK
from tablectl.model.views import RaceView
from tablectl.rules.ranking.best_hand import best
from tablectl.runtime.box import TableBox
from tablectl.runtime.loop import LiveTable
from tablectl.runtime.odds import odds
from tablectl.runtime.odds_worker import OddsWorker
from tablectl.runtime.session import Session
from tablectl.sim.bench import Bench
from tablectl.ui.screens.display import Display
from tests.support.game_scenes import game_scenes
from tests.support.live import TIMEOUT, seat_three
from tests.support.scenes import vary


def race(hands, *boards, **game):
    hands, boards = [tuple(hand.split()) for hand in hands], tuple(tuple(b.split()) for b in boards)
    seen = {card for cards in (*hands, *boards) for card in cards}
    plain = RaceView(
        ranking="high", low="", from_hole=None, double_ace_flush=False, hands=tuple(enumerate(hands, 1)),
        boards=boards, hand_size=len(hands[0]), board_size=5, unseen=tuple(c for c in DECK if c not in seen),
    )  # fmt: skip
    return replace(plain, **game)


def brute_force(race):
    """Deals every order of the cards to come, to all hands and boards at once."""
    sizes = [(cards, race.hand_size) for _, cards in race.hands] + [(b, race.board_size) for b in race.boards]
    deals = list(permutations(race.unseen, sum(size - len(cards) for cards, size in sizes)))
    shares = dict.fromkeys(dict(race.hands), 0)
    for deal in map(iter, deals):
        piles = [[*cards, *(next(deal) for _ in range(size - len(cards)))] for cards, size in sizes]
        parts = [
            {s: r.strength for s in shares if (r := best(ranking, piles[s - 1], board, race.from_hole))}
            for board in piles[len(shares) :]
            for ranking in filter(None, (race.ranking, race.low))
        ]
        for part in (parts := [part for part in parts if part]):
            winners = [seat for seat in part if part[seat] == max(part.values())]
            for seat in winners:
                shares[seat] += 1 / len(winners) / len(parts) / len(deals)
    return shares


@pytest.mark.parametrize(
    "given",
    [
        race(["As Ks", "Ah Kd", "9c 8c"], "Qs Js 7c"),
        race(["Ac 2d Kh Ks", "Ad 2h Qc Jc"], "3c 8c Kd Ts", low="ace-to-five-8", from_hole=2),
        race(["Ac Ad 7h 6h", "Kc Qc Js Ts"], "2c 9c 8d 3s", "Ah Kd 5h 4s", from_hole=2),
        race(
            ["Ac 2d 3h 9s Kd Kc", "4c 5d 6h 8s Qd Jc"], "", ranking="ace-to-five", hand_size=7, board_size=0
        ),
        race(["joker 5d", "Ah Ad"], "6c 7s Kd 2h"),
    ],
    ids=["hold'em", "hi-lo", "two boards", "razz", "joker"],
)
def test_exact_odds_agree_with_brute_force(given):
    found = odds(given)
    assert found.exact and found.shares == pytest.approx(brute_force(given))
    assert sum(found.shares.values()) == pytest.approx(1)


def test_a_flush_draw_has_its_outs():
    # Nine spades, less the two that pair the board and fill the set.
    assert odds(race(["As 4s", "Kh Kd"], "Ks 9s 7c 2d")).shares[1] == pytest.approx(7 / 44)


def test_aces_against_kings_are_sampled_and_the_same_each_time():
    given = race(["As Ah", "Kd Kc"], "")
    found = odds(given)
    assert not found.exact and found.shares[1] == pytest.approx(0.8126, abs=0.015)
    odds.cache_clear()
    assert odds(given) == found


def test_there_are_no_odds_when_the_deck_cannot_finish():
    assert odds(race(["As Ah", "Kd Kc"], "", unseen=("2c", "3c"))) is None


def test_odds_go_only_with_their_own_race():
    first = replace(game_scenes()["race"], odds=None)
    slow, last = (vary(first, table={"race": race(["As Ah", "Kd Kc"], b)}) for b in ("", "Ks 2c 7d 9h"))
    ready = SimpleQueue()
    maker = OddsWorker(lambda: ready.put(None))
    thread = threading.Thread(target=maker.run)
    thread.start()
    try:
        maker.follow(first)
        ready.get(timeout=TIMEOUT)
        assert maker.added_to(first).odds == odds(first.race)
        maker.follow(slow)
        maker.follow(last)
        assert maker.added_to(slow).odds is None
        ready.get(timeout=TIMEOUT)
        assert maker.added_to(last).odds.shares[1] == pytest.approx(2 / 44)
    finally:
        maker.stop()
        thread.join()


def test_a_live_table_draws_the_odds(tmp_path):
    all_in = ("hand", "raise 1000", "call", "fold", "show 3 As 4s", "show 1 Kh Kd", "board Ks 9s 7c 2d")
    drawn = SimpleQueue()
    with Session(tmp_path) as session, Bench() as bench, ThreadPoolExecutor(1) as pool:
        box = TableBox(seat_three(session, *all_in), bench.settings, time.monotonic, random.Random(0))
        keymap = bench.settings.load_keymap()
        with closing(Display("both", False, (640, 360), keymap, False, False, True)) as display:
            table = LiveTable(box, bench.settings, display, bench.pin_factory)
            running = pool.submit(table.run, lambda scene: scene.odds and drawn.put(scene.odds))
            try:
                assert drawn.get(timeout=TIMEOUT).shares[3] == pytest.approx(7 / 44)
            finally:
                table.stop()
                running.result()
