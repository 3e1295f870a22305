"""A game in a few sentences, for a table where someone has never played it."""

from functools import lru_cache

from tablectl.model.amounts import say
from tablectl.rules.poker.games import Game

_RANKINGS = {
    "high": "best hand",
    "short-deck": "best hand, where a flush beats a full house and A-6-7-8-9 is a straight",
    "ace-to-five": "lowest hand (5-4-3-2-A is best)",
    "ace-to-five-8": "lowest hand of eight or under (5-4-3-2-A is best)",
    "ace-to-six": "lowest hand (6-4-3-2-A is best; straights and flushes count against it)",
    "ace-to-six-8": "lowest hand of eight or under, with no straight or flush (6-4-3-2-A is best)",
    "deuce-to-seven": "lowest hand (7-5-4-3-2 is best; aces are high, and straights and flushes count)",
    "badugi": "most cards of different rank and suit, and then the lowest",
}


@lru_cache(maxsize=64)
def how_to_play(game: Game) -> str:
    sentences = [_cards(game), _pot(game)]
    if any(street.task == "declaring" for street in game.streets):
        sentences.append("Each declares high, low or both, and then bets once more.")
    if game.joker:
        sentences.append("The joker is wild.")
    if game.limit == "spread":
        sentences.append(f"Bets run from {say(game.spread[0])} to {say(game.spread[1])}.")
    return " ".join(sentences)


def _cards(game: Game) -> str:
    down = game.streets[0].down
    if game.is_stud:
        return "Two cards down, four up, and one down."
    if passes := [str(street.passes) for street in game.streets if street.passes]:
        rolls = " Keep five, and turn them up one at a time." if game.hand_size() < down else ""
        return f"{down} cards each. Pass {', then '.join(passes)} to the left.{rolls}"
    if draws := sum(street.task == "drawing" for street in game.streets):
        return f"{down} cards each, and {'one draw' if draws == 1 else f'{draws} draws'}."
    exactly = f" Play exactly {game.from_hole} of your own." if game.from_hole else ""
    return f"{down} cards each, and {'two boards' if game.boards == 2 else 'a board'} of five.{exactly}"


def _pot(game: Game) -> str:
    if game.boards == 2:
        return "Each board takes half the pot."
    if game.low:
        return f"The best hand splits the pot with the {_RANKINGS[game.low]}."
    return f"The pot goes to the {_RANKINGS[game.ranking]}."
