"""What must hold of a night of blackjack, beyond `checks`."""

from itertools import count
from random import Random

from msgspec.structs import replace

from tablectl.model import commands as c
from tablectl.model.card import DECK, UNKNOWN, Scan
from tablectl.rules.blackjack.totals import VALUES
from tablectl.storage import backup
from tests.rules.properties import checks, night_checks
from tests.support.random_play import attempt


def face_down_cards_change_nothing(moves):
    """Each hand is played again with other cards in the hole and on split aces, for as long as they are down.

    The other hole card gives the same answer to the peek.
    """
    rng, start, hidden = Random(len(moves)), None, {}
    for index, move in enumerate([*moves, None]):
        if move is None or isinstance(move.taken, c.NewHand) or _gives_way(move):
            if start is not None and hidden:
                _play_twin(moves[start:index], hidden, start)
            start, hidden = index if move and isinstance(move.taken, c.NewHand) else None, {}
        elif start is not None and isinstance(move.taken, c.Scans):
            hidden |= {(index, n): card for n, card in _other_cards(rng, move)}


def _hand(night):
    contest = night.table.state.contest
    return contest and contest.hand


def _gives_way(move):
    """The hole card is turned, or the dealer says that cards are not where the box had them."""
    hand, before = _hand(move.after), _hand(move.before)
    if not hand or not before or hand.turned or move.after.current != move.before.current:
        return True
    fewer = sum(d.what == "card" for d in hand.log) < sum(d.what == "card" for d in before.log)
    split_undone = before.holding and not hand.holding and getattr(move.taken, "move", "") != "split"
    return fewer or split_undone or isinstance(move.taken, c.Hole | c.Board)


def _other_cards(rng, move):
    before, hand, scans = _hand(move.before), _hand(move.after), move.taken.scans
    if hand.blind or move.before.table.state.contest.shoe.burn_due:
        return
    if not before.dealer and hand.dealer and UNKNOWN not in hand.dealer:
        up = VALUES[hand.dealer[0]]
        makes_21 = [card for card in DECK if {up, VALUES[card]} == {1, 10}]
        others = [card for card in DECK if (card in makes_21) == (hand.dealer[1] in makes_21)]
        yield hand.cards_in_deal - 1 - len(before.waiting), rng.choice(others)
    elif len(scans) == 1 and scans[0].card != UNKNOWN and _on_aces(hand) > _on_aces(before):
        yield 0, rng.choice(DECK)


def _on_aces(hand):
    return sum(down for player in hand.players for _, down in player.dealt)


def _play_twin(moves, hidden, start):
    twin = moves[0].before
    for index, move in zip(count(start), moves):
        command = move.command
        if isinstance(command, c.Scans):
            scans = (Scan(hidden.get((index, n), s.card), s.tag) for n, s in enumerate(command.scans))
            command = replace(command, scans=tuple(scans))
        other = attempt(twin, command)
        assert checks.public_bytes(other) == checks.public_bytes(move), move.command
        assert _backup(other.after) == _backup(move.after), move.command
        twin = other.after


def _backup(night):
    return backup.encode(backup.Backup(backup.Origin("id", "2027-01-01"), night, ()))


def a_playoff_gives_the_stacks_back(moves):
    for move in moves:
        was, now = move.before.table.state.contest, move.after.table.state.contest
        if was and now and was.playoff and not now.playoff and isinstance(move.taken, c.HandCommand):
            seats, before = move.after.table.state.seats, move.before.table.state.seats
            for number, chips in was.playoff.stacks.items():
                if number in seats and seats[number].name == before[number].name:
                    assert seats[number].stack == chips, move.command


MONEY = [checks.chips_match_the_ledger, night_checks.places_are_a_ranking, a_playoff_gives_the_stacks_back]
IN_MEMORY = [
    *MONEY,
    checks.no_night_is_changed,
    checks.undo_restores_the_view,
    face_down_cards_change_nothing,
    checks.the_next_hand_can_be_reached,
]
