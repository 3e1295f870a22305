"""A small ext4 disk in a file, whose power can be cut, and which can fill up or turn read-only."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory


class Disk:
    def __init__(self, folder: Path) -> None:
        self.root, self._image = folder / "disk", folder / "disk.img"

    def format(self, megabytes: int) -> None:
        self.root.mkdir()
        self._image.touch()
        os.truncate(self._image, megabytes << 20)
        _run("mkfs.ext4", "-q", "-m", "0", "-b", "4096", self._image)
        self.mount()

    def mount(self) -> None:
        _run("mount", "-o", "loop", self._image, self.root)

    def unmount(self) -> None:
        """Lazily, as when a stick is pulled: a program may still have files open on it."""
        if self.root.is_mount():
            _run("umount", "--lazy", self.root)

    def cut_power(self) -> None:
        """The image holds only what has reached the device. The rest is in memory, and is left behind."""
        copy = self._image.with_suffix(".cut")
        _run("cp", "--sparse=always", self._image, copy)
        self.unmount()
        copy.replace(self._image)
        self.mount()

    @contextmanager
    def copy_after_power_cut(self) -> Iterator[Path]:
        """What a power cut now would leave, mounted elsewhere. This disk goes on as it was."""
        with TemporaryDirectory() as folder:
            copy = Disk(Path(folder))
            copy.root.mkdir()
            _run("cp", "--sparse=always", self._image, copy._image)
            copy.mount()
            try:
                yield copy.root
            finally:
                copy.unmount()

    def sync(self) -> None:
        _run("sync", "--file-system", self.root)

    def remount(self, how: str) -> None:
        _run("mount", "-o", f"remount,{how}", self.root)

    def refuse_writes(self, *, refusing: bool = True) -> None:
        """For while files are open, when the kernel will not remount a disk read-only."""
        self.sync()
        _run("chattr", "-R", "+i" if refusing else "-i", self.root)

    def fill(self) -> None:
        with (self.root / "filler").open("ab", buffering=0) as filler:
            for size in (1 << 20, 4096):
                with suppress(OSError):
                    while True:
                        os.posix_fallocate(filler.fileno(), os.fstat(filler.fileno()).st_size, size)

    def make_room(self) -> None:
        (self.root / "filler").unlink()
        # Freed blocks are not given out again until their freeing is on the disk.
        self.sync()


@contextmanager
def disk_image(megabytes: int = 32) -> Iterator[Disk]:
    with TemporaryDirectory() as folder:
        disk = Disk(Path(folder))
        try:
            disk.format(megabytes)
            yield disk
        finally:
            disk.unmount()


@cache
def can_mount() -> bool:
    with suppress(OSError, subprocess.CalledProcessError), disk_image():
        return True
    return False


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)
