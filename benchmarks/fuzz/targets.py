"""Each parser, by name."""

from benchmarks.fuzz import box, play, system

TARGETS = box.TARGETS | play.TARGETS | system.TARGETS
