"""What must hold of any night. Each check takes the moves of one, from `random_play.play`."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import json, msgpack
from msgspec.structs import replace

from tablectl.files.state_json import state_json
from tablectl.model import commands as c
from tablectl.model.card import UNKNOWN
from tablectl.model.events import HandStarted, Supplied
from tablectl.model.refusal import Refusal
from tablectl.rules.floor.ledger import THE_HOUSE
from tablectl.rules.link.messages import LedgerLine, Retraction
from tablectl.rules.night import public_view
from tablectl.rules.poker import seen
from tablectl.rules.table.step import history
from tablectl.runtime.session import Session
from tablectl.storage import stored_night
from tablectl.ui.overlay import overlay_frame
from tests.support.careful_dealer import cards_out, scan_of, sensible
from tests.support.random_play import MOST_MOVES_IN_A_HAND, attempt


def chips_match_the_ledger(moves):
    for move in moves:
        night = move.after
        for number, table in night.tables.items():
            if table is move.before.tables.get(number) and night.floor is move.before.floor:
                continue
            view = move.view if number == night.current else _view_of(night, number)
            stacks = [seat.stack for seat in view.table.seats]
            record = night.floor.tables.get(number)
            assert min([*stacks, view.table.pot, table.state.loose]) >= 0, move.command
            total = sum(stacks) + view.table.pot + table.state.loose
            assert total == (record.chips if record else 0), move.command
        seated = {seat.name: n for n, table in night.tables.items() for seat in table.state.seats.values()}
        seated |= {
            night.floor.name(each.player): each.table for each in night.floor.directives.moves.values()
        }
        assert move.view.event.tables == seated, move.command


def prizes_sum_to_the_pool(moves):
    for move in moves:
        if (event := move.view.event).finished and event.format == "tournament":
            floor = move.after.floor
            sold = [each for each in floor.money.values() if floor.roster[each.player].fate != "refunded"]
            pool = sum(each.amount - each.fee for each in sold)
            assert sum(place.prize for place in event.places) == pool * bool(event.places)


def ledger_lines(move):
    """Each with the chips that it adds, which an undo takes away."""
    signed = [(event.fact, -1) if isinstance(event, Retraction) else (event, 1) for event in move.events]
    return [(line, sign * line.chips) for line, sign in signed if isinstance(line, LedgerLine)]


def the_cash_ledger_balances(moves):
    """Between hands, only a corrected count can leave a gap. The payments settle the rest."""
    if moves[0].before.house.format != "cash":
        return
    corrections = 0
    for move in moves:
        corrections += sum(chips for line, chips in ledger_lines(move) if line.reason == "count")
        if not any(table.state.in_play for table in move.after.tables.values()):
            ledger = move.view.event.ledger
            assert sum(each.net for each in ledger.accounts) + ledger.rake + ledger.tips == corrections, (
                move.command
            )
            assert ledger.gap == corrections, move.command
            assert sum(each.bounties for each in ledger.accounts) == 0, move.command
    assert moves[-1].view.event.finished
    ledger = moves[-1].view.event.ledger
    left = Counter({each.name: each.net for each in ledger.accounts} | {THE_HOUSE: ledger.rake + ledger.tips})
    for payment in ledger.payments:
        assert payment.amount > 0
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
    assert sum(map(abs, left.values())) == abs(corrections)


def no_night_is_changed(moves):
    """Each command is taken again from a fresh copy, since `play` would already have spoilt the first."""
    night = msgpack.decode(msgpack.encode(moves[0].before), type=type(moves[0].before))
    for move in moves:
        before = msgpack.encode(night)
        after = attempt(night, move.command).after
        assert msgpack.encode(night) == before, move.command
        night = after
    assert night == moves[-1].after


def undo_restores_the_view(moves):
    """Every unbroken run of keys is taken back, one key at a time."""
    run = []
    for move in moves:
        if move.refusal:
            continue
        if not _is_key(move) or _starts_a_hand(move):
            _unwind(run)
            run = []
        if _is_key(move):
            run.append(move)
    _unwind(run)


def _is_key(move):
    command = move.taken
    if isinstance(command, (c.Scans, c.Sense, c.Undo, c.Antennas, c.ConfirmShowdowns)) or getattr(
        command, "held", False
    ):
        return False
    if _uses_readings(move):
        return False
    if move.after.floor.directives.moves != move.before.floor.directives.moves or not move.after.table.steps:
        # Neither end of a move can be undone.
        return False
    if move.after.table.steps[-1].desk or move.after.table.keys == move.before.table.keys:
        # What the desk did, or the floor, is not the dealer's to undo.
        return False
    if move.after.table.state is move.before.table.state:
        # A name found its player at another table, whose key it is.
        return False
    return isinstance(command, c.TableCommand) and not move.after.floor.directives.finished


def _starts_a_hand(move):
    return isinstance(move.taken, c.NewHand) or any(isinstance(each, HandStarted) for each in move.events)


def _uses_readings(move):
    """An undo does not bring back a deal that was waiting, a fold that was held, or a proof (A5)."""
    hand = move.before.table.state.in_play
    return move.before.table.waiting or (hand and hand.leads and (hand.held_folds or hand.cards.proved))


def what_was_supplied_is_undone(moves):
    """A5: the chips go back where they were, and the same readings supply nothing again."""
    for move in moves:
        if _starts_a_hand(move) or not any(isinstance(each, Supplied) for each in move.events):
            continue
        if move.after.floor.directives.moves != move.before.floor.directives.moves:
            continue
        undone = move
        for _ in move.after.table.steps[len(move.before.table.steps) :]:
            undone = attempt(undone.after, c.Undo())
            assert not undone.refusal, (move.command, undone.refusal)
            assert not any(isinstance(each, Supplied) for each in undone.events), move.command
        assert _chips(undone.view) == _chips(public_view(move.before)), move.command


def _chips(view):
    return view.table.pot, [(seat.seat, seat.stack, seat.bet, seat.status) for seat in view.table.seats]


def _unwind(run):
    night = run[-1].after if run else None
    for move in reversed(run):
        undone = attempt(night, c.Undo())
        assert not undone.refusal, (move.command, undone.refusal)
        assert _undoable(undone.view) == _undoable(public_view(move.before)), move.command
        night = undone.after


def _undoable(view):
    """An undo is itself read back and announced, and it stops the shot clock."""
    return replace(view, table=replace(view.table, echo="", announcement="", shot_clock_seconds=None))


def the_journal_reopens(moves, every=17):
    with TemporaryDirectory() as folder:
        with Session(Path(folder)) as session:
            session.open_house(moves[0].before.house)
        for start in range(0, len(moves), every):
            with Session(Path(folder)) as session:
                assert session.night == _as_stored(moves[start].before)
                # Only a hand that no undo can reach is stored without its cards, and it may yet be shown.
                session.night = moves[start].before
                for move in moves[start : start + every]:
                    try:
                        session.submit(move.command)
                    except Refusal as refusal:
                        assert move.refusal and move.refusal.code == refusal.code
        with Session(Path(folder)) as session:
            assert session.night == _as_stored(moves[-1].after)


def _as_stored(night):
    stored = stored_night.decode(stored_night.NightEncoder().encode(night), "memory")
    assert replace(stored, tables={}) == replace(night, tables={})
    for number, table in night.tables.items():
        kept = stored.tables[number]
        assert public_view(stored, number) == public_view(night, number)
        assert [history(replace(kept, state=step.before)) for step in kept.steps[:1]] == [
            history(replace(table, state=step.before)) for step in table.steps[:1]
        ]
        for one, other in zip(kept.steps, table.steps, strict=True):
            assert one == other or not other.before.in_play or table.directives.finished
        assert kept.state == table.state or not table.state.in_play
    return stored


def hidden_cards_change_nothing(moves):
    """Each hand is played again with other hidden cards: whole, and to a point where more are still hidden.

    The same card scanned twice is so in both plays, so that exception needs no allowance here.
    """
    rng = Random(len(moves))
    for hand in hands(moves):
        for part in (hand, hand[: rng.randint(1, len(hand))]):
            table = part[0].after.current
            public = {card for move in part for card in _face_up(_view_of(move.after, table))}
            public.update(*(_dealt_up_to_dead_hands(move.after.tables[table].state.hand) for move in part))
            hidden = [card for card in part[0].after.table.state.hand.game.deck if card not in public]
            swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
            twin = part[0].before
            waiting = tuple(_swapped(reading, swap) for reading in twin.table.waiting)
            twin = twin.with_table(replace(twin.table, waiting=waiting))
            for move in part:
                other = attempt(twin, _swapped(move.command, swap) if twin.current == table else move.command)
                assert public_bytes(other) == public_bytes(move), move.command
                twin = other.after
            if twin.current == table:
                _probe(rng, part[-1], twin)


def _dealt_up_to_dead_hands(hand):
    """An absent stud player's door card lay face up, though only the history has a place for it."""
    dead = [player for player in hand.players if player.folded] if hand and hand.game.is_stud else []
    return [card for player in dead for card in seen.up_cards(hand, player)]


def _probe(rng, move, twin):
    """Keying a card must not tell whether somebody holds it."""
    held, table = cards_out(move.after), move.view.table
    seat = rng.choice(table.seats).seat if table.seats else 1
    for size, key in (
        (table.hand_size, lambda cards: c.Hole(seat, cards)),
        (table.hand_size, lambda cards: c.Force(c.Show(seat, cards))),
        (table.board_due, c.Board),
        (1, lambda cards: c.UpCards(seat, cards)),
        (len(table.live), c.Roll),
    ):
        if 0 < size <= len(held):
            probe = key(tuple(rng.sample(held, size)))
            assert public_bytes(attempt(move.after, probe)) == public_bytes(attempt(twin, probe)), probe


def cards_turn_up_only_when_due(moves):
    """The check above takes the view's word for what is face up. This one does not."""
    for hand in hands(moves):
        table, shown, kept = hand[0].after.current, set(), Counter()
        for move in hand:
            if move.after.current != table:
                continue
            view = move.view.table
            if isinstance(show := move.taken, c.Show):
                shown |= {seat.seat for seat in view.seats if show.who in (None, seat.seat, seat.name)}
            if isinstance(move.taken, c.Exposed) and move.taken.keep:
                kept.update(seat.seat for seat in view.seats if move.taken.who in (seat.seat, seat.name))
            if (state := move.after.table.state.hand) is None:
                continue
            streets = state.game.streets[: None if state.stage == "showdown" else state.street + 1]
            due = sum(street.up + (street.task == "rolling") for street in streets)
            for seat in view.seats:
                if seat.seat not in shown:
                    up = set(seat.face_up) - {UNKNOWN}
                    assert len(up) <= due + kept[seat.seat], move.command
                    if up and state.game.is_stud and not kept[seat.seat]:
                        pile = state.cards.piles[seat.seat]
                        assert not up & {*pile[:2], *pile[6:]}, move.command
            board_due = sum(street.board for street in streets)
            assert max(len(view.board), len(view.board2)) <= board_due, move.command
            faces = [card for card in _face_up(move.view) if card != UNKNOWN]
            assert len(faces) == len(set(faces)), move.command


def the_next_hand_can_be_reached(moves, every=61):
    """By ordinary play alone: with no undo, misdeal or abandon, and no ruling within a hand."""
    rng = Random(len(moves))
    for start in moves[::-every]:
        move = start
        if move.after.floor.directives.finished or (move.view.table.blackjack and move.view.event.finished):
            continue
        for _ in range(MOST_MOVES_IN_A_HAND):
            move = attempt(move.after, sensible(rng, move.after, move.view))
            if isinstance(move.taken, c.NewHand) or (move.view.table.blackjack and move.view.event.finished):
                break
        else:
            raise AssertionError(f"stuck after {start.command}: {move.command}, {move.refusal}")


def hands(moves):
    """The moves of each tracked hand, until its table starts another or takes the start back."""
    for index, first in enumerate(moves):
        if any(isinstance(event, HandStarted) for event in first.events):
            table, hand = first.after.current, [first]
            for move in moves[index + 1 :]:
                again = _starts_a_hand(move) and move.after.current == table
                if again or not move.after.tables[table].steps:
                    break
                hand.append(move)
            yield hand


def _view_of(night, table):
    return public_view(replace(night, current=table))


def _face_up(view):
    return [
        *view.table.board,
        *view.table.board2[view.table.shared_cards or 0 :],
        *(card for seat in view.table.seats for card in seat.face_up),
    ]


def _swapped(command, swap):
    if isinstance(command, c.Force | c.Desk | c.At | c.Careful):
        return replace(command, command=_swapped(command.command, swap))
    if isinstance(command, c.Sense):
        card = swap.get(command.scan.card, command.scan.card)
        return c.Sense(command.place, scan_of(card), command.gone)
    if isinstance(command, c.Scans):
        return c.Scans(tuple(scan_of(swap.get(s.card, s.card), s.tag[-2:]) for s in command.scans))
    if isinstance(command, c.HandCommand) and hasattr(command, "cards"):
        return replace(command, cards=tuple(swap.get(card, card) for card in command.cards))
    return command


def public_bytes(move):
    refusal = move.refusal and (move.refusal.code, move.refusal.message, move.refusal.policy)
    shown = move.view, state_json(move.view), overlay_frame(move.view)
    return json.encode([*shown, refusal, move.echo, move.events])


MONEY = [chips_match_the_ledger, prizes_sum_to_the_pool, the_cash_ledger_balances]
IN_MEMORY = [
    *MONEY,
    no_night_is_changed,
    undo_restores_the_view,
    what_was_supplied_is_undone,
    hidden_cards_change_nothing,
    cards_turn_up_only_when_due,
    the_next_hand_can_be_reached,
]
