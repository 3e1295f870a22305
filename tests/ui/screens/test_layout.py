"""Whatever the scene and the screen, lettering is whole, uncovered and in the picture."""

import pygame
import pytest
from msgspec.structs import replace

from tablectl.ui.screens import faces, lettering, shapes, theme
from tablectl.ui.screens.picture import Picture
from tablectl.ui.screens.sprites import Sprites
from tests.support.blackjack_scenes import blackjack_scenes
from tests.support.game_scenes import game_scenes
from tests.support.pixels import PAINTERS, drawn, lines, pixels, wording
from tests.support.scenes import FLOP, SCENES, STRESS, STRESS_CONFIRM, vary

SCREENS = [
    ("wall", (1280, 720)),
    ("wall", (1024, 768)),
    ("wall", (1080, 720)),
    ("wall", (1720, 720)),
    ("dealer", (800, 480)),
    ("dealer with keys", (800, 480)),
    ("both", (1280, 720)),
    ("both", (720, 1280)),
]


def spoilt(picture):
    """Lines with a solid pixel of ink off the screen, or painted over by something later."""
    found = []
    for mark in lines(picture):
        run, colour = mark.args
        ink = pygame.mask.from_surface(lettering.render(run, colour), 254)
        under = pygame.Surface(ink.get_size())
        under.blit(picture.surface, (-mark.rect[0], -mark.rect[1]))
        if ink.overlap_area(pygame.mask.from_threshold(under, colour, (4, 4, 4)), (0, 0)) < ink.count():
            found.append(run.text)
    return found


def colliding(picture):
    inks = [
        lettering.render(*mark.args).get_bounding_rect(128).move(mark.rect[:2]) for mark in lines(picture)
    ]
    marks = lines(picture)
    return [marks[index].args[0].text for index, ink in enumerate(inks) if len(ink.collidelistall(inks)) > 1]


@pytest.mark.parametrize(("screen", "size"), SCREENS)
def test_no_lettering_is_covered_or_collides(screen, size):
    picture = Picture(PAINTERS[screen], pygame.Surface(size))
    for name, scene in (SCENES | game_scenes() | blackjack_scenes()).items():
        picture.draw(scene)
        assert (name, spoilt(picture), colliding(picture)) == (name, [], [])


@pytest.mark.parametrize("count", range(2, 11))
def test_every_size_of_table_has_room_for_all(count):
    for scene in (STRESS, STRESS_CONFIRM):
        picture = drawn(vary(scene, table={"seat_count": count, "seats": scene.view.table.seats[:count]}))
        assert (spoilt(picture), colliding(picture)) == ([], [])
    assert wording(picture).count("8,888,888") == count + 1


@pytest.mark.parametrize(("screen", "size"), [*SCREENS, ("wall", (3840, 2160))])
def test_names_are_cut_short_but_amounts_never(screen, size):
    cut = [line for line in wording(drawn(STRESS, screen, size)).splitlines() if line.endswith("…")]
    assert any(line.startswith("WWW") for line in cut)
    assert not [line for line in cut if any(letter.isdigit() for letter in line)]


def test_a_name_shrinks_before_it_is_cut():
    name = "Nguyễn Thị Phương Thảo"
    whole = lettering.fit(name, 40, True, 9999, 0.7)
    shrunk = lettering.fit(name, 40, True, whole.width - 40, 0.7)
    cut = lettering.fit(name, 40, True, whole.width // 2, 0.7)
    assert shrunk.text == name and shrunk.size < whole.size
    assert cut.text.endswith("…") and lettering.render(cut, theme.WHITE).get_width() <= whole.width // 2


@pytest.mark.parametrize(
    "name", ["a\0b", "\ud800", "\u200b", "\u0301", "two\nlines", "😀", "محمد", "x" * 9999, ""]
)
def test_any_name_can_be_drawn(name):
    seats = tuple(replace(seat, name=name) for seat in FLOP.view.table.seats)
    scene = vary(FLOP, table={"seats": seats, "prompt": name, "announcement": name}, pad={"entry": name})
    assert "28,450" in wording(drawn(scene, "both"))


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 40), (320, 240)])
def test_a_tiny_window_still_draws(size):
    picture = Picture(PAINTERS["both"], pygame.Surface(size))
    for scene in (SCENES | game_scenes() | blackjack_scenes()).values():
        picture.draw(scene)
        assert picture.surface.get_at((0, 0))[:3] != (0, 0, 0)


def test_repainting_only_the_changes_gives_the_same_pixels():
    picture = drawn(FLOP, "both", (960, 540))
    for name, scene in SCENES.items():
        picture.draw(scene)
        same = pixels(picture.surface) == pixels(drawn(scene, "both", (960, 540)).surface)
        assert same, name


def test_a_tick_repaints_little_and_moves_no_other_digit():
    picture = drawn(vary(FLOP, clock={"seconds_left": 612}))
    before = pixels(picture.surface.subsurface(0, 40, 720, 130))
    areas = picture.draw(vary(FLOP, clock={"seconds_left": 611}))
    assert 0 < sum(area.w * area.h for area in areas) < 1280 * 720 * 0.04
    assert pixels(picture.surface.subsurface(0, 40, 720, 130)) == before


def test_sprites_stay_within_their_budget_and_keep_what_is_in_use():
    sprites = Sprites(budget=20_000)
    kept = sprites.get(shapes.disc, 10, theme.RED)
    for shade in range(100):
        sprites.get(shapes.disc, 20, (shade, 0, 0))
        assert sprites.get(shapes.disc, 10, theme.RED) is kept
        assert sprites.held <= 20_000


def test_a_sentence_shrinks_until_all_of_it_shows():
    sentence = SCENES["fix"].pad.choices[0].detail
    for width in range(260, 700, 13):
        runs = lettering.wrap(sentence, 16, False, width, 34)
        assert " ".join(run.text for run in runs) == sentence
        assert max(run.width for run in runs) <= width


def test_after_warming_a_new_board_needs_no_suit_drawn(monkeypatch):
    scene = vary(FLOP, table={"board": ("2c", "7d", "As")})
    expected = pixels(drawn(scene).surface)
    monkeypatch.setattr(faces, "_PIECES", Sprites())
    picture = drawn(vary(FLOP, table={"board": ("2h", "7h", "Ah")}))
    while picture.warm():
        pass
    monkeypatch.delattr(shapes, "_SUITS")
    picture.draw(scene)
    assert pixels(picture.surface) == expected


def test_rulings_are_readable_at_720p():
    picture = drawn(SCENES["fix"], "both")
    assert min(mark.args[0].size for mark in lines(picture) if "burn" in mark.args[0].text) >= 13
