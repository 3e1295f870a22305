"""Each parser, by name."""

from benchmarks.fuzz import box, desk, play, system

TARGETS = box.TARGETS | desk.TARGETS | play.TARGETS | system.TARGETS
