import shutil
from pathlib import Path

import pytest

from tablectl.model.refusal import SetupError
from tablectl.storage import club_wall
from tablectl.storage.box_files import KINDS, Target
from tablectl.storage.club_wall import ClubWall, name_for

KIND = KINDS["wall settings"]


def dressed(folder, theme, logo, sponsor):
    names = name_for(logo, ".png"), name_for(sponsor, ".jpg")
    wall = ClubWall(theme=theme, logo=names[0], sponsors=names[1:])
    club_wall.change(folder, lambda _: wall, dict(zip(names, (logo, sponsor), strict=True)))
    return wall


def test_the_sample_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/wall-v1.json", tmp_path / "wall.json")
    assert club_wall.read(tmp_path) == ClubWall(
        theme="claret",
        logo="0123456789abcdef.png",
        sponsors=("1111111111111111.jpg", "2222222222222222.jpg"),
        sounds={"last minute": "3333333333333333.wav"},
    )


@pytest.mark.parametrize("text", ['{"version": 2}', '{"version": 1, "logo": "../access.json"}', "{"])
def test_a_newer_or_damaged_file_is_refused_until_it_is_reset(tmp_path, text):
    (tmp_path / "wall.json").write_text(text)
    with pytest.raises(SetupError, match="Reset"):
        club_wall.change(tmp_path, lambda wall: wall, {})
    club_wall.reset(tmp_path)
    assert club_wall.read(tmp_path) == ClubWall()


def test_a_restore_only_adds(tmp_path):
    theirs, own = dressed(tmp_path / "a", "ocean", b"A", b"a"), dressed(tmp_path / "b", "royal", b"B", b"b")
    files, target = KIND.collect(tmp_path / "a"), Target(tmp_path / "b", frozenset())
    assert (KIND.restore(target, files), KIND.restore(target, files)) == (["the club's wall"], [])
    assert club_wall.read(target.folder) == ClubWall(
        theme="royal", logo=own.logo, sponsors=own.sponsors + theirs.sponsors
    )
    assert {path.read_bytes() for path in (target.folder / "wall").iterdir()} == {b"B", b"b", b"a"}
    with pytest.raises(SetupError, match="damaged"):
        KIND.check(files | {theirs.logo: b"other"})
