"""`tablectl`. Each command is imported only when it is run, so a script never pays for pygame."""

import gc
import io
import keyword
import sys
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import click

from tablectl.model.refusal import Refusal, SetupError

COMMANDS = (
    "demo",
    "run",
    "floor",
    "resume",
    "join",
    "access",
    "script",
    "status",
    "replay",
    "stats",
    "export",
    "import",
    "deck",
    "doctor",
    "scan",
    "sim",
)


class CannotRun(click.ClickException):
    # 1 means that a script or a replay ran, and part of it was refused.
    exit_code = 2


@cache
def _load(module: str) -> ModuleType:
    """Imports with garbage collection off: an import leaves little garbage, and starts faster so."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(_load(f"tablectl.cli.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Refusal) as error:
            raise CannotRun(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablectl")
def main() -> None:
    """The controller of a real card table. To see it play, try: tablectl demo"""
    for stream in (sys.stdout, sys.stderr):
        # An accented name must not end the night on a terminal that cannot show it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
