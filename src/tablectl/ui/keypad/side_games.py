"""Side games, and a high hand that the box did not see."""

from functools import partial

from tablectl.model.amounts import say
from tablectl.model.card import UNKNOWN
from tablectl.model.commands import CallHighHand, EndRound, SideGameName, StartSideGame, StopSideGame
from tablectl.model.views import SideGameView
from tablectl.ui.keypad.card_entry import ask_cards
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import (
    Flow,
    Item,
    ask_amount,
    ask_player,
    ask_who_plays,
    confirm,
    menu,
    named,
)

# Dealers learn these by number, so the order is fixed.
GAMES: dict[SideGameName, tuple[str, str]] = {
    "nit": ("Nit game", "Win and show to lose your token. The last to hold one pays everyone."),
    "stupid": ("Stupid game", "Win and show to earn a token. The last without one pays everyone."),
    "seven-deuce": ("Seven-deuce", "Win and show any 7 and 2, and everyone pays you."),
    "high-hand": ("High-hand jackpot", "Each pays in cash. The best hand shown tonight takes it."),
}


def side_games(dealer: Dealer) -> Flow[None]:
    running = {game.name: game for game in dealer.table.side_games}
    items = [
        Item(f"{title}: on for {say(running[name].amount)}", partial(_manage, game=running[name]), how)
        if name in running
        else Item(title, partial(_start, name=name), how)
        for name, (title, how) in GAMES.items()
        if dealer.features.side_games
    ]
    called = Item("Enter a high hand", _high_hand, "One that was shown, but that the box did not see.")
    return menu(dealer, "Side games", [*items, called])


def _start(dealer: Dealer, name: SideGameName) -> Flow[None]:
    title = GAMES[name][0]
    amount = yield from ask_amount(dealer, f"{title}: how much each?")
    who = yield from ask_who_plays(f"{title} for {say(amount)} each?", dealer.players())
    dealer.send(StartSideGame(name, amount, who))


def _manage(dealer: Dealer, game: SideGameView) -> Flow[None]:
    items = [Item("A player joins", partial(_join, game=game))]
    if game.name != "high-hand":
        items.append(Item("Stop it", partial(_stop, game=game), "Nobody pays."))
    if game.at_risk:
        items.append(Item("Void this round", partial(_void, game=game), "Nobody pays, and it starts again."))
        items.append(Item("Charge a player", partial(_charge, game=game), "They pay as this round's loser."))
    return menu(dealer, game.title, items)


def _join(dealer: Dealer, game: SideGameView) -> Flow[None]:
    outside = [player for player in dealer.players() if player.seat not in game.tokens]
    if not outside:
        raise no("Everyone at the table is in it already.")
    player = yield from ask_player("Who joins?", outside)
    yield from confirm(f"{named(player)} joins for {say(game.amount)}?")
    dealer.send(StartSideGame(game.name, game.amount, (player.name,)))


def _stop(dealer: Dealer, game: SideGameView) -> Flow[None]:
    yield from confirm(f"{game.title}: stop it?", "Nobody pays for this round.")
    dealer.send(StopSideGame(game.name))


def _void(dealer: Dealer, game: SideGameView) -> Flow[None]:
    yield from confirm(f"{game.title}: void this round?", "Nobody pays, and a new round starts.")
    dealer.send(EndRound(game.name))


def _charge(dealer: Dealer, game: SideGameView) -> Flow[None]:
    player = yield from ask_player("Who pays?", [dealer.player(seat) for seat in sorted(game.at_risk)])
    yield from confirm(f"{named(player)} pays as the loser?", f"The bounty is {say(game.amount)}.")
    dealer.send(EndRound(game.name, player.name))


def _high_hand(dealer: Dealer) -> Flow[None]:
    player = yield from ask_player("Who showed it?", dealer.players())
    yield from ask_cards(
        dealer,
        f"The five cards of {named(player)}",
        [UNKNOWN] * 5,
        lambda cards: dealer.send(CallHighHand(player.name, cards)),
    )
