"""Judging and paying the pots (S15-S17). Only cards that are face up are ever judged."""

from tablectl.amounts import say
from tablectl.cards.ranking import Ranked, best
from tablectl.commands import Pay, Winner
from tablectl.events import HandEnded, Paid
from tablectl.poker import dealing, pots, seen
from tablectl.poker.hand import Award, Hand, Player, list_seats
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def ranked(hand: Hand, player: Player) -> Ranked | None:
    board = seen.whole_board(hand)
    if board is None or not player.shown:
        return None
    return best(hand.game.ranking, seen.face_up(hand, player), board)


def order(hand: Hand) -> list[Player]:
    """S17: those yet to show, from the last aggressor or else from the button's left."""
    players = list(hand.after(hand.aggressor))
    if hand.aggressor is not None:
        players.insert(0, players.pop())
    return [player for player in players if not player.folded and not player.shown]


def verdict(hand: Hand) -> list[Award] | None:
    """What the cards say of every unpaid pot, once they can say it."""
    if hand.stage != "showdown":
        return None
    awards: list[Award] = []
    strengths: dict[int, int] = {}
    for number, contenders in _unpaid(hand):
        winners = [player.seat for player in contenders]
        if len(contenders) > 1:
            for player in contenders:
                if player.seat not in strengths:
                    if (rank := ranked(hand, player)) is None:
                        return None
                    strengths[player.seat] = rank.strength
            top = max(strengths[seat] for seat in winners)
            winners = [seat for seat in winners if strengths[seat] == top]
        awards += pots.share(hand, number, winners)
    return awards


def settle(hand: Hand, referee: Referee) -> None:
    if hand.stage != "showdown":
        return
    if all(len(contenders) == 1 for _, contenders in _unpaid(hand)):
        pay_uncontested(hand, referee)
    elif not hand.confirm and (awards := verdict(hand)):
        _hand_over(hand, awards, referee)


def pay_uncontested(hand: Hand, referee: Referee) -> None:
    alone = [(number, contenders[0]) for number, contenders in _unpaid(hand) if len(contenders) == 1]
    _hand_over(
        hand, [Award(number, player.seat, hand.pots[number].amount) for number, player in alone], referee
    )


def pay(hand: Hand, command: Pay, referee: Referee) -> None:
    awards = verdict(hand)
    if awards is None:
        raise Refusal(
            "nothing_to_pay", "The cards do not decide it yet. Show every hand, or name the winner."
        )
    _hand_over(hand, awards, referee)
    referee.echo = "The pot is paid"


def name_winner(hand: Hand, command: Winner, referee: Referee) -> None:
    if hand.stage == "betting":
        raise Refusal("betting_not_over", f"The betting is not over: it is seat {hand.to_act}'s turn.")
    named = {hand.live_player(who).seat for who in command.who}
    unpaid = [(number, [player.seat for player in contenders]) for number, contenders in _unpaid(hand)]
    still_in = {seat for _, seats in unpaid for seat in seats}
    if not named or not named <= still_in:
        raise Refusal(
            "not_in_pot", f"The winner of what is left must be among {list_seats(sorted(still_in))}."
        )
    awards = [
        award
        for number, seats in unpaid
        if (winners := named.intersection(seats))
        for award in pots.share(hand, number, winners)
    ]
    _hand_over(hand, awards, referee)
    if hand.in_play:
        pay_uncontested(hand, referee)
    wins = "wins" if len(named) == 1 else "share"
    referee.echo = f"{list_seats(sorted(named)).capitalize()} {wins} {say(sum(a.amount for a in awards))}"


def _unpaid(hand: Hand) -> list[tuple[int, list[Player]]]:
    return [(number, pots.contenders(hand, pot)) for number, pot in enumerate(hand.pots) if not pot.paid]


def _hand_over(hand: Hand, awards: list[Award], referee: Referee) -> None:
    for award in awards:
        hand.player(award.seat).stack += award.amount
        hand.pots[award.pot].paid = True
        referee.events.append(Paid(award.seat, award.amount, award.pot))
    hand.awards += awards
    if all(pot.paid for pot in hand.pots):
        # Once it is paid nobody can take a stray back, and the winner may yet show.
        dealing.check_surplus(hand)
        hand.stage = "paid"
        referee.events.append(HandEnded("paid"))
