"""The installer and the uninstaller, in a staging root, and the unit that they leave there."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
UNIT = "etc/systemd/system/tablectl.service"
SETTINGS = "etc/tablectl/table.toml"
PORTS = "etc/udev/rules.d/71-tablectl-ports.rules"


def script(name, root, *options):
    command = [PROJECT / "systemd" / f"{name}.sh", "--root", root, *options]
    return subprocess.run(command, capture_output=True, text=True)


def contents(root):
    return {
        str(path.relative_to(root)): (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in root.rglob("*")
        if path.is_file()
    }


def outside(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, cwd=PROJECT)


@pytest.fixture
def root(tmp_path):
    result = script("install", tmp_path / "a root", "--build", "clock")
    assert result.returncode == 0, result.stderr
    return tmp_path / "a root"


@pytest.mark.parametrize("build", ["clock", "starter", "full"])
def test_each_build_gets_its_settings_and_a_rule_for_each_port_that_they_name(tmp_path, build):
    assert script("install", tmp_path, "--build", build).returncode == 0
    settings = (tmp_path / SETTINGS).read_text()
    assert settings == (PROJECT / "hw" / build / "table.toml").read_text()
    rules = "".join(path.read_text() for path in (tmp_path / PORTS).parent.iterdir())
    named = re.findall(r'(?:TABLECTL_PORT}="|SYMLINK\+="tablectl/)(\w+)"', rules)
    assert set(re.findall(r"/dev/tablectl/(\w+)", settings)) <= set(named)


def test_a_second_install_changes_nothing(root):
    before = contents(root)
    assert script("install", root).returncode == 0
    assert contents(root) == before


def test_an_upgrade_mends_its_own_files_and_keeps_the_owners(root):
    for name in (UNIT, SETTINGS, PORTS):
        (root / name).write_text("# mine")
    assert script("install", root, "--build", "full").returncode == 0
    assert (root / UNIT).read_text() == (PROJECT / "systemd/tablectl.service").read_text()
    assert (root / SETTINGS).read_text() == (root / PORTS).read_text() == "# mine"


def test_a_dry_run_names_the_steps_and_changes_nothing(tmp_path, root):
    result = script("install", tmp_path / "new", "--build", "clock", "--dry-run")
    assert all(step in result.stdout for step in ("python3-lgpio", "constraints.txt", UNIT, "enable"))
    assert not (tmp_path / "new").exists()
    before = contents(root)
    assert UNIT in script("uninstall", root, "--dry-run").stdout
    assert contents(root) == before


def test_the_uninstaller_keeps_the_data_and_settings_and_nothing_else(root):
    data = ["var/lib/tablectl/journal", "var/lib/tablectl/decks/red.toml"]
    (root / "opt/tablectl").mkdir(parents=True)
    for name in (*data, "opt/tablectl/program"):
        (root / name).write_text(name)
    before = contents(root)
    for _ in range(2):
        assert script("uninstall", root).returncode == 0
        assert contents(root) == {name: before[name] for name in (*data, SETTINGS, PORTS)}


@pytest.mark.parametrize("options", [(), ("--build",), ("--build", "delux"), ("--biuld", "full")])
def test_a_bad_option_is_explained_before_anything_is_written(tmp_path, options):
    result = script("install", tmp_path, *options)
    assert result.returncode == 2
    assert all(build in result.stderr for build in ("clock", "starter", "full"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("folder", ["", "/"])
def test_a_staging_root_cannot_be_this_computer(folder):
    result = script("install", folder, "--dry-run", "--build", "clock")
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize("key", ["WatchdogSec", "WatchdogSecs"])
def test_systemd_accepts_the_unit_but_not_a_misspelling(tmp_path, root, key):
    # systemd insists that the program exists.
    text = (root / UNIT).read_text().replace("/opt/tablectl/venv/bin/tablectl", shutil.which("true"))
    unit = tmp_path / "tablectl.service"
    unit.write_text(text.replace("WatchdogSec=", f"{key}="))
    result = outside("systemd-analyze", "verify", "--recursive-errors=no", unit)
    if key == "WatchdogSec":
        assert (result.returncode, result.stderr) == (0, "")
    else:
        assert result.returncode != 0
        assert key in result.stderr


def test_the_user_is_given_every_group_that_the_unit_needs(root):
    needed = re.search(r"^SupplementaryGroups=(.*)", (root / UNIT).read_text(), re.M)[1].split()
    assert (
        re.findall(r"^m tablectl (\w+)", (root / "etc/sysusers.d/tablectl.conf").read_text(), re.M) == needed
    )


@pytest.mark.parametrize(
    ("options", "steps"), [((), []), (("--open",), ["--open"]), (("--closed",), ["--close"])]
)
def test_the_room_is_opened_or_closed_only_when_asked(root, options, steps):
    assert re.findall(r"tablectl access (\S+)", script("install", root, *options).stdout) == steps


def test_a_floor_gets_a_broker_and_its_own_unit_and_an_upgrade_keeps_it_so(tmp_path):
    steps = script("install", tmp_path, "--floor").stdout
    assert all(
        step in steps for step in ("mosquitto", "enable tablectl-floor", "disable --now tablectl.service")
    )
    assert not (tmp_path / SETTINGS).exists()
    unit = (tmp_path / UNIT).with_name("tablectl-floor.service")
    (wants := unit.with_name("multi-user.target.wants")).mkdir()
    (wants / unit.name).symlink_to(unit)
    assert "enable tablectl-floor" in script("install", tmp_path).stdout
    as_table = script("install", tmp_path, "--build", "clock").stdout
    assert "enable tablectl.service" in as_table and "mosquitto" not in as_table
    assert "mosquitto" in script("install", tmp_path, "--build", "clock", "--broker").stdout

    unit.write_text(unit.read_text().replace("/opt/tablectl/venv/bin/tablectl", shutil.which("true")))
    result = outside("systemd-analyze", "verify", "--recursive-errors=no", unit)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_stick_is_mounted_where_both_units_may_write_and_an_upgrade_keeps_the_choice(root):
    choice, units = root / "etc/tablectl/mirror.env", (root / UNIT).parent
    assert not choice.exists()
    for options in (["--mirror"], []):
        assert "enable media-tablectl-stick.mount" in script("install", root, *options).stdout
    stick = Path(re.search(r"^TABLECTL_MIRROR=(.*)", choice.read_text(), re.M)[1])
    assert (root / stick.parent.relative_to("/")).is_dir()
    assert f"Where={stick}\n" in (units / "media-tablectl-stick.mount").read_text()
    for unit in (units / "tablectl.service", units / "tablectl-floor.service"):
        assert f"=-/{choice.relative_to(root)}\nReadWritePaths=-{stick.parent}\n" in unit.read_text()
    assert "disable --now media-tablectl-stick.mount" in script("install", root, "--no-mirror").stdout
    assert not choice.exists()
    result = outside(
        "systemd-analyze", "verify", "--recursive-errors=no", units / "media-tablectl-stick.mount"
    )
    assert (result.returncode, result.stderr) == (0, "")
