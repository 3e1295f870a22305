"""What a careful dealer might do next. It needs no memory, so it can take over from any state.

A new game needs an entry in `SENSIBLE` for each phase that it adds.
"""

from collections import Counter

from tablectl.model import commands as c
from tablectl.model.card import DECK, UNKNOWN, Scan
from tablectl.rules.poker.games import GAMES
from tablectl.rules.poker.hand import BURNS, ROLLED
from tests.support import random_blackjack
from tests.support.random_houses import seat_player, some_stack


def sensible(rng, night, view):
    if view.table.blackjack:
        return random_blackjack.sensible(rng, night, view.table) or _seat_someone(rng, night, view)
    return _deal(rng, night, view.table) or SENSIBLE[view.table.phase](rng, night, view)


def scan_of(card, deck="01"):
    return Scan(card, card.encode().hex().upper() + deck)


def cards_out(night):
    """Every card that the box believes has left the deck, hidden or not."""
    if (hand := night.table.state.hand) is None:
        return []
    piled = [card for pile in hand.cards.piles.values() for card in pile]
    cards = dict.fromkeys((*piled, *(scan.card for scan in hand.cards.waiting)))
    return [card for card in cards if card != UNKNOWN]


def unseen(rng, night, count):
    """From the stub; when that runs out, from the burns and discards as well."""
    if (hand := night.table.state.hand) is None:
        return tuple(rng.sample(DECK, count))
    held = set(cards_out(night))
    for out in (held | set(hand.cards.tags), held - set(hand.cards.piles[BURNS]), ()):
        if len(left := [card for card in hand.game.deck if card not in out]) >= count:
            break
    return tuple(rng.sample(left, count))


def _deal(rng, night, table):
    """Each hand is dealt from a shoe, over antennas or unread, as its first card was."""
    hand, missing = night.table.state.in_play, table.scans_expected - table.scans_seen
    if not hand or not hand.scanning:
        return None
    cards = hand.cards
    if not cards.tags and (cards.dealt or cards.keyed or rng.random() < 0.1):
        return None
    if not cards.tags and table.turn and table.turn.may_straddle and rng.random() < 0.3:
        return c.Straddle(table.turn.seat)
    if (cards.sensed and not cards.placed and not cards.waiting) or (not cards.tags and rng.random() < 0.12):
        return _over_antennas(rng, night, table)
    if missing > 0:
        return c.Scans(tuple(map(scan_of, unseen(rng, night, rng.choice([1, missing, missing, missing])))))
    if any(player.drew for player in hand.players) and rng.random() < 0.15:
        return c.Scans(tuple(map(scan_of, unseen(rng, night, rng.randint(1, 3)))))
    return None


def _over_antennas(rng, night, table):
    hand = night.table.state.hand
    at = Counter(pile for pile, _ in hand.cards.sensed)
    places = [player.seat for player in hand.live if at[player.seat] < table.hand_size + player.drew]
    boards = zip(("board", "board2"), (table.board, table.board2), hand.boards, strict=False)
    places += [place for place, cards, _ in boards if len(cards) < table.board_due]
    if not places or rng.random() < 0.04:
        return None
    return c.Sense(rng.choice(places), scan_of(unseen(rng, night, 1)[0]))


def _seat_someone(rng, night, view):
    if any(move.table == night.current for move in night.floor.directives.moves.values()):
        return c.Arrive()
    if night.floor.decisions.called_off:
        return c.CallOff("")
    seat = rng.choice([n for n in range(1, night.house.seats + 1) if n not in night.table.state.seats])
    name = next(f"Late {n}" for n in range(1, 9999) if not night.floor.find(f"Late {n}"))
    player = seat_player(rng, night.house, seat, name)
    return c.Force(player) if view.table.blackjack else player


def _between_hands(rng, night, view):
    felt, house = night.table.state, night.house
    latecomer = house.features.ledger and len(felt.seats) < house.seats and rng.random() < 0.1
    if len(felt.seats) < 2 or latecomer:
        return _seat_someone(rng, night, view)
    if any(move.table == night.current and move.in_transit for move in night.floor.directives.moves.values()):
        return c.Arrive()
    if night.floor.directives.hand_for_hand:
        return c.HandForHand("off")
    if felt.tracking == "clock" or (felt.tracking != "cards" and rng.random() < 0.3):
        return c.Track("cards")
    if show := _show_to_score(rng, night, view.table):
        return show
    for seat in view.table.seats:
        if seat.away and rng.random() < 0.6:
            return c.Back(seat.seat)
        if seat.sitting_out == "No chips" and house.features.ledger:
            chip = night.floor.directives.chip
            return c.Rebuy(seat.seat, chip * (house.cash.least_rebuy // chip + rng.randint(1, 80)))
        if seat.sitting_out == "Sits out" and rng.random() < 0.3:
            return c.SitOut(seat.seat)
        if (not seat.counted or seat.sitting_out == "No chips") and rng.random() < 0.5:
            return c.CountStack(seat.seat, some_stack(rng, house))
        if seat.may_post and rng.random() < 0.5:
            return c.PostBlind(seat.seat)
    return _call_a_game(rng, night)


def _show_to_score(rng, night, table):
    hand = night.table.state.hand
    if not table.side_games or not hand or hand.stage != "paid" or rng.random() < 0.2:
        return None
    hidden = [player for player in hand.live if not player.shown]
    return _show(rng, night, hidden[0].seat) if hidden else None


def _call_a_game(rng, night):
    """Now and then one that the house does not play, by a ruling."""
    rules, felt = night.house.games, night.table.state
    name = rng.choice(list(GAMES) if rng.random() < 0.2 else rules.allowed)
    if felt.side_games and rng.random() < 0.35:
        name = "holdem"
    return call_of(rng, night, name, rng.random() < (0.5 if rules.joker else 0.1))


def call_of(rng, night, name, joker):
    rules = night.house.games
    amount = night.floor.directives.chip * rng.randint(1, 5) if name == "bomb" else None
    call = c.NewHand(name, joker, amount)
    return call if name in rules.allowed and joker <= rules.joker else c.Force(call)


def _bet(rng, night, view):
    table, hand, luck = view.table, night.table.state.hand, rng.random()
    turn = table.turn
    if table.opener_unknown and rng.random() < 0.7:
        seat = rng.choice([seat for seat in table.seats if seat.seat in table.live])
        blank = not seat.face_up and seat.up_places
        return c.UpCards(seat.seat, unseen(rng, night, len(seat.up_places))) if blank else c.Open(seat.seat)
    if turn.min_raise_to and luck < 0.04:
        return c.Act("bet", turn.max_raise_to)
    if turn.min_raise_to and luck < 0.15:
        return c.Act("bet", min(turn.min_raise_to + hand.chip * rng.randint(0, 6), turn.max_raise_to))
    if turn.to_call:
        # In every other hand nobody folds, or the deck would never run out.
        return c.Act("fold" if luck > 0.6 and hand.number % 2 == 0 and not turn.bringing_in else "call")
    return c.Rest("check") if luck > 0.5 else c.Act("check")


def _show(rng, night, seat):
    """By the box's word if it may know the hand, and otherwise keyed in round the cards that it does."""
    hand = night.table.state.hand
    held = hand.held(hand.player(seat))
    if (UNKNOWN not in held or hand.cards.sensed) and rng.random() < 0.8:
        return c.Show(seat)
    rolled = [
        card for card in hand.cards.piles.get(ROLLED + seat, ()) if card != UNKNOWN and card not in held
    ]
    fresh = iter((*rolled, *unseen(rng, night, len(held))))
    return c.Show(seat, tuple(next(fresh) if card == UNKNOWN else card for card in held))


def _show_down(rng, night, view):
    table = view.table
    if table.to_show and rng.random() < 0.95:
        return c.Muck(table.to_show[0]) if rng.random() < 0.1 else _show(rng, night, table.to_show[0])
    for second, board in enumerate((table.board, table.board2)[: 1 + ("board2" in table.halves)]):
        if (len(board) < table.board_due or UNKNOWN in board) and rng.random() < 0.8:
            return c.Board(unseen(rng, night, table.board_due), bool(second))
    pot = table.pots[0]
    winners = rng.sample(pot.seats, min(len(pot.seats), rng.choice([1, 1, 2, 3])))
    return c.Winner(tuple(winners), rng.choice(["", *pot.halves]))


def _roll(rng, night, view):
    return c.Roll(unseen(rng, night, len(view.table.live)) if rng.random() < 0.7 else ())


SENSIBLE = {
    "seating": _seat_someone,
    "ready": _between_hands,
    "finished": _between_hands,
    "break": lambda *_: c.SetTimeLeft(0),
    "betting": _bet,
    "drawing": lambda rng, _, view: c.Draw(rng.randint(0, view.table.hand_size)),
    "passing": lambda *_: c.Pass(),
    "rolling": _roll,
    "declaring": lambda rng, *_: c.Declare(rng.choice(["high", "high", "low", "low", "both"])),
    "showdown": _show_down,
    "confirm": lambda *_: c.Pay(),
}
