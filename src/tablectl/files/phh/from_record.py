"""A hand's public record as PHH fields. Each action is replayed as it is written, so none can be wrong."""

from typing import Any

from tablectl.files.phh.history import VARIANTS, read_action, read_history
from tablectl.files.phh.other_readers import LeftOut, Round
from tablectl.files.phh.replay import Replay
from tablectl.model.amounts import UNIT
from tablectl.model.card import UNKNOWN
from tablectl.model.records import DEPARTURE_LABELS, HandRecord, Line
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.poker.games import GAMES

_VARIANT_OF = {game: variant for variant, game in VARIANTS.items()}
_MOVES = {"check": "cc", "call": "cc", "bring-in": "pb", "bet": "cbr", "raise": "cbr"}
# A hand with one of these is written if its actions replay.
_DESCRIBABLE = ("chips-taken-out", "exposed-card-kept", "ruling")


def retell(record: HandRecord) -> dict[str, Any]:
    """The hand's PHH fields. Raises `LeftOut` if PHH cannot express it."""
    if record.ending != "paid":
        raise LeftOut("it was called off")
    if record.game not in _VARIANT_OF:
        raise LeftOut(f"PHH has no variant for {GAMES[record.game].title} ({record.game})")
    if beyond := [DEPARTURE_LABELS[each] for each in record.departures if each not in _DESCRIBABLE]:
        raise LeftOut(f"PHH cannot express: {', '.join(beyond)}")
    if any(line.action == "dead-hand" for line in record.lines):
        raise LeftOut("PHH cannot express a killed hand")
    try:
        return _Retelling(record).fields()
    except (Refusal, SetupError):
        raise LeftOut("it was not played in the order, or to the limits, that PHH assumes") from None


class _Retelling:
    def __init__(self, record: HandRecord) -> None:
        self._record, self._game = record, GAMES[record.game]
        self._numbers = {player.seat: number for number, player in enumerate(record.players, 1)}
        self._won = [sum(p.amount for p in record.payments if p.seat == seat) for seat in self._numbers]
        self._taken_out = sum(player.started_with - player.ended_with for player in record.players)
        amounts = [record.chip, record.blinds.small, record.blinds.big]
        amounts += [
            *(p.started_with for p in record.players),
            *(line.amount for line in record.lines if line.action != "draw"),
        ]
        self._cents = any(amount % UNIT for amount in amounts)
        # Those whose post was their whole stack, which is written as a call in turn.
        self._calling: set[int] = set()
        self._stakes = self._read_stakes()
        self._replay = Replay(read_history(self._stakes | {"actions": []}))
        self._hand = self._replay.hand
        self._round = Round(self._hand)
        self._actions: list[str] = []
        self._streets_dealt = 0
        # PHH has no way to fold but in turn, so those who were away or folded early wait here for theirs.
        self._folding: set[int] = set()
        self._drawn: list[str] = []

    def fields(self) -> dict[str, Any]:
        record = self._record
        self._deal_up_to(0)
        for line in record.lines:
            self._take(line)
        self._show_down()
        self._pay()
        return self._stakes | {
            "actions": self._actions,
            "table": record.table,
            "hand": record.number,
            "seats": [player.seat for player in record.players],
            "players": [player.name for player in record.players],
            "finishing_stacks": [self._number(player.ended_with) for player in record.players],
            "winnings": list(map(self._number, self._won)),
        }

    def _pay(self) -> None:
        """The dealer's word stands where cards are missing, and where the house places its own odd chips."""
        hand, record = self._hand, self._record
        ended = [player.ended_with for player in record.players]
        off = max(abs(player.stack - stack) for player, stack in zip(hand.players, ended, strict=True))
        if not hand.in_play and off > record.chip * len(record.payments) and self._all_shown():
            raise LeftOut("it was not paid as the cards that were shown would pay it")
        if hand.in_play or off:
            self._replay.pay(tuple(self._won))
            self._stakes["_dealer_paid"] = list(map(self._number, self._won))
        if hand.in_play or [player.stack for player in hand.players] != ended:
            raise LeftOut("its bets do not come to the same amounts in PHH")

    def _all_shown(self) -> bool:
        return all(player.shown for player in self._hand.live)

    def _number(self, amount: int) -> int | float:
        return amount / UNIT if self._cents else amount // UNIT

    def _read_stakes(self) -> dict[str, Any]:
        record, blinds = self._record, self._record.blinds
        antes, posts = dict.fromkeys(self._numbers, 0), dict.fromkeys(self._numbers, 0)
        newcomers: dict[int, int] = {}
        for line in record.lines:
            if line.action in ("ante", "dead-money"):
                antes[line.seat] += line.amount
            elif line.action == "straddle":
                posts[line.seat] += newcomers.pop(line.seat, 0) + line.amount
            elif line.action == "post":
                newcomers[line.seat] = line.amount
            elif line.action in ("small-blind", "big-blind"):
                posts[line.seat] = blinds.small if line.action == "small-blind" else blinds.big
        # As a blind, a newcomer's post would move the action to their left. So it is part of their first
        # call or raise, or an ante if they gave it up.
        for seat, amount in newcomers.items():
            own = (line.action for line in record.lines if line.seat == seat and not line.street)
            first = next((action for action in own if action in (*_MOVES, "fold", "away")), None)
            if first is None:
                self._calling.add(self._numbers[seat])
            elif first not in _MOVES:
                antes[seat] += amount
        # Trimming would give back dead money that nobody matched.
        trim = bool(blinds.ante) and all(0 < ante <= blinds.ante for ante in antes.values())

        def listed(amounts: dict[int, int]) -> list[int | float]:
            return [self._number(amount) for amount in amounts.values()][:: -1 if len(amounts) == 2 else 1]

        stakes: dict[str, Any] = {
            "variant": _VARIANT_OF[record.game],
            "ante_trimming_status": trim,
            "antes": listed(antes),
        }
        if self._game.is_stud:
            stakes["bring_in"] = self._number(blinds.small)
        else:
            stakes["blinds_or_straddles"] = listed(posts)
        if self._game.limit == "fixed":
            stakes |= {"small_bet": self._number(blinds.big), "big_bet": self._number(2 * blinds.big)}
        else:
            stakes["min_bet"] = self._number(blinds.big)
        stakes["starting_stacks"] = [self._number(player.started_with) for player in record.players]
        if newcomers:
            stakes["_posted"] = [self._number(blinds.big * (seat in newcomers)) for seat in self._numbers]
        if len(record.payments) > 1:
            stakes["_smallest_chip"] = self._number(record.chip)
        if self._taken_out:
            stakes["_rake_taken"] = self._number(self._taken_out)
        return stakes

    def _write(self, text: str) -> None:
        action = read_action(text)
        assert action
        self._replay.take(action)
        self._actions.append(text.rstrip())

    def _take(self, line: Line) -> None:
        number = self._numbers[line.seat]
        if line.action in ("fold", "away"):
            self._folding.add(number)
        elif line.action == "draw":
            self._write(f"p{number} sd {UNKNOWN * line.amount}")
            self._drawn += [f"d dh p{number} {UNKNOWN * line.amount}"] * bool(line.amount)
            if not self._hand.queue or self._hand.street != line.street:
                for deal in self._drawn:
                    self._write(deal)
                self._drawn.clear()
        elif line.action in _MOVES:
            self._act(number, _MOVES[line.action], line.amount)
        while self._hand.stage == "betting" and (self._folding or self._calling):
            self._deal_up_to(self._hand.street)
            self._replay.key_up_cards()
            waiting = self._folding if self._hand.to_act in self._folding else self._calling
            if self._hand.to_act not in waiting:
                break
            waiting.remove(self._hand.to_act)
            self._act(self._hand.to_act, "f" if waiting is self._folding else "cc")

    def _act(self, number: int, verb: str, amount: int = 0) -> None:
        hand = self._hand
        self._deal_up_to(hand.street)
        self._replay.key_up_cards()
        if self._round.street != hand.street:
            self._round = Round(hand)
        self._round.check(hand.player(number), verb, amount)
        self._write(f"p{number} cbr {self._number(amount)}" if verb == "cbr" else f"p{number} {verb}")
        if (spare := self._round.spare_turn()) is not None:
            self._write(f"p{spare} cc")

    def _deal_up_to(self, last: int) -> None:
        game = self._game
        for street in range(self._streets_dealt, min(last + 1, game.deals)):
            self._streets_dealt += 1
            if game.streets[street].board:
                board = self._record.boards[0] + (UNKNOWN,) * game.board_size()
                self._write(f"d db {''.join(board[game.board_size(street - 1) : game.board_size(street)])}")
                continue
            for player in self._hand.live:
                cards = self._cards(player.seat, street)[game.hand_size(street - 1) if street else 0 :]
                # What a drawn hand ended as says nothing of what was dealt to it.
                cards = (UNKNOWN,) * len(cards) if game.swaps_cards else cards
                self._write(f"d dh p{player.seat} {''.join(cards)}")

    def _cards(self, number: int, street: int) -> tuple[str, ...]:
        size = self._game.hand_size(street)
        return (self._record.players[number - 1].cards + (UNKNOWN,) * size)[:size]

    def _show_down(self) -> None:
        """In PHH, hands that are all in are shown before the rest of the cards come."""
        hand, last = self._hand, len(self._game.streets) - 1
        if hand.stage != "showdown":
            return
        ends = {
            self._numbers[line.seat]: line.action
            for line in self._record.lines
            if line.action in ("show", "muck")
        }
        if sum(card != UNKNOWN for board in self._record.boards for card in board) < self._game.board_size():
            raise LeftOut("other programs cannot read a showdown whose board is not known")
        street = hand.street
        for number in dict.fromkeys([*ends, *(player.seat for player in hand.live)]):
            # Whoever lost without showing gave up their hand, whether or not the dealer keyed that.
            gave_up = ends.get(number) == "muck" or not (number in ends or self._won[number - 1])
            # PokerKit deals no more cards after a muck.
            if gave_up and street == last:
                self._write(f"p{number} sm")
            else:
                self._write(f"p{number} sm {''.join(self._cards(number, street))}")
        self._deal_up_to(last)
        if self._game.is_stud and street < last:
            for player in hand.live:
                self._write(f"p{player.seat} sm {''.join(self._cards(player.seat, last))}")
