"""Each parser, by name."""

from benchmarks.fuzz import box, play, system

TARGETS = play.TARGETS | box.TARGETS | system.TARGETS
