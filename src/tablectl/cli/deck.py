"""`tablectl deck`: enrol a deck's tags, or check that no card is missing."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace
from rich.console import Console

from tablectl.cli.reader_option import reader_option
from tablectl.files.deck_file import Deck, Decks, load_deck, save_deck
from tablectl.files.table_settings import PepperSettings, ReaderSettings, TableSettings, load_table_settings
from tablectl.model.card import JOKER, UNKNOWN, is_card, read_card
from tablectl.model.refusal import SetupError
from tablectl.runtime.decks.count import Count
from tablectl.runtime.decks.enrolment import CORRECTIONS, Enrolment
from tablectl.runtime.decks.jobs import DeckJob, Note, desk_reader, work
from tablectl.runtime.decks.replacement import Replacement
from tablectl.runtime.device_listener import Surroundings

_STYLES = {"good": "green", "plain": "", "bad": "bold red"}
_BAR = 20
_IDLE_SECONDS = 60.0


def _desk_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--idle",
            type=click.FloatRange(min=0, min_open=True),
            metavar="SECONDS",
            help="Stop after this long with no scan.  [default: never at a terminal, else 60]",
        ),
        click.option(
            "--config",
            type=click.Path(path_type=Path),
            metavar="FILE",
            help="The table-settings file, for its reader and its other decks.",
        ),
        reader_option,
        click.argument("file", type=click.Path(path_type=Path, dir_okay=False)),
    ):
        command = option(command)
    return command


@click.group()
def deck() -> None:
    """Enrol a deck's tags, or check that a deck is whole."""


@deck.command()
@_desk_options
@click.option("--packs", type=click.IntRange(1, 12), metavar="N", help="Packs in this one deck, such as 6.")
@click.option("--jokers", type=click.IntRange(0, 99), metavar="N", help="Jokers in all. They come last.")
@click.option("--replace", "damaged", metavar="CARD", help="Replace one damaged card, such as Qh.")
def enroll(
    file: Path,
    reader: ReaderSettings | None,
    config: Path | None,
    idle: float | None,
    packs: int | None,
    jokers: int | None,
    damaged: str | None,
) -> None:
    """Scan each card in turn into the deck file FILE.

    Every card is saved at once, and the same command carries on where it stopped.
    """
    settings = load_table_settings(config) if config else TableSettings()
    others = _other_decks(settings, file)
    save = partial(save_deck, file)
    job: DeckJob
    if damaged is not None:
        if not is_card(damaged) or damaged == UNKNOWN:
            raise click.UsageError("--replace takes a rank and a suit, such as Qh or 10s, or joker.")
        if packs is not None or jokers is not None:
            raise click.UsageError("--replace changes one card. Leave out --packs and --jokers.")
        job = Replacement(load_deck(file), read_card(damaged), Decks(others), save)
        advice = []
    else:
        begun = _sized(file, load_deck(file) if file.exists() else Deck(name=file.stem), packs, jokers)
        if any(other.name == begun.name for other in others):
            raise SetupError(f'The table has another deck called "{begun.name}". Choose another name.')
        job = Enrolment(begun, Decks(others), save)
        if job.finished:
            click.echo(f"{file} has all its {len(begun.cards)} cards. For a damaged one, use --replace CARD.")
            return
        advice = ["Order: spades A-K, diamonds A-K, clubs K-A, hearts K-A.", CORRECTIONS]
    if config and file.resolve() not in [Path(path).resolve() for path in settings.decks]:
        advice.append(f"To play with this deck, add it to `decks` in {config}.")
    _run(job, reader, settings, idle, advice)


@deck.command()
@_desk_options
def verify(file: Path, reader: ReaderSettings | None, config: Path | None, idle: float | None) -> None:
    """Count the cards of FILE off, in any order, and name what is missing.

    Exits 1 if a card is missing, or if one belongs to another of the table's decks.
    """
    settings = load_table_settings(config) if config else TableSettings()
    _run(Count(load_deck(file), Decks(_other_decks(settings, file))), reader, settings, idle, [])


def _sized(file: Path, begun: Deck, packs: int | None, jokers: int | None) -> Deck:
    faces = [entry.card for entry in begun.cards]
    most = max((faces.count(face) for face in set(faces) - {JOKER}), default=0)
    for option, wanted, enrolled in (("packs", packs, most), ("jokers", jokers, faces.count(JOKER))):
        if wanted is not None and wanted < enrolled:
            raise SetupError(
                f"{file} already has {enrolled} {option}. Leave out --{option}, or use a new file."
            )
    return replace(begun, packs=packs or begun.packs, jokers=begun.jokers if jokers is None else jokers)


def _other_decks(settings: TableSettings, file: Path) -> list[Deck]:
    """The table's other decks. Any whose file does not exist yet is skipped."""
    paths = [Path(path) for path in settings.decks]
    return [load_deck(path) for path in paths if path.exists() and path.resolve() != file.resolve()]


def _run(
    job: DeckJob, given: ReaderSettings | None, settings: TableSettings, idle: float | None, advice: list[str]
) -> None:
    reader, antenna = desk_reader([given] if given else settings.readers)
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=not sys.stdout.isatty())
    at_terminal = os.isatty(0) and console.is_terminal
    where = f"antenna {antenna} of " if isinstance(reader, PepperSettings) else ""
    opening = [Note(line) for line in (f"Scan on {where}the reader at {reader.port}.", *advice)]

    def say(notes: list[Note]) -> None:
        if at_terminal:
            # Erase the prompt, so that the screen holds one line a card.
            click.echo("\r\x1b[K", nl=False)
        for note in notes:
            console.print(note.text + note.at_terminal, style=_STYLES[note.tone])

    def tell(notes: list[Note]) -> None:
        say([*opening, *notes])
        opening.clear()
        done, total = job.progress()
        if at_terminal:
            bar = ("#" * (_BAR * done // max(total, 1))).ljust(_BAR, "-")
            line = f"{done}/{total} {job.prompt()}{job.typing_hint()}: "
            fits = len(line) + _BAR + 8 <= console.width
            console.print(f"[{bar}] {line}" if fits else line, style="bold", end="")
        elif not job.finished:
            console.print(f"{done}/{total} {job.prompt()}{job.typing_hint()}")

    with ExitStack() as stack:
        stack.callback(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
        )
        stack.callback(say, [])
        work(job, reader, Surroundings(keyboard=0), tell, idle or (None if at_terminal else _IDLE_SECONDS))
    well, notes = job.outcome()
    say(notes)
    if not well:
        raise SystemExit(1)
