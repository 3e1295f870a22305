"""What belongs to the box and to no one night: its own files, uploads, and the backup that holds them all."""

import base64
import faulthandler
import json
import os
import resource
import shutil
import signal
import zlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from benchmarks.fuzz import mutation
from benchmarks.fuzz.play import SAMPLES, Target, show_and_store, with_checksum
from tablectl.files import club_media, people, reports
from tablectl.files.reports.as_csv import as_csv
from tablectl.files.room_files import read_address, read_code
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room import box_list, membership, tls
from tablectl.runtime.session import Session
from tablectl.storage import backup, club_wall, erasing, whole_box
from tablectl.storage.register import Known
from tablectl.storage.saved_events import SavedEvents
from tablectl.web.access import DIRECTOR, Access
from tablectl.web.sign_ins import SignIn, SignIns, Stored
from tests.support.club import hum, picture, tone
from tests.support.game import house_with
from tests.support.paperwork import Kept, league_night

_EVENT = "events/0123.toml"
_REFUSED, _FAULT = 1, 2


@cache
def club_files() -> dict[str, bytes]:
    """A data folder's files."""
    with TemporaryDirectory() as folder:
        game = Kept(data := Path(folder))
        for names in (("Ann", "Lucja", "Cy"), ("Cy", "Ann")):
            game.night("league", league_night(*names))
        NightRunner(game.session, lambda: 0.0, Random(0)).broadcasts.start(1, 2)
        SavedEvents(data).save(replace(house_with("bounty-night"), title="Gala"))
        next(data.glob("events/*")).rename(data / _EVENT)
        for name in ("nights", "people"):
            shutil.copy(SAMPLES / f"{name}-v1.json", data / f"{name}.json")
        logo = club_wall.name_for(picture(), ".png")
        club_wall.change(data, lambda wall: replace(wall, logo=logo, theme="claret"), {logo: picture()})
        game.session.close()
        return files_in(data)


def files_in(data: Path) -> dict[str, bytes]:
    return {str(path.relative_to(data)): path.read_bytes() for path in data.rglob("*") if path.is_file()}


def laid_out(folder: Path, files: dict[str, bytes]) -> Path:
    shutil.rmtree(data := folder / "data", ignore_errors=True)
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)
    return data


def _use_box(runner: NightRunner) -> None:
    session = runner.session
    runner.broadcasts.follow()
    runner.broadcasts.notice(1), runner.broadcasts.table_at("key"), runner.broadcasts.close()
    runner.saved_events.all()
    documents = session.documents()
    for night in documents.nights().listed:
        night.about, night.notes, night.key  # noqa: B018
    if "season" in reports.available(data := documents.report_data()):
        as_csv([reports.report("season", data)])
    known = Known(session.data)
    for person in known.find(""):
        known.alike(person)


def _use_file(name: str, content: bytes, folder: Path) -> None:
    """Whatever is in it, the box must start, and make a backup that opens."""
    data = laid_out(folder, club_files() | {name: content})
    try:
        with Session(data, live=True) as session:
            runner = NightRunner(session, lambda: 0.0, Random(0))
            backup.decode(session.documents().backup())
    except (Refusal, SetupError) as error:
        raise AssertionError("The box cannot start, or be backed up") from error
    with Session(data, live=True) as session:
        _use_box(runner := NightRunner(session, lambda: 0.0, Random(0)))
        club_wall.read(data)
        if problems := runner.saved_events.unreadable():
            raise SetupError(problems[0])
        runner.open_house(house_with("league"))


def _file(name: str, sample: str = "") -> Target:
    return Target(
        lambda: [club_files()[name], *([(SAMPLES / sample).read_bytes()] if sample else [])],
        mutation.spoil_json if name.endswith("json") else mutation.spoil_text,
        partial(_use_file, name),
    )


def _whole_backups() -> list[bytes]:
    with TemporaryDirectory() as folder, Session(laid_out(Path(folder), club_files())) as session:
        return [session.documents().backup()]


def _spoil_inside(rng: Random, body: bytes, others: list[bytes]) -> bytes:
    """Mostly inside a past night or a box file, which are packed."""
    with suppress(Exception):
        whole = json.loads(body)
        if (way := rng.random()) < 0.5:
            night = zlib.decompress(base64.b64decode(whole["past"][0]))
            whole["past"][0] = zlib.compress(mutation.spoil_json(rng, night, [night]))
            return msgspec.json.encode(whole)
        if way < 0.8:
            files = rng.choice(list(whole["box"].values()))
            file = base64.b64decode(files[name := rng.choice(list(files))])
            files[name] = (mutation.spoil_json if "json" in name else mutation.spoil_text)(rng, file, [file])
            return msgspec.json.encode(whole)
    return mutation.spoil_json(rng, body, others)


def _restore(content: bytes, folder: Path) -> None:
    """As the desk does it, on an empty box."""
    found = backup.decode(content)
    with Session(data := laid_out(folder, {})) as session:
        runner = NightRunner(session, lambda: 0.0, Random(0))
        found, target = erasing.from_backup(found, data), whole_box.before_restore(data)
        runner.restore(found)
        whole_box.restore(target, found, session.journal_id)
        people.read(data)
        show_and_store(session)
        _use_box(runner)


def _use_room_file(content: bytes, folder: Path) -> None:
    data = laid_out(folder, {"room.json": content, "boxes.json": content})
    box_list.BoxList(data)
    membership.read(data)


def _use_tls_settings(content: bytes, folder: Path) -> None:
    tls.read(laid_out(folder, {"broker/tls.json": content}))


def _use_sign_ins(content: bytes, folder: Path) -> None:
    sign_ins = SignIns(laid_out(folder, {"sign-ins.json": content}))
    assert sign_ins.find(sign_ins.begin(DIRECTOR, b"salt"))


def _use_join(typed: bytes, _: Path) -> None:
    """It only reads them, and asks no floor."""
    address, _, code = typed.decode(errors="replace").partition("\n")
    read_address(address).url, read_code(code)


def _use_pins(content: bytes, folder: Path) -> None:
    access = Access(laid_out(folder, {"access.json": content}))
    access.refresh()
    access.check(DIRECTOR, "123456", "a phone")


def _use_sound(content: bytes, _: Path) -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    # Here, so that each child need not.
    import pygame  # noqa: F401

    # SDL crashes on some damaged files. The box decodes in a process apart, and takes its death as a refusal.
    if (child := os.fork()) == 0:
        status = _FAULT
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
            faulthandler.disable()
            club_media.sound(content)
            status = 0
        except SetupError:
            status = _REFUSED
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status not in (_FAULT, -signal.SIGXCPU, -signal.SIGKILL), f"The decoder ended with {status}"
    if status:
        raise SetupError("The decoder refused it, or crashed")


TARGETS = {
    "whole-box backups": Target(_whole_backups, partial(with_checksum, _spoil_inside), _restore),
    "people": _file("people.json"),
    "seasons": _file("seasons.json", "seasons-v1.json"),
    "marks on nights": _file("nights.json"),
    "saved events": _file(_EVENT),
    "wall settings": _file("wall.json", "wall-v1.json"),
    "broadcast switches": _file("broadcast.json"),
    "room files": Target(
        lambda: [(SAMPLES / f"{name}-v1.json").read_bytes() for name in ("room", "boxes")],
        mutation.spoil_json,
        _use_room_file,
    ),
    "PINs": Target(lambda: [(SAMPLES / "access-v1.json").read_bytes()], mutation.spoil_json, _use_pins),
    "TLS settings": Target(
        lambda: [msgspec.json.encode(tls.Settings(tls.VERSION, "boxes", ("hash",), 40000))],
        mutation.spoil_json,
        _use_tls_settings,
    ),
    "sign-ins": Target(
        lambda: [msgspec.json.encode(Stored(1, {"digest": SignIn(DIRECTOR, b"salt", 1_800_000_000)}))],
        mutation.spoil_json,
        _use_sign_ins,
    ),
    "a floor's address and code": Target(
        lambda: [b"http://192.168.1.20:8080/desk\n123 456", b"floor.local\n123-456"],
        mutation.spoil_text,
        _use_join,
    ),
    "pictures": Target(
        lambda: [picture(size=(40, 30), kind=kind) for kind in ("PNG", "JPEG", "WEBP", "GIF")],
        mutation.spoil_bytes,
        lambda content, _: (club_media.logo(content), club_media.sponsor(content)),
    ),
    "sounds": Target(lambda: [tone(0.002), tone(0.01, 8000, 1), hum(1)], mutation.spoil_bytes, _use_sound),
}
