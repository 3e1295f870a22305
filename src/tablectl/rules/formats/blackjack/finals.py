"""Blackjack across tables: qualifiers feeding the final, its result, and certificates (B16-B19)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.views import EventView
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import contests, moves
from tablectl.rules.floor.state import Floor, Placing, Results
from tablectl.rules.formats.blackjack.contest_view import contest_views
from tablectl.rules.random_draws import drawn


def draw_final(floor: Floor, command: commands.DrawFinal, context: RuleContext) -> None:
    house, players = context.house, contests.advanced(floor)
    moves.check_table(command.table)
    if not players:
        raise Refusal("nobody_advanced", "Nobody has advanced from a qualifier. Finish or stop one first.")
    waiting = command.table in floor.contests and floor.contests[command.table].waiting
    if waiting or set(moves.plan(floor).get(command.table, {}).values()) - set(players):
        raise Refusal(
            "table_in_use", f"Table {command.table} is still playing. Choose an empty or finished one."
        )
    if len(players) > house.seats:
        raise Refusal(
            "too_many_players",
            f"{len(players)} have advanced, and a table seats {house.seats}. Raise `seats` first.",
        )
    for seat, player in enumerate(drawn(players, command.seed, "final", floor.name), 1):
        moves.check_may_redirect(floor, player, command.table, context)
        moves.order(floor, player, command.table, seat, "final")
    context.echo = f"The final table is drawn, at table {command.table}"


def show_event(view: EventView, floor: Floor, house: House, results: Results) -> EventView:
    won = certificates_won(floor, house, results.places, over=view.finished)
    held = certificates_after(floor, house, won)
    return replace(view, contests=contest_views(floor, house), certificates_won=won, certificates=held)


def certificates_after(floor: Floor, house: House, won: dict[str, int]) -> dict[str, tuple[int, ...]]:
    """What the next event starts with."""
    held = floor.directives.certificates_held
    if floor.is_grand(house):
        spent = set(map(floor.name, floor.entrants))
        held = {name: kept for name, kept in held.items() if name not in spent}
    return held | {name: tuple(sorted((*held.get(name, ()), place))) for name, place in won.items()}


def certificates_won(floor: Floor, house: House, places: Iterable[Placing], *, over: bool) -> dict[str, int]:
    """In this event, by the place that each is for."""
    finalists: list[PlayerId] = []
    for table, contest in floor.contests.items():
        if contest.stage != "qualifier":
            # Where no hand is keyed, a final can end with nobody having gone out.
            seats = floor.tables[table].snapshot.seats.values()
            finalists += contest.finalists or [seat.player for seat in seats if over]
    if floor.is_grand(house):
        return {floor.name(player): 1 for player in finalists if player in floor.roster}
    most = len(house.blackjack.certificates)
    return {
        floor.name(p.player): p.place for p in places if over and p.player in finalists and p.place <= most
    }
