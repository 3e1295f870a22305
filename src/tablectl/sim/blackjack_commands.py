"""A blackjack hand dealt in commands, with no devices."""

import random
from collections.abc import Callable

from tablectl.model import commands
from tablectl.model.card import DECK, Scan
from tablectl.model.commands import Outcome
from tablectl.model.views import PublicView
from tablectl.sim import blackjack_players

# Roughly how hands end, in a hundred.
_OUTCOMES: dict[Outcome, int] = {"win": 39, "lose": 48, "push": 8, "blackjack": 5}


def play_out(
    view: Callable[[], PublicView], submit: Callable[[commands.TableCommand], object], rng: random.Random
) -> None:
    """Finishes the hand from any point. It draws random cards, so it can take over after a power cut."""
    while next_commands := _next_commands(view(), rng):
        for command in next_commands:
            submit(command)


def _next_commands(view: PublicView, rng: random.Random) -> list[commands.TableCommand]:
    table, own = view.table, view.table.blackjack
    assert own

    def cards(count: int) -> commands.Scans:
        return commands.Scans(tuple(Scan(card) for card in rng.choices(DECK, k=count)))

    if table.phase == "wagering":
        return [commands.Act("bet", blackjack_players.bet(view, rng))]
    if own.blind:
        due = next((spot.seat for spot in own.spots if spot.open), None)
        return [commands.Result(due, rng.choices(list(_OUTCOMES), list(_OUTCOMES.values()))[0])]
    if table.phase == "dealing":
        return [cards(table.scans_expected - table.scans_seen)]
    if table.phase == "insurance":
        return [
            *(commands.Insure(*offer) for offer in blackjack_players.insurers(view, rng)),
            commands.Peek(),
        ]
    if table.phase == "playing":
        decision = blackjack_players.decide(table)
        return [cards(1) if decision == "hit" else commands.Play(decision)]
    if table.phase == "dealer":
        return [commands.TurnHole() if own.hole_face_down else cards(1)]
    return [commands.Pay()] if table.phase == "confirm" else []
