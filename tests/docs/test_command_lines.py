"""Every command line in the manual is one that its program takes. The harmless, quick ones are run."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main as benchmarks
from hw.legend import main as legend
from tablectl.cli.main import main as tablectl
from tests.support import manual
from tests.support.live import TIMEOUT
from tests.support.manual import PAGES, ROOT

# Other people's programs, and the shell's own: only their syntax is checked.
OUTSIDE = {".", "apt", "install", "journalctl", "kill", "mpremote", "pip", "reboot", "systemctl"}
RUN = {"export", "import", "replay", "script", "status"}
SHELL = [block for page in PAGES for block in manual.blocks(page) if manual.is_shell(block)]


def commands(text):
    """Each command's words, and the file that its output goes to."""
    for line in text.replace("\\\n", " ").splitlines():
        for command in re.split(r" (?:&&|&|\|)(?: |$)", re.sub(r"(^|\s)#.*", "", line)):
            command, _, output = command.partition(" > ")
            words = shlex.split(command)
            while words and (words[0] in ("sudo", "xvfb-run") or re.match(r"[A-Z_]+=", words[0])):
                words = words[3:] if words[:2] == ["xvfb-run", "-s"] else words[1:]
            if words:
                yield words, output.strip()


def parse(command, words):
    with command.make_context(command.name, list(words)) as context:
        if isinstance(command, click.Group):
            _, inner, rest = command.resolve_command(context, list(words))
            parse(inner, rest)


def invoke(command, words, output):
    result = CliRunner().invoke(command, words, catch_exceptions=False)
    assert (result.exit_code, bool(result.stdout)) == (0, True), result.output
    if output:
        Path(output).write_bytes(result.stdout_bytes)


def check(words, output):
    match words:
        case ["tablectl" | ".venv/bin/tablectl", name, *rest]:
            parse(tablectl, [name, *rest])
            if name in RUN:
                invoke(tablectl, [name, *rest], output)
        case ["python" | ".venv/bin/python", "-m", "benchmarks", *rest]:
            parse(benchmarks, rest)
        case ["python", "-m", tool, *rest] if tool.startswith("benchmarks."):
            module = import_module(tool)
            parse((import_module(f"{tool}.__main__") if hasattr(module, "__path__") else module).main, rest)
        case ["python", "hw/legend.py", *rest]:
            invoke(legend, rest, output)
        case [program, *rest] if "/" in program:
            assert os.access(ROOT / program, os.X_OK), f"{program} is not a program of this project"
            source = (ROOT / program).read_text("utf-8")
            assert [word for word in rest if word.startswith("--") and word not in source] == []
        case [program, *_]:
            assert program in OUTSIDE, f"Nothing checks `{program}`. Give it a case here."


@pytest.fixture(scope="module")
def belongings(tmp_path_factory):
    """The files that the examples suppose their reader to have."""
    from openpyxl import Workbook

    folder = tmp_path_factory.mktemp("belongings")
    night = next(block for block in manual.blocks("docs/commands.md") if block.language == "script")
    played = CliRunner().invoke(tablectl, ["script", "-", "--data", str(folder / "DIR")], input=night.text)
    assert played.exit_code == 0, played.output
    book = Workbook()
    for row in ("Name", "Ticket"), ("Ann", 1):
        book.active.append(row)
    book.save(folder / "tickets.xlsx")
    (folder / "friday.tdt").write_text(
        "{Levels: [new GameRound({Minutes: 20, SmallBlind: 25, BigBlind: 50, Ante: 0, IsBreak: false})]}"
    )
    shutil.copy(ROOT / "src/tablectl/model/keymap.toml", folder / "keys.toml")
    return folder


@pytest.fixture
def at_home(belongings, tmp_path, monkeypatch):
    shutil.copytree(belongings, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    # A command with no --data must find this night, and never a real one.
    shutil.copytree(tmp_path / "DIR", tmp_path / "tablectl")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("block", SHELL, ids=str)
def test_a_block_of_commands(block, at_home):
    subprocess.run(["sh", "-n"], input=block.text.encode(), check=True)
    manual.write_files(block.page, at_home)
    found = list(commands(block.text))
    assert found
    for words, output in found:
        check(words, output)


def test_the_simulated_reader_example_prints_its_tag(tmp_path):
    (block,) = [block for block in SHELL if "tablectl sim" in block.text]
    program = f'tablectl() {{ exec {shlex.quote(sys.executable)} -m tablectl "$@"; }}\n'
    script = program + re.sub(r"(?m)^(tablectl .*[^&\n])$", r"(\1)", block.text)
    with subprocess.Popen(
        ["sh", "-c", script], cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as shell:
        try:
            printed, _ = shell.communicate(timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            raise
    assert '{"uid": "040E3BD2286B85", "antenna": 3}' in printed


@pytest.mark.parametrize("page", PAGES)
def test_commands_in_running_text_and_their_options_exist(page):
    for span in manual.spans(page):
        program, *words = span.split() or [""]
        if program not in ("tablectl", ".venv/bin/tablectl"):
            continue
        command, context = tablectl, click.Context(tablectl)
        while isinstance(command, click.Group) and words and re.fullmatch(r"[a-z]+", words[0]):
            command = command.get_command(context, words.pop(0))
            assert command, span
        options = {name for each in command.get_params(context) for name in each.opts + each.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= options, span
