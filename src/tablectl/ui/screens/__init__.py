"""The wall and the dealer's screen. Each frame is drawn from one `Scene` and nothing else."""

import os

# pygame reads this as it is imported, and otherwise prints a banner on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
