"""Real ext4 disks in files."""

import pytest

from benchmarks.disk_image import can_mount, disk_image


def a_disk():
    if not can_mount():
        pytest.skip("needs root, to mount a disk image")
    return disk_image()
