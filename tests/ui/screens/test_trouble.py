"""A table that cannot start says why on the TV."""

import sys

import pytest

from tablectl.model.refusal import SetupError
from tablectl.ui.screens import trouble, video
from tablectl.ui.screens.picture import Picture
from tests.support.pixels import wording


@pytest.mark.parametrize(
    ("terminal", "tv", "shown"), [(False, True, True), (True, True, False), (False, False, False)]
)
def test_a_broken_file_is_shown_only_where_nobody_reads_the_error(monkeypatch, terminal, tv, shown):
    pictures = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(video, "_NO_SCREEN", () if tv else ("dummy", "offscreen"))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(trouble, "SECONDS", 0)
    monkeypatch.setattr(trouble, "Picture", lambda *args: pictures.append(Picture(*args)) or pictures[-1])
    with pytest.raises(SetupError, match="line 3"), trouble.shown_on_screen():
        raise SetupError("table.toml, line 3: no such setting.")
    expected = ["The table cannot start", "table.toml, line 3: no such setting."]
    assert [wording(picture).splitlines()[:2] for picture in pictures] == [expected] * shown
