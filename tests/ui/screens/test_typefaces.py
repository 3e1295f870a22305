"""Letters that Inter lacks."""

import shutil
import subprocess

import pytest

from tablectl.ui.screens import lettering, theme, typefaces
from tests.support.pixels import pixels


def picture(text):
    return pixels(lettering.render(lettering.fit(text, 40, True, 999, 1), theme.WHITE).premul_alpha())


def test_a_system_font_draws_chinese_and_inter_draws_the_rest():
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":charset=738b 674e"]):
        pytest.skip("needs fontconfig and a Chinese font, such as fonts-wqy-microhei")
    inter = typefaces.font(typefaces.INTER, 40, True, "")
    assert [(font is inter, text) for font, text in typefaces.pieces("Zoë 王", 40, True)] == [
        (True, "Zoë "),
        (False, "王"),
    ]
    letters = "王李陳陈さくらサトウ辻김민준"
    assert len({bytes(picture(letter)) for letter in letters}) == len(letters)


def test_without_fontconfig_a_missing_letter_is_an_empty_box(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert picture("\U00013000") == picture("\U00013001")
