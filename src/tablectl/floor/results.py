"""Places, prizes and points (S26, S28, S30). They are worked out afresh, so an undo needs no repair."""

from decimal import Decimal
from itertools import groupby

from msgspec.structs import replace

from tablectl import commands
from tablectl.amounts import round_down
from tablectl.blackjack.contest import Contest
from tablectl.floor import tickets
from tablectl.floor.state import Bust, Floor
from tablectl.houses.settings import House
from tablectl.referee import Referee
from tablectl.refusal import Refusal
from tablectl.views import PlaceView

# The greater places higher, and equals tie.
Rank = tuple[float, ...]


def still_in(floor: Floor) -> list[str]:
    return [name for name, entrant in floor.entrants.items() if not entrant.bust]


def is_over(floor: Floor, house: House) -> bool:
    knocked_out = house.format == "tournament" and len(still_in(floor)) <= 1 < len(floor.entrants)
    return floor.terms.finished or knocked_out or any(each.over for each in _finals(floor))


def takings(floor: Floor, house: House) -> int:
    """Entries, less the house's fee, and re-buys. A cash game's money is all in its ledger."""
    if house.format == "cash":
        return 0
    rebuys = sum(entrant.paid("rebuy") for entrant in floor.entrants.values())
    return (house.prizes.entry - house.prizes.fee) * tickets.paid_entries(floor) + rebuys


def payouts(floor: Floor, house: House) -> list[int]:
    """The prize for each place. They sum exactly to the pool, since first place takes the remainder."""
    prizes, purse = house.prizes, takings(floor, house)
    if house.high_hand.paid_from == "purse":
        purse -= sum(floor.bonuses.values())
    entries = tickets.paid_entries(floor)
    fitting = [shares for shares in prizes.shares if shares.players <= entries]
    if not fitting or purse <= 0:
        return []
    exact = [purse * Decimal(str(share)) / 100 for share in max(fitting, key=lambda s: s.players).percent]
    rest = [round_down(int(prize), prizes.round_to) for prize in exact[1:]]
    return [int(sum(exact)) - sum(rest), *rest]


def places(floor: Floor, house: House) -> list[PlaceView]:
    """Best first: everyone who is out, and once the event is over, everyone."""
    over = is_over(floor, house)
    ranks = _by_score(floor, over) if house.format == "rounds" else _by_lasting(floor, house, over)
    took_part = len(ranks) if over else len(floor.entrants)
    ladder, place = payouts(floor, house), took_part - len(ranks) + 1
    if over and ladder:
        # A prize that has no place to go to is first place's, and so is shared by a tie for first.
        ladder = [ladder[0] + sum(ladder[max(took_part, 1) :]), *ladder[1:took_part]]
    found: list[PlaceView] = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
        tied = list(group)
        share = round_down(sum(ladder[place - 1 : place - 1 + len(tied)]) // len(tied), house.prizes.round_to)
        points = _points(house, place, took_part)
        found += [
            PlaceView(name=name, place=place, prize=floor.books.deal.get(name, share), points=points)
            for name in tied
        ]
        place += len(tied)
    if over and found:
        # What rounding shaved off the ties goes to first place.
        spare = sum(ladder) - sum(each.prize for each in found)
        found[0] = replace(found[0], prize=found[0].prize + spare)
    return found


def place_bust(floor: Floor, command: commands.PlaceBust, referee: Referee) -> None:
    busts = _busts(floor)
    for name in (command.name, command.other):
        if not floor.entrant(name).bust or command.name == command.other:
            raise Refusal("not_out", "Name two different players who are both out.")
    bust = other = busts[command.other]
    if not command.tie:
        keys = _bust_ranks(busts)
        at, turn = keys[command.other][:2]
        earlier = [key[1] for key in keys.values() if key[0] == at and key[1] < turn]
        bust = Bust(int(at), (max(earlier, default=turn - 1) + turn) / 2, 0, other.table)
    floor.books.late_busts[command.name] = floor.entrants[command.name].busts[-1].turn, bust
    referee.echo = (
        f"{command.name} went out {'together with' if command.tie else 'just before'} {command.other}"
    )


def _finals(floor: Floor) -> list[Contest]:
    return [contest for contest in floor.contests.values() if contest.stage != "qualifier"]


def _by_score(floor: Floor, over: bool) -> dict[str, Rank]:
    return {name: (floor.score(name),) for name in floor.entrants if over}


def _by_lasting(floor: Floor, house: House, over: bool) -> dict[str, Rank]:
    if house.format == "cash":
        return {}
    ranks: dict[str, Rank] = {name: (0, *rank) for name, rank in _bust_ranks(_busts(floor)).items()}
    if over:
        stacks, sitters = floor.stacks, floor.sitters
        by_chips = house.prizes.survivors == "by-chips" or bool(floor.books.deal)
        came = [name for name in still_in(floor) if name not in sitters or not sitters[name].reserved]
        ranks |= {name: (1, stacks.get(name, 0) * by_chips) for name in came}
        for final in _finals(floor):
            ranks |= {name: (2, -n) for n, tied in enumerate(final.ranking) for name in tied if name in came}
    return ranks


def _busts(floor: Floor) -> dict[str, Bust]:
    found = {name: entrant.bust for name, entrant in floor.entrants.items() if entrant.bust}
    late = floor.books.late_busts
    return found | {
        name: bust for name, (turn, bust) in late.items() if name in found and found[name].turn == turn
    }


def _bust_ranks(busts: dict[str, Bust]) -> dict[str, Rank]:
    ranks: dict[str, Rank] = {name: (bust.at, bust.turn, bust.stack) for name, bust in busts.items()}
    for shared in {bust.shared_hand for bust in busts.values()} - {None}:
        # S28: the best at each table tie with each other, and then the next best.
        together = {name: bust for name, bust in busts.items() if bust.shared_hand == shared}
        first = min((bust.at, bust.turn) for bust in together.values())
        for name, bust in together.items():
            above = {
                each.stack
                for each in together.values()
                if each.table == bust.table and each.stack > bust.stack
            }
            ranks[name] = (*first, -len(above))
    return ranks


def _points(house: House, place: int, took_part: int) -> int | None:
    league = house.league
    if league.points == "by-place":
        return league.by_place[place - 1] if place <= len(league.by_place) else 0
    return took_part - place + 1 if league.points == "by-field" else None
