"""The public record of a hand that has ended."""

from tablectl.model.records import Departure, HandRecord, Payment, PlayerRecord
from tablectl.rules.poker import judging, seen
from tablectl.rules.poker.games import GAMES
from tablectl.rules.poker.hand import Award, Hand, Player


def record(hand: Hand, table: int) -> HandRecord:
    assert hand.stage in ("paid", "misdeal", "abandoned")
    return HandRecord(
        table=table,
        number=hand.number,
        game=hand.game.name,
        title=hand.game.title,
        streets=tuple(street.name for street in hand.game.streets),
        blinds=hand.blinds,
        chip=hand.chip,
        button=hand.positions.button,
        players=tuple(_player(hand, each) for each in hand.players),
        boards=tuple(tuple(seen.board(hand, pile)) for pile in hand.boards),
        lines=tuple(hand.log),
        payments=tuple(
            Payment(
                award.seat,
                award.amount,
                None if len(hand.pots) == 1 else award.pot,
                award.half,
                hand_name(hand, award),
            )
            for award in hand.awards
        ),
        ending=hand.stage,
        departures=_departures(hand),
    )


def _player(hand: Hand, player: Player) -> PlayerRecord:
    cards = tuple(seen.ever_face_up(hand, player))
    up = tuple(seen.before_showing(hand, player)) if player.shown and seen.up_slots(hand, player) else ()
    return PlayerRecord(player.seat, player.name, player.started_with, player.stack, cards, player.id, up)


def hand_name(hand: Hand, award: Award) -> str:
    found = judging.ranked(hand, hand.player(award.seat), award.half)
    return found.name if found else ""


def _departures(hand: Hand) -> tuple[Departure, ...]:
    game, plain = hand.game, GAMES[hand.game.name]
    found: dict[Departure, bool] = {
        "joker": game.joker,
        "spread-limit": game.limit == "spread",
        "declaration": any(street.task == "declaring" for street in game.streets),
        "ace-to-six-low": game.low != plain.low,
        "common-card": game.board_size() != plain.board_size(),
        "no-bring-in": game.bring_in != plain.bring_in,
        "exposed-card-kept": bool(hand.cards.flipped),
        "chips-taken-out": hand.removed > 0,
        "ruling": hand.overruled,
        "run-twice": bool(hand.twice_from),
        "chop": any(line.action == "chop" for line in hand.log),
    }
    return tuple(name for name, applies in found.items() if applies)
