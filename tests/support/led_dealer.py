"""What an untidy dealer might do next while the cards lead. Like `careful_dealer`, it needs no memory."""

from tablectl.model import commands as c
from tablectl.model.card import UNKNOWN
from tablectl.rules.poker import dealing, proof
from tablectl.rules.poker.hand import BURNS
from tests.support.careful_dealer import scan_of, sensible, unseen


def opening(rng):
    """A script's table, or a live one with or without a muck antenna."""
    live = [c.Antennas(rng.random() < 0.8), c.ConfirmShowdowns(True)]
    return [c.Track("cards"), c.Lead("cards"), *live * (rng.random() < 0.7)]


def led(rng, night, view):
    """One or more commands."""
    table, hand = view.table, night.table.state.in_play
    plain = sensible(rng, night, view)
    if not table.cards_lead:
        return [plain]
    if not hand:
        starts = isinstance(plain, c.NewHand) and table.next_game and rng.random() < 0.5
        return _start(rng, night, table) if starts else [plain]
    if not hand.cards.dealt and table.scans_expected and not hand.cards.sensed:
        return [_scans(unseen(rng, night, table.scans_expected - table.scans_seen))]
    if table.fold_waits and rng.random() < 0.7:
        return [c.Pay()]
    if table.scans_seen < table.scans_expected or rng.random() < 0.25:
        return [plain]
    gestures = {"betting": _while_betting, "confirm": _at_the_payment}
    return (table.phase in gestures and gestures[table.phase](rng, night, table)) or [plain]


def _scans(cards):
    return c.Scans(tuple(map(scan_of, cards)))


def _at(place, cards, gone=False):
    return [c.Sense(place, scan_of(card), gone) for card in cards if card != UNKNOWN]


def _start(rng, night, table):
    waiting = [each.scans[0].card for each in night.table.waiting if isinstance(each, c.Scans)]
    cards = [card for card in unseen(rng, night, 24) if card not in waiting]
    count = max(1, 2 * len(table.seats) - len(waiting))
    return [_scans(cards[: count // 2]), _scans(cards[count // 2 : count])]


def _while_betting(rng, night, table):
    hand, luck = night.table.state.hand, rng.random()
    if luck < 0.3:
        cards = hand.held(hand.whose_turn() if rng.random() < 0.6 else rng.choice(hand.live))
        dragged = _at(rng.choice(["board", rng.choice(hand.live).seat]), cards[:1]) * (rng.random() < 0.2)
        return [*dragged, *_at("muck", cards[: rng.choice([1, 2, 2, 7])])]
    if luck < 0.36:
        return [c.Folded(rng.choice(hand.live).seat)]
    if luck < 0.45:
        return _at("board", table.board) + _at("muck", hand.cards.piles[BURNS])
    if hand.street + 1 >= hand.game.deals:
        return [c.Show()] * (not hand.bet)
    if hand.cards.waiting:
        return []
    staying = [player.seat for player in hand.live if player.seat not in hand.held_folds]
    street = _scans(unseen(rng, night, len(dealing.slots(hand, hand.street + 1, staying))))
    # A raise that is keyed after the next card.
    return [street, *[c.Undo(), c.Act("bet")] * (rng.random() < 0.15)]


def _at_the_payment(rng, night, table):
    hand, paid = night.table.state.hand, {award.seat for award in table.awards}
    won, lost = ([hand.held(p) for p in hand.live if (p.seat in paid) == wins] for wins in (True, False))
    if rng.random() < 0.5:
        passed = [card for cards in won for card in cards] + [cards[0] for cards in lost]
        return [_scans(passed), c.Wait(proof.PAUSE)]
    swept = [card for cards in lost + won * (rng.random() < 0.3) for card in cards]
    return [*_at("muck", swept), c.Careful(c.Pay())]
