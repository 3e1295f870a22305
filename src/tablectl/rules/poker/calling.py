"""A game as one house plays it."""

from functools import lru_cache

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.rules.poker.games import GAMES, Game, Street

_LIMITS = {"no": "No-limit ", "pot": "Pot-limit ", "fixed": "Limit ", "spread": ""}


@lru_cache(maxsize=256)
def house_game(house: House, name: str, joker: bool = False) -> Game:
    game, rules, betting = GAMES[name], house.games, house.betting
    game = replace(
        game,
        streets=_streets(game, house),
        low=game.low.replace("ace-to-five", rules.low),
        joker=joker,
        double_ace_flush=rules.double_ace_flush,
        bring_in=game.bring_in and betting.blinds,
        best_opens=game.best_opens and rules.stud_opener == "best-showing",
        odd_chip_by_suit=game.odd_chip_by_suit and rules.suits_rank,
        raises=betting.raises,
        least_raises=(betting.raise_before_flop, betting.raise_after_flop),
        one_chip_reraise=betting.reraise == "one-chip",
        odd_chips_leave=house.chips.odd == "out-of-play",
    )
    if betting.spread:
        game = replace(game, limit="spread", spread=betting.spread)
    return replace(game, title=_title(game))


def _streets(game: Game, house: House) -> tuple[Street, ...]:
    streets, rules = list(game.streets), house.games
    if any(street.task == "passing" for street in streets):
        # D14.
        if not rules.anaconda_rolls:
            streets = [street for street in streets if street.task != "rolling"]
        return tuple(
            replace(street, betting=True)
            if rules.anaconda_bets_after_passes or street is streets[-1]
            else street
            for street in streets
        )
    if game.low and rules.declare:
        streets.append(Street("Declaration", task="declaring", big_bet=True))  # D15
    return tuple(streets)


def _title(game: Game) -> str:
    """The game's title. It names the limit only if the game is also played with another limit."""
    title = game.title
    if sum(other.title == title for other in GAMES.values()) > 1 or game.name == "plo":
        named = title if title.startswith("Omaha") else title.lower()
        title = f"{_LIMITS[game.limit]}{named}" if _LIMITS[game.limit] else title
    return f"{title} with the joker" if game.joker else title
