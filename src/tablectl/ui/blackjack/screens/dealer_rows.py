"""A blackjack hand on the dealer's screen: whose turn, what they may do, and what to pay."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView, InsuranceView, SpotView
from tablectl.model.keys import Key
from tablectl.model.views import TableView, TurnView
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import card_row, dealer_hand, faces, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.dealer_hand import Row
from tablectl.ui.screens.rect import Rect

_MOVES = {Key.CALL: "hit", Key.CHECK: "stand", Key.MAX: "double", Key.DRAW: "split", Key.FOLD: "surrender"}


class _Payment(NamedTuple):
    bet: SpotView | InsuranceView
    net: int


def status(table: TableView, game: BlackjackView) -> str:
    if game.over or not words.counts_chips(table):
        return phrases.stage(game) + " over" * game.over
    hand = phrases.hand(game) if table.in_hand else f"Next: {phrases.hand(game).lower()}"
    return words.joined(hand, f"Minimum {say(phrases.minimum(table, game))}")


def leaves_room_for_stacks(game: BlackjackView) -> bool:
    """Whether to show the stacks. A long list of payments matters more, and the wall has them."""
    return sum(bool(spot.net) for spot in game.spots) < 5


def rows(table: TableView, box: Rect) -> Iterator[Row]:
    game = table.blackjack
    assert game
    if game.puts_out and words.counts_chips(table):
        text = "ELIMINATION HAND" if table.in_hand else "NEXT: ELIMINATION HAND"
        yield 36, partial(_banner, text=text, ink=theme.WHITE, ground=theme.RED)
    if table.turn and table.phase == "wagering":
        yield 132, partial(_bet, table=table, turn=table.turn)
    elif acting := next((spot for spot in game.spots if spot.acting and not game.blind), None):
        yield 66 + 60 * bool(game.may), partial(_turn, spot=acting, game=game)
    yield from dealer_hand.messages(table, busy=bool(table.turn or game.spots))
    if game.spots and (phrases.shown(table.board) or game.dealer_says):
        yield 52, partial(_dealer, table=table, game=game)
    naturals = [str(s.seat) for s in game.spots if s.says == "Blackjack" and s.seat in game.may_insure]
    if naturals:
        yield 28, partial(dealer_hand.line, text=f"May take even money: seat {', '.join(naturals)}")
    if insured := [f"seat {bet.seat} for {say(bet.bet)}" for bet in game.insurance if bet.net is None]:
        for start in range(0, len(insured), 2):
            yield 28, partial(dealer_hand.line, text=f"Insured: {', '.join(insured[start : start + 2])}")
    yield from _payment_rows(table, game, box)
    left = "" if game.cards_left is None else f"{game.cards_left} cards left"
    if game.burn_due or game.shuffle_due:
        due = (
            "BURN ONE CARD"
            if game.burn_due
            else "SHUFFLE AFTER THIS HAND"
            if table.in_hand
            else "SHUFFLE NOW"
        )
        yield 34, partial(_banner, text=words.joined(due, left), ink=theme.INK, ground=theme.AMBER)
    elif left:
        yield 24, partial(dealer_hand.line, text=f"{left} in the shoe")


def _payment_rows(table: TableView, game: BlackjackView, box: Rect) -> Iterator[Row]:
    """Who is paid what. Cards and pushes get rows only while the dealer checks them."""
    bets: list[SpotView | InsuranceView] = [*game.spots, *game.insurance]
    settled = [
        _Payment(bet, bet.net) for bet in sorted(bets, key=lambda bet: bet.seat) if bet.net is not None
    ]
    checking = table.phase == "confirm"
    # A scanned hand was paid before OK. A keyed one ends at its last result, with chips still to move.
    paid = not table.in_hand and bool(phrases.shown(table.board)) and not game.hole_face_down
    payments = [payment for payment in settled if payment.net or checking]
    abreast = 2 if len(payments) > (4 if box.w > box.h * 1.2 else 8) else 1
    for start in range(0, len(payments), abreast):
        some = payments[start : start + abreast]
        yield 54, partial(_payments, payments=some, abreast=abreast, with_cards=checking, paid=paid)
    if pushes := dict.fromkeys(str(bet.seat) for bet, net in settled if not net and not checking):
        yield 28, partial(dealer_hand.line, text=f"Push: seat{'s' * (len(pushes) > 1)} {', '.join(pushes)}")


def _banner(canvas: Canvas, box: Rect, text: str, ink: theme.Colour, ground: theme.Colour) -> None:
    canvas.tag(text, box, box.h * 0.7, ink, ground, 8)


def _bet(canvas: Canvas, box: Rect, table: TableView, turn: TurnView) -> None:
    canvas.fill(box, theme.WHITE, 10)
    who, figures = box.inset(14, 6).split_top(54)
    dealer_hand.who(
        canvas, who, f"Seat {turn.seat}", next(s.name for s in table.seats if s.seat == turn.seat)
    )
    limits = ("AT LEAST", turn.min_raise_to), ("ALL IN", turn.max_raise_to)
    for (label, amount), cell in zip(limits, figures.columns(2, 16), strict=True):
        dealer_hand.figure(canvas, cell, label, say(amount or 0))


def _turn(canvas: Canvas, box: Rect, spot: SpotView, game: BlackjackView) -> None:
    canvas.fill(box, theme.WHITE, 10)
    who, keys = box.inset(14, 6).split_top(54, 4)
    own = [each.acting for each in game.spots if each.seat == spot.seat]
    taken = canvas.text(phrases.total(spot), who, 42, theme.INK, "right")
    who = who._replace(w=who.w - taken - 12)
    if cards := phrases.shown(spot.cards):
        who, row = who.split_left(who.w - min(150, 42 * len(cards)) - 8, 8)
        canvas.fill(row, theme.RAISED, 6)
        card_row.fan(canvas, row.inset(3, 3), cards)
    name = f"{words.ordinal(own.index(True) + 1)} of {len(own)}" if own[1:] else spot.name
    dealer_hand.who(canvas, who, f"Seat {spot.seat}", name)
    if not game.may:
        return
    for (key, move), cell in zip(_MOVES.items(), keys.columns(len(_MOVES), 5), strict=True):
        # Each move keeps its place, and one that is not allowed leaves a gap.
        if move == "hit" or move in game.may:
            canvas.fill(cell, theme.RAISED, 8)
            most = say(game.most_double) if move == "double" else ""
            canvas.text(move.title(), cell.inset(4).band(4, 26), 24, align="centre")
            canvas.text(f"{key.value} {most}", cell.inset(4).band(31, 20), 17, theme.GOLD, "centre")


def _dealer(canvas: Canvas, box: Rect, table: TableView, game: BlackjackView) -> None:
    hand, call = box.split_left(box.w * 0.54, 10)
    if cards := phrases.shown(table.board):
        cards += (faces.BACK,) * game.hole_face_down
        row, points = hand.split_left(min(hand.w - 130, 42 * len(cards)), 10)
        card_row.fan(canvas, row, cards)
        canvas.text(f"Dealer {game.dealer_total or ''}", points, 30)
    if game.dealer_says:
        ground = {"Blackjack": theme.CORAL, "Dealer draws": theme.SKY}.get(game.dealer_says, theme.GREEN)
        canvas.tag(game.dealer_says.upper(), call, 30, theme.INK, ground, 8)


def _payments(
    canvas: Canvas, box: Rect, payments: list[_Payment], abreast: int, with_cards: bool, paid: bool
) -> None:
    for (bet, net), cell in zip(payments, box.columns(abreast, 8), strict=False):
        canvas.fill(cell, theme.mix(theme.PANEL, theme.GOLD, 0.18) if net > 0 else theme.PANEL, 8)
        inner, what = cell.inset(8, 2), "Insurance"
        if isinstance(bet, SpotView):
            what = " ".join(filter(None, (phrases.total(bet), bet.says)))
            if with_cards and (cards := phrases.shown(bet.cards)):
                row, inner = inner.split_left(min(130, cell.w * 0.22), 8)
                card_row.fan(canvas, row.inset(0, 2), cards)
        upper, lower = inner.split_top(27, 2)
        pay, take = ("Paid", "Took") if paid else ("Pay", "Take")
        action = f"{pay if net > 0 else take} {say(abs(net))}" if net else "Push"
        colour = theme.GOLD if net > 0 else theme.CORAL if net else theme.SOFT
        taken = canvas.text(action, upper.split_left(upper.w * 0.3)[1], 26, colour, "right")
        canvas.text(f"{bet.seat}  {bet.name}", upper._replace(w=upper.w - taken - 10), 22, least=0.8)
        taken = canvas.text(phrases.chips(bet.paid_in), lower, 21, align="right", least=0.4)
        if lower.w - taken > 70:
            canvas.text(what, lower._replace(w=lower.w - taken - 10), 18, theme.SOFT, bold=False)
