"""Options that several commands share."""

import os
from pathlib import Path

import click


def usual_data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "tablectl"


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=usual_data_folder,
    metavar="DIR",
    help="The folder that holds the night's journal.  [default: ~/.local/share/tablectl]",
)
