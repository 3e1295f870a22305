"""The last players may share what is left of the prizes (S30)."""

from fractions import Fraction
from functools import lru_cache

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import pool, results
from tablectl.rules.floor.sharing import share_out
from tablectl.rules.floor.state import Floor

# ICM goes through every subset of the players.
MOST_IN_A_DEAL = 10


def offers(floor: Floor, house: House) -> dict[str, dict[PlayerId, int]]:
    """For `icm` and `chips`, each player's prize. Empty until a deal can be worked out."""
    stacks, players = floor.stacks, results.still_in(floor)
    if not house.features.plays_to_one or not 2 <= len(players) <= MOST_IN_A_DEAL or floor.uncounted:
        return {}
    players.sort(key=lambda player: -stacks.get(player, 0))
    chips, prizes = tuple(stacks.get(player, 0) for player in players), prizes_left(floor, house)
    if not all(chips) or not any(prizes):
        return {}
    return {
        method: dict(zip(players, _rounded(split(chips, prizes), chips, prizes, house), strict=True))
        for method, split in (("icm", _icm), ("chips", _by_chips))
    }


def prizes_left(floor: Floor, house: House) -> tuple[int, ...]:
    """One for each player still in. First place has any prize that no place will reach."""
    ladder, left = pool.payouts(floor, house), len(results.still_in(floor))
    prizes = (ladder + (0,) * left)[:left]
    return (prizes[0] + sum(ladder[len(floor.entrants) :]), *prizes[1:]) if prizes else ()


def agree(floor: Floor, command: commands.AgreeDeal, context: RuleContext) -> None:
    house = context.house
    for player, seat in floor.seats.items():
        if seat.reserved or floor.entrants[player].deciding:
            raise Refusal(
                "no_deal", f"{floor.name(player)} is neither playing nor out. Settle that before a deal."
            )
    if command.method == "agreed":
        floor.decisions.deal = _as_agreed(floor, command.amounts, context)
    elif amounts := offers(floor, house).get(command.method):
        floor.decisions.deal = amounts
    else:
        raise Refusal(
            "no_deal",
            f"A deal needs prizes, and 2 to {MOST_IN_A_DEAL} players whose stacks have all been counted.",
        )


def _as_agreed(floor: Floor, amounts: dict[str, int], context: RuleContext) -> dict[PlayerId, int]:
    players, prizes = results.still_in(floor), prizes_left(floor, context.house)
    if (
        not context.house.features.plays_to_one
        or set(amounts) != set(map(floor.name, players))
        or min(amounts.values(), default=-1) < 0
    ):
        raise Refusal("bad_deal", f"Give an amount for each player who is still in: {floor.names(players)}.")
    if sum(amounts.values()) != sum(prizes):
        raise Refusal(
            "bad_deal", f"Those come to {say(sum(amounts.values()))}, and must come to {say(sum(prizes))}."
        )
    if (most := max(amounts.values())) > prizes[0]:
        context.ask("over_first_prize", f"{say(most)} is more than first prize, which is {say(prizes[0])}.")
    return {player: amounts[floor.name(player)] for player in players}


def _rounded(
    exact: list[Fraction], chips: tuple[int, ...], prizes: tuple[int, ...], house: House
) -> list[int]:
    """Nobody gets more than first prize, and equal stacks get equal shares. The largest stack comes first."""
    shares = list(exact)
    for index in range(len(shares) - 1):
        excess = max(shares[index] - prizes[0], Fraction(0))
        shares[index] -= excess
        for other in range(index + 1, len(shares)):
            shares[other] += excess * chips[other] / sum(chips[index + 1 :])
    parts = share_out(sum(prizes), shares, house.prizes.round_to, most=prizes[0])
    for stack in set(chips):
        equal = slice(chips.index(stack), chips.index(stack) + chips.count(stack))
        parts[equal] = share_out(sum(parts[equal]), [1] * chips.count(stack))
    return parts


@lru_cache(maxsize=4)
def _icm(chips: tuple[int, ...], prizes: tuple[int, ...]) -> list[Fraction]:
    """Each place goes to one of those left, with a chance in proportion to their stack."""
    shares, chances = [0.0] * len(chips), {frozenset(range(len(chips))): 1.0}
    for prize in prizes:
        following: dict[frozenset[int], float] = {}
        for left, chance in chances.items():
            total = sum(chips[player] for player in left)
            for player in left:
                taking = chance * chips[player] / total
                shares[player] += taking * prize
                following[left - {player}] = following.get(left - {player}, 0) + taking
        chances = following
    # Equal stacks must get equal shares, whatever order their chances were added in.
    return [Fraction(round(share * 10_000), 10_000) for share in shares]


def _by_chips(chips: tuple[int, ...], prizes: tuple[int, ...]) -> list[Fraction]:
    """Everyone is sure of the last prize, and the rest goes by chips."""
    above = sum(prizes) - prizes[-1] * len(chips)
    return [prizes[-1] + Fraction(above * stack, sum(chips)) for stack in chips]
