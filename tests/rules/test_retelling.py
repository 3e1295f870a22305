"""A replay is checked against what the wall showed as the hand was played."""

from pathlib import Path

import pytest

from tablectl.files.script import parse_line
from tablectl.model.card import UNKNOWN
from tablectl.rules.poker.retelling import steps
from tests.support.game import Game, table

CASES = Path(__file__).parents[1] / "cases"
SCRIPTS = [*sorted(CASES.glob("games/*.txt")), CASES / "formats/run-it-twice.txt"]


def told(game):
    return steps(game.session.view().table.history[-1])


def face_up(step):
    return {card for cards in (*step.boards, *(s.cards for s in step.seats)) for card in cards} - {UNKNOWN}


@pytest.mark.parametrize("case", SCRIPTS, ids=lambda case: case.stem)
def test_no_step_is_ahead_of_the_wall_and_the_chips_add_up(case):
    first, *lines = (line for line in case.read_text().splitlines() if line and not line.startswith("#"))
    house = parse_line(first).name
    game, walls = Game(house=str(case.parent / house) if "." in house else house), {}
    for line in lines:
        was_in_hand = game.session.view().table.in_hand
        if game.attempt(line):
            continue
        wall, hand = game.session.view().table, game.session.night.table.state.hand
        if not hand:
            continue
        # Scripts may key a card late, so this is what was due face up, by the number of actions so far.
        due = walls.setdefault((hand.number, len(hand.log)), set())
        due |= {("board", n) for n in range(max(wall.board_due, len(wall.board)))}
        due |= {(seat.seat, n) for seat in wall.seats for n in seat.up_places}
        due |= {(each.seat, n) for each in hand.players if each.shown for n in range(7)}
        if not was_in_hand or hand.stage != "paid":
            continue
        record, replay = wall.history[-1], told(game)
        done = len(record.lines) - sum(step.seat is not None for step in replay)
        for step in replay:
            done += step.seat is not None
            upto = min(n for number, n in walls if number == record.number and n >= done)
            so_far = set().union(*(s for (h, n), s in walls.items() if h == record.number and n <= upto))
            piles = [("board", board) for board in step.boards]
            piles += [(each.seat, at.cards) for each, at in zip(record.players, step.seats, strict=True)]
            assert {(k, n) for k, cards in piles for n, c in enumerate(cards) if c != UNKNOWN} <= so_far, step
        seen = {*wall.board, *wall.board2, *(card for seat in wall.seats for card in seat.face_up)}
        assert face_up(replay[-1]) >= seen - {UNKNOWN}
        if len(hand.live) > 1:
            assert replay[-2].pot == record.pot + hand.removed


def test_a_bet_that_nobody_calls_goes_back_and_a_winner_shows_afterwards():
    game = table(1000, 1000, 1000).play("raise 150; fold; call; board 2c 7d 9h; bet 200; fold; show 2 As Ks")
    replay = told(game)
    assert [(step.text, step.pot // 100) for step in replay] == [
        ("The cards are dealt", 75),
        ("Cy raises to 150", 225),
        ("Ann folds", 225),
        ("Bob calls 100", 325),
        ("Flop", 325),
        ("Bob bets 200", 525),
        ("Cy folds", 525),
        ("Pot: Bob", 325),
        ("Bob shows", 325),
    ]
    assert [len(face_up(step)) for step in replay] == [0, 0, 0, 0, 3, 3, 3, 3, 5]
    assert [seat.stack // 100 for seat in replay[5].seats] == [975, 650, 850]


def test_a_card_that_was_rolled_appears_at_its_roll_whatever_order_the_hand_is_shown_in():
    game = table(50, 50, then="hand anaconda", blinds="", house="dealers-choice")
    game.play("check; check; pass; pass; pass")
    game.play(";".join(f"roll {cards}; check; check" for cards in ("5c 6d", "4s 4c", "3h 3s", "2d 2h")))
    replay = told(game.play("show 1 Ac 2d 3h 4s 5c; show 2 Ad 2h 3s 4c 6d"))
    second = next(step for step in replay if step.text == "Second roll")
    assert second.seats[0].cards == ("5c", "4s", "??", "??", "??")


def test_a_chop_has_no_winner():
    replay = told(table(100, 100, 100, blinds="", house="club").play("fold; chop"))
    assert [step.text for step in replay[-3:]] == ["Ann chops", "Bob chops", "The blinds go back"]
    assert [seat.stack for seat in replay[-1].seats] == [100_00] * 3
