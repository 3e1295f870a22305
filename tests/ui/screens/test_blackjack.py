"""What the wall, the dealer's screen, the lights and a script's account say about blackjack."""

import pytest
from msgspec.structs import replace

from tablectl.devices.signals import Signal, seat_signals
from tablectl.files import state_text
from tablectl.ui.screens import sounds, theme
from tablectl.ui.screens.picture import Picture
from tests.support.blackjack_scenes import NAMES, SHORT, blackjack_scenes, push, seated
from tests.support.game_scenes import scene
from tests.support.pixels import PAINTERS, drawn, lines, pixels, share_of, wording
from tests.support.scenes import vary
from tests.ui.screens.test_layout import colliding, spoilt


def said(name, screen="wall", beat=0):
    return wording(drawn(replace(blackjack_scenes()[name], beat=beat), screen)).splitlines()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("betting", ["HAND 8 of 30", "200", "500 from hand 11", "Hand 10", "To bet", "1,500", "7,700"]),
        ("insurance", ["INSURANCE?", "BLACKJACK", "Soft 12", "ALL IN", "1,200 BEHIND", "LEADER"]),
        ("playing", ["PLAY ON", "DBL 800", "DBL 4,000", "Insurance \N{MINUS SIGN}1,000", "18"]),
        ("draws", ["DRAWS", "16", "BUST"]),
        ("paid", ["STANDS", "+375", "+4,000", "Push", "OUT", "Łukasz is out", "HAND 9 of 30"]),
        ("announced", ["NEXT", "ELIMINATION HAND", "10 of 30", "1,300 BEHIND"]),
        ("playoff", ["PLAYOFF", "1 of 2", "TIED"]),
        ("before play", ["Stays while anyone waits", "Top 3", "WAITING LIST  ·  8"]),
        ("advance", ["QUALIFIER OVER", "ADVANCES"]),
        ("results", ["CHAMPION", "Diego", "Grand final certificate", "and Dinner for two", "Certificate"]),
    ],
)
def test_the_wall_shows_what_matters_and_no_clock(name, expected):
    shown = said(name)
    assert [text for text in expected if text not in shown] == []
    assert not [line for line in shown if "BLINDS" in line or "LEVEL" in line or line == ":"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("betting", ["Seat 4", "AT LEAST", "200", "3,100"]),
        ("dealing", ["Scans 4 of 16", "308 cards left in the shoe"]),
        ("playing", ["Seat 3", "2nd of 2", "18", "Stand", "MAX 2,000", "PLAY ON"]),
        ("insurance", ["May take even money: seat 5"]),
        ("draws", ["Dealer 16", "DEALER DRAWS", "Take 3,100"]),
        ("no reader", ["Pay 300", "3x100"]),
        ("paid", ["DEALER STANDS", "Paid 375", "3x100 + 3x25", "Took 3,100", "Push: seat 3"]),
        ("announced", ["NEXT: ELIMINATION HAND"]),
    ],
)
def test_the_dealer_is_told_what_to_do(name, expected):
    shown = [line.replace("\N{MULTIPLICATION SIGN}", "x") for line in said(name, "dealer")]
    assert [text for text in expected if text not in shown] == []


def test_only_allowed_moves_are_offered_and_their_keys_keep_their_own_names():
    shown = said("playing", "dealer with keys")
    assert not {"Split", "SPLIT", "Surrender", "SURRENDER"} & set(shown)
    assert shown[shown.index("STAND") - 1 :][:3] == ["CHECK", "STAND", "K"]


def test_the_shuffle_and_the_burn_are_called():
    game = seated(NAMES[:2], overrides="[blackjack]\ndecks = 1\ncards_behind_cut = 48")
    game.play("hand; bet; bet; card Tc Td 9c Th Ts 9d")
    assert "SHUFFLE AFTER THIS HAND  ·  46 cards left" in wording(drawn(scene(game), "dealer"))
    assert "SHUFFLE NOW" in wording(drawn(scene(game.play("stand; stand; show")), "dealer"))
    assert "BURN ONE CARD" in wording(drawn(scene(game.play("shuffle")), "dealer"))


def test_a_payment_that_the_chips_cannot_make_is_given_as_an_amount_alone():
    game = seated(NAMES[:2], overrides="[chips]\nset = [{ value = 500, each = 8 }]")
    game.play("hand; bet 1000; bet 600; result all win")
    assert [spot.paid_in for spot in scene(game).view.table.blackjack.spots] == [((2, 50_000),), ()]


def test_b10_an_elimination_hand_is_red_and_sounds_once_before_the_betting():
    game, cues = push(seated(NAMES[:4], (4000, 5000, 6000, 7000), overrides=SHORT), 1), []
    assert share_of(drawn(scene(game)).surface, theme.RED) < 0.01
    for step in ("hand; bet; bet; bet; bet", "result all push", "hand", "bet; bet; bet; bet"):
        before = game.session.view()
        cues.append(sounds.cue(before, game.play(step).session.view()))
    assert cues == [None, "elimination", None, None]
    for name in ("announced", "elimination"):
        assert share_of(drawn(blackjack_scenes()[name]).surface, theme.RED) > 0.15


def test_a_playoff_and_a_higher_minimum_each_sound():
    def heard(game, step):
        return sounds.cue(game.session.view(), game.play(step).session.view())

    game = push(seated(NAMES[:4], overrides=SHORT), 2).play("hand; bet; bet; bet; bet")
    assert heard(game, "result all push") == "playoff"
    game = push(seated(NAMES[:3]), 9).play("hand; bet; bet; bet")
    assert [heard(game, step) for step in ("result all push", "hand")] == ["level", None]


def test_b20_every_rule_and_everyone_waiting_has_a_turn():
    first = blackjack_scenes()["before play"]
    pages = " ".join(line for beat in range(8) for line in said("before play", beat=beat))
    assert all(rule in pages for rule in first.view.event.conduct)
    assert "8th Olu" in pages
    turns = [said("no reader", beat=beat) for beat in range(2)]
    assert "Olu" in turns[0] + turns[1]
    assert all(any(line.startswith("Małgorzata") for line in turn) for turn in turns)


def test_a_table_whose_hands_are_not_keyed_shows_no_count_or_stacks():
    shown = wording(drawn(scene(seated().play("track clock")), "both"))
    assert "FINAL TABLE" in shown
    assert not [text for text in ("HAND 1", "hand 1", "MINIMUM", "4,000") if text in shown]


def test_a_wall_with_no_players_follows_the_other_tables():
    game = push(seated(NAMES[:4], stage="qualifier").play("queue Olu"), 4).play("table 2")
    shown = wording(drawn(scene(game))).splitlines()
    assert shown[shown.index("Table 1") :][:4] == ["Table 1", "ELIMINATION HAND 5", "4", "1"]


def test_a_newcomer_is_not_shown_with_the_last_hand_of_the_seat():
    assert said("seat taken").count("Push") == 5


def test_a_house_that_hides_stacks_gives_no_gap_away():
    shown = wording(drawn(vary(blackjack_scenes()["betting"], event={"show_stacks": False})))
    assert "IN DANGER" in shown
    assert not [text for text in ("BEHIND", "LEADER", "7,700") if text in shown]


def test_names_and_stacks_are_large_and_no_amount_is_cut():
    sizes = {
        m.args[0].text: m.args[0].size for m in lines(drawn(blackjack_scenes()["playing"], size=(1920, 1080)))
    }
    assert min(sizes[text] for text in (*NAMES, "6,200", "3,100")) >= 40
    for name in ("crowded", "crowded paid"):
        cut = [line for line in said(name, "both") if line.endswith("…")]
        assert cut and not [line for line in cut if "," in line]


@pytest.mark.parametrize("count", [2, 10])
def test_the_smallest_and_largest_tables_have_room(count):
    game = seated([f"Player {n}" for n in range(count)], overrides="seats = 10")
    game.play("hand;" + "bet;" * count + "card" + " 8c" * count + " 6d" + " 8h" * count + " Td")
    picture = drawn(scene(game.play("split; card 8d; split; card 8s; split")))
    assert (spoilt(picture), colliding(picture)) == ([], [])


def test_repainting_only_the_changes_gives_the_same_pixels():
    picture = Picture(PAINTERS["both"], drawn(blackjack_scenes()["paid"], "both", (640, 360)).surface)
    for name, each in blackjack_scenes().items():
        picture.draw(each)
        same = pixels(picture.surface) == pixels(drawn(each, "both", (640, 360)).surface)
        assert same, name


def public_trace(up, hole, on_the_aces):
    """All that the room can see or hear at each step. The last step turns the hole card."""
    game, trace = seated(NAMES[:3]).play("hand; bet; bet; bet"), []
    offers = ["insure 2", "peek"] * (up[0] == "A")
    steps = [f"card Ac Td Th {up} Ad 9d 9h {hole}", *offers, "split", f"card {on_the_aces}", "stand", "stand"]
    for step in [*steps, "show"]:
        before, now = game.session.view(), scene(game.play(step))
        view = now.view
        heard = sounds.cue(before, view), seat_signals(view.table), state_text.changes(before, view, "")
        trace.append((view, pixels(drawn(now, "both", (640, 360)).surface), heard))
    return trace


@pytest.mark.parametrize("up", ["As", "Ks"])
def test_b4_b7_the_hole_card_and_split_aces_change_no_pixel_sound_or_light_until_turned(up):
    one, other = public_trace(up, "7c", "Kd Qc"), public_trace(up, "9s", "2h Ah")
    assert [a == b for a, b in zip(one, other, strict=True)] == [True] * (len(one) - 1) + [False]
    assert one[-1][1] != other[-1][1]


def test_b7_split_aces_stay_down_while_the_dealer_draws():
    same = public_trace("6s", "7c", "Kd Qc") == public_trace("6s", "7c", "2h Ah")
    assert same


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("betting", {1: Signal.BUTTON, 2: Signal.IN_HAND, 4: Signal.TO_ACT}),
        ("playing", {1: Signal.BUTTON, 3: Signal.TO_ACT, 4: Signal.ALL_IN}),
        ("paid", {2: Signal.BUTTON, 4: Signal.OUT, 5: Signal.WINNER, 6: Signal.NONE}),
        ("no reader", {3: Signal.IN_HAND}),
        ("playoff", {1: Signal.NONE, 4: Signal.IN_HAND, 5: Signal.TO_ACT}),
        ("advance", {2: Signal.OUT}),
    ],
)
def test_the_lights_show_the_button_the_turn_and_who_is_out(name, expected):
    signals = seat_signals(blackjack_scenes()[name].view.table)
    assert {seat: signals[seat] for seat in expected} == expected


def test_the_account_tells_a_hand_in_blackjacks_words():
    views = {name: each.view for name, each in blackjack_scenes().items()}
    told = state_text.changes(views["draws"], views["paid"], "")
    assert told[:3] == ["Dealer: Ah 5d 2d (18)", "Dealer stands", "Zoë, hand 1: Ac Kh (21), wins 1,500"]
    assert {"Diego: As Kd (blackjack), wins 375", "Łukasz is out"} <= set(told)
    assert "Hand 10 will be an ELIMINATION HAND" in state_text.changes(views["paid"], views["announced"], "")
    assert "Zoë, hand 2: Ad and one down" in state_text.summary(views["playing"])
    assert "  Place 1: Diego, a certificate and Dinner for two" in state_text.summary(views["results"])
