"""The commands that are for the whole event."""

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands
from tablectl.amounts import say
from tablectl.blinds import Blinds
from tablectl.clock import MINUTE, Clock
from tablectl.floor.state import Floor
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def direct(floor: Floor, command: commands.FloorCommand, referee: Referee) -> None:
    if isinstance(command, commands.AnswerCall):
        _answer(floor, command.table, referee)
        return
    if floor.terms.finished:
        raise Refusal("finished", "The event is finished. Start a new night to play again.")
    clock = clocks.read(floor.terms.clock, referee.house.levels, referee.now)
    match command:
        case commands.SetChip(chip):
            if chip <= 0:
                raise Refusal("bad_amount", "The smallest chip must be more than 0.")
            floor.terms = replace(floor.terms, chip=chip)
            referee.echo = f"The smallest chip is {say(chip)} from the next hand"
        case commands.SetBlinds():
            blinds = _checked_blinds(command, floor.terms.chip, referee)
            clock = replace(clock, set_blinds=(clocks.next_hand_level(clock, referee.house.levels), blinds))
            referee.echo = f"Blinds are {say(blinds.small)} / {say(blinds.big)} until the level changes"
        case commands.Finish():
            _finish(floor, referee)
            clock = replace(clock, status="paused") if clock.status == "running" else clock
        case _:
            clock = _work_clock(clock, command, referee)
    floor.terms = replace(floor.terms, clock=clock)


def _work_clock(clock: Clock, command: commands.FloorCommand, referee: Referee) -> Clock:
    levels = referee.house.levels
    match command:
        case commands.SetLevel(number):
            if not 1 <= number <= len(levels):
                raise Refusal("no_such_level", f"No such level: they run from 1 to {len(levels)}.")
            referee.echo = f"Level {number} from the next hand"
            return Clock(clock.status, number, False, levels[number - 1].minutes * MINUTE or None, clock.at)
        case commands.SetTimeLeft(left):
            if clock.left is None:
                raise Refusal("last_level", "The last level holds for ever. Set the level to run it again.")
            referee.echo = "The time left is changed"
            return clocks.wind(clock, levels, left)
        case commands.Start() if clock.status == "waiting":
            referee.echo = "The clock is running"
            return replace(clock, status="running")
        case commands.Resume() if clock.status == "paused":
            referee.echo = "The clock is running again"
            return replace(clock, status="running")
        case commands.Pause() if clock.status == "running":
            referee.echo = "The clock is paused"
            return replace(clock, status="paused")
    raise Refusal(
        f"clock_{clock.status}",
        {
            "waiting": "The clock has not been started. Start it first.",
            "running": "The clock is already running. It can be paused.",
            "paused": "The clock is paused. Resume it to go on.",
        }[clock.status],
    )


def _checked_blinds(command: commands.SetBlinds, chip: int, referee: Referee) -> Blinds:
    if command.big <= 0 or not 0 <= command.small <= command.big or command.ante < 0:
        raise Refusal(
            "bad_blinds", "Give the small blind, then a big blind at least as large, then any ante."
        )
    if command.small % chip or command.big % chip or command.ante % chip:
        referee.object(
            "not_whole_chips",
            f"Those cannot be paid in chips of {say(chip)}. Use multiples, or change the smallest chip.",
        )
    return Blinds(command.small, command.big, command.ante)


def _finish(floor: Floor, referee: Referee) -> None:
    for number, record in floor.tables.items():
        if record.playing:
            raise Refusal("hand_in_play", f"Table {number} is in a hand. Play it out, or abandon it, first.")
        if record.uncounted and referee.house.format == "cash":
            names = ", ".join(record.uncounted)
            referee.object("not_counted", f"The ledger needs real stacks. Count these first: {names}.")
    floor.terms = replace(floor.terms, finished=True)
    referee.echo = "The event is finished"


def _answer(floor: Floor, table: int | None, referee: Referee) -> None:
    calling = [record for number, record in floor.tables.items() if record.calls and table in (None, number)]
    if not calling:
        raise Refusal("no_call", "The director has not been called.")
    for record in calling:
        record.calls.clear()
    referee.echo = "The call is answered"
