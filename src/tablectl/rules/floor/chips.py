"""The chip set: when the smallest can leave (S29), and how many of each the field needs (C2)."""

from collections import Counter

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.amounts import UNIT, say
from tablectl.model.desk_views import ChipNeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules import clock as clocks
from tablectl.rules.context import RuleContext
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import ColouredUp

_USUAL_SET = tuple(value * UNIT for value in (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000))


def next_chip(floor: Floor, house: House) -> int | None:
    values = [chip.value for chip in house.chips.set] or _USUAL_SET
    return next((value for value in values if value > floor.directives.chip), None)


def needed_until(floor: Floor, house: House, now: int) -> int | None:
    """The last level that cannot be paid without the smallest chip. None if it can leave now."""
    clock, new = clocks.read(floor.directives.clock, house.levels, now), next_chip(floor, house)
    first, blinds = clocks.next_hand_level(clock, house.levels), clocks.blinds(clock, house)
    stakes = [(first, blinds.small, blinds.big, blinds.ante)]
    stakes += [(n, each.small, each.big, each.ante) for n, each in enumerate(house.levels, 1) if n > first]
    return max((n for n, *amounts in stakes if not new or any(each % new for each in amounts)), default=None)


def colour_up(floor: Floor, command: commands.ColourUp, context: RuleContext) -> None:
    directives, house = floor.directives, context.house
    new = next_chip(floor, house)
    if not house.features.rising_blinds or new is None:
        raise Refusal("no_colour_up", "Only a tournament colours up, and only to a larger chip in its set.")
    if level := needed_until(floor, house, context.now):
        context.disallow(
            "chip_needed", f"Level {level} needs the {say(directives.chip)}s. Colour up after it."
        )
    floor.directives = replace(
        directives,
        chip=new,
        colour_ups=(*directives.colour_ups, ColouredUp(directives.chip, new, command.seed)),
    )
    context.echo = f"The {say(directives.chip)}s are off. The smallest chip is {say(new)}"


def made_up(house: House, stack: int) -> Counter[int]:
    """How many of each chip make this stack: the set's own mix of small ones, and the rest in large ones."""
    chips = [chip for chip in house.chips.set if chip.value >= house.chips.smallest]
    counts, left = Counter[int](), stack
    if not any(chip.each for chip in chips):
        return counts
    for chip in chips:
        counts[chip.value] = min(chip.each, left // chip.value)
        left -= counts[chip.value] * chip.value
    # A chip worth much of the stack would only have to be changed.
    for chip in reversed(
        [chip for chip in chips if chip.each or chip.value * 4 <= stack or chip is chips[0]]
    ):
        more, left = divmod(left, chip.value)
        counts[chip.value] += more
    return counts


def chips_needed(house: House, players: int) -> tuple[ChipNeedView, ...]:
    """At the most: all that is on sale bought, made up like a stack, and each colour changed up."""
    add_on, again = made_up(house, house.addon.chips), house.entry.reentries
    stack, rebuy = made_up(house, house.chips.stack), made_up(house, house.rebuys.chips)
    found, smaller = [], 0
    for chip in house.chips.set:
        for_stacks = stack[chip.value] * players
        each_entry = rebuy[chip.value] * (house.rebuys.most or 1) + add_on[chip.value]
        for_rebuys = each_entry * players * (1 + again) + for_stacks * again
        # Each player's odd chips may round up to one more.
        changed_up = -(-smaller // chip.value) + players * bool(smaller and for_stacks)
        found.append(
            ChipNeedView(
                value=chip.value,
                colour=chip.colour,
                stacks=for_stacks,
                rebuys=for_rebuys,
                colour_ups=changed_up,
            )
        )
        smaller += (for_stacks + for_rebuys) * chip.value
    return tuple(found)
