"""Scenes of the club and of dealer's choice, played on the real engine."""

from functools import cache

from msgspec.structs import replace

from tablectl.model.card import DECK
from tablectl.runtime.odds import odds
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens.scene import Scene
from tests.support.game import Game
from tests.support.scenes import vary

NAMES = (
    "Zoë",
    "Bartholomew-Fitzgerald",
    "Priya",
    "Nguyễn",
    "Łukasz",
    "Diego",
    "Mei",
    "Olu",
    "Hannah",
    "José",
)


def seated(house, count):
    seats = (f"seat {n} {name}{' 200' * (house == 'club')}" for n, name in enumerate(NAMES[:count], 1))
    return Game(f"{';'.join(seats)}; button {count}", house=house)


def scene(game, **pad):
    made = Scene(view=game.session.view(), pad=PadView(**pad))
    return replace(made, odds=odds(made.race)) if made.race else made


def check_down(game, street=None):
    while (table := game.session.view().table).phase == "betting" and table.street != street:
        game.play("call" if table.turn.to_call else "check")
    return game


def cards(start, end):
    return "card " + " ".join(DECK[index * 15 % 52] for index in range(start, end))


@cache
def game_scenes():
    found = {}
    club = seated("club", 10).play("side nit 10; side stupid 5; side seven-deuce 5; side high-hand 5")
    found["club-before"] = scene(club)
    club.play("hand;" + "fold;" * 7)
    check_down(club).play("board 8c 8d Kh Ks 2c; show 1 7d 2h; show 2 4d 3h; show 10 8s 8h")
    found["club-paid"] = scene(club)
    club.play(f"hand plo; {cards(0, 40)}; raise 7; call; fold")
    found["omaha"] = scene(club)

    bounty = seated("club", 10).play("side seven-deuce 5; hand; raise 6;" + "fold;" * 8)
    bounty.play("fold; show 3 7c 2d")
    found["bounty"] = scene(bounty)
    late = seated("club", 4).play("hand; fold; fold; fold; seat 5 Łukasz 100; hand")
    found["late"] = scene(late)

    bomb = seated("club", 7).play(f"side nit 10; hand bomb 5; {cards(0, 35)}")
    check_down(bomb, "Turn").play(cards(35, 38))
    check_down(bomb, "River").play(cards(38, 41))
    found["bomb-paid"] = scene(check_down(bomb).play("show all"))
    found["review"] = scene(bomb, review=bomb.session.view().table.history[-1], text="CLR goes back.")
    found["ledger"] = scene(bomb, ledger=True, text="CLR goes back.")
    found["close-private"] = closed = scene(bomb.play("finish"))
    found["close"] = vary(closed, event={"show_results": True})

    twice = seated("home", 3).play(f"hand; {cards(0, 6)}; fold; call; check; {cards(6, 10)}; allin; call")
    found["twice"] = scene(twice.play(f"run twice; show all; {cards(10, 16)}"))
    found["twice-paid"] = scene(twice.play(cards(16, 18)))
    found["chop"] = scene(chop := seated("home", 3).play("hand; fold; chop"))
    found["bank"] = scene(chop.play("tip 1 2; finish; cashbox 140"), ledger=True)

    race = seated("club", 10).play("hand; raise 200; call; call;" + "fold;" * 7)
    found["race"] = scene(race.play("show 3 As Ks; show 4 Qh Qd; show 5 9c 8c; board Qs Js 7c"))
    found["bring-in"] = scene(seated("club", 7).play(f"hand stud8; {cards(0, 21)}"))

    found["unread-stud"] = scene(seated("club", 7).play("hand stud"))

    stud = seated("dealers-choice", 7)
    found["choice-before"] = scene(stud)
    stud.play("start")
    stud.play(f"hand stud joker; {cards(0, 20)} joker")
    for start, street in ((20, "Fourth"), (28, "Fifth"), (36, "Sixth")):
        check_down(stud, f"{street} street").play(cards(start, start + 8))
    found["stud"] = scene(stud.play("bet 0.50; raise 1.25; fold"))

    check_down(stud, "Seventh street").play(cards(44, 51))
    found["stud-paid"] = scene(check_down(stud).play("show all"))
    found["choice-close"] = scene(stud.play("finish"))

    draw = check_down(seated("dealers-choice", 7).play("hand draw"))
    found["draw"] = scene(draw.play("draw 3; draw 0"))
    omaha = check_down(seated("dealers-choice", 7).play("hand omaha8"))
    found["declare"] = scene(omaha.play("declare both; declare low; declare high"))
    snake = check_down(seated("dealers-choice", 3).play("hand anaconda"))
    found["pass"] = scene(snake)
    snake.play("pass; pass; pass")
    for _ in range(4):
        check_down(snake.play("roll"))
    found["halves"] = scene(snake.play("show 1 Ac 2d 3h 4s 5c; show 2 Ad 2h 3s 4c 6d; show 3 Kc Kd Kh Qs 9c"))
    return found
