"""Runs the system's programs, from a list of arguments and never through a shell."""

import subprocess

from tablectl.model.refusal import SetupError

SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
_PATIENCE_SECONDS = 60


class Programs:
    def __init__(self, path: str) -> None:
        # Their output is read, so it must not be translated.
        self._environment = {"PATH": path, "LC_ALL": "C.UTF-8"}

    def __call__(self, *arguments: str) -> str:
        """What it printed. Raises `SetupError`. Anyone can read the arguments, so they hold no secret."""
        try:
            done = subprocess.run(
                arguments,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_PATIENCE_SECONDS,
            )
        except OSError as error:
            raise SetupError(f"The box cannot run {arguments[0]}: {error.strerror}.") from None
        except subprocess.TimeoutExpired:
            raise SetupError(f"{arguments[0]} did not finish. Restart the box, and try again.") from None
        if done.returncode:
            # nmcli warns of a password before it says that the password was wrong.
            lines = (line for line in done.stderr.splitlines() if line and not line.startswith("Warning:"))
            said = next(lines, "")[:200]
            raise SetupError(f"{arguments[0]} failed: {said or f'status {done.returncode}'}")
        return done.stdout
