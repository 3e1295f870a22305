"""Sharing a past hand's pots among other winners, from its public record, which has no hidden card."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.model.records import Half, HandRecord, PaidPot, Payment
from tablectl.rules.poker import contradiction, pots
from tablectl.rules.poker.calling import house_game
from tablectl.rules.poker.hand import Cards, Hand, Player, Pot
from tablectl.rules.poker.positions import Positions
from tablectl.rules.poker.record import hand_name


def with_payments(record: HandRecord, payments: tuple[Payment, ...]) -> HandRecord:
    def won(paid: tuple[Payment, ...], seat: int) -> int:
        return sum(each.amount for each in paid if each.seat == seat)

    players = tuple(
        replace(each, ended_with=each.ended_with + won(payments, each.seat) - won(record.payments, each.seat))
        for each in record.players
    )
    return replace(record, players=players, payments=payments)


def reaward(
    record: HandRecord, house: House, number: int, paid: PaidPot, winners: Mapping[Half, Collection[int]]
) -> tuple[HandRecord, str]:
    """Gives pot `number`, or halves of it, to those seats. Also returns what shown cards say against it."""
    hand, pot = _as_seen(record, house), Pot(paid.amount, list(paid.seats), paid.amount)
    hand.pots = [pot] * (number + 1)
    if "" in winners:
        awards = pots.share(hand, number, winners[""], pot.amount)
    else:
        halves = {half: winners.get(half) or record.winners(number, half) for half in paid.halves}
        awards = [
            award
            for half, seats in halves.items()
            for award in pots.share(hand, number, seats, pots.half_of(hand, pot, half), half)
        ]
    # A board of a hi-lo game may have been shared unequally, so one that is not named stays as it was paid.
    kept = (
        set(paid.halves) - set(winners) if "run-twice" in record.departures and "" not in winners else set()
    )
    awards = [award for award in awards if award.half not in kept]
    shown_as = None if record.payments[0].pot_number is None else number
    payments = [each for each in record.payments if each.pot_number != shown_as or each.half in kept]
    payments += [Payment(a.seat, a.amount, shown_as, a.half, hand_name(hand, a)) for a in awards]
    contenders = [player for player in hand.players if player.seat in paid.seats]
    doubts = (contradiction.find(hand, number, contenders, seats, half) for half, seats in winners.items())
    return (
        with_payments(record, tuple(sorted(payments, key=lambda each: each.pot_number or 0))),
        next(filter(None, doubts), ""),
    )


def _as_seen(record: HandRecord, house: House) -> Hand:
    """Enough of the hand to judge the cards that were shown, and to place an odd chip."""
    game = house_game(house, record.game, "joker" in record.departures)
    game = replace(game, boards=len(record.boards))
    shown = {line.seat for line in record.lines if line.action == "show"}
    declared = {line.seat: line.action for line in record.lines if line.action in ("high", "low", "both")}
    players = [
        Player(p.seat, p.name, p.started_with, 0, shown=p.seat in shown, declared=declared.get(p.seat, ""))
        for p in record.players
    ]
    cards = Cards({player.seat: list(player.cards) for player in record.players})
    positions = Positions(record.button, record.button, record.button)
    hand = Hand(record.number, game, record.blinds, record.chip, positions, players, cards)
    hand.stage, hand.street = "paid", len(game.streets) - 1
    cards.piles |= {pile: list(board) for pile, board in zip(hand.boards, record.boards, strict=True)}
    return hand
