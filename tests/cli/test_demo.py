import json

import pygame
import pytest

from tablectl.storage.journal import Journal
from tests.support.live import TIMEOUT, process, script_of, status, tablectl


def demo(folder, *options):
    folder.mkdir(exist_ok=True)
    with process("demo", *options, cwd=folder, SDL_VIDEODRIVER="none") as child:
        output, error = child.communicate(timeout=4 * TIMEOUT)
    assert child.returncode == 0, error
    return output


def test_the_same_seed_plays_the_same_night(tmp_path):
    def night(name, seed):
        options = ("--seed", seed, "--players", 3, "--hands", 2, "--fast", "--json", "--data", "data")
        state = json.loads(demo(tmp_path / name, *options).splitlines()[-1])
        data = tmp_path / name / "data"
        assert state == status(data)["state"]
        assert state["hand_number"] == 2
        return [entry.command for entry in Journal.read(data).entries()]

    assert night("first", 7) == night("again", 7) != night("other", 8)


def test_with_no_screen_it_says_so_and_writes_pictures_of_a_night_to_its_end(tmp_path):
    output = demo(tmp_path, "--seed", 1, "--players", 2)
    pictures = sorted((tmp_path / "tablectl-pictures").iterdir())
    assert "There is no screen" in output
    assert f"{len(pictures)} pictures" in output
    assert "Place 1:" in output
    assert pictures[-1].name.endswith("finished.png")
    assert pygame.image.load(pictures[-1]).get_size() == (1920, 1080)
    assert len({picture.read_bytes() for picture in pictures}) == len(pictures) > 3


@pytest.mark.parametrize("build", ["starter", "full"])
def test_it_plays_on_each_build(tmp_path, build):
    output = demo(tmp_path, "--build", build, "--seed", 7, "--players", 2, "--hands", 1, "--json")
    assert json.loads(output.splitlines()[-1])["hand_number"] == 1


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--players", 1, "--players"),
        ("--players", 401, "or fewer"),
        ("--hands", -1, "--hands"),
        ("--build", "ful", "starter"),
        ("--seed", "lucky", "--seed"),
        ("--house", "standrad", "standard"),
    ],
)
def test_a_bad_option_is_explained(option, value, said):
    result = tablectl("demo", option, value)
    assert result.exit_code == 2
    assert said in result.stderr


def test_it_will_not_play_over_a_real_night(tmp_path):
    tablectl("script", "-", "--data", tmp_path, stdin=script_of("hand"))
    before = status(tmp_path)
    result = tablectl("demo", "--fast", "--data", tmp_path)
    assert result.exit_code == 2
    assert "already holds a night" in result.stderr
    assert status(tmp_path) == before
