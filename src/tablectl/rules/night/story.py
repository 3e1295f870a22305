"""The night's hands as they now stand, and what the wall tells of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.records import HandRecord
from tablectl.model.story_views import BiggestPot, ShownHand, StackLine, StoryView
from tablectl.rules.night.state import Night
from tablectl.rules.table.lineup import misdealt
from tablectl.rules.table.step import history

# More lines than this cannot be told apart, and more points cannot be seen.
MOST_LINES = 10
_MOST_POINTS = 120


def shows_stacks(house: House) -> bool:
    """A night's stacks in a cash game are its results (T14)."""
    return house.wall.stacks and (house.wall.results or not house.features.ledger)


def paid_hands(night: Night, logged: Mapping[tuple[int, int], HandRecord]) -> Iterator[HandRecord]:
    """Oldest first, under today's names. `logged` is the journal's last record of each table and number."""
    hands = dict(logged)
    for table in night.tables.values():
        state = table.state
        # An undo can take back a hand whose correction is already in the journal.
        unplayed = state.hand_number + (not state.in_hand and not misdealt(state))
        hands = {key: each for key, each in hands.items() if key[0] != table.number or key[1] < unplayed}
        hands |= {(each.table, each.number): each for each in history(table)[-1:] if not state.in_hand}
    names: dict[PlayerId | None, str] = {player: each.name for player, each in night.floor.roster.items()}
    for hand in hands.values():
        if hand.ending != "paid":
            continue
        if any(names.get(each.player, each.name) != each.name for each in hand.players):
            players = tuple(replace(each, name=names.get(each.player, each.name)) for each in hand.players)
            hand = replace(hand, players=players)
        yield hand


def story(hands: Sequence[HandRecord], house: House, rest: Callable[[], None] = lambda: None) -> StoryView:
    """`rest` is called often, so that a thread can give way."""
    stacks: dict[str, list[tuple[int, int]]] = {}
    biggest = None
    for played, hand in enumerate(hands):
        rest()
        if hand.pot > (biggest.pot if biggest else 0):
            biggest = hand
        for each in hand.players:
            stacks.setdefault(each.name, [(played, each.started_with)]).append((played + 1, each.ended_with))
    # Of those with no chips, the last to go out comes first.
    leaders = sorted(stacks, key=lambda name: stacks[name][-1][::-1], reverse=True)[:MOST_LINES]
    lines = tuple(StackLine(name=name, points=_thinned(stacks[name])) for name in leaders)
    return StoryView(
        hands=len(hands),
        players=len(stacks),
        biggest=_biggest_pot(biggest) if biggest and house.wall.pot else None,
        stacks=lines if len(hands) > 1 and shows_stacks(house) else (),
    )


def _thinned(points: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """It keeps the ends and the peak."""
    kept = {*points[:: -(-len(points) // _MOST_POINTS)], points[-1], max(points, key=lambda each: each[1])}
    return tuple(sorted(kept))


def _biggest_pot(hand: HandRecord) -> BiggestPot:
    shown = {line.seat for line in hand.lines if line.action == "show"}
    players = []
    for each in hand.players:
        paid = [payment for payment in hand.payments if payment.seat == each.seat]
        if paid or each.seat in shown:
            players.append(
                ShownHand(
                    name=each.name,
                    cards=each.cards if each.seat in shown else (),
                    hand_name=" / ".join(dict.fromkeys(p.hand_name for p in paid if p.hand_name)),
                    won=sum(payment.amount for payment in paid),
                )
            )
    return BiggestPot(
        table=hand.table,
        number=hand.number,
        game=hand.title,
        amount=hand.pot,
        boards=tuple(board for board in hand.boards if set(board) - {UNKNOWN}),
        hands=tuple(sorted(players, key=lambda each: -each.won)),
    )
