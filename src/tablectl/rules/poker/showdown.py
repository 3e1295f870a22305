"""Paying the pots, by the cards or on the dealer's word (S15-S17)."""

from tablectl.model.amounts import round_down, say
from tablectl.model.commands import Pay, Winner
from tablectl.model.events import HandEnded, Paid
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import contradiction, cross_checks, dealing, judging, pots, proof
from tablectl.rules.poker.hand import Award, Hand, Player, list_seats


def order(hand: Hand) -> list[Player]:
    """S17: those yet to show, from the last aggressor or else from the button's left."""
    return [player for player in hand.starting_at(hand.aggressor) if not player.folded and not player.shown]


def verdict(hand: Hand) -> list[Award] | None:
    """How the unpaid pots are won by the cards, once enough of them are face up."""
    if hand.stage != "showdown" or cross_checks.board_disagrees(hand):
        return None
    awards: list[Award] = []
    for number, contenders in _unpaid(hand):
        pot = hand.pots[number]
        if len(contenders) == 1:
            awards.append(Award(number, contenders[0].seat, pot.left))
            continue
        if not all(judging.can_judge(hand, player) for player in contenders):
            return None
        best = judging.winners(hand, contenders)
        open_halves = {half: seats for half, seats in best.items() if half not in pot.paid} or best
        for half, seats in open_halves.items():
            amount = pots.half_of(hand, pot, half) if len(open_halves) > 1 else pot.left
            lows = judging.low_winners(hand, contenders, half)
            for_low = round_down(amount // 2, hand.chip) if lows else 0
            awards += pots.share(hand, number, seats, amount - for_low, half)
            awards += pots.share(hand, number, lows, for_low, half) if for_low else []
    return awards


def settle(hand: Hand, context: RuleContext) -> None:
    if hand.stage != "showdown":
        return
    if all(len(contenders) == 1 for _, contenders in _unpaid(hand)):
        pay_uncontested(hand, context)
    elif not hand.confirm and (awards := verdict(hand)):
        _hand_over(hand, awards, context)


def pay_uncontested(hand: Hand, context: RuleContext) -> None:
    alone = [(number, contenders[0]) for number, contenders in _unpaid(hand) if len(contenders) == 1]
    _hand_over(
        hand, [Award(number, player.seat, hand.pots[number].left) for number, player in alone], context
    )


def pay(hand: Hand, command: Pay, context: RuleContext) -> None:
    awards = verdict(hand)
    if awards is None:
        raise Refusal(
            "nothing_to_pay", "The cards do not decide it yet. Show every hand, or name the winner."
        )
    if hand.cards.disproved:
        said = "The cards that were passed over the reader are not the winning hand on the screen."
        context.ask("not_proved", f"{said} This would pay {payees(hand, awards)}.")
    elif hand.leads and not (hand.cards.proved and proof.is_complete(hand, awards)):
        said = cross_checks.muck_objects(hand, {each.seat for each in awards})
        if said:
            context.ask("winner_mucked", f"{said} This would pay {payees(hand, awards)}.")
    _hand_over(hand, awards, context)
    context.echo = f"The pot is paid to {payees(hand, awards)}"


def payees(hand: Hand, awards: list[Award]) -> str:
    return " and ".join(dict.fromkeys(hand.player(award.seat).name for award in awards))


def name_winner(hand: Hand, command: Winner, context: RuleContext) -> None:
    half, halves = command.half, hand.game.halves
    if hand.stage != "showdown":
        raise Refusal("betting_not_over", f"The betting is not over. {hand.waiting_for}")
    if half and half not in halves:
        fix = f"Its halves are {' and '.join(halves)}." if halves[0] else "Name just the winner."
        raise Refusal("no_such_half", f"This game's pot has no such half. {fix}")
    named = {hand.live_player(who).seat for who in command.who}
    unpaid = [(n, {p.seat for p in players}) for n, players in _unpaid(hand) if half not in hand.pots[n].paid]
    still_in = {seat for _, seats in unpaid for seat in seats}
    if not named or not named <= still_in:
        among = f"must be among {list_seats(sorted(still_in))}" if still_in else "is of the other half"
        raise Refusal("not_in_pot", f"The winner of what is left {among}.")
    awards, doubts = [], []
    for number, seats in unpaid:
        pot = hand.pots[number]
        if winners := named & seats:
            # D17: a half that nobody has claimed joins the other.
            unopposed = all(hand.player(seat).declared == half for seat in seats)
            whole = not half or len(seats) == 1 or bool(pot.paid) or unopposed
            amount = pot.left if whole else pots.half_of(hand, pot, half)
            awards += pots.share(hand, number, winners, amount, half)
            if len(seats) > 1:
                doubts.append(contradiction.find(hand, number, pots.contenders(hand, pot), winners, half))
    if doubt := next(filter(None, doubts), ""):
        context.ask("against_the_cards", doubt)
    _hand_over(hand, awards, context)
    if hand.in_play:
        pay_uncontested(hand, context)
        settle(hand, context)
    wins = "wins" if len(named) == 1 else "share"
    context.echo = f"{list_seats(sorted(named)).capitalize()} {wins} {say(sum(a.amount for a in awards))}"


def _unpaid(hand: Hand) -> list[tuple[int, list[Player]]]:
    return [(number, pots.contenders(hand, pot)) for number, pot in enumerate(hand.pots) if pot.left]


def _hand_over(hand: Hand, awards: list[Award], context: RuleContext) -> None:
    for award in awards:
        pot = hand.pots[award.pot]
        hand.player(award.seat).stack += award.amount
        pot.left -= award.amount + award.lost
        hand.removed += award.lost
        if award.half and award.half not in pot.paid:
            pot.paid.append(award.half)
        context.events.append(Paid(award.seat, award.amount, award.pot))
    hand.awards += awards
    if not any(pot.left for pot in hand.pots):
        # Once it is paid nobody can take a stray back, and the winner may yet show.
        dealing.check_surplus(hand)
        hand.finish("paid")
        context.events.append(HandEnded("paid"))
