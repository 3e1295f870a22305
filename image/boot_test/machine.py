"""The box: a card with the image on it, in QEMU's `virt` machine, with a TV, a keyboard and USB sockets."""

import base64
import json
import os
import socket
import subprocess
import time
from pathlib import Path

CARD_BYTES = 8 << 30
# Where the image's first partition starts, as mtools writes it.
_BOOT_PARTITION = "@@4M"
# Emulation is tens of times slower than a Pi.
PATIENCE_SECONDS = 600


def until(what, look, seconds=PATIENCE_SECONDS, pause=1.0):
    """The first answer of `look` that is true."""
    end = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > end:
            raise TimeoutError(f"Waited {seconds} seconds for {what}.")
        time.sleep(pause)
    return found


class Card:
    def __init__(self, image: Path, path: Path):
        self.path = path
        subprocess.run(["zstd", "--quiet", "--decompress", image, "-o", path], check=True)
        os.truncate(path, CARD_BYTES)

    def read(self, name):
        """A file on the partition that any computer can open."""
        return self._mcopy(f"::{name}", "-")

    def write(self, name, data):
        self._mcopy("-", f"::{name}", input=data)

    def _mcopy(self, *names, **options):
        command = ["mcopy", "-o", "-i", f"{self.path}{_BOOT_PARTITION}", *names]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout


class Machine:
    """It starts what the Pi's firmware would: the kernel, initramfs and command line that the card names.

    The one addition is a root shell on a serial port, since the image has no login.
    """

    def __init__(self, card: Card, work: Path, log: Path):
        lines = card.read("config.txt").decode().splitlines()
        config = dict(
            line.replace("=", " ").split() for line in lines if line.startswith(("kernel", "initramfs"))
        )
        for part in ("kernel", "initramfs"):
            (work / part).write_bytes(card.read(config[part]))
        command_line = (
            f"{card.read('cmdline.txt').decode().strip()} console=ttyAMA0 systemd.debug_shell=ttyS0"
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self._shell, shell), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        options = f"""
            -M virt -cpu cortex-a72 -m 1G -nodefaults -display none -no-reboot -S
            -kernel kernel -initrd initramfs -drive if=virtio,format=raw,cache=unsafe,file={card.path.name}
            -device virtio-gpu-pci,xres=1280,yres=720 -device qemu-xhci -device usb-kbd
            -netdev user,id=wire,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:{self.port}-10.0.2.15:8080
            -device virtio-net-pci,netdev=wire,romfile=
            -chardev socket,id=shell,fd={shell.fileno()} -device pci-serial,chardev=shell
            -chardev socket,id=monitor,fd={monitor.fileno()} -mon monitor,mode=control
        """
        command = ["qemu-system-aarch64", *options.split(), "-append", command_line, "-serial", f"file:{log}"]
        with shell, monitor:
            self._qemu = subprocess.Popen(command, cwd=work, pass_fds=(shell.fileno(), monitor.fileno()))
        self._shell.settimeout(PATIENCE_SECONDS)
        self._said, self._replies = self._shell.makefile("rb"), self._monitor.makefile("rb")
        self.ask("qmp_capabilities")
        self.ask("set_link", name="wire", up=False)
        self.ask("cont")

    def await_shell(self):
        said = b""
        while not said.endswith(b"# "):
            said += self._said.read(1) or self._gone()
        self._shell.sendall(b"stty -echo -icanon -onlcr; exec env PS1= SYSTEMD_PAGER= sh\n")
        time.sleep(3)
        self.run("true")

    def run(self, script, *, check=True):
        """What a shell script prints. With `check`, any command that fails is an error."""
        text = base64.b64encode(script.encode()).decode()
        # Through a pipe, so that programs print no colours.
        line = f'echo "@"start; (echo {text} | base64 -d | sh -e 2>&1; echo "@"status $?) | cat\n'
        self._shell.sendall(line.encode())
        said = ""
        while "@status" not in said:
            said += (self._said.readline() or self._gone()).decode(errors="replace")
        printed, _, status = said.partition("@start")[2].rpartition("@status")
        if check and int(status):
            raise RuntimeError(f"This failed in the box: {script}\n{printed}")
        return printed.strip()

    def ask(self, command, **arguments):
        """A command of QEMU's own."""
        self._monitor.sendall(json.dumps({"execute": command, "arguments": arguments}).encode())
        while "return" not in (reply := json.loads(self._replies.readline() or self._gone())):
            if "error" in reply:
                raise RuntimeError(f"QEMU refused {command}: {reply['error']['desc']}")
        return reply["return"]

    def plug_serial(self, port: Path):
        """Joins a simulated device to the box by a USB serial adapter."""
        self.ask("chardev-add", id=port.name, backend={"type": "serial", "data": {"device": str(port)}})
        self.ask("device_add", driver="usb-serial", chardev=port.name)

    def plug_stick(self, disk: Path):
        self.ask("blockdev-add", driver="file", filename=str(disk), **{"node-name": "stick"})
        self.ask("device_add", driver="usb-storage", drive="stick")

    def press(self, key):
        self.ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 30})

    def photograph(self, path: Path):
        self.ask("screendump", filename=str(path), format="png")

    def is_off(self):
        return self._qemu.poll() is not None

    def pull_the_plug(self):
        self._qemu.kill()
        self._qemu.wait()

    def _gone(self):
        raise RuntimeError("The virtual machine has stopped.")
