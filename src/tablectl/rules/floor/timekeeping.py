"""The commands for the clock and the stakes."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.blinds import Blinds
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules import timetable
from tablectl.rules.clock import Clock
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import moves
from tablectl.rules.floor.state import Floor
from tablectl.rules.random_draws import drawn
from tablectl.rules.timetable import MINUTE


def work_clock(floor: Floor, command: commands.FloorCommand, context: RuleContext) -> None:
    floor.directives = replace(floor.directives, clock=_work_clock(_now(floor, context), command, context))
    if isinstance(command, commands.Start) and context.house.rounds.officials:
        _draw_officials(floor, command.seed)


def set_chip(floor: Floor, command: commands.SetChip, context: RuleContext) -> None:
    if command.chip <= 0:
        raise Refusal("bad_amount", "The smallest chip must be more than 0.")
    floor.directives = replace(floor.directives, chip=command.chip)
    context.echo = f"The smallest chip is {say(command.chip)} from the next hand"


def set_blinds(floor: Floor, command: commands.SetBlinds, context: RuleContext) -> None:
    clock, blinds = _now(floor, context), _checked_blinds(command, floor.directives.chip, context)
    clock = replace(clock, set_blinds=(clocks.next_hand_level(clock, context.house.levels), blinds))
    floor.directives = replace(floor.directives, clock=clock)
    context.echo = f"Blinds are {say(blinds.small)} / {say(blinds.big)} until the level changes"


def set_time(floor: Floor, command: commands.SetTime, context: RuleContext) -> None:
    if not 0 <= command.milliseconds < timetable.DAY:
        raise Refusal("bad_time", "Give a time of day from 00:00 to 23:59.")
    schedule, was = context.house.schedule, floor.directives.daytime
    daytime = timetable.set_time(was, schedule, context.now, command.milliseconds, command.days)
    floor.directives = replace(floor.directives, daytime=daytime)
    context.echo = f"The time is {timetable.say_time(command.milliseconds)}"


def stop(floor: Floor, context: RuleContext) -> None:
    if floor.directives.clock.status == "running":
        floor.directives = replace(floor.directives, clock=replace(_now(floor, context), status="paused"))


def _now(floor: Floor, context: RuleContext) -> Clock:
    return clocks.read(floor.directives.clock, context.house.levels, context.now)


def _work_clock(clock: Clock, command: commands.FloorCommand, context: RuleContext) -> Clock:
    levels = context.house.levels
    match command:
        case commands.SetLevel(number):
            if not 1 <= number <= len(levels):
                raise Refusal("no_such_level", f"No such level: they run from 1 to {len(levels)}.")
            context.echo = f"Level {number} from the next hand"
            length = levels[number - 1].minutes * MINUTE or None
            return replace(clock, level=number, on_break=False, left=length, set_blinds=None)
        case commands.SetTimeLeft(left):
            if clock.left is None:
                raise Refusal("last_level", "The last level holds for ever. Set the level to run it again.")
            context.echo = "The time left is changed"
            return clocks.wind(clock, levels, left)
        case commands.Start() if clock.status == "waiting":
            context.echo = "The clock is running"
            return replace(clock, status="running")
        case commands.Resume() if clock.status == "paused":
            context.echo = "The clock is running again"
            return replace(clock, status="running")
        case commands.Pause() if clock.status == "running":
            context.echo = "The clock is paused"
            return replace(clock, status="paused")
    raise Refusal(
        f"clock_{clock.status}",
        {
            "waiting": "The clock has not been started. Start it first.",
            "running": "The clock is already running. It can be paused.",
            "paused": "The clock is paused. Resume it to go on.",
        }[clock.status],
    )


def _checked_blinds(command: commands.SetBlinds, chip: int, context: RuleContext) -> Blinds:
    if command.big <= 0 or not 0 <= command.small <= command.big or command.ante < 0:
        raise Refusal(
            "bad_blinds", "Give the small blind, then a big blind at least as large, then any ante."
        )
    if command.small % chip or command.big % chip or command.ante % chip:
        context.disallow(
            "not_whole_chips",
            f"Those cannot be paid in chips of {say(chip)}. Use multiples, or change the smallest chip.",
        )
    return Blinds(command.small, command.big, command.ante)


def _draw_officials(floor: Floor, seed: int) -> None:
    officials = {
        table: drawn(seats.values(), seed, "official", floor.name)[0]
        for table, seats in moves.plan(floor).items()
    }
    floor.directives = replace(floor.directives, officials=officials)
