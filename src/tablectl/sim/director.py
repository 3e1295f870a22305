"""A simulated director, who reads the desk's view and the wall, and answers in the desk's commands."""

import random
from collections.abc import Callable
from contextlib import suppress

from tablectl.model import commands
from tablectl.model.desk_views import DeskView, NeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.timetable import DAY, MINUTE, deadline
from tablectl.sim import players
from tablectl.sim.blackjack_players import qualifiers

_REBUY_CHANCE = 0.6
_SALE_CHANCE = 0.3
# Where nobody is knocked out, players re-buy once they are down to this part of a starting stack.
_SHORT = 0.4


class SimDirector:
    def __init__(
        self,
        desk: Callable[[], DeskView],
        wall: Callable[[], PublicView],
        submit: Callable[[commands.Desk], object],
        house: House,
        seed: int,
    ) -> None:
        """`submit` raises `Refusal`, and the views show what it did as soon as it has returned."""
        self._desk, self._wall, self._submit, self._house = desk, wall, submit, house
        self._rng = random.Random(seed)
        self._absentee = ""

    def check_in_players(self, count: int) -> None:
        """Sells the tickets and checks everyone in, skipping the hours of waiting."""
        schedule, names = self._house.schedule, players.names(count)
        self._skip_to(deadline(schedule, "sales close"), early=MINUTE)
        for name in names:
            if self._house.blackjack.grand_final:
                self._do(commands.Certify(name, (1,)))
            self._do(commands.Register(name))
        self._skip_to(deadline(schedule, "check-in closes") or deadline(schedule, "start"), early=MINUTE)
        if self._house.features.contests:
            self._fill_qualifiers(self._rng.sample(names, count))
            return
        for name in self._rng.sample(names, count):
            self._do(commands.CheckIn(name, seed=self._seed()))
        if self._house.absence.minutes and count > self._house.seats:
            self._absentee = self._rng.choice(names)

    def start(self) -> None:
        """Starts the event. One player then goes away, if the house has a rule for absence."""
        self._skip_to(deadline(self._house.schedule, "start"))
        self._do(commands.Start(self._seed()))
        if self._absentee:
            self._do(commands.Away(self._absentee))

    def answer_needs(self) -> None:
        """Answers all that can be answered now. What must wait for a hand to end is left for later."""
        tried: set[NeedView] = set()
        while need := next((each for each in self._desk().needs if each not in tried), None):
            tried.add(need)
            with suppress(Refusal):
                self._do(self._answer(need))
                # After one move, an identical need may ask for the next.
                tried -= {need} if need.kind == "balance" else set()
        view = self._wall()
        event = view.event
        if event.finished:
            return
        if event.features.contests and event.players_left < 2:
            self._do(commands.Finish())
        if event.hand_for_hand and event.players_left <= (event.seats_to_win or len(event.payouts)):
            self._do(commands.HandForHand("off"))
        self._sell(view)
        if event.features.rounds and event.rebuy_chips and view.clock.rebuy_seconds != 0:
            for player in event.seating:
                if player.stack is not None and player.stack < _SHORT * event.starting_stack:
                    # They may be in a hand, or have had their re-buy.
                    with suppress(Refusal):
                        self._do(commands.Rebuy(player.name))

    def _sell(self, view: PublicView) -> None:
        sales: list[commands.Command] = []
        if view.clock.reentry_open:
            sales += [commands.Reenter(name, seed=self._seed()) for name in view.event.may_reenter]
        if view.clock.add_on == "open":
            sales += [commands.Rebuy(each.name, None, "addon") for each in view.event.seating]
        for sale in sales:
            if self._rng.random() < _SALE_CHANCE:
                with suppress(Refusal):
                    self._do(sale)

    def _fill_qualifiers(self, names: list[str]) -> None:
        for table, entrants in enumerate(qualifiers(self._house, names), 1):
            for name in entrants[: self._house.seats]:
                self._do(commands.CheckIn(name, table, seed=self._seed()))
            for name in entrants[self._house.seats :]:
                self._submit(commands.Desk(commands.Queue(name), table))

    def _all_have_qualified(self) -> bool:
        return all(table.over or table.final for table in self._wall().event.contests)

    def _answer(self, need: NeedView) -> commands.Command:
        rng, name = self._rng, need.name
        match need.kind:
            case "call":
                return commands.AnswerCall(need.table)
            case "deciding" if rng.random() < _REBUY_CHANCE:
                return commands.Rebuy(name)
            case "overdue" if not self._house.features.plays_to_one:
                return commands.Back(name)
            case "deciding" | "overdue" | "expel":
                return commands.Out(name)
            case "arrive":
                return commands.Arrive(name)
            case "balance" | "break" | "final":
                who = rng.choice(need.ask_names) if need.ask_names else None
                seat = rng.choice(need.ask_seats) if need.ask_seats else None
                return commands.Balance(who, seat, self._seed())
            case "advance" if self._all_have_qualified():
                return commands.DrawFinal(1, self._seed())
            case "bubble" | "shared-hand":
                return commands.HandForHand("on" if need.kind == "bubble" else "next")
            case "colour-up":
                return commands.ColourUp(self._seed())
            case "close-round":
                return commands.CloseRound(self._seed())
            case "start":
                return commands.Start(self._seed())
            case "bounty" if still_in := self._wall().event.seating:
                return commands.NameTakers(name, (rng.choice(still_in).name,))
            case "curfew" | "seats":
                return commands.Finish()
        raise Refusal("not_mine", "That is for a table's dealer, or for someone with a watch.")

    def _skip_to(self, time: int | None, early: int = 0) -> None:
        if time is not None:
            days, milliseconds = divmod(time - early, DAY)
            self._do(commands.SetTime(milliseconds, days))

    def _do(self, command: commands.Command) -> None:
        self._submit(commands.Desk(command))

    def _seed(self) -> int:
        return self._rng.getrandbits(32) + 1


def tables_needed(house: House, count: int) -> int:
    if house.features.contests:
        return len(qualifiers(house, players.names(count)))
    return -(-count // house.seats)
