"""Whole nights of the houses that play every game, through the keys and the simulated devices."""

import pytest

from tablectl.rules.poker.games import GAMES
from tablectl.rules.ranking.best_hand import best
from tablectl.runtime.session import Session
from tablectl.sim.seat import DealerSeat
from tests.support.sim.counting_dealer import CountingDealer


class CheckedDealer(CountingDealer):
    """Holds each plain high showdown against the cards that really lie on the felt."""

    def __init__(self, seat, seed):
        super().__init__(seat, seed)
        self.seat, self.played, self.judged = seat, set(), 0

    def finish_hand(self):
        super().finish_hand()
        table, felt = self.seat.table, self.felt
        hand = table.history[-1]
        game = GAMES[hand.game]
        self.played.add((hand.game, table.joker))
        assert hand.ending == "paid"
        assert sum(p.ended_with - p.started_with for p in hand.players) == 0
        if len(felt.hands) > 1 and not table.halves:
            ranks = {n: best(game.ranking, c, felt.board, game.from_hole) for n, c in felt.hands.items()}
            top = max(rank.strength for rank in ranks.values())
            paid = {award.seat for award in table.awards if award.pot == table.awards[0].pot}
            assert paid == {number for number, rank in ranks.items() if rank.strength == top}
            self.judged += 1


def night(house, players, seed, build="line"):
    with Session() as session, DealerSeat(session, house, seed, build=build) as seat:
        dealer = CheckedDealer(seat, seed)
        dealer.set_up(players)
        dealer.play()
        return seat, dealer


@pytest.mark.parametrize(("house", "jokers"), [("club", [False]), ("dealers-choice", [False, True])])
def test_every_game_of_the_house_is_dealt_and_paid(house, jokers):
    seat, dealer = night(house, 4, seed=2)
    assert dealer.played == {(game.name, joker) for game in seat.table.games for joker in jokers}
    assert dealer.judged >= 3
    assert not dealer.refused_oks
    assert seat.view.event.finished
    if ledger := seat.view.event.ledger:
        assert seat.pad.ledger
        assert ledger.gap == sum(account.net for account in ledger.accounts) == 0
