"""The league points that a place earns."""

from tablectl.model.amounts import UNIT
from tablectl.model.houses.settings import House
from tablectl.model.points import Facts, FormulaError, Points, evaluate


def points_for(
    house: House,
    place: int,
    took_part: int,
    *,
    entries: int = 0,
    pool: int = 0,
    rebuys: int = 0,
    knockouts: int = 0,
    faults: list[str] | None = None,
) -> Points | None:
    """A place that the formula fails for earns 0, and the reason joins `faults`: the night must go on."""
    league = house.league
    if league.points == "formula":
        money = house.prizes.entry / UNIT, pool / UNIT
        facts = Facts(took_part, entries or took_part, place, *money, rebuys, knockouts)
        try:
            return evaluate(league.formula, facts)
        except FormulaError as error:
            if faults is not None:
                faults.append(f"The formula gives no points for place {place} of {took_part}: {error}.")
            return 0
    if league.points == "by-place":
        return league.by_place[place - 1] if place <= len(league.by_place) else 0
    return took_part - place + 1 if league.points == "by-field" else None
