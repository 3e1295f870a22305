"""The commands for the clock and the stakes."""

from msgspec.structs import replace

from tablectl import clock as clocks
from tablectl import commands, timetable
from tablectl.amounts import say
from tablectl.blinds import Blinds
from tablectl.clock import Clock
from tablectl.floor import rounds
from tablectl.floor.state import Floor
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.timetable import MINUTE


def work_clock(floor: Floor, command: commands.FloorCommand, referee: Referee) -> None:
    floor.terms = replace(floor.terms, clock=_work_clock(_now(floor, referee), command, referee))
    if isinstance(command, commands.Start) and referee.house.rounds.officials:
        rounds.draw_officials(floor, command.seed)


def set_chip(floor: Floor, command: commands.SetChip, referee: Referee) -> None:
    if command.chip <= 0:
        raise Refusal("bad_amount", "The smallest chip must be more than 0.")
    floor.terms = replace(floor.terms, chip=command.chip)
    referee.echo = f"The smallest chip is {say(command.chip)} from the next hand"


def set_blinds(floor: Floor, command: commands.SetBlinds, referee: Referee) -> None:
    clock, blinds = _now(floor, referee), _checked_blinds(command, floor.terms.chip, referee)
    clock = replace(clock, set_blinds=(clocks.next_hand_level(clock, referee.house.levels), blinds))
    floor.terms = replace(floor.terms, clock=clock)
    referee.echo = f"Blinds are {say(blinds.small)} / {say(blinds.big)} until the level changes"


def set_time(floor: Floor, command: commands.SetTime, referee: Referee) -> None:
    if not 0 <= command.milliseconds < timetable.DAY:
        raise Refusal("bad_time", "Give a time of day from 00:00 to 23:59.")
    schedule, was = referee.house.schedule, floor.terms.daytime
    daytime = timetable.set_time(was, schedule, referee.now, command.milliseconds, command.days)
    floor.terms = replace(floor.terms, daytime=daytime)
    referee.echo = f"The time is {timetable.say_time(command.milliseconds)}"


def stop(floor: Floor, referee: Referee) -> None:
    if floor.terms.clock.status == "running":
        floor.terms = replace(floor.terms, clock=replace(_now(floor, referee), status="paused"))


def _now(floor: Floor, referee: Referee) -> Clock:
    return clocks.read(floor.terms.clock, referee.house.levels, referee.now)


def _work_clock(clock: Clock, command: commands.FloorCommand, referee: Referee) -> Clock:
    levels = referee.house.levels
    match command:
        case commands.SetLevel(number):
            if not 1 <= number <= len(levels):
                raise Refusal("no_such_level", f"No such level: they run from 1 to {len(levels)}.")
            referee.echo = f"Level {number} from the next hand"
            length = levels[number - 1].minutes * MINUTE or None
            return replace(clock, level=number, on_break=False, left=length, set_blinds=None)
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
