"""Warnings and penalties (C13, L9, L15)."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House, Penalty
from tablectl.model.names import visible
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.state import Floor, Sanction
from tablectl.rules.timetable import MINUTE

LONGEST_REASON = 200


def next_penalty(floor: Floor, house: House, player: PlayerId) -> Penalty:
    earlier = sum(each.player == player and each.penalty != "no-bar" for each in floor.decisions.sanctions)
    return house.discipline.ladder[min(earlier, len(house.discipline.ladder) - 1)]


def warn(floor: Floor, command: commands.Warn, context: RuleContext) -> None:
    name, minutes = command.name, context.house.discipline.time_out_minutes
    player, reason = floor.still_playing(name), " ".join(visible(command.reason).split())
    if len(reason) > LONGEST_REASON:
        raise Refusal("bad_reason", f"Give the reason in one line of at most {LONGEST_REASON} characters.")
    penalty = command.penalty or next_penalty(floor, context.house, player)
    floor.decisions.sanctions.append(Sanction(player, reason, penalty, context.now, context.by or "director"))
    if penalty == "time-out":
        floor.directives = replace(
            floor.directives, timed_out=floor.directives.timed_out | {player: context.now + minutes * MINUTE}
        )
    context.echo = (
        f"{name} "
        + {
            "warning": "is warned",
            "time-out": f"sits out for {minutes} minutes, and still posts",
            "no-bar": "is cut off from the bar",
            "expulsion": "is expelled. Put them out between hands",
        }[penalty]
    )


def every_sanction(floor: Floor) -> list[Sanction]:
    at_tables = [Sanction(each.player, each.reason, "warning", each.at, "dealer") for each in floor.warned]
    listed = (each for each in (*floor.decisions.sanctions, *at_tables) if each.player in floor.roster)
    return sorted(listed, key=lambda each: each.at)
