"""Cuts the power under nights, migrations and upgrades. All that was acknowledged must come back."""

from benchmarks.power_cuts.run import measure

__all__ = ["measure"]
