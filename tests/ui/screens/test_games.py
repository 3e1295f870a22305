"""What the screens say about each kind of game."""

import pytest

from tablectl.ui.screens import faces, words
from tablectl.ui.screens.canvas import Stamp
from tablectl.ui.screens.scene import Odds
from tests.support.game_scenes import game_scenes, scene, seated
from tests.support.pixels import drawn, wording
from tests.support.scenes import vary


@pytest.mark.parametrize(
    ("name", "screen", "said", "unsaid"),
    [
        ("club-before", "wall", ["HOUSE RULES  ·  1 / ", "NIT GAME", "1 / 2"], ["LEVEL", "PRIZE"]),
        ("omaha", "wall", ["HIGH HAND TO BEAT", "Four of a kind, eights", "★1", "NIT"], ["HOUSE RULES"]),
        ("bounty", "wall", ["Seven-deuce: each pays Priya 5"], []),
        ("late", "wall", ["Waits for BB"], []),
        ("bomb-paid", "wall", ["BOARD 1  ·  Three of a kind", "BOARD 2  ·  Straight"], ["Pair of"]),
        ("close", "wall", ["WHO PAYS WHOM", "+13", "$3"], ["CHAMPION"]),
        ("close-private", "wall", ["The game is closed"], ["WHO PAYS", "+13", "Priya"]),
        ("twice", "wall", ["BOTH BOARDS", "BOARD 1", "BOARD 2", "%"], []),
        ("twice", "dealer", ["second river", "the first 3 are shared"], []),
        ("chop", "wall", ["The blinds chop"], ["wins"]),
        ("bank", "dealer", ["The house", "Tips $2", "$10 short"], []),
        ("race", "wall", ["62%", "34%", "4%"], []),
        ("stud", "wall", ["ROUND 1", "ANTE", "0.50", "48.25", "JOKER WILD", "Two cards down"], ["BLINDS"]),
        ("draw", "wall", ["Draws 3", "Stands pat", "To draw"], []),
        ("declare", "wall", ["BOTH", "LOW", "HIGH", "To declare"], []),
        ("halves", "wall", ["HIGH  ·  Straight, five high", "LOW  ·  6-4-3-2-A"], []),
        ("bring-in", "dealer", ["BRING-IN", "COMPLETE TO"], ["TO CALL", "FINAL"]),
        ("draw", "dealer", ["Seat 3", "how many cards"], ["TO CALL", "0 / 0"]),
        ("unread-stud", "both", ["Who opens?"], ["Bring-in 1", "Seat 1"]),
        ("pass", "dealer", ["Pass three"], []),
        ("review", "dealer", ["Flop", "ante 5", "Priya wins 18", "Board 2"], []),
        ("ledger", "dealer", ["LEDGER", "213", "−5"], ["WHO PAYS"]),
    ],
)
def test_wording(name, screen, said, unsaid):
    text = wording(drawn(game_scenes()[name], screen)).replace("\n", " ")
    assert [part for part in said if part not in text] == []
    assert [part for part in unsaid if part in text] == []


@pytest.mark.parametrize("name", ["stud", "omaha", "draw", "race", "bomb-paid", "stud-paid"])
def test_the_wall_shows_every_face_up_card_and_a_back_for_each_other(name):
    scene = game_scenes()[name]
    table, high_hand = scene.view.table, scene.view.event.high_hand
    shown = [m.args[0] for m in drawn(scene).marks if isinstance(m, Stamp) and m.make is faces.face]
    public = {card for seat in table.seats for card in seat.face_up} | {*table.board, *table.board2}
    assert set(shown) - {faces.BACK} == public | set(high_hand.five if name == "omaha" else ())
    assert shown.count(faces.BACK) == sum(seat.face_down for seat in table.seats)


@pytest.mark.parametrize(
    ("share", "exact", "text"),
    [(0, True, "0%"), (0, False, "<1%"), (0.001, True, "<1%"), (0.999, True, ">99%"), (1, True, "100%")],
)
def test_only_a_certainty_is_called_one(share, exact, text):
    assert words.chance(Odds(shares={1: share}, exact=exact), 1) == text


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1080, 720)])
def test_no_page_of_how_to_play_ends_inside_brackets(size):
    start = scene(seated("dealers-choice", 4))
    asides = [game for game in start.view.table.games if "(" in game.how]
    assert asides
    for game in asides:
        for beat in range(5):
            shown = wording(
                drawn(vary(start, table={"game": "Poker", "how": game.how}, beat=beat), size=size)
            )
            assert shown.count("(") == shown.count(")"), shown
