"""A whole night in one process: table 1 through its devices, the other tables and the desk by commands."""

import random
from functools import partial

from tablectl.model import commands
from tablectl.model.desk_views import DeskView
from tablectl.model.refusal import SetupError
from tablectl.model.views import PublicView
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.runtime.session import Session
from tablectl.sim import host
from tablectl.sim.blackjack_dealer import BlackjackDealer
from tablectl.sim.command_dealer import CommandDealer, may_deal
from tablectl.sim.dealer import SimDealer
from tablectl.sim.director import SimDirector
from tablectl.sim.seat import DealerSeat

_HAND_SECONDS = 120
# Keys take time, so nobody reaches for DEAL as a break is about to begin.
LAST_MOMENT_SECONDS = 3
_MOST_TURNS = 5000
# Every third table has no box.
_CLOCK_ONLY = 3


class SimRoom:
    def __init__(self, session: Session, seat: DealerSeat, seed: int) -> None:
        self._session, self._seat, self._seed = session, seat, seed
        self._rng = random.Random(seed)
        self._first = SimDealer(seat, seed)
        self._first_at_blackjack = BlackjackDealer(seat, self._night.house, seed)
        self._others: dict[int, CommandDealer] = {}
        self._director = SimDirector(self.desk, self._view, seat.runner.submit, self._night.house, seed)

    def desk(self) -> DeskView:
        return desk_view(self._night)

    def set_up(self, player_count: int) -> None:
        self._director.check_in_players(player_count)
        for dealer in self._dealers():
            dealer.get_ready()
        self._seat.wait(0)
        self._seat.wait(1.0, watched=5)
        self._director.start()

    def play(self, hands: int | None = None) -> None:
        """Plays to the end of the night, or until table 1 has played `hands`."""
        for _ in range(_MOST_TURNS):
            self._seat.wait(0)
            if self._seat.view.event.finished or (
                hands is not None and self._seat.table.hand_number >= hands
            ):
                return
            self.take_turn()
        waiting = " ".join(need.text for need in self.desk().needs)
        raise SetupError(f"The simulated night does not end. Give the house higher blinds. {waiting}".strip())

    def take_turn(self) -> None:
        """A hand at each table that may play, and then the director's round of the room."""
        seat = self._seat
        seat.wait(0)
        left = seat.view.clock.seconds_left
        if left is not None and 0 < left <= LAST_MOMENT_SECONDS:
            seat.wait(left)
        for dealer in self._dealers():
            dealer.take_turn()
        seat.wait(0)
        if may_deal(seat.view) and seat.table.blackjack:
            self._first_at_blackjack.play_hand()
        elif may_deal(seat.view):
            self._first.start_hand(host.dealers_call(seat.view, self._rng))
            self._first.finish_hand()
        else:
            clock = seat.view.clock
            seat.wait((clock.on_break and clock.seconds_left) or _HAND_SECONDS, watched=5)
        self._director.answer_needs()
        for dealer in self._dealers():
            dealer.get_ready()

    @property
    def _night(self) -> Night:
        assert self._session.night
        return self._session.night

    def _view(self, table: int = 1) -> PublicView:
        return public_view(self._night, table)

    def _give(self, table: int, command: commands.TableCommand) -> None:
        self._seat.runner.submit(commands.At(table, command))

    def _dealers(self) -> list[CommandDealer]:
        tables = sorted(set(self._view().event.tables.values()) - {1})
        for table in set(tables) - set(self._others):
            view, give = partial(self._view, table), partial(self._give, table)
            self._others[table] = CommandDealer(
                view, give, "bets" if table % _CLOCK_ONLY else "clock", self._seed * 1000 + table
            )
        return [self._others[table] for table in tables]
