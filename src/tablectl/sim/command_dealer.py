"""A simulated dealer with no devices, who reads one table's public view and answers in commands."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from tablectl.model import commands
from tablectl.model.amounts import round_down
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView, TableView
from tablectl.rules.poker.games import GAMES
from tablectl.sim import blackjack_commands, host, players
from tablectl.sim.felt import Felt

# At a table that tracks only the clock: the chance of an all-in is this many big blinds over the short stack.
_ALL_IN_BLINDS = 4
_LEAST_CHANCE = 0.15
_IN_BLACKJACK: dict[str, commands.Tracking] = {"clock": "bets", "bets": "cards"}
_WAYS: tuple[Literal["high", "low", "both"], ...] = ("high", "high", "low", "low", "both")


class CommandDealer:
    def __init__(
        self,
        view: Callable[[], PublicView],
        submit: Callable[[commands.TableCommand], object],
        tracking: Literal["clock", "bets"],
        seed: int,
    ) -> None:
        """`submit` may raise `Refusal`, and `view` must show its result as soon as it returns.

        Blackjack always tracks its bets, so there `clock` keys each result and `bets` deals the cards too.
        """
        self._view, self._submit, self._tracking = view, submit, tracking
        self._rng = random.Random(seed)

    def take_turn(self) -> None:
        """One hand, if the table may play, and whatever comes before it. Call it as often as hands come."""
        self.get_ready()
        view = self._view()
        if view.table.phase == "ready":
            if not may_deal(view):
                return
            if self._tracking == "clock" and not view.table.blackjack:
                self._play_unseen(view)
                return
            self._deal(view)
        if view.table.blackjack:
            blackjack_commands.play_out(self._view, self._submit, self._rng)
        else:
            self._play_out()

    def get_ready(self) -> None:
        """Seats those who have come, and counts each stack that the box has not followed."""
        view = self._view()
        if view.table.phase not in ("seating", "ready", "break"):
            return
        tracking = _IN_BLACKJACK[self._tracking] if view.table.blackjack else self._tracking
        if view.table.tracking != tracking and view.table.seats:
            self._submit(commands.Track(tracking))
        if any(move.released and move.table == view.table.number for move in view.event.moves):
            # Their seat may not be free yet.
            with suppress(Refusal):
                self._submit(commands.Arrive())
        for seat in self._table.seats:
            if not seat.counted and seat.stack:
                self._submit(commands.CountStack(seat.name, seat.stack))

    @property
    def _table(self) -> TableView:
        return self._view().table

    def _deal(self, view: PublicView) -> None:
        table = view.table
        if table.button_unplaced and not table.blackjack:
            self._submit(commands.DrawButton(seed=self._rng.getrandbits(32)))
        if table.blackjack and table.blackjack.shuffle_due:
            self._submit(commands.Shuffle())
        call = host.dealers_call(view, self._rng)
        try:
            self._submit(commands.NewHand(*call) if call else commands.NewHand())
        except Refusal as refusal:
            # The floor may have stopped play since the view was read.
            if not refusal.policy:
                raise

    def _play_out(self) -> None:
        rng, view = self._rng, self._view()
        # The box follows only the bets, so these cards serve only to decide how each player bets.
        felt = Felt(rng, view.table.live, GAMES["holdem"].deck)
        for hand in [*felt.hands.values()] * 2:
            felt.deal(hand)
        best_first = rng.sample(view.table.live, len(view.table.live))
        while True:
            table = view.table
            if table.phase == "betting" and table.turn:
                while len(felt.board) < table.board_due:
                    felt.deal(felt.board)
                move, amount = players.decide(view, felt.hands[table.turn.seat], felt.board, rng)
                self._submit(commands.Act(move, amount or None))
            elif table.phase == "drawing":
                self._submit(commands.Draw(rng.randint(0, 2)))
            elif table.phase == "declaring":
                self._submit(commands.Declare(rng.choice(_WAYS)))
            elif table.phase in ("passing", "rolling"):
                self._submit(commands.Pass() if table.phase == "passing" else commands.Roll())
            elif table.phase == "showdown":
                self._name_a_winner([seat for seat in best_first if seat in table.live])
            else:
                return
            view = self._view()

    def _name_a_winner(self, best_first: list[int]) -> None:
        """Names the best hand that the table accepts: one that is all in cannot win a later side pot."""
        for seat in best_first[:-1]:
            with suppress(Refusal):
                self._submit(commands.Winner((seat,)))
                return
        self._submit(commands.Winner((best_first[-1],)))

    def _play_unseen(self, view: PublicView) -> None:
        """Plays an untracked hand, and reports only the two stacks that a big pot changed."""
        rng, blinds = self._rng, view.table.blinds
        here = [seat for seat in view.table.seats if seat.stack and not seat.away]
        if len(here) < 2:
            return
        short = min(here, key=lambda seat: seat.stack)
        if rng.random() > max(_LEAST_CHANCE, _ALL_IN_BLINDS * blinds.big / short.stack):
            return
        loser, winner = rng.sample([short, rng.choice([seat for seat in here if seat is not short])], 2)
        pot = short.stack
        if not view.event.features.plays_to_one:
            pot = min(
                pot, round_down(rng.randrange(view.event.starting_stack // 4), view.event.smallest_chip)
            )
        self._submit(commands.CountStack(loser.name, loser.stack - pot))
        self._submit(commands.CountStack(winner.name, winner.stack + pot))


def may_deal(view: PublicView) -> bool:
    table = view.table
    here = [seat for seat in table.seats if seat.status != "out"]
    return (
        table.phase == "ready"
        and view.clock.status == "running"
        and not table.held
        and not (table.blackjack and table.blackjack.over)
        and not any(seat.deciding for seat in here)
        and sum(seat.stack > 0 for seat in here) > 1
    )
