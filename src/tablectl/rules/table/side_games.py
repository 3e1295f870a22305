"""The nit game, the stupid game, seven-deuce, and paying into the jackpot (K5-K8)."""

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.commands import SideGameName
from tablectl.model.refusal import Refusal
from tablectl.rules.link.messages import Bounty
from tablectl.rules.poker.hand import Hand, Player
from tablectl.rules.poker.positions import clockwise
from tablectl.rules.table.state import Change, SideGame, TableState

TITLES: dict[SideGameName, str] = {
    "nit": "Nit game",
    "stupid": "Stupid game",
    "seven-deuce": "Seven-deuce",
    "high-hand": "High-hand jackpot",
}
_IN_ROUNDS = ("nit", "stupid")


def start(change: Change, command: commands.StartSideGame) -> None:
    state, name, title = change.state, command.game, TITLES[command.game]
    if not change.context.house.features.side_games:
        raise Refusal("no_side_games", "Side games are for cash games, where the ledger can carry them.")
    if command.amount <= 0 or (name != "high-hand" and command.amount % change.directives.chip):
        raise Refusal("bad_amount", f"Give an amount above 0, in chips of {say(change.directives.chip)}.")
    seats = sorted({state.seat_of(who) for who in command.who} or state.seats)
    game = state.side_games.get(name)
    known = [*game.tokens, *game.joining] if game else []
    new = [number for number in seats if number not in known]
    if game is None:
        if len(new) < 2:
            raise Refusal("too_few_players", "A side game needs two players or more.")
        game = state.side_games[name] = SideGame(
            command.amount, {}, new, not command.who, state.hand_number + 1
        )
        _new_round(name, game)
    elif command.amount != game.amount:
        raise Refusal(
            "other_amount", f"{title} is on for {say(game.amount)}. Join for that, or stop it first."
        )
    elif not new:
        raise Refusal("no_change", f"{title} is on, and they are all in it.")
    else:
        _join(name, game, new)
    if name == "high-hand":
        change.facts += [change.money(state.seats[n].player, "jackpot", command.amount) for n in new]
    change.context.echo = f"{title} for {say(command.amount)}: {_names(state, new)}"


def stop(change: Change, command: commands.StopSideGame) -> None:
    _running(change.state, command.game)
    if command.game == "high-hand":
        raise Refusal("cannot_stop", "The jackpot has been paid into, so it runs until the close.")
    del change.state.side_games[command.game]
    change.context.echo = f"{TITLES[command.game]} is stopped"


def end_round(change: Change, command: commands.EndRound) -> None:
    state, name = change.state, command.game
    game = _running(state, name)
    if name not in _IN_ROUNDS:
        raise Refusal("no_rounds", "Only the nit game and the stupid game have rounds.")
    change.context.echo = f"{TITLES[name]}: the round is void"
    if command.charge is not None:
        loser = state.seat_of(command.charge)
        if state.in_play:
            raise Refusal("hand_in_play", "Bounties move between hands. Finish this one first.")
        if loser not in at_risk(name, game):
            raise Refusal(
                "not_at_risk", f"Only a player at risk can lose: {_names(state, at_risk(name, game))}."
            )
        _charge(change, name, game, loser)
        change.context.echo = state.news[-1]
    _new_round(name, game)


def welcome(state: TableState, number: int) -> None:
    """The jackpot costs cash, so nobody joins it without being asked."""
    for name, game in state.side_games.items():
        if game.open_to_all and name != "high-hand":
            _join(name, game, [number])


def check_free_to_leave(change: Change, number: int) -> None:
    for name, game in change.state.side_games.items():
        # Until someone has scored, there is no round to void.
        begun = len(at_risk(name, game)) < len(game.tokens)
        if begun and number in at_risk(name, game):
            change.context.disallow(
                "at_risk",
                f"{change.state.seats[number].name} is still at risk in the {TITLES[name].lower()}. "
                "The director first voids the round or charges them.",
            )
            _new_round(name, game)


def drop(state: TableState, number: int) -> None:
    for name, game in state.side_games.items():
        game.tokens.pop(number, None)
        game.joining = [each for each in game.joining if each != number]
        if name in _IN_ROUNDS and len(at_risk(name, game)) < 2:
            _new_round(name, game)


def at_risk(name: SideGameName, game: SideGame) -> list[int]:
    if name not in _IN_ROUNDS:
        return []
    return [number for number, tokens in game.tokens.items() if bool(tokens) == (name == "nit")]


def score(change: Change, hand: Hand, shown: list[Player]) -> None:
    if not hand.game.is_holdem:
        return
    if change.context.house.side_games.score == "any-share":
        winners = {award.seat for award in hand.awards}
    else:
        winners = {award.seat for award in hand.awards if award.pot == 0}
        winners = winners if len(winners) == 1 else set()
    won = [
        player for player in shown if player.seat in winners and change.state.holds(player.seat, player.name)
    ]
    for name, game in change.state.side_games.items():
        scorers = [player for player in won if player.seat in game.tokens]
        if not scorers or hand.number < game.from_hand:
            continue
        if name in _IN_ROUNDS:
            _move_tokens(change, name, game, [player.seat for player in scorers])
        elif name == "seven-deuce":
            for player in scorers:
                if {card[0] for card in hand.held(player)} == {"7", "2"}:
                    _collect(change, game, player.seat)


def _move_tokens(change: Change, name: SideGameName, game: SideGame, scorers: list[int]) -> None:
    for number in scorers:
        game.tokens[number] = 0 if name == "nit" else game.tokens[number] + 1
    left = at_risk(name, game)
    if len(left) == 1:
        _charge(change, name, game, left[0])
    if len(left) < 2:
        _new_round(name, game)


def _charge(change: Change, name: SideGameName, game: SideGame, loser: int) -> None:
    by_token = name == "stupid" and change.context.house.side_games.stupid_bounty == "each-token"
    owed = {n: game.amount * (game.tokens[n] if by_token else 1) for n in _others(game, loser)}
    debt = sum(_pay(change, name, loser, payee, amount) for payee, amount in owed.items() if amount)
    _tell(
        change.state, f"{TITLES[name]}: {change.state.seats[loser].name} pays {say(sum(owed.values()))}", debt
    )


def _collect(change: Change, game: SideGame, winner: int) -> None:
    debt = sum(_pay(change, "seven-deuce", payer, winner, game.amount) for payer in _others(game, winner))
    _tell(change.state, f"Seven-deuce: each pays {change.state.seats[winner].name} {say(game.amount)}", debt)


def _pay(change: Change, game: SideGameName, payer: int, payee: int, amount: int) -> int:
    """Moves a bounty between two stacks, and returns the part that the payer could not cover."""
    giver, taker = change.state.seats[payer], change.state.seats[payee]
    chips = min(amount, giver.stack)
    giver.stack -= chips
    taker.stack += chips
    change.facts.append(Bounty(game, giver.player, taker.player, amount, amount - chips))
    return amount - chips


def _tell(state: TableState, news: str, debt: int) -> None:
    state.news = [*state.news[-3:], f"{news}, with {say(debt)} owed in the ledger" if debt else news]


def _names(state: TableState, seats: list[int]) -> str:
    return ", ".join(state.seats[number].name for number in seats)


def _others(game: SideGame, number: int) -> list[int]:
    """From that seat's left, which is the order in which a short stack pays."""
    return clockwise([each for each in game.tokens if each != number], number)


def _join(name: SideGameName, game: SideGame, seats: list[int]) -> None:
    game.joining += seats
    if name not in _IN_ROUNDS or len(game.tokens) < 2:
        _new_round(name, game)


def _new_round(name: SideGameName, game: SideGame) -> None:
    game.tokens, game.joining = dict.fromkeys([*game.tokens, *game.joining], int(name == "nit")), []


def _running(state: TableState, name: SideGameName) -> SideGame:
    if name not in state.side_games:
        raise Refusal("not_running", f"{TITLES[name]} is not on at this table. Start it first.")
    return state.side_games[name]
