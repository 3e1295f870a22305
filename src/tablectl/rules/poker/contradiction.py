"""Whether a winner named by the dealer goes against the tabled cards or a declaration.

Only what the whole table has seen or heard is used. A question that hung on a hidden card would reveal it.
"""

from collections.abc import Collection

from tablectl.model.records import Half
from tablectl.rules.poker import judging
from tablectl.rules.poker.hand import Hand, Player

_FOR: dict[Half, str] = {
    "": "",
    "high": " for high",
    "low": " for low",
    "board": " on the first board",
    "board2": " on the second board",
}


def find(hand: Hand, number: int, contenders: list[Player], named: Collection[int], half: Half) -> str:
    """What speaks against giving pot `number`, or that half of it, to the `named` seats. Empty if nothing."""
    winners = [player for player in contenders if player.seat in named]
    halves = [half] if half else [each for each in hand.game.halves if each not in hand.pots[number].paid]
    for each in halves:
        if said := _by_declarations(hand, number, contenders, winners, each, whole=len(halves) > 1):
            return said
        if said := _by_cards(hand, contenders, winners, each):
            return said
    return ""


def _by_declarations(
    hand: Hand, number: int, contenders: list[Player], winners: list[Player], half: Half, *, whole: bool
) -> str:
    """D17. When everyone goes both ways and fails, the cards speak instead."""
    ways = {player.declared for player in contenders}
    if "" in ways or ways == {"both"}:
        return ""
    other = "high" if half == "low" else "low"
    claimants = [player for player in contenders if player.declared == half]
    if claimants and (wrong := [player for player in winners if player.declared == other]):
        return f"{_names(wrong)} declared {other}. The {half} half is claimed by {_names(claimants)}."
    earlier = [] if whole else [{a.seat for a in hand.awards if a.pot == number}]
    sharing = {player.seat for player in winners}.union(*earlier)
    both = [player for player in contenders if player.seat in sharing and player.declared == "both"]
    if both and len(sharing) > 1:
        return f"{_names(both)} declared both, and must win both halves outright or get nothing."
    return ""


def _by_cards(hand: Hand, contenders: list[Player], winners: list[Player], half: Half) -> str:
    shown = [player for player in contenders if judging.can_judge(hand, player)]
    all_shown = len(shown) == len(contenders)
    named = [player for player in winners if player in shown]
    if not named:
        return ""
    if not all_shown:
        # A rival who went both ways may yet lose the other half to a hand that is face down.
        shown = [player for player in shown if player.declared != "both" or player in named]
    best = judging.winners(hand, shown)
    if half not in best:
        # A half that nobody can claim goes with the other.
        half = next(iter(best), half)
    right = [player for player in shown if player.seat in best.get(half, ())]
    if not right or right == named:
        return ""
    verdict = "tie" if len(right) > 1 else "wins" if all_shown else "has the best hand shown"
    said = f"The cards say that {_names(right)} {verdict}{_FOR[half]}: {_made(hand, right[0], half)}."
    for player in (player for player in named if player not in right):
        went = f" declared {player.declared}, and" if player.declared else ""
        said += f" {_names([player])}{went} has {_made(hand, player, half)}."
    return said


def _made(hand: Hand, player: Player, half: Half) -> str:
    rank = judging.ranked(hand, player, half)
    if rank is None:
        return "no low"
    # Two hands of one name differ by a kicker, which only the five cards show.
    return f"{rank.name[:1].lower()}{rank.name[1:]} ({' '.join(rank.five)})"


def _names(players: list[Player]) -> str:
    return " and ".join(f"{player.name} (seat {player.seat})" for player in players)
