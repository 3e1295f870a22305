"""The DEAL key, and choosing a game."""

from collections.abc import Callable
from functools import partial

from tablectl.model.amounts import say
from tablectl.model.commands import NewHand, SetGame
from tablectl.model.keys import Key
from tablectl.model.views import GameView, TableView
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.keypad.questions import Flow, Item, ask_amount, ask_who_plays, menu

BOMB = "bomb"


def deal(dealer: Dealer) -> Flow[None] | None:
    table = dealer.table
    if table.dealer_calls and table.phase == "ready" and table.tracking != "clock":
        return _games(dealer, "Which game is called?", NewHand, _again(table))
    dealer.send(NewHand())
    return None


def change_game(dealer: Dealer) -> Flow[None]:
    table = dealer.table
    if table.dealer_calls and not table.in_hand:
        return _games(dealer, "Which game is called?", NewHand, _again(table))
    return _games(dealer, "The game from the next hand", SetGame, [])


def _games(
    dealer: Dealer,
    title: str,
    command: Callable[[str, bool], NewHand | SetGame],
    extra: list[Item],
    *,
    joker: bool = False,
) -> Flow[None]:
    def take(dealer: Dealer, game: GameView) -> Flow[None]:
        if game.name == BOMB:
            yield from _bomb_pot(dealer, joker=joker)
        else:
            dealer.send(command(game.name, joker))

    def with_joker(dealer: Dealer) -> Flow[None]:
        return _games(dealer, f"{title} (with the joker)", command, [], joker=True)

    items = [Item(game.title, partial(take, game=game)) for game in dealer.table.games]
    if dealer.table.joker_allowed and not joker:
        items.append(Item("With the joker", with_joker, "Then the game's number.", Key.CARD))
    return menu(dealer, title, items + extra, "Press the game's number.")


def _again(table: TableView) -> list[Item]:
    """The menu item that repeats the last game. After a misdeal, that is the table's next game."""
    if table.history and (last := table.history[-1]).number == table.hand_number and last.game != BOMB:
        title, command = last.title, NewHand(last.game, "joker" in last.departures)
    elif table.next_game:
        title, command = table.next_game.title, NewHand()
    else:
        return []
    return [Item(title, lambda dealer: dealer.send(command), "The same again." * bool(table.game), Key.OK)]


def _bomb_pot(dealer: Dealer, *, joker: bool) -> Flow[None]:
    amount = yield from ask_amount(dealer, "What does each post for the bomb pot?")
    able = [player for player in dealer.players() if player.stack and not player.away]
    who = yield from ask_who_plays(f"Deal a bomb pot for {say(amount)} each?", able)
    dealer.send(NewHand(BOMB, joker, amount, who))
