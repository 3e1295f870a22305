import threading

import pygame
import pytest
from msgspec.structs import replace

from tablectl.model.club_wall import Look
from tablectl.ui.screens import artwork, dealer, faces, lettering, sounds, theme, wall
from tablectl.ui.screens.canvas import Fill, Stamp
from tablectl.ui.screens.picture import Picture
from tests.support.club import picture, tone
from tests.support.scenes import FLOP, SCENES

SIZE = (960, 540)


def drawn(scene, painter=wall.draw, **look):
    made = Picture(painter, pygame.Surface(SIZE))
    made.draw_whole(replace(scene, look=Look(**look)))
    return made


def stamps(made, make):
    return [mark for mark in made.marks if isinstance(mark, Stamp) and mark.make is make]


def texts(made):
    return [mark.args[0].text for mark in stamps(made, lettering.render)]


def pixels(made, rect=(0, 0, *SIZE)):
    return pygame.image.tobytes(made.surface.subsurface(rect), "RGB")


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", theme.THEMES)
def test_every_theme_can_be_read(name):
    own = theme.THEMES[name]
    for ground in (own.night, own.panel, own.raised, own.felt_dark):
        assert contrast(theme.WHITE, ground) >= 12
        for ink in (theme.SOFT, theme.GOLD, theme.AMBER, theme.CORAL, theme.SKY, theme.GREEN):
            assert contrast(ink, ground) >= 4.5
        assert contrast(theme.FAINT, ground) >= 4
        assert contrast(theme.RED, ground) >= 2.5
    for cloth in (own.felt, own.felt_edge):
        assert contrast(theme.WHITE, cloth) >= 4.5
        assert min(contrast(theme.GOLD, cloth), contrast(own.felt_text, cloth)) >= 3.5


@pytest.mark.parametrize("painter", [wall.draw, lambda canvas, scene: dealer.draw(canvas, scene, None)])
def test_a_new_theme_repaints_everything_but_the_cards(painter):
    live = drawn(FLOP, painter)
    cards = [pygame.Rect(mark.rect).scale_by(0.8) for mark in stamps(live, faces.face)]
    before, seen = [pixels(live, card) for card in cards], {pixels(live)}
    for name in list(theme.THEMES)[1:]:
        live.draw(replace(FLOP, look=Look(theme=name)))
        assert pixels(live) == pixels(drawn(FLOP, painter, theme=name))
        assert cards and [pixels(live, card) for card in cards] == before
        for classic in theme.THEMES["classic"][:2]:
            assert not pygame.mask.from_threshold(live.surface, classic, (1, 1, 1)).count() > 50
        seen.add(pixels(live))
    assert len(seen) == len(theme.THEMES)


@pytest.mark.parametrize("name", ["flop", "trouble", "paused", "won", "break"])
def test_a_message_covers_nothing(name):
    made = drawn(SCENES[name], message="Food is here")
    band = next(pygame.Rect(m.rect) for m in made.marks if isinstance(m, Fill) and m.colour == theme.WHITE)
    assert [m.args[0].text for m in stamps(made, lettering.render) if band.colliderect(m.rect)] == [
        "Food is here"
    ]
    plain = drawn(SCENES[name])
    assert set(" ".join(texts(plain)).split()) <= set(" ".join(texts(made)).split())
    assert len(stamps(made, faces.face)) == len(stamps(plain, faces.face))


def test_sponsors_take_turns_in_a_break_and_push_out_no_other_page(tmp_path):
    paths = [tmp_path / "a.png", tmp_path / "b.png"]
    for path in paths:
        path.write_bytes(picture())

    def pages(scene, count, sponsors):
        made = (drawn(replace(scene, beat=beat), sponsors=sponsors) for beat in range(count))
        return [[m.args[0] for m in stamps(each, artwork.fitted)] or texts(each) for each in made]

    sponsors = tuple(map(str, paths))
    shown = pages(SCENES["break"], 6, sponsors)
    assert shown[2::3] == [[each] for each in sponsors]
    assert shown[:2] + shown[3:5] == pages(SCENES["break"], 4, ())
    assert pages(FLOP, 3, sponsors) == pages(FLOP, 3, ())


def test_no_frame_waits_for_a_picture(tmp_path, monkeypatch):
    (logo := tmp_path / "logo.png").write_bytes(picture())
    disk, woken, load, loads = threading.Event(), threading.Event(), pygame.image.load, []

    def slow_load(path):
        loads.append(threading.current_thread())
        assert disk.wait(10)
        return load(path)

    monkeypatch.setattr(pygame.image, "load", slow_load)
    live, look = Picture(wall.draw, pygame.Surface(SIZE), woken.set), Look(logo=str(logo))
    live.draw(replace(FLOP, look=look))
    middle = pygame.Rect(stamps(live, artwork.fitted)[0].rect).center
    assert live.surface.get_at(middle)[:3] == theme.PANEL and not live.has_new_artwork
    disk.set()
    assert woken.wait(10) and live.has_new_artwork
    for name in ("flop", "won"):
        live.draw(replace(SCENES[name], look=look))
        assert live.surface.get_at(middle)[:3] == pytest.approx((255, 0, 255), abs=5)
    assert len(loads) == 1 and threading.current_thread() not in loads


def test_a_picture_that_has_gone_leaves_a_gap(tmp_path, caplog):
    assert texts(drawn(FLOP, logo=str(tmp_path / "gone.png")))
    assert "Upload it again" in caplog.text


@pytest.mark.parametrize(("file", "seconds"), [("own.wav", 0.5), ("gone.wav", 1.34)])
def test_the_clubs_sound_plays_or_else_the_chime(tmp_path, monkeypatch, file, seconds):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    (tmp_path / "own.wav").write_bytes(tone())
    played = []

    class Sound(pygame.mixer.Sound):
        def play(self):
            played.append(self.get_length())

    monkeypatch.setattr(pygame.mixer, "Sound", Sound)
    speaker = sounds.Speaker()
    speaker.play("level", str(tmp_path / file))
    speaker.close()
    assert played == [pytest.approx(seconds, abs=0.02)]
