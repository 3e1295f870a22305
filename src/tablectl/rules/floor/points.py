"""The league points that a place earns."""

from tablectl.model.houses.settings import House


def points_for(house: House, place: int, took_part: int) -> int | None:
    league = house.league
    if league.points == "by-place":
        return league.by_place[place - 1] if place <= len(league.by_place) else 0
    return took_part - place + 1 if league.points == "by-field" else None
