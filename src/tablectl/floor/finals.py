"""Blackjack across tables: qualifiers feeding the final, its result, and certificates (B16-B19)."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.floor import moves
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.lots import drawn
from tablectl.names import checked_name
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.views import PlaceView

MOST_CERTIFICATES = 100


def advanced(floor: Floor) -> list[str]:
    """At a qualifier that is over, or at or on the way to a final table that has not begun."""
    names = [move.name for move in floor.terms.moves if move.why == "final"]
    for table, contest in floor.contests.items():
        if contest.over if contest.stage == "qualifier" else not floor.tables[table].standing.hand_number:
            names += [each.name for each in floor.tables[table].standing.sitters]
    return list(dict.fromkeys(names))


def draw_final(floor: Floor, command: commands.DrawFinal, referee: Referee) -> None:
    house, names = referee.house, advanced(floor)
    moves.check_table(command.table)
    if house.format != "blackjack" or not names:
        raise Refusal("nobody_advanced", "Nobody has advanced from a qualifier. Finish or stop one first.")
    waiting = command.table in floor.contests and floor.contests[command.table].waiting
    if waiting or set(moves.plan(floor).get(command.table, {}).values()) - set(names):
        raise Refusal(
            "table_in_use", f"Table {command.table} is still playing. Choose an empty or finished one."
        )
    if len(names) > house.seats:
        raise Refusal(
            "too_many_players",
            f"{len(names)} have advanced, and a table seats {house.seats}. Raise `seats` first.",
        )
    for seat, name in enumerate(drawn(names, command.seed, "final"), 1):
        moves.check_may_redirect(floor, name, command.table, referee)
        moves.order(floor, name, command.table, seat, "final")
    referee.echo = f"The final table is drawn, at table {command.table}"


def certify(floor: Floor, command: commands.Certify, referee: Referee) -> None:
    name, most = checked_name(command.name), len(referee.house.blackjack.certificates)
    if len(command.places) > MOST_CERTIFICATES or not all(1 <= place <= most for place in command.places):
        raise Refusal("bad_number", f"A certificate is for a place from 1 to {most}.")
    held = floor.terms.certificates | {name: tuple(sorted(command.places))}
    floor.terms = replace(floor.terms, certificates={each: places for each, places in held.items() if places})
    referee.echo = f"{name} holds {len(command.places) or 'no'} certificate{'s' * (len(command.places) != 1)}"


def certificates_after(
    floor: Floor, house: House, places: list[PlaceView], *, over: bool
) -> dict[str, tuple[int, ...]]:
    """What the next event starts with."""
    held = dict(floor.terms.certificates)
    if house.format != "blackjack":
        return held
    if floor.is_grand(house):
        held = {name: kept for name, kept in held.items() if name not in floor.entrants}
    won = certificates_won(floor, house, places, over=over)
    return held | {name: tuple(sorted((*held.get(name, ()), place))) for name, place in won.items()}


def certificates_won(floor: Floor, house: House, places: list[PlaceView], *, over: bool) -> dict[str, int]:
    """In this event, by the place that each is for."""
    finalists: list[str] = []
    for table, contest in floor.contests.items():
        if contest.stage != "qualifier":
            # Where no hand is keyed, a final can end with nobody having gone out.
            finalists += contest.finalists or [s.name for s in floor.tables[table].standing.sitters if over]
    if floor.is_grand(house):
        return dict.fromkeys(finalists, 1)
    most = len(house.blackjack.certificates)
    return {
        each.name: each.place for each in places if over and each.name in finalists and each.place <= most
    }
