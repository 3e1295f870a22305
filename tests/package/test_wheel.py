import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_outside_the_checkout_with_its_presets_and_font(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    program = "import tablectl.cli.main as cli; print(cli.__file__); cli.main()"
    without_screen = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "SDL_VIDEODRIVER"}

    run = subprocess.run(
        [
            sys.executable,
            "-c",
            program,
            "demo",
            "--fast",
            "--seed",
            "1",
            "--hands",
            "2",
            "--screenshots",
            "out",
        ],
        cwd=tmp_path,
        env=without_screen | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )

    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith(str(site))
    assert list((tmp_path / "out").glob("*.png"))
    assert (site / "tablectl/ui/screens/fonts/OFL.txt").exists()
