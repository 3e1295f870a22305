"""Who knocked out whom, and what their heads paid (T3, T4).

Nothing is added up as the night goes. It is all worked out from the entries and the busts in order,
so an undo or a correction needs no repair. The side games' bounties are another thing: see `ledger`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.money import MoneyEntry
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections
from tablectl.rules.floor.sharing import share_out
from tablectl.rules.floor.state import Bounties, Bust, Floor, Knockout, Placing
from tablectl.rules.link.messages import Credited


def counts(floor: Floor) -> Counter[PlayerId]:
    """How many each player has knocked out. A shared one counts for each."""
    return Counter(taker for player, bust in _in_order(floor) for taker in floor.takers(player, bust))


def settle(floor: Floor, house: House, sales: Iterable[MoneyEntry], final: Sequence[Placing]) -> Bounties:
    """`final` is everyone's place once the event is over, and empty until then."""
    if not house.features.plays_to_one:
        return Bounties()
    bought = defaultdict[PlayerId, list[int]](list)
    for entry in sales:
        if entry.kind in ("ticket", "reentry"):
            bought[entry.player].append(entry.bounty)
    sold, won, found = sum(map(sum, bought.values())), Counter[PlayerId](), []
    busts = _in_order(floor)
    busts_to_come = Counter(player for player, _ in busts)
    heads = {player: bought[player].pop(0) if bought[player] else 0 for player in floor.entrants}
    for player, bust in busts:
        head, by = heads.pop(player), floor.takers(player, bust)
        busts_to_come[player] -= 1
        if busts_to_come[player] or not floor.entrants[player].bust:
            heads[player] = bought[player].pop(0) if bought[player] else 0
        cash = head // 2 if house.bounty.progressive else head
        paid = _shared(cash, by)
        for taker, part in _shared(head - cash, by).items():
            # A bust that was put in another order can leave its taker with no head to add to.
            (heads if taker in heads else paid)[taker] += part
        won.update(paid)
        found.append(Knockout(player, bust.turn, _placed(floor, player, bust).at, head, paid))
    if final:
        won.update({each.player: heads.get(each.player, 0) for each in final})
        # The rest is what nobody claimed, and the heads of ticket holders who never played.
        first = [each.player for each in final if each.place == final[0].place]
        won.update(_shared(sold - won.total(), first))
        heads = {}
    return Bounties(sold, tuple(found), dict(+won), {player: head for player, head in heads.items() if head})


def _shared(amount: int, among: Sequence[PlayerId]) -> dict[PlayerId, int]:
    return dict(zip(among, share_out(amount, [1] * len(among)), strict=True))


def _in_order(floor: Floor) -> list[tuple[PlayerId, Bust]]:
    busts = [(player, bust) for player, each in floor.entrants.items() for bust in each.knocked_out]
    return sorted(busts, key=lambda each: _order(floor, *each))


def _placed(floor: Floor, player: PlayerId, bust: Bust) -> Bust:
    turn, late = floor.decisions.late_busts.get(player, (bust.turn, bust))
    return late if turn == bust.turn else bust


def _order(floor: Floor, player: PlayerId, bust: Bust) -> tuple[float, ...]:
    """Of two who tie, one who was taken by the other went first."""
    placed = _placed(floor, player, bust)
    tied = (_placed(floor, p, b) for p in floor.takers(player, bust) for b in floor.entrants[p].knocked_out)
    return placed.at, placed.turn, placed.stack, -any(each.turn == placed.turn for each in tied)


def name_takers(floor: Floor, command: commands.NameTakers, context: RuleContext) -> None:
    if not context.house.features.plays_to_one:
        raise Refusal("no_knockouts", "Nobody is knocked out by another player in this kind of event.")
    name = str(command.who)
    player, by = floor.entrant(name), tuple(floor.entrant(str(each)) for each in command.by)
    busts = floor.entrants[player].knocked_out
    if not busts or command.nth > len(busts):
        raise Refusal("not_out", f"{name} has not been knocked out. Put them out first.")
    waiting = [each for each in busts if not floor.takers(player, each)]
    bust = busts[command.nth - 1] if command.nth > 0 else (waiting or busts)[-1]
    _check(floor, player, bust, by, context)
    was = floor.takers(player, bust)
    if was == by:
        raise Refusal("no_change", "That is what it says already. Name whoever really took the last chips.")
    floor.name_takers(player, bust, by)
    text = f"{name} was knocked out by {floor.names(list(by)) or 'nobody known'}"
    if was or floor.results:
        text += f", not {floor.names(list(was))}" * bool(was)
        corrections.record(floor, context, text, [player, *by, *was], command.reason)
    else:
        context.echo = text


def swap(floor: Floor, one: PlayerId, other: PlayerId) -> None:
    """Two busts were entered in each other's name, so each player was taken by the other's takers."""
    busts = {player: floor.entrants[player].busts[-1] for player in (one, other)}
    was = {player: floor.takers(player, bust) for player, bust in busts.items()}
    for player, mistaken_for in (one, other), (other, one):
        if was[one] or was[other]:
            by = tuple(mistaken_for if each == player else each for each in was[mistaken_for])
            floor.name_takers(player, busts[player], by)


def credit(floor: Floor, table: int, fact: Credited, context: RuleContext | None) -> None:
    """What a table says of a bust. With no `context`, its undo takes that back."""
    busts = floor.entrants[fact.player].busts if fact.player in floor.entrants else []
    found = [n for n, each in enumerate(busts) if each.table == table and fact.hand in (0, each.hand)]
    if not found:
        return
    bust = busts[found[-1]]
    if context and not fact.hand:
        _check(floor, fact.player, bust, fact.by, context)
    busts[found[-1]] = replace(bust, takers=(*bust.takers, fact.by) if context else bust.takers[:-1])


def _check(floor: Floor, player: PlayerId, bust: Bust, by: Sequence[PlayerId], context: RuleContext) -> None:
    if not floor.entrants.keys() >= set(by):
        raise Refusal("no_such_player", "Nobody of that name has a seat in this event. Check the spelling.")
    if len({player, *by}) <= len(by):
        raise Refusal("bad_taker", f"Name each player once, and not {floor.name(player)}, who went out.")
    for taker in by:
        theirs = floor.entrants[taker].bust
        if theirs and _order(floor, taker, theirs)[:2] < _order(floor, player, bust)[:2]:
            context.disallow(
                "already_out",
                f"{floor.name(taker)} went out before {floor.name(player)}. "
                "Name another player, or correct the order in History first.",
            )
