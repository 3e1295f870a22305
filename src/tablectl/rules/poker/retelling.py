"""A hand step by step, from its public record alone. No card appears before the table saw it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN, Card
from tablectl.model.records import HandRecord, Line, PlayerRecord
from tablectl.rules.poker.games import GAMES, Game, Street

_DEAD_POSTS = ("ante", "dead-money")
_POSTS = (*_DEAD_POSTS, "small-blind", "big-blind", "straddle", "post")
_BETS = ("bring-in", "call", "bet", "raise")
_GIVING_UP = ("fold", "away", "dead-hand", "muck")
_VERBS = {
    "fold": "folds", "check": "checks", "call": "calls", "bet": "bets", "raise": "raises to",
    "bring-in": "brings it in for", "away": "is away", "dead-hand": "has a dead hand", "muck": "mucks",
    "show": "shows", "chop": "chops", "high": "declares high", "low": "declares low", "both": "declares both",
}  # fmt: skip


class SeatStep(Struct, frozen=True):
    # `??` is face down, or was not read.
    cards: tuple[Card, ...]
    did: str
    stack: int
    folded: bool
    won: int


class Step(Struct, frozen=True):
    street: str
    text: str
    # Whose action it is.
    seat: int | None
    pot: int
    boards: tuple[tuple[Card, ...], ...]
    # In the order of the record's players.
    seats: tuple[SeatStep, ...]


def steps(record: HandRecord) -> list[Step]:
    """Of a hand that was paid. No `text` or `did` gives the pot or a stack, which a house may hide."""
    return list(_Retelling(record).steps())


def _game(record: HandRecord) -> Game:
    """With the streets that this hand had."""
    plain = GAMES[record.game]
    named = {street.name: street for street in plain.streets}
    streets = [named.get(name) or Street(name, task="declaring") for name in record.streets]
    if "common-card" in record.departures:
        streets[plain.deals - 1] = Street(record.streets[plain.deals - 1], board=1)
    return replace(plain, streets=tuple(streets))


class _Retelling:
    def __init__(self, record: HandRecord) -> None:
        self._record, self._game = record, _game(record)
        self._names = {each.seat: each.name for each in record.players}
        self._stacks = {each.seat: each.started_with for each in record.players}
        self._bets = dict.fromkeys(self._names, 0)
        self._did: dict[int, str] = {}
        self._won: dict[int, int] = {}
        self._left_on: dict[int, int] = {}
        self._shown: set[int] = set()
        self._street = self._pot = 0
        self._second_run = False

    def steps(self) -> Iterator[Step]:
        record = self._record
        gave_up = {line.seat for line in record.lines if line.action in _GIVING_UP and line.action != "muck"}
        showdown = len(self._names) - len(gave_up) > 1 and "chop" not in record.departures
        for line in record.lines:
            if line.action in _POSTS:
                self._post(line)
        yield self._step("The cards are dealt")
        lines = [line for line in record.lines if line.action not in _POSTS]
        played = max((n for n, line in enumerate(lines, 1) if line.action not in ("show", "muck")), default=0)
        # Whoever shows after everyone has folded has been paid already.
        paid_after = len(lines) if showdown else played
        for number, line in enumerate(lines[:paid_after]):
            yield from self._deal_to(line.street)
            if number == played:
                self._return_uncalled()
            yield self._act(line)
        if showdown:
            yield from self._deal_to(len(record.streets) - 1)
        self._return_uncalled()
        if "run-twice" in record.departures:
            self._second_run = True
            yield self._step("It is run twice")
        yield self._pay()
        yield from map(self._act, lines[paid_after:])

    def _put_in(self, seat: int, chips: int) -> None:
        self._stacks[seat] -= chips
        self._pot += chips

    def _post(self, line: Line) -> None:
        self._put_in(line.seat, line.amount)
        if line.action not in _DEAD_POSTS:
            self._bets[line.seat] += line.amount
        if line.action not in _DEAD_POSTS or line.seat not in self._did:
            self._did[line.seat] = f"{line.did} {say(self._bets[line.seat] or line.amount)}"

    def _act(self, line: Line) -> Step:
        seat, verb, did = line.seat, _VERBS.get(line.action, ""), line.did
        if line.action in _BETS:
            chips = line.amount - self._bets[seat]
            self._put_in(seat, chips)
            self._bets[seat] = line.amount
            all_in = ", all in" * (self._stacks[seat] == 0)
            verb += f" {say(chips if line.action == 'call' else line.amount)}{all_in}"
            did = f"{'All in' if all_in else did} {say(line.amount)}"
        elif line.action == "draw":
            verb = f"draws {line.amount}" if line.amount else "stands pat"
            did = verb.capitalize()
        elif line.action in _GIVING_UP:
            self._left_on[seat] = self._street
        elif line.action == "show":
            self._shown.add(seat)
        self._did[seat] = did
        return self._step(f"{self._names[seat]} {verb}", seat)

    def _return_uncalled(self) -> None:
        *_, second, most = sorted(self._bets, key=self._bets.__getitem__)
        self._put_in(most, self._bets[second] - self._bets[most])
        self._bets = dict.fromkeys(self._bets, 0)

    def _deal_to(self, street: int) -> Iterator[Step]:
        while self._street < street:
            self._return_uncalled()
            self._street += 1
            self._did = {seat: did for seat, did in self._did.items() if seat in self._left_on}
            yield self._step(self._record.streets[self._street])

    def _pay(self) -> Step:
        record, told = self._record, []
        self._stacks = {each.seat: each.ended_with for each in record.players}
        self._pot = record.pot
        self._did = {seat: did for seat, did in self._did.items() if seat in self._left_on}
        for paid in record.payments:
            self._won[paid.seat] = self._won.get(paid.seat, 0) + paid.amount
            hand = f" ({paid.hand_name})" if paid.hand_name else ""
            told.append(f"{paid.pot}: {self._names[paid.seat]}{hand}")
        return self._step("\n".join(dict.fromkeys(told)) or "The blinds go back")

    def _step(self, text: str, seat: int | None = None) -> Step:
        record, size = self._record, self._game.board_size(self._street)
        dealt = record.boards[: 1 if "run-twice" in record.departures and not self._second_run else 2]
        boards = tuple((*board, *(UNKNOWN,) * size)[:size] for board in dealt if size)
        seats = tuple(
            SeatStep(
                self._cards(each),
                self._did.get(each.seat, ""),
                max(0, self._stacks[each.seat]),
                each.seat in self._left_on,
                self._won.get(each.seat, 0),
            )
            for each in record.players
        )
        return Step(record.streets[self._street], text, seat, self._pot, boards, seats)

    def _cards(self, player: PlayerRecord) -> tuple[Card, ...]:
        game, street = self._game, self._left_on.get(player.seat, self._street)
        size = game.hand_size(street)
        if player.seat in self._shown:
            return player.cards[:size]
        shows = any((line.seat, line.action) == (player.seat, "show") for line in self._record.lines)
        face_up = player.up if shows else player.cards
        if game.swaps_cards:
            # One for each roll. The record cannot say at which draw or pass any other was exposed.
            face_up = face_up[: sum(each.task == "rolling" for each in game.streets[: street + 1])]
        return (*face_up, *(UNKNOWN,) * size)[:size]
