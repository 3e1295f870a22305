"""A blackjack table's public state as lines that a person reads."""

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView, SpotView
from tablectl.model.card import UNKNOWN
from tablectl.model.views import TableView


def changes(before: TableView | None, after: TableView) -> list[str]:
    old = _facts(before) if before else []
    return [line for line in _facts(after) if line not in old]


def summary(table: TableView, game: BlackjackView) -> list[str]:
    stage = "Qualifier" if game.stage == "qualifier" else "Grand final" if game.grand else "Final table"
    hand = f"hand {game.number}{f' of {game.hands}' if game.hands else ''}"
    hand = f"playoff hand {game.playoff_hand} of 2" if game.playoff else hand
    minimum = say(game.minimum if table.in_hand else game.next_minimum)
    state = "over" if game.over else f"{hand}{'' if table.in_hand else ' is next'}, minimum {minimum}"
    waiting = [f"Waiting: {', '.join(game.waiting)}"] if game.waiting else []
    return [f"{stage}: {state}", *(_hands(table, game) if table.in_hand else ()), *waiting]


def _facts(table: TableView) -> list[str]:
    """All that is true now. A command is told by the lines that were not there before it."""
    game = table.blackjack
    if game is None:
        return []
    lines = [*_hands(table, game), *table.news]
    names = {seat.seat: seat.name for seat in table.seats if seat.status != "out"}
    if game.playoff:
        tied = (name for seat, name in names.items() if seat in game.playoff)
        lines.append(f"Playoff between {' and '.join(tied)}")
    if game.over and game.stage == "qualifier" and names:
        lines.append(f"Through to the final table: {', '.join(names.values())}")
    if game.puts_out and not table.in_hand:
        lines.append(f"Hand {game.number} will be an ELIMINATION HAND")
    if table.phase == "insurance":
        lines.append("Insurance is open")
    if game.shuffle_due:
        lines.append("The cut card is out: shuffle before the next hand")
    if (turn := table.turn) and table.points_at(turn.seat):
        task = f"bet, at least {say(turn.min_raise_to)}" if turn.min_raise_to else "play"
        lines.append(f"Seat {turn.seat} to {task}")
    return lines


def _hands(table: TableView, game: BlackjackView) -> list[str]:
    dealer = []
    if table.board and game.spots:
        total = f" ({game.dealer_total})" if game.dealer_total and not game.hole_face_down else ""
        dealer.append(f"Dealer: {' '.join(table.board)}{' and one down' * game.hole_face_down}{total}")
    if game.dealer_says:
        dealer.append("The dealer has blackjack" if game.dealer_says == "Blackjack" else game.dealer_says)
    players = []
    for spot in game.spots:
        own = [each for each in game.spots if each.seat == spot.seat]
        which = f", hand {[each is spot for each in own].index(True) + 1}" if own[1:] else ""
        if told := ", ".join(filter(None, (_cards(spot), _result(spot.net)))):
            players.append(f"{spot.name}{which}: {told}")
    players += [f"{bet.name}: insurance {_result(bet.net)}" for bet in game.insurance if bet.net is not None]
    return [*players, *dealer] if game.hole_face_down else [*dealer, *players]


def _cards(spot: SpotView) -> str:
    if not set(spot.cards) - {UNKNOWN}:
        return ""
    total = f"{'soft ' * (spot.soft and spot.total != 21)}{spot.total}{', bust' * (spot.says == 'Bust')}"
    note = "blackjack" if spot.says == "Blackjack" else total if spot.total else ""
    return " ".join(spot.cards) + " and one down" * bool(spot.face_down) + f" ({note})" * bool(note)


def _result(net: int | None) -> str:
    if net is None:
        return ""
    return f"wins {say(net)}" if net > 0 else f"loses {say(-net)}" if net else "pushes"
