"""The package's files and scripts, installed by dpkg in a staging root, with a stand-in for the program."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
UNITS = sorted(
    path.name for kind in ("service", "socket", "mount") for path in PROJECT.glob(f"systemd/*.{kind}")
)
WANTED = "etc/systemd/system/multi-user.target.wants"
SETTINGS = "etc/tablectl/table.toml"
PORTS = "etc/udev/rules.d/71-tablectl-ports.rules"
OWNERS = (SETTINGS, PORTS, "etc/tablectl/mirror.env", "var/lib/tablectl/journal")


def outside(program, *arguments, **options):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, **options)


def write(path, text, mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


class Box:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "root"
        write(self.root / "var/lib/dpkg/status", "")
        (self.root / "etc").mkdir()
        # The real one would wait for all that this computer has to write.
        write(folder / "bin/sync", "#!/bin/sh\n", 0o755)

    def dpkg(self, *arguments):
        options = [f"--root={self.root}", f"--log={self.folder}/log"]
        force = "--force-script-chrootless,depends,architecture,unsafe-io"
        path = f"{self.folder}/bin:{os.environ['PATH']}:/usr/sbin:/sbin"
        return outside("dpkg", *options, force, *arguments, env=os.environ | {"PATH": path})

    def install(self, version, *, starts=True):
        tree = self.folder / version
        subprocess.run([PROJECT / "image/package/add-files", tree], check=True)
        program = f"#!/bin/sh\necho {version}\nexit {int(not starts)}\n"
        write(tree / "usr/lib/tablectl/program/bin/python", program, 0o755)
        with (tree / "DEBIAN/control").open("a") as control:
            control.write(f"Version: {version}\n")
        outside("dpkg-deb", "-Znone", "--build", tree, check=True)
        result = self.dpkg("--install", f"{tree}.deb")
        assert (result.returncode == 0) == starts, result.stderr
        return result.stderr

    def running(self):
        return subprocess.check_output([self.root / "opt/tablectl/venv/bin/python"], text=True).strip()

    def enabled(self):
        return {link.name: str(link.readlink()) for link in (self.root / WANTED).iterdir()}

    def use(self):
        for name in OWNERS:
            write(self.root / name, f"our {name}")

    def is_as_we_left_it(self):
        return all((self.root / name).read_text() == f"our {name}" for name in OWNERS)


@pytest.fixture
def box(tmp_path):
    if os.geteuid() != 0 or not shutil.which("systemd-sysusers"):
        pytest.skip("needs root and systemd")
    return Box(tmp_path)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    root = tmp_path_factory.mktemp("package")
    subprocess.run([PROJECT / "image/package/add-files", root], check=True)
    return root


def test_a_new_box_boots_into_the_clock_build_and_may_change_its_settings(box):
    box.install("1")
    assert set(box.enabled()) == {"tablectl.service", "tablectl-system.service"}
    assert (box.root / SETTINGS).read_text() == (PROJECT / "hw/clock/table.toml").read_text()
    user = int(re.search(r"^tablectl:x:(\d+)", (box.root / "etc/passwd").read_text(), re.M)[1])
    data = (box.root / "var/lib/tablectl").stat()
    assert (data.st_uid, data.st_mode & 0o777, (box.root / "etc/tablectl").stat().st_uid) == (
        user,
        0o700,
        user,
    )


def test_an_upgrade_keeps_the_data_and_settings_and_one_that_fails_keeps_the_program_too(box):
    box.install("1")
    box.use()
    assert "stays in use" in box.install("2", starts=False)
    assert box.running() == "1"
    for version in "34":
        box.install(version)
        assert box.running() == version
    assert box.is_as_we_left_it()
    assert len(list(box.root.glob("opt/tablectl/release-*"))) == 2


def test_even_a_purge_keeps_the_data_and_settings(box):
    box.install("1")
    box.use()
    assert box.dpkg("--purge", "tablectl").returncode == 0
    assert box.is_as_we_left_it()
    assert (box.enabled(), (box.root / "opt/tablectl").exists()) == ({}, False)


@pytest.mark.parametrize("unit", ["tablectl.service", "tablectl-floor.service"])
def test_it_takes_over_from_the_first_releases_installer(box, unit):
    old = [f"etc/systemd/system/{unit}", "usr/local/bin/tablectl", "etc/udev/rules.d/70-tablectl.rules"]
    for name in old:
        write(box.root / name, "# The installer replaces this file. Make your own changes with: ...")
    (box.root / WANTED).mkdir()
    (box.root / WANTED / unit).symlink_to(f"/{old[0]}")
    (box.root / "opt/tablectl").mkdir(parents=True)
    (box.root / "opt/tablectl/venv").symlink_to("/opt/tablectl/release-0123456789ab")
    box.use()
    box.install("1")
    assert (box.running(), box.is_as_we_left_it()) == ("1", True)
    assert box.enabled() == {
        each: f"/usr/lib/systemd/system/{each}" for each in (unit, "tablectl-system.service")
    }
    assert [name for name in old if (box.root / name).exists()] == []


@pytest.mark.parametrize("build", ["starter", "full"])
def test_each_port_that_a_build_names_has_a_rule(files, build):
    rules = "".join(path.read_text() for path in files.rglob("*.rules"))
    named = re.findall(r'(?:TABLECTL_PORT}="|SYMLINK\+="tablectl/)(\w+)"', rules)
    wanted = set(re.findall(r"/dev/tablectl/(\w+)", (PROJECT / "hw" / build / "table.toml").read_text()))
    assert wanted and wanted <= set(named)


@pytest.mark.parametrize("key", ["WatchdogSec", "WatchdogSecs"])
def test_systemd_accepts_every_unit_but_not_a_misspelling(tmp_path, files, key):
    for name in UNITS:
        text = (files / "usr/lib/systemd/system" / name).read_text().replace("WatchdogSec=", f"{key}=")
        # systemd insists that the program exists.
        (tmp_path / name).write_text(re.sub(r"/opt/tablectl/venv/bin/\w+", shutil.which("true"), text))
        assert all((files / path).exists() for path in re.findall(r"/(usr/lib/tablectl/\S+)", text))
    result = outside("systemd-analyze", "verify", "--recursive-errors=no", *tmp_path.iterdir())
    if key == "WatchdogSec":
        assert (result.returncode, result.stderr) == (0, "")
    else:
        assert result.returncode != 0
        assert key in result.stderr


def test_the_user_is_given_every_group_that_the_unit_needs(files):
    unit = (files / "usr/lib/systemd/system/tablectl.service").read_text()
    given = re.findall(r"^m tablectl (\w+)", (files / "usr/lib/sysusers.d/tablectl.conf").read_text(), re.M)
    assert given == re.search(r"^SupplementaryGroups=(.*)", unit, re.M)[1].split()


@pytest.mark.parametrize("script", ["build-package", "build", "boot-test"])
def test_a_build_script_explains_a_bad_argument_and_writes_nothing(tmp_path, script):
    for arguments in [], [""], ["--out"], ["out", "--claen"]:
        result = outside(PROJECT / "image" / script, *arguments, cwd=tmp_path)
        assert (result.returncode, "Usage:" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_missing_tool_is_named_with_its_package():
    result = outside("bash", "-c", f". '{PROJECT}/image/common.sh'; need sh:dash no-such-tool:its-package")
    assert (result.returncode, result.stderr.endswith("sudo apt install its-package\n")) == (2, True)
