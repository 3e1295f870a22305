"""The last players may share what is left of the prizes (S30)."""

from fractions import Fraction
from functools import lru_cache

from tablectl import commands
from tablectl.amounts import round_down, say
from tablectl.floor import results
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.referee import Referee
from tablectl.refusal import Refusal

# ICM goes through every subset of the players.
MOST_IN_A_DEAL = 10


def offers(floor: Floor, house: House) -> dict[str, dict[str, int]]:
    """For `icm` and `chips`, each player's prize. Empty until a deal can be worked out."""
    stacks, names = floor.stacks, results.still_in(floor)
    if house.format != "tournament" or not 2 <= len(names) <= MOST_IN_A_DEAL or floor.uncounted:
        return {}
    names.sort(key=lambda name: -stacks.get(name, 0))
    chips, prizes = tuple(stacks.get(name, 0) for name in names), prizes_left(floor, house)
    if not all(chips) or not any(prizes):
        return {}
    found = {}
    for method, split in (("icm", _icm), ("chips", _by_chips)):
        shares = [round_down(int(share), house.prizes.round_to) for share in split(chips, prizes)]
        shares[0] += sum(prizes) - sum(shares)
        found[method] = dict(zip(names, shares, strict=True))
    return found


def prizes_left(floor: Floor, house: House) -> tuple[int, ...]:
    """One for each player still in. First place has any prize that no place will reach."""
    ladder, left = results.payouts(floor, house), len(results.still_in(floor))
    prizes = (ladder + [0] * left)[:left]
    return (prizes[0] + sum(ladder[len(floor.entrants) :]), *prizes[1:]) if prizes else ()


def agree(floor: Floor, command: commands.AgreeDeal, referee: Referee) -> None:
    house = referee.house
    for name, sitter in floor.sitters.items():
        if sitter.reserved or floor.entrants[name].deciding:
            raise Refusal("no_deal", f"{name} is neither playing nor out. Settle that before a deal.")
    if command.method == "agreed":
        names, total = results.still_in(floor), sum(prizes_left(floor, house))
        amounts = command.amounts
        if (
            house.format != "tournament"
            or set(amounts) != set(names)
            or min(amounts.values(), default=-1) < 0
        ):
            raise Refusal("bad_deal", f"Give an amount for each player who is still in: {', '.join(names)}.")
        if sum(amounts.values()) != total:
            raise Refusal(
                "bad_deal", f"Those come to {say(sum(amounts.values()))}, and must come to {say(total)}."
            )
    elif not (amounts := offers(floor, house).get(command.method, {})):
        raise Refusal(
            "no_deal",
            f"A deal needs prizes, and 2 to {MOST_IN_A_DEAL} players whose stacks have all been counted.",
        )
    floor.books.deal = dict(amounts)


@lru_cache(maxsize=4)
def _icm(chips: tuple[int, ...], prizes: tuple[int, ...]) -> list[float]:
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
    return [round(share, 4) for share in shares]


def _by_chips(chips: tuple[int, ...], prizes: tuple[int, ...]) -> list[Fraction]:
    """Everyone is sure of the last prize, and the rest goes by chips."""
    above = sum(prizes) - prizes[-1] * len(chips)
    return [prizes[-1] + Fraction(above * stack, sum(chips)) for stack in chips]
