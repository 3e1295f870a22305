"""Places, prizes and points (S26, S28, S30): worked out afresh during play, and kept from the finish."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections, knockouts, pool, satellite
from tablectl.rules.floor.points import points_for
from tablectl.rules.floor.sharing import share_out
from tablectl.rules.floor.state import Bust, Floor, Placing, Results

# The greater places higher, and equals tie.
Rank = tuple[float, ...]
# Its last argument says whether the event is over.
Ranking = Callable[[Floor, House, bool], dict[PlayerId, Rank]]


def still_in(floor: Floor) -> list[PlayerId]:
    return [player for player, entrant in floor.entrants.items() if not entrant.bust]


def is_over(floor: Floor, house: House) -> bool:
    knocked_out = house.features.plays_to_one and len(still_in(floor)) <= 1 < len(floor.entrants)
    won = knocked_out or satellite.is_decided(floor, house) or any(each.over for each in _finals(floor))
    return floor.directives.finished or won


def depends_on(floor: Floor, house: House) -> tuple[object, ...]:
    """All that `work_out` reads. Kept results stand until some of this changes."""
    fates = {player: each.fate for player, each in floor.roster.items()}
    people = floor.entrants, fates, floor.money, floor.stacks, _finals(floor), floor.directives.scored
    return (
        *people,
        floor.decisions.deal,
        floor.decisions.late_busts,
        floor.decisions.claims,
        house.bounty,
        house.prizes,
        house.league,
        house.high_hand,
    )


def work_out(floor: Floor, house: House, ranking: Ranking) -> Results:
    """With a place for everyone who is out, and once the event is over, for everyone."""
    over, prizes = is_over(floor, house), pool.payouts_now(floor, house)
    ranks = ranking(floor, house, over)
    took_part = len(ranks) if over else len(floor.entrants)
    ladder, place = list(prizes), took_part - len(ranks) + 1
    if over and ladder:
        # A prize that has no place to go to is first place's, and so is shared by a tie for first.
        ladder = [ladder[0] + sum(ladder[max(took_part, 1) :]), *ladder[1:took_part]]
    # A refund after a deal leaves less to share, in the proportions that were agreed.
    deal = floor.decisions.deal
    deal = dict(zip(deal, share_out(sum(ladder[: len(deal)]), list(deal.values())), strict=True))
    found: list[Placing] = []
    faults: list[str] = []
    points = partial(points_for, house, entries=floor.entries, pool=sum(prizes), faults=faults)
    rebuys, taken = Counter[PlayerId](), Counter[PlayerId]()
    if house.league.points == "formula":
        rebuys.update(each.player for each in floor.money.values() if each.kind == "rebuy")
        taken = knockouts.counts(floor)
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
        tied = list(group)
        shares = share_out(sum(ladder[place - 1 : place - 1 + len(tied)]), [1] * len(tied))
        found += [
            Placing(
                p, place, deal.get(p, share), points(place, took_part, rebuys=rebuys[p], knockouts=taken[p])
            )
            for p, share in zip(tied, shares, strict=True)
        ]
        place += len(tied)
    return Results(
        prizes,
        tuple(found),
        knockouts.settle(floor, house, pool.sales(floor, house), found * over),
        tuple(dict.fromkeys(faults)),
    )


def place_bust(floor: Floor, command: commands.PlaceBust, context: RuleContext) -> None:
    busts, late, next_out = standing_busts(floor), floor.entrant(command.name), floor.entrant(command.other)
    if late == next_out or late not in busts or next_out not in busts:
        raise Refusal("not_out", "Name two different players who are both out.")
    bust = other = busts[next_out]
    if command.swap:
        knockouts.swap(floor, late, next_out)
        for player, now in ((late, other), (next_out, busts[late])):
            floor.decisions.late_busts[player] = floor.entrants[player].busts[-1].turn, replace(now, had=None)
        text = f"{command.name} and {command.other} went out in each other's place"
        context.echo = text
        corrections.record(floor, context, text, [late, next_out], command.reason)
        return
    if not command.tie:
        bust = Bust(*just_before(busts, [next_out]), 0, other.table)
    floor.decisions.late_busts[late] = floor.entrants[late].busts[-1].turn, bust
    context.echo = (
        f"{command.name} went out {'together with' if command.tie else 'just before'} {command.other}"
    )
    corrections.record(floor, context, context.echo, [late], command.reason)


def just_before(busts: dict[PlayerId, Bust], players: list[PlayerId]) -> tuple[int, float]:
    """The `at` and `turn` that rank next below all of these players."""
    keys = _bust_ranks(busts)
    at, turn = min(keys[player][:2] for player in players)
    earlier = [key[1] for key in keys.values() if key[0] == at and key[1] < turn]
    return int(at), (max(earlier, default=turn - 1) + turn) / 2


def _finals(floor: Floor) -> list[Contest]:
    return [contest for contest in floor.contests.values() if contest.stage != "qualifier"]


def by_lasting(floor: Floor, house: House, over: bool) -> dict[PlayerId, Rank]:
    """The later out places higher (S26), and those still in at the end place by their stacks."""
    ranks: dict[PlayerId, Rank] = {
        player: (0, *rank) for player, rank in _bust_ranks(standing_busts(floor)).items()
    }
    if over:
        stacks, seated = floor.stacks, floor.seated
        by_chips = house.prizes.survivors == "by-chips" or bool(floor.decisions.deal)
        came = [player for player in still_in(floor) if player not in seated or not seated[player].reserved]
        if satellite.everyone_has_a_seat(floor, house):
            by_chips = False
            came += _out_after_winning(ranks, pool.seats(floor, house) - len(came))
        ranks |= {player: (1, stacks.get(player, 0) * by_chips) for player in came}
        for final in _finals(floor):
            ranks |= {p: (2, -n) for n, tied in enumerate(final.ranking) for p in tied if p in came}
    return ranks


def _out_after_winning(busts: dict[PlayerId, Rank], spare_seats: int) -> list[PlayerId]:
    """T6: those who lost a hand that ended after the bust which won them their seat."""
    hands = sorted((rank[:3] for rank in busts.values()), reverse=True)[spare_seats:]
    return [player for player, rank in busts.items() if hands and rank[:3] > hands[0]]


def standing_busts(floor: Floor) -> dict[PlayerId, Bust]:
    found = {player: entrant.bust for player, entrant in floor.entrants.items() if entrant.bust}
    late = floor.decisions.late_busts
    return found | {p: bust for p, (turn, bust) in late.items() if p in found and found[p].turn == turn}


def _bust_ranks(busts: dict[PlayerId, Bust]) -> dict[PlayerId, Rank]:
    alone: dict[PlayerId, Rank] = {player: (bust.at, bust.turn, bust.stack) for player, bust in busts.items()}
    ranks = dict(alone)
    for shared in {bust.shared_hand for bust in busts.values()} - {None}:
        # S28, M9: the best at each table tie with each other, and then the next best.
        together = {p: bust.tied_at or bust.table for p, bust in busts.items() if bust.shared_hand == shared}
        first = min(alone[player][:2] for player in together)
        for player, table in together.items():
            above = {
                alone[each] for each in together if together[each] == table and alone[each] > alone[player]
            }
            ranks[player] = (*first, -len(above))
    return ranks
